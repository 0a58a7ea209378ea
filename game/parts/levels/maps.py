"""The maps that a mode offers: its own at once, and the player's once they have been read."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from game.formats.level import Level
from game.storage import library
from game.work import Task

T = TypeVar("T")


class OwnMaps(Generic[T]):
    """There may be thousands, so each frame reads a few."""

    def __init__(self, pick: Callable[[library.Entry, Level], T | None]) -> None:
        self._pick = pick
        self._task = Task(library.gathered(library.own(), pick))

    @property
    def reading(self) -> bool:
        return not self._task.done

    @property
    def found(self) -> list[T]:
        return [] if self.reading else self._task.result

    def among(self, entries: Iterable[library.Entry]) -> list[T]:
        """The same choice, from a few levels that come with the game."""
        return Task(library.gathered(entries, self._pick)).result

    def update(self, seconds: float) -> bool:
        """Say whether the last of them has just been read."""
        return self.reading and self._task.run(seconds)
