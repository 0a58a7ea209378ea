"""What stands around a match's board: the score, the caption, the sounds and the sparks."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pygame import Rect

from game.parts.board.view import BoardView
from game.parts.match import scoreboard
from game.parts.match.effects import Effects
from game.parts.match.labels import MatchLabels
from game.parts.screen import Screen
from game.play.match import AnyMatch
from game.session.session import Session
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.layout import cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget

_HEADER, _WIDE = 90, 1000


class FrameStyle(NamedTuple):
    goal: str
    clock: Callable[[int], str]
    """The time, from the tick."""
    share: str
    """A side's share of what is fought over, with a place for the number."""
    flank_widths: tuple[int, int]
    """In a narrow window, and in any other."""


class MatchFrame:
    def __init__(
        self,
        screen: Screen,
        session: Session[Any],
        view: BoardView,
        labels: MatchLabels,
        style: FrameStyle,
        *,
        silent: bool = False,
    ) -> None:
        self._screen, self._session, self._view = screen, session, view
        self._labels, self._style = labels, style
        sound = (lambda cue, across: None) if silent else screen.host.sound
        self.effects = Effects(view.sparks, sound, lambda: view.look().calm, labels.humans)
        session.on_step.append(self._stepped)
        session.on_set_out.append(view.wipe)
        session.on_result.append(lambda: labels.conclude(session))
        session.running = not session.state.over
        view.fit_board()

    def update(self, elapsed: float) -> bool:
        moving = bool(self._view.sparks or self._view.rings)
        self.effects.age(elapsed)
        self._view.rings.age(elapsed)
        return self._session.update(elapsed, self._screen.host.budget) or moving

    def build(
        self,
        area: Rect,
        flanks: Callable[[Rect, Rect], Sequence[Widget]],
        below: Callable[[Rect], Sequence[Widget]] = lambda area: (),
    ) -> list[Widget]:
        """`flanks` stand on red's side and on blue's, and `below` takes from the board's room."""
        area = Rect(14, 0, area.width - 28, area.height)
        flank = self._style.flank_widths[area.width >= _WIDE]
        left, right = cut_left(area, flank, 12), cut_right(area, flank, 12)
        label, icon = ("Back", Icon.LEFT) if self._labels.replay else ("Menu", Icon.MENU)
        place = cut_top(left, _HEADER, 0).inflate(0, -52)
        widgets = [
            Button(place, "back", label, self._screen.back, icon=icon),
            Drawing(cut_top(right, _HEADER, 0), self._draw_caption),
            Drawing(cut_top(area, _HEADER, 0), self._draw_header),
            *below(area),
            *flanks(left, right),
        ]
        for widget in widgets:  # Each has a key, and the arrows must never leave the board.
            widget.focusable = False
        return [self._view.place(area), *widgets]

    def _stepped(self, before: AnyMatch, after: AnyMatch) -> None:
        self._view.record(before.board, after.board)
        self.effects.stepped(before, after)

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        match, style, labels = self._session.state, self._style, self._labels
        goal = f"{labels.verdict(match)}." if match.over else style.goal
        texts = style.clock(match.tick), goal, style.share
        scoreboard.draw_header(canvas, rect, match, labels.names, *texts, self._view.look())

    def _draw_caption(self, canvas: Canvas, rect: Rect) -> None:
        scoreboard.draw_caption(canvas, rect, self._session.state.level.name, self._labels.caption)
