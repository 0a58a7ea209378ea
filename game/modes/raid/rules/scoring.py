"""What the events of flight earn: points, charge for the multiplier, and energy."""

from game.engine import Board
from game.flight.events import Burst, ChargeTurned, Dash, DirectHit, Event, Graze, Harvest, Plant
from game.flight.field import DEAD, RED
from game.flight.geometry import Point
from game.modes.raid.rules.events import EnemyTurned, PartBeaten, PickedUp
from game.modes.raid.rules.state import RaidState, SpawnedEnemy

_WRECKS = 6
_REVIEW_MARGIN = 8
"""A burst reviews the enemies whose middle is within their own size and this many squares."""


def score_event(raid: RaidState, event: Event) -> None:
    score, rules = raid.score, raid.rules.scoring
    match event:
        case Burst() if event.turned:
            score.last_turn = raid.tick
            score.turned += event.turned
            _credit(raid, event.turned)
            _review_enemies(raid, event.seat, near=event.at)
        case ChargeTurned(cells=cells, planting=planting):
            score.last_turn = raid.tick
            _credit_life(raid, len(cells))
            if planting:
                total = score.by_pattern.get(planting.name, 0) + len(cells)
                score.by_pattern = {**score.by_pattern, planting.name: total}
                score.best_planting = max(score.best_planting, planting.turned)
        case EnemyTurned(enemy=enemy) | PartBeaten(enemy=enemy):
            if enemy.worth and enemy.pattern.name not in score.zoo:
                score.zoo += (enemy.pattern.name,)
        case DirectHit():
            score.direct_hits += 1
            charge(raid, rules.charge_a_direct_hit, always=True)
        case PickedUp():
            score.picked_up += 1
        case Harvest():
            score.harvested += len(event.cells)
            charge(raid, rules.charge_a_cell * len(event.cells))
        case Graze():
            score.grazes += 1
            charge(raid, rules.charge_a_graze)
        case Dash():
            score.dashes += 1
        case Plant():
            score.planted += 1
            score.charge = max(0, score.charge - rules.charge_a_plant)


def score_generation(raid: RaidState, before: Board) -> None:
    """Credit what blue Life has won by itself since that board."""
    rules = raid.rules.scoring
    if before["blue"] and before["red"]:
        won = (raid.board["blue"] - before.cells) & before["red"].spread()
        _credit_life(raid, len(won) // rules.births_a_cell)
    if raid.board.generation % rules.review_interval == 0:
        _review_enemies(raid, seat=0)  # One ship must get the event, or its hooks would run twice.


def beat(raid: RaidState, part: SpawnedEnemy) -> None:
    """Reward a held enemy, or a part of a boss, that has been turned."""
    rules, worth = raid.rules.scoring, part.type.worth
    raid.remove(part)
    raid.progress.beaten += (part._replace(lands=raid.tick),)
    charge(raid, rules.charge_a_part)
    points = earn(raid, rules.points_a_worth * worth)
    if not part.boss_part:
        points += _credit(raid, rules.cells_a_worth * worth)
    at = raid.field.terrain.wrapped(*part.centre(raid.board.generation))
    raid.emit(PartBeaten(at, part.type, points))


def earn(raid: RaidState, points: int) -> int:
    """Add points, times the multiplier, and return what they came to."""
    points *= raid.multiplier
    raid.score.points += points
    return points


def charge(raid: RaidState, amount: int, *, always: bool = False) -> None:
    """It counts only soon after turning something, so that a harmless block cannot be farmed."""
    score, rules = raid.score, raid.rules.scoring
    if always or raid.tick - score.last_turn < rules.charging_time:
        score.charge = min(score.charge + amount, rules.top_multiplier * rules.multiplier_step - 1)
        score.best_multiplier = max(score.best_multiplier, raid.multiplier)


def drain(raid: RaidState) -> None:
    """The higher the multiplier is, the faster it falls."""
    loss = 1 + (raid.multiplier**2 - 1) // raid.rules.scoring.drain_divisor
    raid.score.charge = max(0, raid.score.charge - loss)


def _credit_life(raid: RaidState, cells: int) -> None:
    raid.score.turned += cells
    raid.score.by_life += cells
    _credit(raid, cells)


def _credit(raid: RaidState, cells: int) -> int:
    """Count cells towards the wave, and return their points."""
    progress, limit = raid.progress, raid.stage.goal.paid_cells
    paid = not limit or progress.turned < limit * progress.boss_phase
    progress.turned += cells
    return earn(raid, cells * raid.rules.scoring.points_a_cell) if paid else 0


def _review_enemies(raid: RaidState, seat: int | None, near: Point | None = None) -> None:
    """Reward the enemies that have been turned whole, and forget those that are wrecked."""
    terrain, generation = raid.field.terrain, raid.board.generation
    for enemy in raid.enemies:
        reach = max(enemy.shape.size) + _REVIEW_MARGIN
        if enemy.boss_part or enemy.strength:
            continue
        if near and not terrain.within(near, enemy.centre(generation), reach):
            continue
        if enemy not in raid.enemies:  # A hook has turned it since this loop began.
            continue
        body = enemy.placed.body(terrain, generation)
        if body is None or raid.field.has(DEAD, body):
            raid.remove(enemy)
            wreck = enemy.type, terrain.wrapped(*enemy.centre(generation))
            raid.progress.wrecks = (*raid.progress.wrecks, wreck)[-_WRECKS:]
        elif not raid.field.has(RED, body):
            raid.remove(enemy)
            _reward(raid, enemy, seat)


def _reward(raid: RaidState, enemy: SpawnedEnemy, seat: int | None) -> None:
    rules, worth = raid.rules.scoring, enemy.type.worth
    points = _credit(raid, worth)
    charge(raid, rules.charge_a_worth * worth)
    raid.score.wholes += 1
    if raid.score.wholes % rules.wholes_a_reward == 0:
        for ship in raid.ships:
            ship.add_energy(rules.energy_a_reward)
    at = raid.field.terrain.wrapped(*enemy.centre(raid.board.generation))
    raid.emit(EnemyTurned(at, enemy.type, points, enemy.placed, seat=seat))
