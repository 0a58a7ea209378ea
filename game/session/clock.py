"""How many generations a frame gets."""

from collections.abc import Callable
from time import perf_counter

FLAT_OUT = 0
"""The speed that asks for as many steps as there is time for."""
_MEASURED_OVER = 0.5


class Clock:
    def __init__(self) -> None:
        self.measured = 0.0
        """The generations a second that were reached lately."""
        self._owed = self._seconds = 0.0
        self._steps = 0
        self._behind = False

    def run(self, elapsed: float, speed: float, step: Callable[[], bool], seconds: float) -> None:
        """Call `step` as often as `speed` asks and `seconds` allow, or until it returns False."""
        deadline = perf_counter() + seconds
        self._owed += elapsed * speed
        while speed == FLAT_OUT or self._owed >= 1:
            self._owed -= 1
            self._steps += 1
            if not step() or perf_counter() > deadline:
                self._owed = 0
                break
        self._seconds += elapsed
        if self._seconds >= _MEASURED_OVER:
            self.measured = self._steps / self._seconds
            self._behind = speed == FLAT_OUT or self._steps + 1 < 0.9 * speed * self._seconds
            self._seconds, self._steps = 0, 0

    def describe(self, speed: int, *, running: bool) -> str:
        """The chosen speed, or the one reached while the machine cannot keep up with it."""
        if running and self._behind and self.measured:
            return f"{self.measured:,.0f}/s · {_milliseconds(self.measured)} ms"
        return f"{speed}/s · {_milliseconds(speed)} ms" if speed != FLAT_OUT else "Flat out · 0 ms"


def _milliseconds(speed: float) -> str:
    delay = 1000 / speed
    return f"{delay:.0f}" if delay >= 10 else f"{delay:.2g}"
