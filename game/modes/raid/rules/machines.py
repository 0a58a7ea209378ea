"""Held enemies: nests, and the parts of a boss. Debris cannot break one, and only turning wins."""

import numpy as np

from game.flight import planting
from game.flight.field import BLUE, RED
from game.flight.machines import Planting, hold
from game.modes.raid.rules import scoring
from game.modes.raid.rules.events import MachineHit
from game.modes.raid.rules.state import RaidState, SpawnedEnemy
from game.plugins.charge import LEVELS


def take_bursts(raid: RaidState) -> None:
    """Before a generation: count the cells that bursts have turned since the last one."""
    for enemy in raid.machines:
        _, cells = enemy.placed.housing(raid.field.terrain, raid.board.generation)
        if len(lost := cells[raid.field.kinds.take(cells) != RED]):
            raid.field = raid.field.painted(RED, lost)
            hurt(raid, enemy, raid.stage.goal.armour.bolt * len(lost))


def hold_all(raid: RaidState) -> None:
    """After a generation: restore each, and count what has run into it."""
    terrain, generation, armour = raid.field.terrain, raid.board.generation, raid.stage.goal.armour
    for enemy in raid.machines:
        if not (enemy.boss_part or enemy.placed.is_clear(terrain, generation)):
            raid.update(enemy, enemy._replace(strength=0))  # It has flown into a wall.
            continue
        raid.field, intake = hold(raid.field, enemy.placed, RED, enemy.charge or enemy.type.charge)
        if any(one.held_until > generation for one in raid.plantings):
            taken = np.append(
                terrain.area(enemy.placed.housing(terrain, generation)[0]), intake.cells
            )
            raid.plantings = tuple(planting.released(terrain, raid.plantings, taken, generation))
        if len(intake.cells):
            charged = armour.charged * min(intake.charged, armour.most_cells)
            charged = charged * raid.ships[0].stats.drill_percent // 100
            uncharged = armour.uncharged * (len(intake.cells) - intake.charged)
            damage = hurt(raid, enemy, charged + uncharged)
            if charged:
                planting.hit_machine(raid, terrain.position(intake.cells[0]))
                raid.emit(MachineHit(terrain.position(intake.cells[0]), damage))


def hurt(raid: RaidState, enemy: SpawnedEnemy, damage: int) -> int:
    """Return the damage that was done. An enemy that has taken all it can works for blue."""
    if raid.progress.shielded or not damage:
        return 0
    raid.score.last_turn = raid.tick
    raid.update(enemy, enemy := enemy._replace(damage=enemy.damage + damage))
    if enemy.damage >= enemy.strength:
        generation = raid.board.generation
        _, cells = enemy.placed.housing(raid.field.terrain, generation)
        raid.field = raid.field.painted(BLUE, cells).with_charge(cells, LEVELS)
        held_until = generation + raid.rules.run.ally_time
        planting.follow(raid, Planting(enemy.placed, 0, LEVELS, held_until))
        scoring.beat(raid, enemy)
    return damage
