"""A player's rack of stamps: its panel beside the board, and the screen on which it is chosen."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.engine import BadInput, Board
from game.modes.arena import Options
from game.modes.arena.achievements import AchievementFile
from game.modes.arena.controls import LEFT_KEYS
from game.modes.arena.launcher import Launcher
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.rule_sets import HILLS, SECOND
from game.plugins.ground import Ground
from game.plugins.teams import Teams
from game.rules import stamps
from game.rules.match import Side
from game.rules.stamps import StampKind
from game.screens.animated_picture import AnimatedPicture, generations
from game.screens.board.tools import draw_cells
from game.screens.board_view import BoardView
from game.screens.readouts import draw_gauge
from game.screens.screen import Host, Screen, page_header
from game.session.session import Session
from game.storage.settings import HUMAN
from game.ui import key_bar, theme
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_bottom, cut_grid, cut_top
from game.ui.widget import Drawing, Widget
from game.view.synth import Cue

_KEY_ROW = 27
_TALLEST_CARD, _NARROW, _SURGE = 108, 110, 56
_SHOWN_FOR = 75
"""How many generations a stamp's picture runs before it starts again."""
_SIDE = 36


class RackPanel:
    def __init__(
        self,
        launcher: Launcher,
        session: Session[Arena],
        view: BoardView,
        surge: Callable[[], None],
    ) -> None:
        self._launcher, self._session, self._view, self._surge = launcher, session, view, surge
        self._side = launcher.side
        self.places: dict[StampKind, Rect] = {}

    def build(self, area: Rect, *, shared: bool = False) -> list[Widget]:
        """At a `shared` keyboard the keys go here, as the key bar has no room for both sets."""
        launcher, surges = self._launcher, bool(self._session.state.hills)
        widgets: list[Widget] = [Drawing(cut_top(area, 40, 10), self._draw_energy)]
        if shared:
            widgets.append(Drawing(cut_bottom(area, 4 * _KEY_ROW), self._draw_keys))
        spare = area.height - 34 * (not shared) - (_SURGE + 8) * surges
        height = min(_TALLEST_CARD, spare // len(launcher.rack) - 8)
        for stamp in launcher.rack:
            rect = self.places[stamp] = cut_top(area, height, 8)
            take, draw = partial(launcher.take, stamp), partial(self._draw_stamp, stamp)
            widgets.append(Card(rect, str(stamp), take, draw, partial(self._holds, stamp)))
        if surges:
            rect = cut_top(area, _SURGE, 8)
            widgets.append(
                Card(rect, "surge", self._surge, self._draw_surge, lambda: launcher.surging)
            )
        if not shared:
            turn, flip = columns(cut_top(area, 32), 2)
            widgets += [
                Button(turn, "turn", "Turn", launcher.turn),
                Button(flip, "flip", "Flip", launcher.flip),
            ]
        for widget in widgets:  # The mouse is the other player's.
            widget.takes_pointer &= launcher.keys is not LEFT_KEYS
        return widgets

    def _holds(self, stamp: StampKind) -> bool:
        return self._launcher.stamp == stamp and not self._launcher.surging

    def _draw_energy(self, canvas: Canvas, rect: Rect) -> None:
        arena, side = self._session.state, self._side
        line, most = cut_top(rect.copy(), 24), arena.rules.most_energy
        wasting = arena.energy(side) == most
        label, colour = ("SPEND IT", theme.FOCUS) if wasting else ("ENERGY", theme.DIM)
        canvas.text(label, line.midleft, theme.SMALL, colour, bold=True)
        canvas.text(str(arena.energy(side)), line.midright, 20, anchor="midright", bold=True)
        gauge = Rect(rect.left, rect.bottom - 12, rect.width, 12)
        draw_gauge(canvas, gauge, arena.tenths[side] / (most * SECOND), side.team.colour)
        x = gauge.left + gauge.width * arena.rules.prices[self._launcher.stamp] // most
        canvas.box(Rect(x - 1, gauge.top - 2, 2, 16), theme.FOCUS, radius=0)

    def _draw_stamp(self, stamp: StampKind, canvas: Canvas, rect: Rect) -> None:
        side, launcher = self._side, self._launcher
        price = self._session.state.rules.prices[stamp]
        affordable = self._session.state.energy(side) >= price
        mask = stamps.posed(stamp, launcher.poses[stamp]).mask
        face = Rect(rect.left + 24, rect.top + 10, rect.width - 48, rect.height - 38)
        colour = side.team.colour if affordable else theme.FAINT
        draw_cells(canvas, face, mask, colour, 13, self._view.look().shape(str(side)))
        y, ink = rect.bottom - 16, theme.TEXT if affordable else theme.DIM
        canvas.text(str(stamp).title(), (rect.left + 10, y), colour=ink)
        at = rect.right - 9, y if rect.width > _NARROW else rect.top + 14
        ink = theme.FOCUS if affordable else theme.DIM
        canvas.text(str(price), at, 16, ink, "midright", bold=True)
        cap = launcher.keys.picks[launcher.rack.index(stamp)].cap
        canvas.text(cap, (rect.left + 9, rect.top + 14), theme.SMALL, theme.DIM, bold=True)

    def _draw_surge(self, canvas: Canvas, rect: Rect) -> None:
        share = self._session.state.surge_share(self._side)
        room, ink = rect.inflate(-18, -16), theme.PAGE if share == 1 else theme.DIM
        if share == 1:
            canvas.box(rect, theme.TEXT if self._launcher.surging else theme.FOCUS)
        else:
            draw_gauge(canvas, cut_bottom(room, 10), share, theme.FOCUS)
        canvas.text(self._launcher.keys.surge.cap, room.midleft, theme.SMALL, ink, bold=True)
        canvas.text("SURGE", room.move(6, 0).center, 18, ink, "center", bold=True)

    def _draw_keys(self, canvas: Canvas, rect: Rect) -> None:
        keys, rows = self._launcher.keys, rect.copy()
        for intent in (keys.move, keys.place, keys.turn, keys.flip):
            cap = key_bar.draw_cap(canvas, intent.cap, cut_top(rows, _KEY_ROW, 0).midleft)
            canvas.text(intent.label, cap.move(8, 0).midright, 14, theme.DIM)


class RackScreen(Screen):
    help_page = Arena.mode

    def __init__(self, host: Host, *, second: bool = False) -> None:
        """When two people play at this machine, the `second` is blue."""
        super().__init__(host)
        self._options: Options = host.settings.modes[Arena.mode]
        self._side = side = Side.RED if self._options.red == HUMAN and not second else Side.BLUE
        self._key = "second_rack" if second else "rack"
        self._feats = AchievementFile()
        self._pictures = {
            stamp: AnimatedPicture(host, partial(generations, _alone(stamp, side), _SHOWN_FOR), 15)
            for stamp in self._feats.stamps
        }
        self._chosen = list(self._feats.rack(getattr(self._options, self._key)))

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = f"Take {HILLS.rack} into a match. Put one back to make room for another."
        header = page_header(area, "Your stamps", goal, self.host.pop)
        room = centred(area, min(area.width, 1200), min(area.height - 16, 640))
        places = cut_grid(room, len(HILLS.prices), 5, room.height // 2 - 6, 12)
        cards = [
            Card(
                rect,
                str(stamp),
                partial(self._toggle, stamp),
                partial(self._draw, stamp),
                partial(self._chosen.__contains__, stamp),
            )
            for stamp, rect in zip(HILLS.prices, places, strict=True)
        ]
        return [*cards, *header]

    def update(self, elapsed: float) -> bool:
        pictures = () if self.host.look.calm else self._pictures.values()
        return sum(picture.update(elapsed) for picture in pictures) > 0

    def _toggle(self, stamp: StampKind) -> None:
        if stamp in self._chosen:
            self._chosen.remove(stamp)
        elif stamp not in self._pictures:
            raise BadInput(_how_to_earn(stamp))
        elif len(self._chosen) == HILLS.rack:
            raise BadInput(f"You have {HILLS.rack}. Put one back first.")
        else:
            self._chosen.append(stamp)
        self.host.sound(Cue.PLACE)
        setattr(self._options, self._key, " ".join(map(str, self._chosen)))

    def _draw(self, stamp: StampKind, canvas: Canvas, rect: Rect) -> None:
        room, picture = rect.inflate(-20, -20), self._pictures.get(stamp)
        text, line = cut_bottom(room, 38, 0), cut_bottom(room, 30)
        canvas.box(room, theme.PAGE, radius=0)
        if picture:
            picture.draw(canvas, room)
        else:
            draw_cells(canvas, room, stamps.posed(stamp, 0).mask, theme.FAINT, 12, "")
        canvas.text(
            str(stamp).title(), line.midleft, 20, theme.TEXT if picture else theme.DIM, bold=True
        )
        canvas.text(str(HILLS.prices[stamp]), line.midright, 20, theme.FOCUS, "midright", bold=True)
        canvas.paragraph(stamp.about if picture else _how_to_earn(stamp), text, 14)
        if stamp in self._chosen:
            key_bar.draw_cap(canvas, str(self._chosen.index(stamp) + 1), room.move(6, 19).topleft)


def _how_to_earn(stamp: StampKind) -> str:
    assert stamp.achievement
    return f"To earn it: {stamp.achievement.task}"


def _alone(stamp: StampKind, side: Side) -> Board:
    shape = stamps.posed(stamp, stamp.eastward)
    height, width = shape.mask.shape
    left = 2 if stamp.flies_straight else (_SIDE - width) // 2
    cells = shape.squares.moved(left, (_SIDE - height) // 2)
    board = Board.blank(_SIDE, _SIDE, plugins=[Teams(), Ground()])
    return board.painted({side.team.glyph: cells})
