"""A session's timers: how many ticks a frame gets, and the delay before a result."""

from collections.abc import Callable
from time import perf_counter

FLAT_OUT = 0
"""The speed that asks for as many steps as there is time for."""
_MEASURED_OVER = 0.5
_SECONDS = 1.25


class Clock:
    def __init__(self) -> None:
        self.measured = 0.0
        """The generations a second that were reached lately."""
        self.behind = False
        """Whether `measured` is less than the speed that was asked for."""
        self.owed = 0.0
        """How much of the next step's time has passed."""
        self._seconds = 0.0
        self._steps = 0

    def run(self, elapsed: float, speed: float, step: Callable[[], bool], seconds: float) -> None:
        """Call `step` as often as `speed` asks and `seconds` allow, or until it returns False."""
        deadline = perf_counter() + seconds
        self.owed += elapsed * speed
        while speed == FLAT_OUT or self.owed >= 1:
            self.owed -= 1
            self._steps += 1
            if not step() or perf_counter() > deadline:
                self.owed = 0
                break
        self._seconds += elapsed
        if self._seconds >= _MEASURED_OVER:
            self.measured = self._steps / self._seconds
            self.behind = speed == FLAT_OUT or self._steps + 1 < 0.9 * speed * self._seconds
            self._seconds, self._steps = 0, 0


class ResultDelay:
    def __init__(self, then: Callable[[], object] = lambda: None) -> None:
        self._then = then
        self.renew()

    @property
    def done(self) -> bool:
        return self._left <= 0

    def renew(self) -> None:
        self._left = _SECONDS

    def cancel(self) -> None:
        self._left = 0

    def wait(self, elapsed: float = _SECONDS) -> None:
        """Let time pass, by default all of it."""
        due = not self.done
        self._left -= elapsed
        if due and self.done:
            self._then()
