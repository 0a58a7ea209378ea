"""Reads a level's `[raid]` table, and points to the line of whatever is wrong in it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from game.engine import BadInput, Rule
from game.engine.errors import one_of
from game.formats.source import Key, Source
from game.formats.tables import typed
from game.modes.raid.rules.enemies import ENEMIES
from game.modes.raid.rules.script import (
    BLOCKS,
    KEY,
    PALETTES,
    REFLECTOR,
    Goal,
    Part,
    Script,
    Wave,
)
from game.modes.raid.rules.shapes import POSES
from game.modes.raid.rules.upgrades import Upgrade

LIMITS = {"quota": (1, 9999), "speed": (1, 40), "pace": (0, 300)}
MOST_WAVES, MOST_PHASES = 20, 5
_LONGEST_LIST, _FARTHEST, _BEST_SCORE = 60, 999, 999_999_999

Reader = Callable[[Any], Any]


def read(source: Source, table: dict[str, Any]) -> Script:
    values = _values(source, table, _SCRIPT, KEY)
    waves = enumerate(values.pop("waves", ()))
    return Script(tuple(_wave(source, one, KEY, "waves", n) for n, one in waves), **values)


def _wave(source: Source, table: dict[str, Any], *path: Key) -> Wave:
    values = _values(source, table, _WAVE, *path)
    parts = enumerate(values.pop("parts", ()))
    return Wave(parts=tuple(_part(source, one, *path, "parts", n) for n, one in parts), **values)


def _part(source: Source, table: dict[str, Any], *path: Key) -> Part:
    values = _values(source, table, _PART, *path)
    with source.blaming(*path):
        if not values.keys() >= {"put", "at"}:
            raise BadInput("a part needs 'put', to say what it is, and 'at'")
    return Part(**values)


def _values(
    source: Source, table: dict[str, Any], readers: Mapping[str, Reader], *path: Key
) -> dict[str, Any]:
    source.check_keys(table, readers, *path)
    values = {}
    for key, value in table.items():
        with source.blaming(*path, key):
            values[key] = readers[key](value)
    return values


def _number(low: int, high: int) -> Reader:
    def read(value: object) -> object:
        if not low <= typed(value, int) <= high:
            raise BadInput(f"should be from {low} to {high:,}, not {value!r:.40}")
        return value

    return read


def _name(kind: str, known: Iterable[str]) -> Reader:
    return lambda value: one_of(known, kind, typed(value, str))


def _list(each: Reader, *, like: str = "", longest: int = _LONGEST_LIST) -> Reader:
    """As long as the example `like`, if there is one."""

    def read(value: object) -> tuple[Any, ...]:
        values = typed(value, list)
        if like and len(values) != like.count(",") + 1:
            raise BadInput(f"should be {like}")
        if len(values) > longest:
            raise BadInput(f"there can be at most {longest}")
        return tuple(map(each, values))

    return read


_TEXT, _TABLE = partial(typed, kind=str), partial(typed, kind=dict)
_SQUARE = _list(_number(0, _FARTHEST), like="[x, y]")
_PART: dict[str, Reader] = {
    "put": _name("part", [*ENEMIES, *BLOCKS, REFLECTOR]),
    "at": _SQUARE,
    "pose": _number(0, POSES - 1),
    "size": _list(_number(1, _FARTHEST), like="[width, height]"),
    "phase": _number(1, MOST_PHASES),
}
_WAVE: dict[str, Reader] = {
    "name": _TEXT,
    "goal": _name("goal", Goal),
    **{key: _number(*limits) for key, limits in LIMITS.items()},
    "enemies": _list(_name("enemy", ENEMIES)),
    "parts": _list(_TABLE),
    "zone": _list(_number(0, _FARTHEST), like="[x, y, width, height]"),
    "rule": lambda value: str(Rule.parse(typed(value, str))),
    "gentle": partial(typed, kind=bool),
}
_SCRIPT: dict[str, Reader] = {
    "waves": _list(_TABLE, longest=MOST_WAVES),
    "mission": _TEXT,
    "palette": _name("palette", PALETTES),
    "start": _SQUARE,
    "upgrades": _list(_name("upgrade", Upgrade)),
    "medals": _list(_number(0, _BEST_SCORE), like="[silver, gold]"),
}
