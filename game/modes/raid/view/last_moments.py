"""The last seconds of a run, shown again and again, close up and slowly."""

from collections import deque
from collections.abc import Callable

from pygame import Rect

from game.flight.events import Event
from game.flight.geometry import SECOND
from game.modes.raid.rules.events import ShipHit, ZoneLost
from game.modes.raid.rules.raid import Raid
from game.modes.raid.view.field_view import FieldView
from game.screens.flight import colours
from game.screens.flight.sheet import Sheet, place_of
from game.ui import theme
from game.ui.canvas import Canvas
from game.view.look import Look

_BEFORE_A_LOSS, _BEFORE_A_WIN = 2 * SECOND, 4 * SECOND
_SPEED, _PAUSE = SECOND / 2, SECOND
"""In ticks: those shown in a second, and those for which the last picture stays."""
_ZOOM = 8


class LastMoments:
    def __init__(self, raid: Raid, look: Callable[[], Look]) -> None:
        self._states = deque([raid], maxlen=_BEFORE_A_WIN)
        self._shown, self._time = raid, 0.0
        self._view = FieldView(lambda: self._shown, look)
        self._view.announces, self._view.annotate = False, self._mark

    @property
    def fatal_event(self) -> Event | None:
        events = self._states[-1].events
        return next((one for one in events if isinstance(one, ShipHit | ZoneLost)), None)

    def record(self, before: Raid, raid: Raid) -> None:
        if raid.wave != before.wave:
            self._states.clear()
        self._states.append(raid)

    def update(self, elapsed: float) -> None:
        """A loss stops just before the hit, which would clear away what did it."""
        states = [*self._states]
        states = states if states[-1].won else states[-_BEFORE_A_LOSS:-1] or states
        before, self._time = self._time, (self._time + elapsed * _SPEED) % (len(states) + _PAUSE)
        if self._time < before or not before:
            before, self._shown = 0, states[0]
            self._view.begin()
        for state in states[int(before) + 1 : int(self._time) + 1]:
            earlier, self._shown = self._shown, state
            self._view.follow(earlier, state)
        self._view.age(elapsed * _SPEED / SECOND)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.PAGE, radius=0)
        self._view.draw_close_up(canvas, rect, 0 if self._states[-1].won else _ZOOM)

    def _mark(self, sheet: Sheet) -> None:
        if (event := self.fatal_event) and self._states[-1].tick - self._shown.tick < SECOND // 3:
            sheet.ring(colours.FLAME, place_of(event.at), 4, 0.25)
