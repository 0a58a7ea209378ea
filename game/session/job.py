"""Work that may be long, done beside the frames."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from threading import Thread
from typing import Generic, TypeVar

from game.engine import BadInput
from game.engine.errors import cause
from game.formats import progress

T = TypeVar("T")


class Job(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self.share = 0.0
        self._cancelled = False
        self._future: Future[T] = Future()
        # A daemon, so that quitting does not wait for it.
        Thread(target=self._run, args=(work,), daemon=True).start()

    def done(self, within: float = 0) -> bool:
        return bool(wait([self._future], within).done)

    def result(self) -> T:
        """What the work returned, or raised."""
        try:
            return self._future.result()
        except MemoryError as error:
            raise BadInput(cause(error)) from None

    def cancel(self) -> None:
        """The work stops the next time that it reports its progress."""
        self._cancelled = True

    def _run(self, work: Callable[[], T]) -> None:
        try:
            with progress.watched(self._hear):
                self._future.set_result(work())
        except Exception as error:
            self._future.set_exception(error)

    def _hear(self, share: float) -> None:
        if self._cancelled:
            raise CancelledError
        self.share = share
