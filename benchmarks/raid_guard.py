"""Shows that the stored replays guard Raid's rules, by changing each number in them in turn.

    python benchmarks/raid_guard.py [WORD...]

A number is raised by a tenth, or by at least 1. The replays in `tests/stored/raid/` are then
played, shortest first, until one of them fails. Given words, it changes only the numbers whose
names contain one. It exits with 1 if a change goes unnoticed.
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
from game.modes.raid.content import RULE_SETS
from game.modes.raid.rules.rule_set import Approach, Enemy, Goal
from game.session.replay import Replay
from game.session.workers import outcomes
from game.storage import replays

STORED = Path(__file__).parents[1] / "tests/stored/raid"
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
    for key, member in members(value).items():
        if key not in without_effect(value):
            yield from numbers(member, *path, key)


def changed(value: Any, path: Keys) -> Any:
    if not path:
        return value + max(1, abs(value) // 10) if isinstance(value, int) else value * 1.1
    new = members(value) | {path[0]: changed(members(value)[path[0]], path[1:])}
    if is_dataclass(value):
        return replace(value, **new)
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(new.values())
    return partial(value.func, **new) if isinstance(value, partial) else new


@cache
def stored() -> list[tuple[str, Replay]]:
    loaded = [(path.stem, replays.load(path, games())) for path in STORED.rglob("*.replay")]
    return sorted(loaded, key=lambda one: one[1].result.tick)


def first_to_notice(path: Keys) -> str:
    rules = changed(RULE_SETS[path[0]], path[1:])
    for name, replay in stored():
        try:
            if replay.settings.rules.id == rules.id:
                replace(replay, settings=replace(replay.settings, rules=rules)).prove()
        except BadInput:
            return name
    return ""


def name_of(path: Keys) -> str:
    return ".".join(getattr(key, "__name__", str(key)) for key in path)


if __name__ == "__main__":
    for _, replay in stored():  # A replay that always fails would seem to notice everything.
        replay.prove()
    words, unnoticed = sys.argv[1:] or [""], 0
    paths = [path for path in numbers(RULE_SETS) if any(word in name_of(path) for word in words)]
    for path, name in zip(
        paths, outcomes(first_to_notice, paths, os.cpu_count() or 1), strict=True
    ):
        print(f"       {name_of(path)}: {name or 'UNNOTICED'}", flush=True)
        unnoticed += not name
    sys.exit(not report(f"unnoticed changes, of {len(paths)}", unnoticed, "numbers", most=0))
