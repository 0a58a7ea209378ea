"""Planning a run, and letting a computer pilot fly one."""

from dataclasses import replace
from datetime import UTC, date, datetime
from functools import cache
from typing import Any, NamedTuple

from game.engine import Board, Chance
from game.flight.geometry import SECOND
from game.formats.level import Level
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.contract import GAME
from game.modes.raid.rules import route, spawning
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.rule_set import RuleSet
from game.modes.raid.rules.script import KEY, script_of
from game.modes.raid.rules.settings import NORMAL, RunKind, RunSettings
from game.modes.raid.rules.stage import Stage
from game.session import replay_file
from game.session.replay import Replay, new_session
from game.session.session import Session
from game.storage import library

_WARM = 400


class Loadout(NamedTuple):
    """What a player brings to a run. All but the last are fields of `RunSettings`."""

    ship: str = ""
    threat: int = 0
    locked: tuple[str, ...] = ()
    design: str = ""
    lesson: bool = False
    own_levels: tuple[Level, ...] = ()


@cache
def endless_fields() -> tuple[Level, ...]:
    return tuple(library.maps(KEY))


@cache
def bosses() -> dict[str, Level]:
    """By goal."""
    return {script_of(level).waves[-1].goal: level for level in library.maps(f"{KEY}/bosses")}


def today() -> date:
    return datetime.now(UTC).date()


def kind_of(level: Level | None) -> RunKind:
    """How a level is flown unless the player says otherwise; with none, the main run."""
    if not level:
        return RunKind.RUN
    return RunKind.MISSION if script_of(level).waves else RunKind.ENDLESS


def planned(
    kind: RunKind,
    level: Level | None,
    seed: int,
    difficulty: str,
    players: int = 1,
    loadout: Loadout = Loadout(),  # noqa: B008
) -> RunSettings:
    """The daily run is the same for everybody, and only the main run has a threat or a lesson."""
    rules = CURRENT_RULES
    if kind is RunKind.DAILY:
        seed, difficulty = int(f"{today():%Y%m%d}"), NORMAL
        loadout = Loadout(Chance(seed, "ship").choice([*rules.ships]))
    elif kind is not RunKind.RUN:
        loadout = loadout._replace(threat=0, lesson=False)
    if level or kind is RunKind.ENDLESS:
        levels = (level,) if level else endless_fields()
    else:
        levels = _on_route(rules, seed, loadout)
    return RunSettings(rules, kind, levels, seed, difficulty, players, *loadout[:-1])


def _on_route(rules: RuleSet, seed: int, loadout: Loadout) -> tuple[Level, ...]:
    """The boss of each act, and a wall level for each."""
    assert rules.route
    regions = route.regions(rules.route, seed, lesson=loadout.lesson)
    detours = Chance(seed, "detours").shuffled([*_detours(), *loadout.own_levels])
    return *(bosses()[region.boss] for region in regions), *detours[: len(regions)]


@cache
def _detours() -> list[Level]:
    return library.maps(".")


def boss_picture(level: Level) -> Board:
    """Of a level whose own board is bare."""
    waves = script_of(level).waves
    stage = Stage(CURRENT_RULES, level, waves[-1], 0, len(waves) - 1)
    return spawning.left_alone(stage, 1, _WARM).board


def simulate(plan: RunSettings, pilot: str) -> Session[Raid]:
    session = new_session(GAME, plan, [pilot] * plan.players)
    session.finish()
    return session


def reported(
    level: Level | None, pilot: str, difficulty: str, ship: str, threat: int, seed: int
) -> tuple[dict[str, Any], str]:
    """What `cellfront raid --json` prints, and the replay's text."""
    plan = planned(kind_of(level), level, seed, difficulty, loadout=Loadout(ship))
    session = simulate(replace(plan, threat=threat), pilot)
    return report(session.state), replay_file.write(Replay.of(session))


def report(raid: Raid) -> dict[str, Any]:
    return {
        "seed": raid.settings.seed,
        "score": raid.score.points,
        "wave": raid.wave + 1,
        "seconds": round(raid.tick / SECOND, 2),
        "won": raid.won,
        "by_life": round(raid.score.by_life / max(1, raid.score.turned), 3),
        "build": [*(seed.id for seed in raid.rules.ship.seeds), *raid.ranks.elements()],
        "route": [
            f"{one.region or library.stem_for(one.level.name)}/{one.wave.goal}"
            for one in raid.route
        ],
    }
