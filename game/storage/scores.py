"""The high-score table of the arcade run."""

from collections.abc import Sequence
from typing import NamedTuple

import tomlkit

from game.engine import BadInput
from game.formats import files, tables
from game.formats.tables import required
from game.storage import atomic, paths

FORMAT = 1
KEPT = 10


class Score(NamedTuple):
    initials: str
    points: int
    won: int
    """Rounds."""
    date: str


class ScoreFile:
    """Never writes over what it could not read, unless it has kept a copy and said so."""

    def __init__(self) -> None:
        self._path = paths.scores_file()
        self.scores: list[Score] = []
        self.problem = ""
        self._locked = False
        self._load()

    def admits(self, points: int) -> bool:
        return points > 0 and (len(self.scores) < KEPT or points > self.scores[-1].points)

    def add(self, score: Score) -> None:
        self._load()  # Another copy of the game may have added one.
        self.scores = _ranked([*self.scores, score])
        if self._locked:
            raise BadInput(self.problem)
        with files.naming(self._path):
            self._write()

    def _write(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        table = {"format": FORMAT, "scores": [score._asdict() for score in self.scores]}
        atomic.write_text(self._path, tomlkit.dumps(table))

    def _load(self) -> None:
        self.scores, self._locked = [], False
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
        tables.check_format(required(table, "format", int), FORMAT, "score file")
        fault = None
        for row in required(table, "scores", list):
            try:
                values = (required(row, *field) for field in Score.__annotations__.items())
                self.scores = _ranked([*self.scores, Score._make(values)])
            except BadInput as error:
                fault = error
        if fault:
            raise fault

    def _set_aside(self, cause: BadInput) -> None:
        """The scores that could be read stay in the table."""
        self.problem = f"The score file is damaged ({cause})."
        try:
            self.problem += f" A copy is kept as {atomic.keep_damaged(self._path).name}."
            self._write()
        except OSError:
            self._locked = True


def _ranked(scores: Sequence[Score]) -> list[Score]:
    return sorted(scores, key=lambda score: -score.points)[:KEPT]
