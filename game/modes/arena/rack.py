"""One person's energy, stamps and surge, beside the Arena's board."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.modes.arena.controls import LEFT_KEYS
from game.modes.arena.launcher import Launcher
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.rule_sets import SECOND
from game.parts.board.tools import draw_cells
from game.parts.board.view import BoardView
from game.parts.readouts import draw_gauge
from game.play import stamps
from game.play.stamps import StampKind
from game.session.session import Session
from game.ui import key_bar, theme
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.layout import columns, cut_bottom, cut_top
from game.ui.widget import Drawing, Widget

_KEY_ROW = 27
_TALLEST_CARD, _NARROW, _SURGE = 108, 110, 56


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
