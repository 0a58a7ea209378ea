"""A file of rows that the player has earned, and so must never be lost in silence."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from game.engine import BadInput
from game.formats import files, tables
from game.formats.tables import required_count
from game.storage import atomic

Row = TypeVar("Row")


class RecordFile(ABC, Generic[Row]):
    """Never writes over what it could not read, unless it has kept a copy and said so."""

    version: ClassVar[int]
    title: ClassVar[str]
    key: ClassVar[str]
    """The name of the list of rows."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.rows: list[Row] = []
        self.problem = ""
        self._locked = False
        self._load()

    @abstractmethod
    def parsed(self, table: object) -> Row: ...

    @abstractmethod
    def written(self, row: Row) -> Mapping[str, object]: ...

    @abstractmethod
    def kept(self, rows: list[Row]) -> list[Row]:
        """Those worth keeping, in order."""

    def add(self, row: Row) -> str:
        """Returns what the player should be told, if anything. The row is shown either way."""
        known = self.problem
        self.rows = self.kept([*self.rows, row])
        try:
            with atomic.alone_in(self._path.parent):
                self._load()  # Another copy of the game may have added one.
                if self._locked:
                    return f"Not saved. {self.problem}"
                self._write()
        except OSError as error:
            return f"Not saved. {self._path}: {error.strerror}"
        return self.problem if self.problem != known else ""

    def _write(self) -> None:
        table = {"format": self.version, self.key: [self.written(row) for row in self.rows]}
        atomic.write_text(self._path, tables.dumps(table))

    def _load(self) -> None:
        self._locked = False
        try:
            self._read()
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, tables.Newer) as error:
            self._locked = True
            cause = error.strerror if isinstance(error, OSError) else error
            self.problem = f"{self._path.name} is left as it is: {cause}."
        except BadInput as error:
            self._set_aside(error)

    def _read(self) -> None:
        table = tables.parse(files.read_text(self._path))
        tables.check_format(required_count(table, "format"), self.version, self.title)
        # Not `required`, which would refuse every row for the fault of one.
        if not isinstance(entries := table.get(self.key), list):
            raise BadInput(f"the list {self.key!r} is missing")
        stored, fault = [], None
        for entry in entries:
            try:
                stored.append(self.parsed(entry))
            except BadInput as error:
                fault = error
        self.rows = self.kept([*stored, *(Counter(self.rows) - Counter(stored)).elements()])
        if fault:
            raise fault

    def _set_aside(self, cause: BadInput) -> None:
        """The rows that could be read stay in the file."""
        self.problem = f"The {self.title} is damaged ({cause})."
        try:
            self.problem += f" A copy is kept as {atomic.keep_damaged(self._path).name}."
            self._write()
        except OSError:
            self._locked = True
