"""Reads a level's `[raid]` table, and says what is wrong with a level."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from game.engine import BadInput, Board, Box, Edge, Rule
from game.engine.errors import one_of
from game.flight.field import Terrain
from game.flight.patterns import POSES, behaves
from game.formats.level import Level
from game.formats.source import Key, Source
from game.formats.tables import typed
from game.modes.raid.content import CURRENT_RULES, RULE_SETS
from game.modes.raid.rules.rule_set import RuleSet
from game.modes.raid.rules.script import (
    BLOCKS,
    KEY,
    PALETTES,
    REFLECTOR,
    Part,
    Script,
    Wave,
    script_of,
)
from game.modes.raid.rules.settings import endless_wave
from game.modes.raid.rules.stage import Stage

LIMITS = {"quota": (1, 9999), "speed": (1, 40), "pace": (0, 300)}
MOST_WAVES, MOST_PHASES, MOST_STRENGTH = 20, 5, 9999
SMALLEST, LARGEST = (48, 32), (128, 80)
_LONGEST_LIST, _FARTHEST, _BEST_SCORE = 60, 999, 999_999_999
_ROOM = 7
"""The side of the open square that a ship needs."""

Reader = Callable[[Any], Any]


def read_script(source: Source, table: dict[str, Any]) -> Script:
    """A complaint names the line, and suggests the nearest known name."""
    values = _values(source, table, _SCRIPT, KEY)
    waves = enumerate(values.pop("waves", ()))
    return Script(tuple(_wave(source, one, KEY, "waves", n) for n, one in waves), **values)


def field_error(level: Level) -> str:
    """Why a ship cannot fly there at all, or "" if it can."""
    width, height = level.box.size
    sized = SMALLEST[0] <= width <= LARGEST[0] and SMALLEST[1] <= height <= LARGEST[1]
    if level.edge is Edge.INFINITE or not sized:
        return "Raid needs a bounded board from {} x {} to {} x {}".format(*SMALLEST, *LARGEST)
    if 0 in level.rule.births:
        return f"{level.rule} gives birth with no neighbours, so nowhere would be safe"
    if level.rule.game_error:
        return level.rule.game_error
    return "there is too little open space to fly in" if _cramped(level.board()) else ""


def endless_error(level: Level, rules: RuleSet = CURRENT_RULES) -> str:
    if error := field_error(level) or rules.content_error(script_of(level)):
        return error
    enemies = endless_wave(rules, 0, level.rule).enemies
    return "" if enemies else f"no enemy lives under {level.rule}"


def level_error(level: Level, rules: RuleSet = CURRENT_RULES) -> str:
    """Why its mission cannot be flown or, if it has no waves, why endless Raid cannot."""
    script = script_of(level)
    if not script.waves:
        return endless_error(level, rules)
    if error := field_error(level) or rules.content_error(script):
        return error
    if script.start and not Box(0, 0, *level.box.size).has((script.start[0], script.start[1])):
        return "its start is outside the board"
    if sorted(script.medals) != [*script.medals]:
        return "its silver medal asks for more than its gold"
    for number, wave in enumerate(script.waves):
        if error := _wave_error(Stage(rules, level, wave, number=number)):
            return f"wave {number + 1} {error}"
    return ""


def _wave_error(stage: Stage) -> str:
    wave, board = stage.wave, Box(0, 0, *stage.level.box.size)
    if 0 in stage.rule.births:
        return "has a rule that gives birth with no neighbours"
    if stage.rule.game_error:
        return "has a rule that is not Life-like"
    for enemy in stage.enemies:
        if not behaves(enemy.pattern, stage.rule):
            return f"has the enemy {enemy.id!r}, which does not live under {stage.rule}"
    for box in (stage.squares_of(part).bounds() for part in wave.parts):
        if not board.holds(box):
            return f"has a part at {box.x}, {box.y} that reaches outside the board"
    for part in wave.parts:
        if part.strength and not (part.is_enemy and stage.shape_of(part).pattern.period):
            return f"gives a strength to {part.put!r}, but only a pattern that repeats can be held"
    built = stage.board(0)
    for phase in range(1, wave.phases + 1):
        if _cramped(built := stage.built(built, phase)):
            return "has parts that leave too little open space to fly in"
    if wave.zone and not (Box(*wave.zone).area and board.holds(Box(*wave.zone))):
        return "has a zone that is empty, or reaches outside the board"
    if wave.zone and not stage.goal.zone_strength:
        goals = " or ".join(repr(one.id) for one in stage.rules.goals.values() if one.zone_strength)
        return f"has a zone, which only a wave with the goal {goals} can have"
    if wave.phases > 1 and not (stage.goal.boss or stage.goal.harmless):
        return "has phases, which only a boss can have"
    return stage.goal.error(stage)


def _cramped(board: Board) -> bool:
    return bool(Terrain.of(board).room_for(_ROOM, _ROOM).sum() < board.box.area // 20)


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


def _name(kind: str, known: Callable[[RuleSet], Iterable[str]]) -> Reader:
    """A name from any rule set will do, since the level may be inside an old replay."""

    def read(value: object) -> str:
        names = [name for rules in RULE_SETS.values() for name in known(rules)]
        return one_of(names, kind, typed(value, str))

    return read


def _list(each: Reader, *, like: str = "", longest: int = _LONGEST_LIST) -> Reader:
    """If there is an example, `like`, the list must be just as long."""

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
    "put": _name("part", lambda rules: [*rules.enemies, *BLOCKS, REFLECTOR]),
    "at": _SQUARE,
    "pose": _number(0, POSES - 1),
    "size": _list(_number(1, _FARTHEST), like="[width, height]"),
    "phase": _number(1, MOST_PHASES),
    "strength": _number(0, MOST_STRENGTH),
    "charged": partial(typed, kind=bool),
}
_WAVE: dict[str, Reader] = {
    "name": _TEXT,
    "goal": _name("goal", lambda rules: rules.goals),
    **{key: _number(*limits) for key, limits in LIMITS.items()},
    "enemies": _list(_name("enemy", lambda rules: rules.enemies)),
    "parts": _list(_TABLE),
    "zone": _list(_number(0, _FARTHEST), like="[x, y, width, height]"),
    "rule": lambda value: str(Rule.parse(typed(value, str))),
    "mutants": _number(0, 5000),
    "gentle": partial(typed, kind=bool),
}
_SCRIPT: dict[str, Reader] = {
    "waves": _list(_TABLE, longest=MOST_WAVES),
    "mission": _TEXT,
    "palette": _name("palette", lambda rules: PALETTES),
    "start": _SQUARE,
    "upgrades": _list(_name("upgrade", lambda rules: rules.upgrades)),
    "medals": _list(_number(0, _BEST_SCORE), like="[silver, gold]"),
}
