"""Keeps a workbench's unsaved work on disk, so that not even a kill takes more than a moment."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from time import perf_counter

from game.engine import BadInput
from game.formats.level import Level
from game.play.sandbox import Sandbox
from game.session.session import Session
from game.storage import library, unsaved
from game.work import Task, threaded

_PAUSE, _RETRY = 0.5, 5.0
_RESTS = 4
"""A large board waits that many times as long as it took to write."""


class Autosaver:
    def __init__(
        self, mode: str, session: Session[Sandbox], level_of: Callable[[Sandbox], Level]
    ) -> None:
        """`level_of` gives what is saved along with the board."""
        self._session, self.level_of = session, level_of
        self._file = unsaved.Autosave(mode)
        self._work: Sandbox | None = None
        self._due = self._failing = False
        self._task: Task[float] | None = None
        self._rest = self._until_check = _PAUSE
        session.on_edit.append(self.note)
        session.on_undo.append(self.note)
        self.note()

    def note(self, *_: object) -> None:
        """The player has made a change. Generations are no change: they can be run again."""
        self._check_origin()
        state = self._session.state
        work = state if state.unsaved else None
        self._due |= work is not self._work
        self._work = work

    def update(self, elapsed: float) -> None:
        """Write in the background. Of a run of failures, only the first is raised."""
        self._until_check -= elapsed
        if self._until_check <= 0:
            self._check_origin()
        self._follow_time()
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
        self._check_origin()
        self._follow_time()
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

    def _check_origin(self) -> None:
        """A board is unsaved again once its file is deleted or replaced, by whatever means."""
        state, self._until_check = self._session.state, _PAUSE
        if not state.unsaved and state.level.origin and not state.level.origin.intact:
            self._session.show(state.unfiled())

    def _follow_time(self) -> None:
        """Going back, or on past an edit, shows a board that the autosave does not lead to."""
        state = self._session.state
        if state.unsaved and not (self._work and self._work.leads_to(state)):
            self.note()

    def _write(self, work: Sandbox | None) -> float:
        start = perf_counter()
        if work and not work.blank:
            self._file.write(self.level_of(work), work.board)
        else:
            library.remove(self._file.path)
        return perf_counter() - start
