"""What can be wrong with a level, as a field or as a script."""

from game.engine import Board, Box, Edge
from game.formats.level import Level
from game.modes.raid.rules import parts
from game.modes.raid.rules.enemies import ENEMIES
from game.modes.raid.rules.field import DEAD
from game.modes.raid.rules.plan import Stage, endless_wave
from game.modes.raid.rules.script import Goal, script_of
from game.modes.raid.rules.shapes import behaves
from game.modes.raid.rules.terrain import Terrain

SMALLEST, LARGEST = (48, 32), (128, 80)
_ROOM = 7
_LASTS = 600
"""The generations for which a boss that is left alone must stay whole."""


def field_fault(level: Level) -> str:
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


def endless_fault(level: Level) -> str:
    if fault := field_fault(level):
        return fault
    return "" if endless_wave(0, level.rule).enemies else f"no enemy lives under {level.rule}"


def fault(level: Level) -> str:
    script = script_of(level)
    if not script.waves:
        return endless_fault(level)
    if why := field_fault(level):
        return why
    if script.start and not Box(0, 0, *level.box.size).has((script.start[0], script.start[1])):
        return "its start is outside the board"
    if sorted(script.medals) != [*script.medals]:
        return "its silver medal asks for more than its gold"
    for number, wave in enumerate(script.waves):
        if why := _wave_fault(Stage(level, wave, 0, number)):
            return f"wave {number + 1} {why}"
    return ""


def flaw(level: Level) -> str:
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
