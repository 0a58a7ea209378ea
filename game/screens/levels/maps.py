"""The maps that a screen offers: the game's at once, and the player's once they have been read."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from game.formats.level import Level
from game.screens.screen import Screen
from game.storage import library
from game.work import Task, Work

T = TypeVar("T")


class Maps(Generic[T]):
    """Each is its file's path, its level, and what `pick` made of that, unless it was nothing."""

    def __init__(self, screen: Screen, pick: Callable[[Level], T | None]) -> None:
        self._screen, self._pick = screen, pick
        self.own: list[tuple[str, Level, T]] = []
        self._reading = Task(self._gather(library.own()))  # There may be thousands.

    @property
    def reading(self) -> bool:
        return not self._reading.done

    def shipped(self, folder: str = ".") -> list[tuple[str, Level, T]]:
        return Task(self._gather(library.shipped(folder))).result

    def update(self) -> bool:
        if arrived := self.reading and self._reading.run(self._screen.host.budget.seconds()):
            self.own = self._reading.result
            self._screen.rebuild()
        return arrived

    def _gather(self, entries: Iterable[library.Entry]) -> Work[list[tuple[str, Level, T]]]:
        found = []
        for entry in entries:
            yield
            level = None if entry.large else entry.contents
            if isinstance(level, Level) and (picked := self._pick(level)):
                found.append((str(entry.path), level, picked))
        return found
