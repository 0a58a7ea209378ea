"""The high scores: a table for each thing to fly, difficulty and number of players."""

from __future__ import annotations

import json
from contextlib import suppress
from enum import IntEnum, auto
from functools import cache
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
_FIRST_MISSIONS = {
    "af501c3d38e595ae": ("Four rooms", (15000, 19000)),
    "fb486db0edb66dc6": ("Bounce course", (26000, 38000)),
    "1c72a6fef8df2992": ("Maze", (45000, 65000)),
    "18a347543e8d465f": ("Fortress", (35000, 68000)),
    "7b3fce32c50549ef": ("Carousel", (85000, 108000)),
    "ccce53009c77cddc": ("Ricochet", (90000, 112000)),
    "893d79e02507a6fe": ("Springs", (48000, 62000)),
    "43d7f029c211bd35": ("Hourglass", (58000, 70000)),
    "087dc67521547fc2": ("Petri dish", (29000, 40000)),
    "fb6cf044731df49b": ("Motorway", (24000, 45000)),
}
"""The wall levels as they were under rules 1: by key, each one's name and its medals' scores."""


class Medal(IntEnum):
    BRONZE = auto()
    SILVER = auto()
    GOLD = auto()


class Table(NamedTuple):
    kind: str
    field: str
    """A level's key, or the seed of a daily run. It is empty for the main run."""
    difficulty: str
    players: int
    rules: int
    threat: int = 0

    @staticmethod
    def of(run: RunSettings) -> Table:
        field = level_key(run.levels[0]) if len(run.levels) == 1 else ""
        field = str(run.seed) if run.kind is RunKind.DAILY else field
        return Table(str(run.kind), field, run.difficulty, run.players, run.rules.id, run.threat)


class HighScore(Score, frozen=True, kw_only=True):
    kind: str
    field: str
    difficulty: str
    players: Count
    rules: Count = 1
    threat: Count = 0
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
        return Table(self.kind, self.field, self.difficulty, self.players, self.rules, self.threat)

    @property
    def achievement(self) -> str:
        routed = self.kind in (RunKind.RUN, RunKind.DAILY) and self.rules > 1
        return "Won" if self.won else f"{'Stop' if routed else 'Wave'} {self.wave}"

    def medal(self, level: Level) -> Medal:
        _, medals = _FIRST_MISSIONS.get(self.field, ("", script_of(level).medals))
        passed = sum(self.points >= least for least in medals)
        return Medal(1 if self.difficulty == _BRONZE_ONLY else 1 + passed)


class RaidScores(ScoreFile[HighScore]):
    version, title, row_type = 2, "file of Raid scores", HighScore

    @staticmethod
    def path() -> Path:
        return paths.mode_folder(GAME.id) / "scores.toml"

    def medal(self, level: Level, key: str = "") -> Medal | None:
        """`key` is the level's, for a caller that asks in every frame."""
        key = key or level_key(level)
        rows = (row for row in self.rows if row.kind == RunKind.MISSION)
        return max((row.medal(level) for row in rows if _now(row.field) == key), default=None)

    def earlier(self, table: Table) -> list[HighScore]:
        """The table that the same flight had under the latest of the earlier rules."""
        rows = [
            row
            for row in self.rows
            if row.rules < table.rules
            and row.table._replace(field=_now(row.field), rules=table.rules) == table
        ]
        latest = max((row.rules for row in rows), default=0)
        return [row for row in rows if row.rules == latest]

    def migrated(self, row: HighScore, version: int) -> HighScore:
        """Format 1 knew a level by its name. The replay tells whose level of that name it was."""
        if version > 1 or not row.field or row.kind == RunKind.DAILY:
            return row
        keys = {name: key for key, (name, _) in _FIRST_MISSIONS.items()}
        keys |= {level.name: level_key(level) for level in flights.endless_fields()}
        shipped = keys.get(row.field, "")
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


def _now(key: str) -> str:
    """The key that a level has today."""
    return _shipped_keys()[_FIRST_MISSIONS[key][0]] if key in _FIRST_MISSIONS else key


@cache
def _shipped_keys() -> dict[str, str]:
    return {level.name: level_key(level) for level in library.maps(".")}


def _content(table: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in table.items() if key not in _NOT_CONTENT}
