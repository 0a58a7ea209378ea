"""Background work: a `Task` is done in small pieces, and a `FrameBudget` says for how long."""

from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, Future, wait
from enum import Enum
from functools import partial
from threading import Thread
from time import perf_counter
from typing import Generic, TypeVar

from game.engine import BadInput, progress
from game.engine.errors import cause

T = TypeVar("T")
Work = Generator[None, None, T]
"""Yields after each small piece, may report its `progress`, and returns its result."""

_SECONDS_A_FRAME = 0.011
_SHORT_WAIT = 0.001


class Task(Generic[T]):
    def __init__(self, work: Work[T]) -> None:
        self._work = work
        self._results: list[T] = []
        self._refusal: BadInput | None = None
        self.share = 0.0

    @property
    def result(self) -> T:
        """Finishes the work, if need be. If it met bad input, that is raised here."""
        while not self.run(1):
            pass
        if self._refusal:
            raise self._refusal
        return self._results[0]

    @property
    def done(self) -> bool:
        return bool(self._results or self._refusal)

    def run(self, seconds: float) -> bool:
        """Work for about that long, but at least for one piece, and say whether it is done."""
        deadline = perf_counter() + seconds
        try:
            with progress.watched(partial(setattr, self, "share")):
                while not self.done:
                    next(self._work)
                    if perf_counter() >= deadline:
                        break
        except StopIteration as finished:
            self._results.append(finished.value)
        except (BadInput, MemoryError) as error:
            self._refusal = error if isinstance(error, BadInput) else BadInput(cause(error))
        return self.done

    def cancel(self) -> None:
        self._work.close()


def threaded(call: Callable[[], T]) -> Work[T]:
    """For a call that cannot yield, such as a reader: it gets a thread, and each piece is a wait.

    Once it is cancelled, the call stops the next time that it reports its progress.
    """
    future, share, wanted = Future[T](), 0.0, True

    def hear(done: float) -> None:
        nonlocal share
        if not wanted:
            raise CancelledError
        share = done

    def run() -> None:
        try:
            with progress.watched(hear):
                future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()  # A daemon, so that quitting does not wait for it.
    try:
        while not wait([future], _SHORT_WAIT).done:
            progress.report(share, 1)
            yield
    finally:
        wanted = False
    return future.result()


class Urgency(Enum):
    """The most of a frame's budget that one task may take."""

    NOW = 0.8
    """The player is waiting for it."""
    SOON = 0.25
    """It is due in a moment, like a bot's move."""
    SPARE = 0.08
    """It follows a running board, and so is never finished."""


class FrameBudget:
    """The time that all tasks and generations share in a frame, so that input is never late."""

    def __init__(self) -> None:
        self.renew()

    def renew(self) -> None:
        self._deadline = perf_counter() + _SECONDS_A_FRAME

    @property
    def overrun(self) -> bool:
        """Whether this frame's work has taken as long as urgent work may."""
        return self.seconds() <= _SECONDS_A_FRAME * (1 - Urgency.NOW.value)

    @property
    def has_time(self) -> bool:
        """Whether less than half of it is used, so that work which can wait may go on."""
        return self._deadline - perf_counter() > _SECONDS_A_FRAME / 2

    def seconds(self, urgency: Urgency = Urgency.NOW) -> float:
        return max(0, min(self._deadline - perf_counter(), _SECONDS_A_FRAME * urgency.value))
