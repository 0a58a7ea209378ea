"""The moment between an end and its result, so that a late click does not dismiss it unread."""

from collections.abc import Callable

_SECONDS = 1.25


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
