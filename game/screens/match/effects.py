"""A match's sounds and sparks, and the words that rise over its board."""

from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import reduce
from operator import or_

from game.engine import Board, Box, Colour, Plane
from game.plugins.teams import Teams
from game.rules.match import AnyMatch, Side, ahead, contested_births
from game.screens.board_view import BoardView
from game.ui import fonts, theme
from game.ui.canvas import Canvas
from game.view.synth import Cue

_MEMORY, _SAME_FIGHT = 8, 5
"""Colours that meet make a new hit, unless they met this near within this many generations."""
_BETWEEN_HITS = 0.2
_EMBERS = 3
_WHITE = (255, 255, 255)


class Effects:
    def __init__(
        self, view: BoardView, sound: Callable[[Cue, float], object], humans: Collection[int]
    ) -> None:
        self._view, self._sound, self._humans = view, sound, humans
        self._recent: deque[Plane] = deque(maxlen=_MEMORY)
        self._since_hit = _BETWEEN_HITS
        self._leader: Side | None = None

    def age(self, elapsed: float) -> bool:
        """Let time pass, and say whether any sparks were flying."""
        flying = bool(self._view.sparks)
        self._view.sparks.age(elapsed)
        self._since_hit += elapsed
        return flying

    def cue(self, cue: Cue, across: float = 0.5) -> None:
        self._sound(cue, across)

    def placed(self, seat: int, box: Box, sparks: int = 8) -> None:
        x, y, colour = box.x + box.width / 2, box.y + box.height / 2, Teams.layers[seat].colour
        cue = Cue.PLACE if seat in self._humans else Cue.RIVAL_PLACE
        self.cue(cue, x / self._view.board().box.width)
        self.burst((x, y), colour, sparks, flash=colour)

    def stepped(self, before: AnyMatch, after: AnyMatch) -> None:
        self._meet(contested_births(before.board, after.board), after.board)
        leader = ahead(after.course[-1]) if after.course else None
        if after.over:
            self.cue(Cue.VICTORY if self.is_good_news(after.leader) else Cue.DEFEAT)
        elif leader is not None and leader is not self._leader:
            if self._leader is not None:
                self.cue(Cue.LEAD_WON if self.is_good_news(leader) else Cue.LEAD_LOST, leader)
            self._leader = leader

    def is_good_news(self, leader: int | None) -> bool:
        """Whether a side's being ahead is good news for somebody at the machine."""
        return leader is not None and (leader in self._humans or not self._humans)

    def _meet(self, front: Plane, board: Board) -> None:
        old = reduce(or_, self._recent, Plane(front.space))
        self._recent.append(front)
        if not front:
            return
        for number, place in enumerate(_some(front, _EMBERS)):
            self.burst(place, Side((number + board.generation) % 2).team.colour, 2)
        if self._since_hit >= _BETWEEN_HITS and (fresh := front - old.spread(_SAME_FIGHT)):
            self._since_hit = 0
            place = _some(fresh, 1)[0]
            self.cue(Cue.HIT, place[0] / board.box.width)
            for side in Side:
                self.burst(place, side.team.colour, 10, flash=None if side else _WHITE)

    def burst(
        self, place: tuple[float, float], colour: Colour, count: int, flash: Colour | None = None
    ) -> None:
        if not self._view.look().calm:
            self._view.sparks.burst(place, colour, count)
            if flash:
                self._view.sparks.flash(place, flash)


def _some(plane: Plane, most: int) -> list[tuple[float, float]]:
    """The middles of a few squares, spread evenly over the plane."""
    xs, ys = (along[:: -(-len(along) // most)] + 0.5 for along in plane.squares().points())
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


@dataclass
class _Callout:
    text: str
    at: Box
    colour: theme.Colour
    size: int
    seconds: float
    share: float = 0
    """The share of its time that has passed."""


class Callouts:
    def __init__(self, view: BoardView) -> None:
        self._view = view
        self._shown: dict[Box, _Callout] = {}

    @property
    def texts(self) -> list[str]:
        return [callout.text for callout in self._shown.values()]

    def say(self, text: str, at: Box, colour: theme.Colour, size: int, seconds: float) -> None:
        """Show words in the middle of those squares, unless larger words are there already."""
        if at not in self._shown or self._shown[at].size <= size:
            self._shown[at] = _Callout(text, at, colour, size, seconds)

    def age(self, elapsed: float) -> bool:
        """Let time pass, and say whether any words were showing."""
        before = self._shown
        for callout in before.values():
            callout.share += elapsed / callout.seconds
        self._shown = {at: callout for at, callout in before.items() if callout.share < 1}
        return bool(before)

    def draw(self, canvas: Canvas) -> None:
        for callout in self._shown.values():
            x, y = self._view.area_of(callout.at).center
            y -= 0 if self._view.look().calm else round(22 * callout.share)
            pixels = max(4, canvas.px(callout.size))
            for colour, offset in (((0, 0, 0), 2), (callout.colour, 0)):
                image = fonts.render(callout.text, pixels, colour, True).copy()
                image.set_alpha(round(255 * min(1, 3 - 3 * callout.share)))
                canvas.image(image, (x + offset, y + offset))
