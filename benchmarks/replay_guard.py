"""Shows that the stored replays guard every game's rules, by changing each number in turn.

    python benchmarks/replay_guard.py [WORD...]

A number is raised by a tenth, or by at least 1; one of `ALLOWANCES` is lowered instead. The
replays in `tests/stored/MODE/` are then played, shortest first, until one of them fails. Given
words, it changes only the numbers whose names contain one, as `arena.2.prices.bomb` contains
`arena`. It exits with 1 if a change goes unnoticed.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from verdicts import report

from game.engine import BadInput
from game.flight.patterns import Pattern
from game.flight.ships import Seed
from game.mode_registry import games
from game.modes.arena.rules.rule_sets import ArenaRules, HillRules
from game.modes.duel.rules import DuelRules
from game.modes.raid.rules.rule_set import Approach, Enemy, Goal
from game.session.replay import Replay
from game.session.tournament import outcomes
from game.storage import replays

STORED = Path(__file__).parents[1] / "tests/stored"
RULE_SETS = {mode: game.rule_sets for mode, game in games().items() if mode != "dogfight"}
RULE_SETS["raid"] = {1: RULE_SETS["raid"][1]}
ALLOWANCES = {
    "arena": {"start_energy", "income", "most_energy", "rack", "reach"}
    | {"charge_rate", "most_extra_charge"}
}
"""These only permit moves. With more of them, every old replay still plays just as it did."""
CAME_WITH_RAID_2 = {
    *("energy_a_second", "energy_a_cell", "seed_percent", "shortest_throw", "hold_percent"),
    *("refund_percent", "drill_percent", "charge_reach", "charge_length", "charge_passed"),
    *("dash_charge_radius", "dash_charge", "life_percent", "least_mutants", "pickup_percent"),
    *("throw_percent", "held", "front", "armour", "body", "strength_a_worth", "density", "guards"),
    *("most_seeds", "daily_seeds", "strength_percent", "ally_time", "brood_interval"),
    *("overtime_power", "cells_a_worth", "charge_a_plant", "charge_a_direct_hit"),
    *("thrifty", "turns_plain"),
}
"""Rules 1 make no use of these. Digests in the tests guard rules 2, and Dogfight's."""
Keys = tuple[Any, ...]


def members(value: Any) -> dict[Any, Any]:
    if is_dataclass(value):
        return {one.name: getattr(value, one.name) for one in fields(value)}
    if isinstance(value, tuple):
        return dict(zip(getattr(value, "_fields", range(len(value))), value, strict=True))
    if isinstance(value, partial):
        return value.keywords
    return dict(value) if isinstance(value, Mapping) else {}


def without_effect(value: Any) -> set[str]:
    """The members whose numbers are not rules, or that no run can depend on."""
    match value:
        case ArenaRules(hills=HillRules()):  # A match with hills always lasts its full time.
            return {"id", "target"}
        case DuelRules(repeats=0):  # This switches the draw off.
            return {"id", "repeats"}
        case HillRules():  # It decides only when players and bots are shown the next hills.
            return {"notice"}
        case Pattern():  # The tests check these facts of Life by running the pattern.
            return {"period", "moves", "lifetime"} if value.period else {"period", "moves"}
        case Enemy(approach=Approach.NEAR | Approach.FAR):  # It always comes alone.
            return {"count"}
        case Goal(zone_strength=0):  # Its waves cannot have a zone.
            return {"usual_quota", "zone_strength"}
        case Seed():  # A lifetime matters only to an enemy.
            return {"patterns", "icon"}
        case {"homing": 1}:  # This is a switch, which is already on.
            return {"homing"}
    return {"id", "colour", "icon", "usual_quota"}


def numbers(value: Any, *path: Any) -> Iterator[Keys]:
    if type(value) in (int, float):
        yield path
    unused = {*CAME_WITH_RAID_2, *["charge"] * isinstance(value, Seed | Enemy)}
    for key, member in members(value).items():
        if key not in without_effect(value) and not (path[:1] == ("raid",) and key in unused):
            yield from numbers(member, *path, key)


def changed(value: Any, path: Keys, sign: int) -> Any:
    if not path:
        return value + sign * (max(1, abs(value) // 10) if isinstance(value, int) else value / 10)
    new = members(value) | {path[0]: changed(members(value)[path[0]], path[1:], sign)}
    if is_dataclass(value):
        return replace(value, **new)
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(new.values())
    return partial(value.func, **new) if isinstance(value, partial) else new


@cache
def stored(mode: str) -> list[tuple[str, Replay]]:
    found = (STORED / mode).rglob("*.replay")
    loaded = [(path.stem, replays.load(path, games())) for path in found]
    return sorted(loaded, key=lambda one: one[1].result.tick)


def first_to_notice(path: Keys) -> str:
    mode, rule_set, *keys = path
    sign = -1 if keys[-1] in ALLOWANCES.get(mode, ()) else 1
    rules = changed(RULE_SETS[mode][rule_set], tuple(keys), sign)
    for name, replay in stored(mode):
        try:
            if replay.settings.rules.id == rules.id:
                replace(replay, settings=replace(replay.settings, rules=rules)).verify()
        except BadInput:
            return name
    return ""


def name_of(path: Keys) -> str:
    return ".".join(getattr(key, "__name__", str(key)) for key in path)


if __name__ == "__main__":
    words, unnoticed = sys.argv[1:] or [""], 0
    paths = [path for path in numbers(RULE_SETS) if any(word in name_of(path) for word in words)]
    if not paths:
        sys.exit("No number has such a name.")
    for mode in {path[0] for path in paths}:
        for _, replay in stored(mode):  # A replay that always fails would seem to notice all.
            replay.verify()
    for path, name in zip(
        paths, outcomes(first_to_notice, paths, os.cpu_count() or 1), strict=True
    ):
        print(f"       {name_of(path)}: {name or 'UNNOTICED'}", flush=True)
        unnoticed += not name
    sys.exit(not report(f"unnoticed changes, of {len(paths)}", unnoticed, "numbers", most=0))
