"""Reads a level's `[raid]` table, and says what is wrong with a level."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from game.engine import BadInput, Board, Box, Edge, Rule
from game.engine.errors import one_of
from game.formats.level import Level
from game.formats.source import Key, Source
from game.formats.tables import typed
from game.modes.raid.rules import parts
from game.modes.raid.rules.enemies import ENEMIES
from game.modes.raid.rules.field import DEAD
from game.modes.raid.rules.script import (
    BLOCKS,
    KEY,
    PALETTES,
    REFLECTOR,
    Goal,
    Part,
    Script,
    Wave,
    script_of,
)
from game.modes.raid.rules.settings import Stage, endless_wave
from game.modes.raid.rules.shapes import POSES, behaves
from game.modes.raid.rules.terrain import Terrain
from game.modes.raid.rules.upgrades import Upgrade

LIMITS = {"quota": (1, 9999), "speed": (1, 40), "pace": (0, 300)}
MOST_WAVES, MOST_PHASES = 20, 5
_LONGEST_LIST, _FARTHEST, _BEST_SCORE = 60, 999, 999_999_999

Reader = Callable[[Any], Any]


def read_script(source: Source, table: dict[str, Any]) -> Script:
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


SMALLEST, LARGEST = (48, 32), (128, 80)
_ROOM = 7
_LASTS = 600
"""The generations for which a boss that is left alone must stay whole."""


def field_error(level: Level) -> str:
    """Why a ship cannot fly there at all."""
    width, height = level.box.size
    sized = SMALLEST[0] <= width <= LARGEST[0] and SMALLEST[1] <= height <= LARGEST[1]
    if level.edge is Edge.INFINITE or not sized:
        return "Raid needs a bounded board from {} x {} to {} x {}".format(*SMALLEST, *LARGEST)
    if 0 in level.rule.births:
        return f"{level.rule} gives birth with no neighbours, so nowhere would be safe"
    if level.rule.fault:
        return level.rule.fault
    return "there is too little open space to fly in" if _cramped(level.board()) else ""


def endless_error(level: Level) -> str:
    if fault := field_error(level):
        return fault
    return "" if endless_wave(0, level.rule).enemies else f"no enemy lives under {level.rule}"


def level_error(level: Level) -> str:
    script = script_of(level)
    if not script.waves:
        return endless_error(level)
    if why := field_error(level):
        return why
    if script.start and not Box(0, 0, *level.box.size).has((script.start[0], script.start[1])):
        return "its start is outside the board"
    if sorted(script.medals) != [*script.medals]:
        return "its silver medal asks for more than its gold"
    for number, wave in enumerate(script.waves):
        if why := _wave_fault(Stage(level, wave, 0, number)):
            return f"wave {number + 1} {why}"
    return ""


def level_warning(level: Level) -> str:
    """A boss that would fall without a shot."""
    for number, wave in enumerate(script_of(level).waves):
        stage = Stage(level, wave, 0, number)
        board = stage.board(0).without("mutants")
        for phase in range(1, wave.phases + 1) if wave.goal is Goal.BOSS else ():
            field, board = (
                parts.at_work(board, wave, phase, _LASTS),
                parts.built(board, wave, phase),
            )
            for foe in parts.foes_of(wave, phase, stage.rule):
                if (body := foe.body(field.terrain, _LASTS)) is None or field.has(DEAD, body):
                    name = f"{foe.shape.enemy.name} at {foe.x}, {foe.y}"
                    return f"in wave {number + 1}, phase {phase}, the {name} is wrecked by itself"
    return ""


def _cramped(board: Board) -> bool:
    return bool(Terrain(board).room_for(_ROOM, _ROOM).sum() < board.box.area // 20)


def _wave_fault(stage: Stage) -> str:
    wave, board = stage.wave, Box(0, 0, *stage.level.box.size)
    if 0 in stage.rule.births:
        return "has a rule that gives birth with no neighbours"
    if stage.rule.fault:
        return "has a rule that is not Life-like"
    for name in (*wave.enemies, *(part.put for part in wave.parts if part.put in ENEMIES)):
        if not behaves(ENEMIES[name], stage.rule):
            return f"has the enemy {name!r}, which does not live under {stage.rule}"
    phases = [parts.foes_of(wave, phase + 1, stage.rule) for phase in range(wave.phases)]
    boxes = (parts.squares_of(part, stage.rule).bounds() for part in wave.parts)
    if outside := [box for box in boxes if not board.holds(box)]:
        return f"has a part at {outside[0].x}, {outside[0].y} that reaches outside the board"
    built = stage.board(0)
    for phase in range(1, wave.phases + 1):
        if _cramped(built := parts.built(built, wave, phase)):
            return "has parts that leave too little open space to fly in"
    if wave.zone and not (Box(*wave.zone).area and board.holds(Box(*wave.zone))):
        return "has a zone that is empty, or reaches outside the board"
    if wave.zone and wave.goal is not Goal.HOLD:
        return "has a zone, which only a wave with the goal 'hold' can have"
    if wave.goal is Goal.BOSS:
        if not all(phases):
            return "is a boss, and needs an enemy among the parts of each phase"
        if any(any(f.shape.moves) or not f.shape.enemy.period for foes in phases for f in foes):
            return "is a boss, whose parts must be guns or mines"
    elif wave.phases > 1:
        return "has phases, which only a boss can have"
    elif wave.goal is Goal.CLEAR:
        if not (phases[0] or stage.board(0)["red"]):
            return "is to be cleared, and starts with no red cells or parts"
    elif not (wave.enemies and wave.pace):
        return "needs enemies, and a pace at which they come"
    elif wave.goal is Goal.GATHER and all(m.steady for m in stage.board(0).plugins):
        return "needs mutants, to leave the pick-ups"
    return ""
