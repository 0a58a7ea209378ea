"""A file of rows that the player has earned, and so must never be lost in silence."""

from abc import ABC, abstractmethod
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from game import notices
from game.engine import BadInput
from game.formats import files, tables
from game.formats.level import Origin
from game.formats.tables import Count
from game.storage import atomic

Row = TypeVar("Row")


class RecordFile(ABC, Generic[Row]):
    """Never writes over what it could not read, unless it has kept a copy and said so."""

    version: ClassVar[int]
    title: ClassVar[str]
    key: ClassVar[str]
    """The name of the list of rows."""
    row_type: type[Row]

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.problem = ""
        """What is wrong with the file. The player has been sent a notice of it."""
        self._writable = True
        if self._load():
            self.save()

    @classmethod
    def current(cls) -> Self:
        """The file, read again only if it has changed, so that a screen may ask in every frame."""
        file: Self = _cached(cls, Origin.of(cls.path()))
        return file

    @staticmethod
    @abstractmethod
    def path() -> Path: ...

    @abstractmethod
    def kept(self, rows: list[Row]) -> list[Row]:
        """The rows that are worth keeping, in order. The newest are last in `rows`."""

    def parsed(self, table: object) -> Row:
        return tables.convert(table, self.row_type)

    def written(self, row: Row) -> Any:
        return tables.plain(row)

    def migrated(self, row: Row, version: int) -> Row:
        """A row of an earlier format, as this format has it."""
        return row

    def save(self, *new: Row) -> str:
        """Add those rows. It returns why they were not saved, if so; they are shown either way."""
        path, failure = self.path(), ""
        try:
            with atomic.locked(path.parent):
                self._load()  # Another copy of the game may have added one.
                if self._writable:
                    self._write(self.kept([*self.rows, *new]))
                else:
                    failure = f"Not saved. {self.problem}"
        except OSError as error:
            failure = f"Not saved. {path}: {error.strerror}"
        self.rows = self.kept([*self.rows, *new])
        return failure

    def _write(self, rows: list[Row]) -> None:
        table = {"format": self.version, self.key: [*map(self.written, rows)]}
        atomic.write_text(self.path(), tables.dumps(table))

    def _load(self) -> bool:
        """Read the file, and say whether a migration has changed any row."""
        self._writable, origin = True, Origin.of(self.path())
        try:
            return self._read()
        except (FileNotFoundError, NotADirectoryError):
            return False
        except (OSError, tables.Newer) as error:
            self._writable = False
            cause = error.strerror if isinstance(error, OSError) else error
            self.problem = f"{self.path().name} is left as it is: {cause}."
        except BadInput as error:
            self._set_aside(error)
        _report_once(origin, self.problem)
        return False

    def _read(self) -> bool:
        table = tables.parse(files.read_text(self.path()))
        version = tables.field(table, "format", Count)
        tables.check_format(version, self.version, self.title)
        # The rows are checked one by one, so that a fault in one does not cost the others.
        if not isinstance(entries := table.get(self.key), list):
            raise BadInput(f"the list {self.key!r} is missing")
        parsed, damage = [], None
        for entry in entries:
            try:
                parsed.append(self.parsed(entry))
            except BadInput as error:
                damage = error
        stored = [self.migrated(row, version) for row in parsed]
        self.rows = self.kept([*(Counter(self.rows) - Counter(stored)).elements(), *stored])
        if damage:
            raise damage
        return stored != parsed

    def _set_aside(self, cause: BadInput) -> None:
        """The rows that could be read stay in the file."""
        self.problem = f"The {self.title}, {self.path().name}, is damaged ({cause})."
        try:
            self.problem += f" A copy is kept as {atomic.keep_damaged(self.path()).name}."
            self._write(self.rows)
        except OSError:
            self._writable = False


@lru_cache(maxsize=8)
def _cached(kind: Any, version: Origin) -> Any:
    return kind()


@lru_cache(maxsize=8)
def _report_once(version: Origin, problem: str) -> None:
    """A file that is left as it is gets read by screen after screen."""
    notices.report(problem)
