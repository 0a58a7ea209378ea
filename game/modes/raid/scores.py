"""The high scores: a table for each thing to fly, difficulty and number of players."""

from __future__ import annotations

import json
from contextlib import suppress
from enum import IntEnum, auto
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.engine import BadInput
from game.formats.digest import of_text
from game.formats.level import Level
from game.formats.tables import Count
from game.modes.raid import flights
from game.modes.raid.contract import GAME
from game.modes.raid.rules.script import script_of
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.session.replay import Replay
from game.storage import library, paths, replays
from game.storage.scores import Score, ScoreFile

_BRONZE_ONLY = "easy"
_NOT_CONTENT = "name", "mission", "palette", "medals"
"""The keys of a script, and of its waves, that change nothing in a run."""


class Medal(IntEnum):
    BRONZE = auto()
    SILVER = auto()
    GOLD = auto()


class Table(NamedTuple):
    kind: str
    field: str
    """A level's key, or the seed of a daily run. It is empty for the sectors."""
    difficulty: str
    players: int
    rules: int

    @staticmethod
    def of(run: RunSettings) -> Table:
        field = level_key(run.levels[0]) if len(run.levels) == 1 else ""
        field = str(run.seed) if run.kind is RunKind.DAILY else field
        return Table(str(run.kind), field, run.difficulty, run.players, run.rules.id)


class HighScore(Score, frozen=True, kw_only=True):
    kind: str
    field: str
    difficulty: str
    players: Count
    rules: Count = 1
    wave: Count
    won: bool

    @staticmethod
    def of(replay: Replay, initials: str) -> HighScore | None:
        """For a run that has ended. A mission counts only if it was won."""
        result, table = replay.result, Table.of(replay.settings)
        if table.kind == RunKind.MISSION and not result.won:
            return None
        return HighScore(
            initials=initials,
            points=result.scores[0],
            date=str(flights.today()),
            id=of_text(f"{table} {replay.settings.seed} {result}"),
            wave=result.stage,
            won=result.won,
            **table._asdict(),
        )

    @property
    def table(self) -> Table:
        return Table(self.kind, self.field, self.difficulty, self.players, self.rules)

    @property
    def achievement(self) -> str:
        return "Won" if self.won else f"Wave {self.wave}"

    def medal(self, level: Level) -> Medal:
        passed = sum(self.points >= least for least in script_of(level).medals)
        return Medal(1 if self.difficulty == _BRONZE_ONLY else 1 + passed)


class RaidScores(ScoreFile[HighScore]):
    version, title, row_type = 2, "file of Raid scores", HighScore

    @staticmethod
    def path() -> Path:
        return paths.mode_folder(GAME.id) / "scores.toml"

    def medal(self, level: Level, key: str = "") -> Medal | None:
        """`key` is the level's, for a caller that asks in every frame."""
        mission = RunKind.MISSION, key or level_key(level)
        rows = (row for row in self.rows if (row.kind, row.field) == mission)
        return max((row.medal(level) for row in rows), default=None)

    def migrated(self, row: HighScore, version: int) -> HighScore:
        """Format 1 knew a level by its name. The replay tells whose level of that name it was."""
        if version > 1 or not row.field or row.kind == RunKind.DAILY:
            return row
        levels = [*library.maps("."), *flights.sectors()]
        shipped = next((level_key(one) for one in levels if one.name == row.field), "")
        flown = own = ""
        with suppress(BadInput):
            replay = replays.load(self.replay_path(row), {GAME.id: GAME})
            flown = Table.of(replay.settings).field
        with suppress(BadInput):
            own = level_key(library.load(library.path_for(row.field)))
        # An own level may have been edited since, and its scores went with its name.
        key = (shipped or own) if flown in ("", shipped) else (own or flown)
        return replace(row, field=key or row.field)


def level_key(level: Level) -> str:
    """A digest of all in a level that a run depends on. Stored scores hold it, so it is fixed."""
    board, script = level.board(), script_of(level).table()
    waves = [_content(wave) for wave in script.pop("waves", [])]
    plugins = {one.name: dict(one.values) for one in board.plugins if not one.idle}
    content = [board.picture(), str(board.rule), board.edge, plugins, _content(script), waves]
    return of_text(json.dumps(content, sort_keys=True))


def _content(table: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in table.items() if key not in _NOT_CONTENT}
