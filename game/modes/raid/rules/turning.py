"""Red becomes blue, and what that earns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.flight.geometry import Point
from game.modes.raid.rules.field import BLUE, DEAD, RED
from game.modes.raid.rules.script import Goal
from game.modes.raid.rules.state import MOST_SEEDS, POINTS_A_CELL, EventType, SpawnedEnemy
from game.modes.raid.rules.upgrades import Upgrade

if TYPE_CHECKING:
    from game.modes.raid.rules.raid import Raid

_CHARGE_A_WORTH = 25
_WHOLES_A_SEED = 10
_PAID_A_PHASE, _PAID_A_MISSION = 250, 800


def burst(raid: Raid, at: Point, radius: int, *, quiet: bool = False) -> None:
    """Turn the red around a position. One that is `quiet` shows only if there is any."""
    field = raid.field
    red = field.find(RED, field.terrain.disc(*at, radius))
    if len(red) or not quiet:
        raid.tell(EventType.BURST, at, radius)
    if len(red):
        raid.field = field.painted(BLUE, red)
        raid.score.last_turn = raid.tick
        credit(raid, len(red))
        review_foes(raid, near=at)


def credit(raid: Raid, cells: int) -> int:
    """Count cells as turned, and return their points."""
    paid = pays(raid)
    raid.progress.turned += cells
    raid.score.turned += cells
    return raid.score.earn(cells * POINTS_A_CELL) if paid else 0


def pays(raid: Raid) -> bool:
    """A wave pays for only so many cells, so that keeping it going earns nothing."""
    wave, progress = raid.stage.wave, raid.progress
    match wave.goal:
        case Goal.BOSS:
            return progress.turned < _PAID_A_PHASE * progress.boss_phase
        case Goal.CLEAR | Goal.GATHER:
            return progress.turned < _PAID_A_MISSION
    return True  # These end by themselves.


def review_foes(raid: Raid, near: Point | None = None) -> None:
    """Reward those that have been turned whole, and forget those that are wrecked."""
    terrain, generation = raid.field.terrain, raid.board.generation
    for foe in raid.enemies:
        reach = max(foe.shape.size) + 8
        if foe.boss_part or (near and not terrain.within(near, foe.centre(generation), reach)):
            continue
        body = foe.body(terrain, generation)
        intact = body is not None and not raid.field.has(DEAD, body)
        if foe in raid.enemies and not (body is not None and intact and raid.field.has(RED, body)):
            raid.enemies = tuple(other for other in raid.enemies if other is not foe)
            if intact:
                _reward(raid, foe)


def _reward(raid: Raid, foe: SpawnedEnemy) -> None:
    enemy, score = foe.shape.enemy, raid.score
    at = raid.field.terrain.wrapped(*foe.centre(raid.board.generation))
    raid.tell(EventType.WHOLE, at, credit(raid, enemy.worth), enemy)
    score.turned -= enemy.worth
    score.wholes += 1
    score.feed(_CHARGE_A_WORTH * enemy.worth, raid.tick)
    if score.wholes % _WHOLES_A_SEED == 0:
        for ship in raid.ships:
            ship.seeds = min(MOST_SEEDS, ship.seeds + 1)
    if chain := raid.ranks[Upgrade.CHAIN]:
        burst(raid, at, 4 + 3 * chain)
