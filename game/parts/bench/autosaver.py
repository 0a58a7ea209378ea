"""Keeps a workbench's unsaved work on disk, so that not even a kill takes more than a moment."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from time import perf_counter

from game.engine import BadInput
from game.formats.level import Level
from game.play.sandbox import Sandbox
from game.storage import library, unsaved
from game.work import Task, threaded

_PAUSE, _RETRY = 0.5, 5.0
_RESTS = 4
"""A large board waits that many times as long as it took to write."""


class Autosaver:
    def __init__(self, mode: str, level_of: Callable[[Sandbox], Level]) -> None:
        """`level_of` gives what is saved along with the board."""
        self.level_of = level_of
        self._file = unsaved.Autosave(mode)
        self._work: Sandbox | None = None
        self._due = self._failing = False
        self._task: Task[float] | None = None
        self._rest = _PAUSE

    def note(self, state: Sandbox) -> None:
        """The player has made a change. Generations are no change: they can be run again."""
        work = state if state.unsaved else None
        self._due |= work is not self._work
        self._work = work

    def follow(self, state: Sandbox) -> None:
        """Time has moved. Going back, or on past an edit, shows a board that no file leads to."""
        if state.unsaved and not (self._work and self._work.leads_to(state)):
            self.note(state)

    def update(self, elapsed: float) -> None:
        """Write in the background. Of a run of failures, only the first is raised."""
        if self._task and self._task.run(0):
            task, self._task, failing = self._task, None, self._failing
            try:
                self._rest, self._failing = max(_PAUSE, _RESTS * task.result), False
            except BadInput as error:
                self._rest, self._failing, self._due = _RETRY, True, True
                if not failing:
                    raise BadInput(f"Unsaved work cannot be kept for next time. {error}") from None
        elif self._due and not self._task:
            self._rest -= elapsed
            if self._rest <= 0:
                self._task, self._due = Task(threaded(partial(self._write, self._work))), False

    def flush(self) -> None:
        """Write now."""
        if self._task:
            with suppress(BadInput):
                _ = self._task.result
        self._task, self._due, self._rest = None, False, _PAUSE
        self._write(self._work)

    def shelve(self) -> bool:
        """The board is about to be replaced. Says whether there was any work to keep."""
        self.flush()
        kept, self._work = self._file.shelve(), None
        return kept

    def close(self) -> None:
        with closing(self._file):
            self.flush()

    def _write(self, work: Sandbox | None) -> float:
        start = perf_counter()
        if work and (work.level.puzzle or any(work.board.glyph_planes().values())):
            self._file.write(self.level_of(work), work.board)
        else:
            library.remove(self._file.path)
        return perf_counter() - start
