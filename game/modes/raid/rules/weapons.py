"""Bolts, which turn cells, and seeds, which plant them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.flight.geometry import FULL_TURN, SECOND, SQUARE, Point, along
from game.modes.raid.rules import turning
from game.modes.raid.rules.enemies import ENEMIES
from game.modes.raid.rules.field import BLUE, RED
from game.modes.raid.rules.shapes import Shape, behaves, shape
from game.modes.raid.rules.state import BOLT, MOST_AMMUNITION, Bolt, EventType, Ship
from game.modes.raid.rules.terrain import Terrain
from game.modes.raid.rules.upgrades import Upgrade

if TYPE_CHECKING:
    from game.modes.raid.rules.raid import Raid

_HOPS, _HOP = 2, 192
"""A bolt flies a tick in hops of less than a square, so that no wall is too thin for it."""
_BOLT_TICKS, _RADIUS = 22, 3
RANGE = _BOLT_TICKS * _HOPS * _HOP // SQUARE
"""In squares."""
_TRICKLE_UP_TO = 3 * BOLT
_FAN_ANGLE = 9
_RING, _OVERFLOW_A_RING = 8, 16 * BOLT
_THROW, _PLANT_DELAY = 12, SECOND
_CROPS = "pi", "replicator", "bomb"


def arm(raid: Raid, ship: Ship) -> None:
    """A trickle of ammunition, so that no run is ever stuck, and whatever the player asks for."""
    ship.ammunition += ship.ammunition < _TRICKLE_UP_TO
    if ship.input.fire and raid.tick >= ship.fires_at:
        _fire(raid, ship)
    if ship.input.plant and raid.tick >= ship.plants_at and ship.seeds:
        _plant(raid, ship)


def reload(raid: Raid, ship: Ship, ammunition: int) -> None:
    spilt = max(0, ship.ammunition + ammunition - MOST_AMMUNITION)
    ship.ammunition += ammunition - spilt
    ship.overflow += spilt * raid.ranks[Upgrade.OVERFLOW] * 2
    if ship.overflow >= _OVERFLOW_A_RING:
        ship.overflow = 0
        for n in range(_RING):
            _launch(raid, ship, ship.input.aim + n * FULL_TURN // _RING, _RADIUS)


def move_bolts(raid: Raid) -> None:
    raid.bolts = tuple(filter(None, [_flown(raid, bolt) for bolt in raid.bolts]))


def landing(terrain: Terrain, at: Point, aim: int) -> Point:
    """Where a seed that is thrown that way comes down."""
    (x, y), (dx, dy) = at, along(aim, SQUARE // 2)
    for _ in range(2 * _THROW):
        if terrain.blocks(x + dx, y + dy):
            break
        x, y = x + dx, y + dy
    return terrain.wrapped(x, y)


def _fire(raid: Raid, ship: Ship) -> None:
    ranks, aim = raid.ranks, ship.input.aim
    heavy, rapid, fan = ranks[Upgrade.HEAVY], ranks[Upgrade.RAPID], ranks[Upgrade.FAN]
    price = BOLT * (4 - rapid) * (4 + 3 * fan + ranks[Upgrade.TAIL]) // 16
    ship.fires_at = raid.tick + (12 + 3 * heavy) * (4 - rapid) // 4
    if ship.ammunition < price:
        raid.tell(EventType.DRY, ship.at)
        return
    ship.ammunition -= price
    _launch(raid, ship, aim, _RADIUS + heavy)
    for n in range(1, fan + 1):
        _launch(raid, ship, aim - n * _FAN_ANGLE, _RADIUS - 1)
        _launch(raid, ship, aim + n * _FAN_ANGLE, _RADIUS - 1)
    if tail := ranks[Upgrade.TAIL]:
        for n in range(1 - tail, tail):
            _launch(raid, ship, aim + FULL_TURN // 2 + n * FULL_TURN // 4, _RADIUS)
    raid.tell(EventType.SHOT, ship.at)


def _launch(raid: Raid, ship: Ship, angle: int, radius: int) -> None:
    bursts, bounces = 1 + raid.ranks[Upgrade.PIERCE], 2 * raid.ranks[Upgrade.RICOCHET]
    ends = raid.tick + _BOLT_TICKS + 8 * bounces
    raid.bolts += (Bolt(*ship.at, angle % FULL_TURN, ends, radius, bursts, bounces),)


def _flown(raid: Raid, bolt: Bolt) -> Bolt | None:
    x, y, angle, ends, radius, bursts, bounces, armed_at = bolt
    terrain = raid.field.terrain
    if raid.tick >= ends:
        return None
    if seeker := raid.ranks[Upgrade.SEEKER]:
        angle = _homed(raid, (x, y), angle, seeker)
    for _ in range(_HOPS):
        dx, dy = along(angle, _HOP)
        across = terrain.blocks(x + dx, y)
        if across or terrain.blocks(x + dx, y + dy):
            if not bounces:
                raid.tell(EventType.SPENT, (x, y))
                return None
            angle, bounces = (across * FULL_TURN // 2 - angle) % FULL_TURN, bounces - 1
        else:
            x, y = x + dx, y + dy
    x, y = terrain.wrapped(x, y)
    if raid.tick >= armed_at and raid.field.has(RED, near := terrain.disc(x, y, 1)):
        # It bursts a little past the first cell that it meets, to take the whole of a small thing.
        (cell_x, cell_y), (dx, dy) = (
            terrain.position(raid.field.find(RED, near)[0]),
            along(angle, SQUARE),
        )
        turning.burst(raid, terrain.wrapped(cell_x + dx, cell_y + dy), radius)
        bursts, armed_at = bursts - 1, raid.tick + 2
    return Bolt(x, y, angle, ends, radius, bursts, bounces, armed_at) if bursts else None


def _homed(raid: Raid, at: Point, angle: int, rank: int) -> int:
    """Turned a little towards the nearest red ahead."""
    terrain, reach = raid.field.terrain, 2 + 2 * rank
    dx, dy = along(angle, reach * SQUARE)
    ahead = at[0] + dx, at[1] + dy
    if terrain.blocks(*ahead) or not raid.field.has(RED, near := terrain.disc(*ahead, reach)):
        return angle
    to_x, to_y = terrain.offset(at, terrain.position(raid.field.find(RED, near)[0]))
    return (angle + (1 if dx * to_y > dy * to_x else -1) * (3 + 2 * rank)) % FULL_TURN


def _plant(raid: Raid, ship: Ship) -> None:
    rule, aim = raid.board.rule, ship.input.aim
    ship.seeds, ship.plants_at = ship.seeds - 1, raid.tick + _PLANT_DELAY
    at = landing(raid.field.terrain, ship.at, aim)
    turning.burst(raid, at, 6 + 4 * raid.ranks[Upgrade.SHOCK])
    crops = (ENEMIES[name] for name in _CROPS if behaves(ENEMIES[name], rule))
    _place(raid, shape(next(crops, ENEMIES[_CROPS[0]]), 0, rule), at)
    if escort := raid.ranks[Upgrade.ESCORT]:
        facing = (aim + FULL_TURN // 8) * 4 // FULL_TURN
        for quarter in range(facing - 1, facing + 2 * escort - 1):
            dx, dy = along(quarter * FULL_TURN // 4, 11 * SQUARE)
            _place(raid, shape(ENEMIES["heavyweight"], quarter % 4, rule), (at[0] + dx, at[1] + dy))
    raid.score.planted += 1
    raid.tell(EventType.PLANT, at, about=ship.at)


def _place(raid: Raid, crop: Shape, at: Point) -> None:
    (xs, ys), (width, height) = crop.cells, crop.size
    left, top = at[0] // SQUARE - width // 2, at[1] // SQUARE - height // 2
    raid.field = raid.field.painted(BLUE, raid.field.terrain.indices(xs + left, ys + top))
