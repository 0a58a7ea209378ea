"""Keeps a workbench's unsaved work on disk, so that not even a kill takes more than a moment."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from threading import RLock
from time import perf_counter

from game.engine import BadInput
from game.formats.level import Level
from game.rules.sandbox import Sandbox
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
        self._lock = RLock()
        self._written: Sandbox | None = None
        """What the file holds."""
        self._edited = self._failing = False
        self._task: Task[float] | None = None
        self._rest = self._until_check = _PAUSE
        session.on_edit.append(self._note_edit)
        session.on_undo.append(self._note_edit)

    def update(self, elapsed: float) -> None:
        """Write in the background. Of a run of failures, only the first is raised."""
        self._until_check -= elapsed
        if self._until_check <= 0:
            self.check_origin()
        if self._task and self._task.run(0):
            task, self._task, failing = self._task, None, self._failing
            try:
                self._rest, self._failing = max(_PAUSE, _RESTS * task.result), False
            except BadInput as error:
                self._rest, self._failing, self._edited = _RETRY, True, True
                if not failing:
                    raise BadInput(f"Unsaved work cannot be kept for next time. {error}") from None
        elif self._due and not self._task:
            self._rest -= elapsed
            if self._rest <= 0:
                self._task, self._edited = Task(threaded(self.flush)), False

    def flush(self) -> float:
        """Bring the file up to date, from any thread. It returns the seconds that this took."""
        with self._lock:
            start, work = perf_counter(), self._work
            if not work or work.blank:
                library.remove(self._file.path)
            elif work is not self._written or not self._file.path.exists():
                library.write(self._file.claim(), self.level_of(work), work.board, work.history)
            self._written = work
            return perf_counter() - start

    def adopt(self, path: Path) -> None:
        """The board has just been read from that file of unsaved work, which becomes its own."""
        with self._lock:
            self._file.adopt(path)
            self._written = self._work

    def shelve(self) -> bool:
        """The board is about to be replaced. Says whether there was any work to keep."""
        self.check_origin()
        with self._lock:
            self.flush()
            return self._file.shelve()

    def close(self) -> None:
        self.check_origin()
        with closing(self._file):
            self.flush()

    def check_origin(self) -> None:
        """A board is unsaved again once its file is deleted or replaced, by whatever means."""
        state, self._until_check = self._session.state, _PAUSE
        if not state.unsaved and state.level.origin and not state.level.origin.intact:
            self._session.edit(state.marked_unsaved(), first=False)

    @property
    def _work(self) -> Sandbox | None:
        state = self._session.state
        return state if state.unsaved else None

    @property
    def _due(self) -> bool:
        """A running board is written again only for an edit, since its generations can be rerun."""
        running_on = self._session.under_way and self._written and not self._edited
        return self._work is not self._written and not running_on

    def _note_edit(self, before: Sandbox) -> None:
        self._edited = True
