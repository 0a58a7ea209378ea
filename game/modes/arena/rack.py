"""One side's energy and stamps, beside the Arena's board."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.modes.arena.launcher import Pilot
from game.modes.arena.rules import MOST_ENERGY, SECOND, Arena
from game.parts import controls
from game.parts.board.tools import draw_cells
from game.parts.readouts import draw_gauge
from game.play import pieces
from game.play.match import Side
from game.play.pieces import Piece
from game.ui import key_bar, theme
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.layout import columns, cut_bottom, cut_top
from game.ui.widget import Drawing, Widget
from game.view.look import Look

_KEY_ROW = 29
_TALLEST_CARD, _NARROW = 108, 110


class Rack:
    def __init__(
        self, side: Side, pilot: Pilot | None, arena: Callable[[], Arena], look: Callable[[], Look]
    ) -> None:
        self._side, self._pilot, self._arena, self._look = side, pilot, arena, look
        self.places: dict[Piece, Rect] = {}

    def build(self, area: Rect, *, shared: bool) -> list[Widget]:
        """At a `shared` keyboard the keys go here, as the key bar has no room for both sets."""
        pilot = self._pilot
        widgets: list[Widget] = [Drawing(cut_top(area, 40, 10), self._draw_energy)]
        if shared:
            widgets.append(Drawing(cut_bottom(area, 4 * _KEY_ROW), self._draw_keys))
        height = min(_TALLEST_CARD, (area.height - 40) // len(Piece) - 8)
        for piece in Piece:
            rect = self.places[piece] = cut_top(area, height, 8)
            draw = partial(self._draw_piece, piece)
            if pilot and self._clickable:
                label, chosen = str(piece).title(), partial(self._holds, piece)
                widgets.append(Card(rect, label, partial(pilot.take, piece), draw, chosen))
            else:
                widgets.append(Drawing(rect, partial(self._draw_idle_card, piece)))
        if pilot and self._clickable:
            turn, flip = columns(cut_top(area, 32), 2)
            widgets += [Button(turn, "Turn", pilot.turn), Button(flip, "Flip", pilot.flip)]
        return widgets

    @property
    def _clickable(self) -> bool:
        return bool(self._pilot and self._pilot.keys is not controls.LEFT_KEYS)

    def _holds(self, piece: Piece) -> bool:
        return bool(self._pilot and self._pilot.piece is piece)

    def _draw_energy(self, canvas: Canvas, rect: Rect) -> None:
        arena, side = self._arena(), self._side
        line = cut_top(rect.copy(), 24)
        wasting = self._pilot and arena.energy(side) == MOST_ENERGY
        label, colour = ("SPEND IT", theme.FOCUS) if wasting else ("ENERGY", theme.DIM)
        canvas.text(label, line.midleft, theme.SMALL, colour, bold=True)
        canvas.text(str(arena.energy(side)), line.midright, 20, anchor="midright", bold=True)
        gauge = Rect(rect.left, rect.bottom - 12, rect.width, 12)
        draw_gauge(canvas, gauge, arena.tenths[side] / (MOST_ENERGY * SECOND), side.team.colour)
        if self._pilot:
            x = gauge.left + gauge.width * self._pilot.piece.price // MOST_ENERGY
            canvas.box(Rect(x - 1, gauge.top - 2, 2, 16), theme.FOCUS, radius=0)

    def _draw_idle_card(self, piece: Piece, canvas: Canvas, rect: Rect) -> None:
        held = self._holds(piece)
        canvas.box(rect, theme.PANEL, theme.FOCUS if held else theme.LINE, thickness=1 + held)
        self._draw_piece(piece, canvas, rect)

    def _draw_piece(self, piece: Piece, canvas: Canvas, rect: Rect) -> None:
        side, pilot = self._side, self._pilot
        affordable = self._arena().energy(side) >= piece.price
        mask = pieces.posed(piece, pilot.poses[piece] if pilot else pieces.facing_rival(side)).mask
        face = Rect(rect.left + 8, rect.top + 16, rect.width - 16, rect.height - 44)
        colour = side.team.colour if affordable else theme.FAINT
        draw_cells(canvas, face, mask, colour, 13, self._look().shape(str(side)))
        y = rect.bottom - 16
        canvas.text(
            str(piece).title(), (rect.left + 10, y), colour=theme.TEXT if affordable else theme.DIM
        )
        price = theme.FOCUS if affordable else theme.DIM
        canvas.text(
            str(piece.price),
            (rect.right - 9, y if rect.width > _NARROW else rect.top + 14),
            16,
            price,
            "midright",
            bold=True,
        )
        if pilot:
            cap = pilot.keys.picks[list(Piece).index(piece)].cap
            canvas.text(cap, (rect.left + 9, rect.top + 14), theme.SMALL, theme.DIM, bold=True)

    def _draw_keys(self, canvas: Canvas, rect: Rect) -> None:
        if self._pilot:
            keys, rows = self._pilot.keys, rect.copy()
            for action in (keys.move, keys.place, keys.turn, keys.flip):
                cap = key_bar.draw_cap(canvas, action.cap, cut_top(rows, _KEY_ROW, 0).midleft)
                canvas.text(action.label, cap.move(8, 0).midright, 14, theme.DIM)
