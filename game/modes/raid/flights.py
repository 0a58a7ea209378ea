"""Planning a run, and letting a computer pilot fly one."""

from datetime import UTC, date, datetime
from functools import cache
from typing import Any

from game.engine import Board
from game.flight.geometry import SECOND
from game.formats.level import Level
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.contract import GAME
from game.modes.raid.rules import spawning
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import KEY, script_of
from game.modes.raid.rules.settings import NORMAL, RunKind, RunSettings, Stage
from game.session import replay_file
from game.session.replay import Replay, new_session
from game.session.session import Session
from game.storage import library

_WARM = 400


@cache
def sectors() -> tuple[Level, ...]:
    return tuple(library.maps(KEY))


def today() -> date:
    return datetime.now(UTC).date()


def kind_of(level: Level | None) -> RunKind:
    """How a level is flown unless the player says otherwise; with none, the sectors."""
    if not level:
        return RunKind.RUN
    return RunKind.MISSION if script_of(level).waves else RunKind.ENDLESS


def planned(
    kind: RunKind, level: Level | None, seed: int, difficulty: str, players: int = 1
) -> RunSettings:
    """The daily run is the same for everybody."""
    if kind is RunKind.DAILY:
        seed, difficulty = int(f"{today():%Y%m%d}"), NORMAL
    return RunSettings(
        CURRENT_RULES, kind, (level,) if level else sectors(), seed, difficulty, players
    )


def boss_picture(level: Level) -> Board:
    """Of a sector, whose own board is bare."""
    waves = script_of(level).waves
    stage = Stage(CURRENT_RULES, level, waves[-1], 0, len(waves) - 1)
    return spawning.left_alone(stage, 1, _WARM).board


def simulate(plan: RunSettings, pilot: str) -> Session[Raid]:
    session = new_session(GAME, plan, [pilot] * plan.players)
    session.finish()
    return session


def reported(
    level: Level | None, pilot: str, difficulty: str, seed: int
) -> tuple[dict[str, Any], str]:
    session = simulate(planned(kind_of(level), level, seed, difficulty), pilot)
    raid = session.state
    report = {"seed": seed, "score": raid.score.points, "wave": raid.wave + 1}
    ending = {"seconds": round(raid.tick / SECOND, 2), "won": raid.won}
    return report | ending, replay_file.write(Replay.of(session))
