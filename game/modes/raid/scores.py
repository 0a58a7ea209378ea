"""The high scores: a table for each thing to fly, difficulty and number of players."""

from collections import Counter
from enum import IntEnum, auto
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from game.formats.level import Level, Origin
from game.formats.tables import required, required_count
from game.modes.raid.rules.script import KEY, script_of
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.storage import paths
from game.storage.records import RecordFile

KEPT = 10
_BRONZE_ONLY = "easy"


class Medal(IntEnum):
    BRONZE = auto()
    SILVER = auto()
    GOLD = auto()


class Table(NamedTuple):
    kind: str
    field: str
    """A level's name, or the seed of a daily run."""
    difficulty: str
    players: int

    @staticmethod
    def of(plan: RunSettings) -> "Table":
        field = str(plan.seed) if plan.kind is RunKind.DAILY else plan.field_name
        return Table(str(plan.kind), field, plan.difficulty, plan.players)


class HighScore(NamedTuple):
    table: Table
    initials: str
    points: int
    wave: int
    won: bool
    date: str
    replay: str
    """The name of its file."""

    @property
    def path(self) -> Path:
        return replays_folder() / Path(self.replay).name

    def medal(self, level: Level) -> Medal:
        """For a mission, which is in a table only if it was won."""
        passed = sum(self.points >= least for least in script_of(level).medals)
        return Medal(1 if self.table.difficulty == _BRONZE_ONLY else 1 + passed)


class ScoreFile(RecordFile[HighScore]):
    version, title, key = 1, "file of Raid scores", "scores"

    def __init__(self) -> None:
        super().__init__(_path())

    def table(self, table: Table) -> list[HighScore]:
        return [row for row in self.rows if row.table == table]

    def medal(self, level: Level) -> Medal | None:
        rows = (row for row in self.rows if row.table[:2] == (RunKind.MISSION, level.name))
        return max((row.medal(level) for row in rows), default=None)

    def parsed(self, table: object) -> HighScore:
        kind, field, difficulty = (required(table, key, str) for key in Table._fields[:3])
        return HighScore(
            Table(kind, field, difficulty, required_count(table, "players")),
            required(table, "initials", str),
            required_count(table, "points"),
            required_count(table, "wave"),
            required(table, "won", bool),
            required(table, "date", str),
            required(table, "replay", str),
        )

    def written(self, row: HighScore) -> dict[str, object]:
        values = row._asdict()
        return {**values.pop("table")._asdict(), **values}

    def kept(self, rows: list[HighScore]) -> list[HighScore]:
        kept, places = [], Counter[Table]()
        for row in sorted(rows, key=lambda row: -row.points):
            places[row.table] += 1
            if places[row.table] <= KEPT:
                kept.append(row)
        return kept


def current() -> ScoreFile:
    """It is read again only if it has changed, so a screen may ask in every frame."""
    return _read(Origin.of(_path()))


def replays_folder() -> Path:
    return paths.mode_folder(KEY) / "replays"


def _path() -> Path:
    return paths.mode_folder(KEY) / "scores.toml"


@lru_cache(maxsize=1)
def _read(version: Origin) -> ScoreFile:
    return ScoreFile()
