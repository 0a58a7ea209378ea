"""The last seconds of a run, shown again and again, close up and slowly."""

from collections import deque
from collections.abc import Callable
from functools import cached_property

from pygame import Rect

from game.flight.events import Event
from game.flight.geometry import SECOND
from game.modes.raid.rules.events import ShipHit, ZoneLost
from game.modes.raid.rules.raid import Raid
from game.modes.raid.view.scenery import RaidScenery
from game.screens.flight import colours
from game.screens.flight.sheet import Sheet, place_of
from game.screens.flight.slow_motion import SlowMotion
from game.ui import theme
from game.ui.canvas import Canvas
from game.view.look import Look

_BEFORE_A_LOSS, _BEFORE_A_WIN = 2 * SECOND, 4 * SECOND
_PAUSE = 2
"""The seconds for which the last picture stays."""
_ZOOM = 8


class LastMoments:
    def __init__(self, raid: Raid, look: Callable[[], Look]) -> None:
        self._states = deque([raid], maxlen=_BEFORE_A_WIN)
        self._look = look

    @property
    def fatal_event(self) -> Event | None:
        events = self._states[-1].events
        return next((one for one in events if isinstance(one, ShipHit | ZoneLost)), None)

    def record(self, before: Raid, raid: Raid) -> None:
        if raid.wave != before.wave:
            self._states.clear()
        self._states.append(raid)

    def update(self, elapsed: float) -> None:
        self._film.update(elapsed)
        if self._film.overrun > _PAUSE:
            self._film.rewind()

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.PAGE, radius=0)
        self._film.view.draw_close_up(canvas, rect, 0 if self._states[-1].won else _ZOOM)

    @cached_property
    def _film(self) -> SlowMotion[Raid]:
        """A loss stops just before the hit, which would clear away what did it."""
        states = [*self._states]
        states = states if states[-1].won else states[-_BEFORE_A_LOSS:-1] or states
        film = SlowMotion(states, self._look, RaidScenery())
        film.view.annotate = self._mark
        return film

    def _mark(self, sheet: Sheet) -> None:
        left = self._states[-1].tick - self._film.shown.tick
        if (event := self.fatal_event) and left < SECOND // 3:
            sheet.ring(colours.FLAME, place_of(event.at), 4, 0.25)
