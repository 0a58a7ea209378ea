"""What a wave builds at fixed places, and the boss that such parts can make."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from game.engine import Board, Box, Marks, Rule, Squares
from game.flight.geometry import SECOND
from game.formats import picture
from game.modes.raid.rules import arrivals, flight
from game.modes.raid.rules.enemies import ENEMIES
from game.modes.raid.rules.field import BLUE, DEAD, RED, Field
from game.modes.raid.rules.script import BLOCKS, REFLECTOR, Goal, Part, Wave
from game.modes.raid.rules.shapes import posed, shape
from game.modes.raid.rules.state import EventType, SpawnedEnemy
from game.plugins.walls import Walls

if TYPE_CHECKING:
    from game.modes.raid.rules.raid import Raid

ENTRANCE = 5 * SECOND // 2
_POINTS_A_WORTH = 20
_CHARGE_A_PART = 1000
_WARM_UP = 240
"""Generations. Every gun's and mine's period divides it."""
# It turns a glider through a right angle, and is ready for the next within 30 generations.
_REFLECTOR = picture.read("###.\n###.\n###.\n###@\n###.\n##@.\n.##.")


def terrain_of(part: Part) -> Marks:
    """Nothing, if it is an enemy."""
    if part.put in BLOCKS:
        return {BLOCKS[part.put]: Squares.of_mask(np.ones(part.size[::-1], np.bool_), *part.at)}
    marks = _REFLECTOR.marks if part.put == REFLECTOR else {}
    return {
        glyph: Squares.at(*posed(*one.points(), _REFLECTOR.box.size, part.pose)).moved(*part.at)
        for glyph, one in marks.items()
    }


def squares_of(part: Part, rule: Rule) -> Squares:
    if part.put in ENEMIES:
        return Squares.at(*shape(ENEMIES[part.put], part.pose, rule).cells).moved(*part.at)
    return Squares.union(terrain_of(part).values())


def built(board: Board, wave: Wave, phase: int) -> Board:
    """With the terrain that a phase adds."""
    for part in wave.parts:
        if part.phase == phase:
            board = board.painted(terrain_of(part))
    return board


def foes_of(wave: Wave, phase: int, rule: Rule, lands: int = 0) -> list[SpawnedEnemy]:
    return [
        SpawnedEnemy(
            shape(ENEMIES[part.put], part.pose, rule), *part.at, lands, 0, wave.goal is Goal.BOSS
        )
        for part in wave.parts
        if part.phase == phase and part.put in ENEMIES
    ]


def at_work(board: Board, wave: Wave, phase: int, generations: int) -> Field:
    """A phase's parts on that board, left alone for so long."""
    field = Field.of(built(board, wave, phase))
    for foe in foes_of(wave, phase, board.rule):
        field = field.painted(RED, foe.cells(field.terrain))
    return Field.of(field.board.after(generations), field.terrain)


def bring(raid: Raid) -> None:
    """Build the present phase, and announce its enemies."""
    wave, phase = raid.stage.wave, raid.progress.boss_phase
    raid.field = Field.of(built(raid.board, wave, phase))
    for ship in raid.ships:
        flight.make_room(raid, ship)
    for foe in foes_of(wave, phase, raid.board.rule, raid.tick + ENTRANCE):
        arrivals.announce(raid, _warmed_up(raid.field, foe) if foe.boss_part else foe)
    if wave.goal is Goal.BOSS:
        raid.tell(EventType.BOSS, raid.ships[0].at, phase)


def follow_boss(raid: Raid) -> int:
    """Returns how much of it is beaten, in thousandths."""
    wave, progress = raid.stage.wave, raid.progress
    hurt = 0
    for part in [foe for foe in raid.enemies if foe.boss_part]:
        kinds = _within(raid.field, part.box)
        if red := kinds.count(RED):
            hurt += 800 * kinds.count(BLUE) // (red + kinds.count(BLUE))
        else:
            _beat(raid, part)
    if not any(foe.boss_part for foe in (*raid.enemies, *raid.arrivals)):
        if progress.boss_phase == wave.phases:
            return 1000
        _next_phase(raid)
    total = sum(part.put in ENEMIES for part in wave.parts)
    return (1000 * len(progress.beaten) + hurt) // total


def _warmed_up(field: Field, foe: SpawnedEnemy) -> SpawnedEnemy:
    """A gun enters with its stream already running through its reflectors."""
    xs, ys = foe.shape.cells
    board = field.board.using([Walls()])
    alone = board.keeping(board.plane(Squares.at(xs + foe.x, ys + foe.y)))
    shots = alone.after(_WARM_UP).cells - alone.cells
    return foe._replace(shots=tuple(np.flatnonzero(shots.window(board.box)).tolist()))


def _within(field: Field, box: Box) -> bytes:
    x, y, _, _ = box = box.overlap(field.terrain.box)
    return field.kinds.reshape(-1, field.terrain.width)[y : box.bottom, x : box.right].tobytes()


def _beat(raid: Raid, part: SpawnedEnemy) -> None:
    raid.enemies = tuple(foe for foe in raid.enemies if foe is not part)
    raid.progress.beaten += (part,)
    raid.score.feed(_CHARGE_A_PART, raid.tick)
    points = raid.score.earn(_POINTS_A_WORTH * part.shape.enemy.worth)
    raid.tell(EventType.PART_BEATEN, part.centre(part.born), points, part.shape.enemy)


def _next_phase(raid: Raid) -> None:
    """The field is swept, so that the new parts start whole. The turned ones stay, and fight."""
    swept = raid.field.kinds != DEAD
    for part in raid.progress.beaten:
        swept[raid.field.find(BLUE, raid.field.terrain.area(part.box))] = False
    raid.field = raid.field.painted(DEAD, np.flatnonzero(swept))
    raid.enemies = raid.arrivals = ()
    raid.progress.boss_phase += 1
    raid.progress.last_arrival = raid.tick + ENTRANCE
    bring(raid)
