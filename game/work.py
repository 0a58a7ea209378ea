"""Long computations as generators that yield often, so that a frame can take a slice of one."""

from collections.abc import Generator
from time import perf_counter
from typing import Generic, TypeVar

T = TypeVar("T")
Work = Generator[None, None, T]


class Task(Generic[T]):
    def __init__(self, work: Work[T]) -> None:
        self._work = work
        self._results: list[T] = []

    @property
    def result(self) -> T:
        """Finishes the work, if need be."""
        while not self.run(1):
            pass
        return self._results[0]

    @property
    def done(self) -> bool:
        return bool(self._results)

    def run(self, seconds: float) -> bool:
        """Work for about that long, and say whether it is done."""
        deadline = perf_counter() + seconds
        try:
            while not self._results:
                next(self._work)
                if perf_counter() >= deadline:
                    break
        except StopIteration as finished:
            self._results.append(finished.value)
        return self.done
