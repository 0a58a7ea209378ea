"""A few seconds of flight, shown again slowly."""

from collections.abc import Callable, Sequence
from typing import Generic

from game.flight.geometry import SECOND
from game.screens.flight.field_view import FieldView, Scenery, W
from game.view.look import Look


class SlowMotion(Generic[W]):
    def __init__(
        self, states: Sequence[W], look: Callable[[], Look], scenery: Scenery[W], speed: float = 0.5
    ) -> None:
        self._states, self._speed, self.shown = states, speed, states[0]
        self.view = FieldView(lambda: self.shown, look, scenery)
        self.view.announces = False
        self.view.ahead = lambda: self._time % 1 * (self.overrun < 0)
        self._time = 0.0

    @property
    def overrun(self) -> float:
        """The seconds for which the last state has been shown. Until then it is negative."""
        return (self._time + 1 - len(self._states)) / SECOND / self._speed

    def rewind(self) -> None:
        self._time, self.shown = 0, self._states[0]
        self.view.begin()

    def update(self, elapsed: float) -> None:
        before, self._time = self._time, self._time + elapsed * self._speed * SECOND
        for state in self._states[int(before) + 1 : int(self._time) + 1]:
            earlier, self.shown = self.shown, state
            self.view.follow(earlier, state)
        self.view.age(elapsed * self._speed)
