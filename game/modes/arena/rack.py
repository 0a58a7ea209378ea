"""One side's energy and stamps, beside the Arena's board."""

from functools import partial

from pygame import Rect

from game.modes.arena.controls import LEFT_KEYS
from game.modes.arena.launcher import Launcher
from game.modes.arena.rules.arena import MOST_ENERGY, SECOND, Arena
from game.parts.board.tools import draw_cells
from game.parts.board.view import BoardView
from game.parts.readouts import draw_gauge
from game.play import stamps
from game.play.match import Side
from game.play.stamps import StampKind
from game.session.session import Session
from game.ui import key_bar, theme
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.layout import columns, cut_bottom, cut_top
from game.ui.widget import Drawing, Widget

_KEY_ROW = 29
_TALLEST_CARD, _NARROW = 108, 110


class Rack:
    def __init__(
        self, side: Side, launcher: Launcher | None, session: Session[Arena], view: BoardView
    ) -> None:
        self._side, self._launcher, self._session, self._view = side, launcher, session, view
        self.places: dict[StampKind, Rect] = {}

    def build(self, area: Rect, *, shared: bool = False) -> list[Widget]:
        """At a `shared` keyboard the keys go here, as the key bar has no room for both sets."""
        launcher = self._launcher
        widgets: list[Widget] = [Drawing(cut_top(area, 40, 10), self._draw_energy)]
        if shared:
            widgets.append(Drawing(cut_bottom(area, 4 * _KEY_ROW), self._draw_keys))
        height = min(_TALLEST_CARD, (area.height - 40) // len(stamps.STAMPS) - 8)
        for stamp in stamps.STAMPS.values():
            rect = self.places[stamp] = cut_top(area, height, 8)
            draw = partial(self._draw_stamp, stamp)
            if launcher and self._clickable:
                chosen = partial(self._holds, stamp)
                widgets.append(Card(rect, str(stamp), partial(launcher.take, stamp), draw, chosen))
            else:
                widgets.append(Drawing(rect, partial(self._draw_idle_card, stamp)))
        if launcher and self._clickable:
            turn, flip = columns(cut_top(area, 32), 2)
            widgets += [
                Button(turn, "turn", "Turn", launcher.turn),
                Button(flip, "flip", "Flip", launcher.flip),
            ]
        return widgets

    @property
    def _clickable(self) -> bool:
        return bool(self._launcher and self._launcher.keys is not LEFT_KEYS)

    def _holds(self, stamp: StampKind) -> bool:
        return bool(self._launcher and self._launcher.stamp is stamp)

    def _draw_energy(self, canvas: Canvas, rect: Rect) -> None:
        arena, side = self._session.state, self._side
        line = cut_top(rect.copy(), 24)
        wasting = self._launcher and arena.energy(side) == MOST_ENERGY
        label, colour = ("SPEND IT", theme.FOCUS) if wasting else ("ENERGY", theme.DIM)
        canvas.text(label, line.midleft, theme.SMALL, colour, bold=True)
        canvas.text(str(arena.energy(side)), line.midright, 20, anchor="midright", bold=True)
        gauge = Rect(rect.left, rect.bottom - 12, rect.width, 12)
        draw_gauge(canvas, gauge, arena.tenths[side] / (MOST_ENERGY * SECOND), side.team.colour)
        if self._launcher:
            x = gauge.left + gauge.width * self._launcher.stamp.price // MOST_ENERGY
            canvas.box(Rect(x - 1, gauge.top - 2, 2, 16), theme.FOCUS, radius=0)

    def _draw_idle_card(self, stamp: StampKind, canvas: Canvas, rect: Rect) -> None:
        held = self._holds(stamp)
        canvas.box(rect, theme.PANEL, theme.FOCUS if held else theme.LINE, thickness=1 + held)
        self._draw_stamp(stamp, canvas, rect)

    def _draw_stamp(self, stamp: StampKind, canvas: Canvas, rect: Rect) -> None:
        side, launcher = self._side, self._launcher
        affordable = self._session.state.energy(side) >= stamp.price
        mask = stamps.posed(
            stamp, launcher.poses[stamp] if launcher else stamps.facing_rival(stamp, side)
        ).mask
        face = Rect(rect.left + 8, rect.top + 16, rect.width - 16, rect.height - 44)
        colour = side.team.colour if affordable else theme.FAINT
        draw_cells(canvas, face, mask, colour, 13, self._view.look().shape(str(side)))
        y = rect.bottom - 16
        canvas.text(
            str(stamp).title(), (rect.left + 10, y), colour=theme.TEXT if affordable else theme.DIM
        )
        price = theme.FOCUS if affordable else theme.DIM
        canvas.text(
            str(stamp.price),
            (rect.right - 9, y if rect.width > _NARROW else rect.top + 14),
            16,
            price,
            "midright",
            bold=True,
        )
        if launcher:
            cap = launcher.keys.picks[list(StampKind).index(stamp)].cap
            canvas.text(cap, (rect.left + 9, rect.top + 14), theme.SMALL, theme.DIM, bold=True)

    def _draw_keys(self, canvas: Canvas, rect: Rect) -> None:
        if self._launcher:
            keys, rows = self._launcher.keys, rect.copy()
            for intent in (keys.move, keys.place, keys.turn, keys.flip):
                cap = key_bar.draw_cap(canvas, intent.cap, cut_top(rows, _KEY_ROW, 0).midleft)
                canvas.text(intent.label, cap.move(8, 0).midright, 14, theme.DIM)
