"""How a ship moves, and what happens when it meets cells."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from game.flight.geometry import SECOND, SQUARE, Point, along
from game.flight.ships import FULL_THROTTLE
from game.modes.raid.rules import turning, weapons
from game.modes.raid.rules.field import BLUE, DEAD, RED
from game.modes.raid.rules.state import BOLT, MOST_AMMUNITION, EventType, Ship
from game.modes.raid.rules.terrain import Terrain
from game.modes.raid.rules.upgrades import Upgrade

if TYPE_CHECKING:
    from game.modes.raid.rules.raid import Raid

SPEED = 22 * SQUARE // SECOND
_DASH_SPEED, _DASH_TICKS, _DASH_GRACE = 245, 10, 8
CORE, _HULL = 64, 100
"""Half the width that red can hit, and half the width that walls stop."""
_STASIS = 0, 30, 50
_NUDGES = (SQUARE // 2, -SQUARE // 2, SQUARE, -SQUARE)
_AMMUNITION_A_CELL = 30
_CHARGE_A_CELL, _CHARGE_A_GRAZE = 25, 350
_GRAZE_RADIUS, _GRAZE_EVERY = 2, SECOND
_CLEARED_RADIUS, _SAFE_TICKS = 12, 5 * SECOND // 2


def dash_delay(raid: Raid) -> int:
    return 90 - 28 * raid.ranks[Upgrade.BURNER]


def harvest_radius(raid: Raid) -> int:
    return 2 + 2 * raid.ranks[Upgrade.MAGNET]


def velocity(raid: Raid, ship: Ship) -> Point:
    if raid.tick < ship.dash_ends:
        return along(ship.dash_heading, _DASH_SPEED)
    speed = SPEED + 8 * raid.ranks[Upgrade.BURNER]
    return along(ship.input.heading, speed * ship.input.throttle // FULL_THROTTLE)


def slid(terrain: Terrain, at: Point, dx: int, dy: int) -> Point:
    """Where a ship comes to that wants to go less than a square that way."""
    x, y = at
    if _fits(terrain, x + dx, y + dy):
        return x + dx, y + dy
    if dx and _fits(terrain, x + dx, y) and abs(3 * dx) > abs(dy):
        return x + dx, y
    if dy and _fits(terrain, x, y + dy) and abs(3 * dy) > abs(dx):
        return x, y + dy
    # Head on: slip round a corner, or along a slope, if there is one close by.
    for nudge in _NUDGES:
        side_x, side_y = (0, nudge) if abs(dx) > abs(dy) else (nudge, 0)
        ahead = (x + dx, y + nudge) if side_y else (x + nudge, y + dy)
        step = max(abs(dx), abs(dy))
        aside = x + step * side_x // abs(nudge), y + step * side_y // abs(nudge)
        if _fits(terrain, *ahead) and _fits(terrain, *aside):
            return aside
    return at


def fly(raid: Raid, ship: Ship) -> None:
    if ship.input.dash and raid.tick >= ship.dashes_at:
        _dash(raid, ship)
    if any(way := velocity(raid, ship)):
        terrain = raid.field.terrain
        ship.x, ship.y = terrain.wrapped(*slid(terrain, ship.at, *way))
    if raid.tick < ship.dash_ends and (ram := raid.ranks[Upgrade.RAM]):
        turning.burst(raid, ship.at, 1 + 2 * ram, quiet=True)
    _harvest(raid, ship)


def meet_red(raid: Raid, ship: Ship) -> None:
    field = raid.field
    near = field.terrain.disc(*ship.at, _GRAZE_RADIUS)
    if raid.tick < ship.safe_until or not field.has(RED, near):
        return
    corners = [(ship.x + dx, ship.y + dy) for dx in (-CORE, CORE) for dy in (-CORE, CORE)]
    if any(field.kinds[field.terrain.index(*corner)] == RED for corner in corners):
        _hit(raid, ship)
    elif ship.input.throttle and raid.tick >= ship.grazes_at:
        skimmer = raid.ranks[Upgrade.SKIMMER]
        ship.grazes_at = raid.tick + _GRAZE_EVERY
        ship.ammunition = min(MOST_AMMUNITION, ship.ammunition + 5 * skimmer * BOLT)
        raid.score.grazes += 1
        raid.score.feed(_CHARGE_A_GRAZE * (1 + 2 * skimmer), raid.tick)
        raid.tell(EventType.GRAZE, ship.at)


def make_room(raid: Raid, ship: Ship) -> None:
    """Move it out of a wall that has just been built."""
    if not _fits(raid.field.terrain, *ship.at):
        ship.x, ship.y = raid.field.terrain.nearest_room(*ship.at)


def _fits(terrain: Terrain, x: int, y: int) -> bool:
    blocks = terrain.blocks
    left, right, top, bottom = x - _HULL, x + _HULL, y - _HULL, y + _HULL
    return not (
        blocks(left, top) or blocks(right, top) or blocks(left, bottom) or blocks(right, bottom)
    )


def _dash(raid: Raid, ship: Ship) -> None:
    steer = ship.input
    ship.dash_heading = steer.heading if steer.throttle else steer.aim
    ship.dash_ends, ship.dashes_at = raid.tick + _DASH_TICKS, raid.tick + dash_delay(raid)
    ship.safe_until = max(ship.safe_until, ship.dash_ends + _DASH_GRACE)
    raid.progress.life_stopped_until = raid.tick + _STASIS[raid.ranks[Upgrade.STASIS]]
    raid.score.dashes += 1
    raid.tell(EventType.DASH, ship.at)


def _harvest(raid: Raid, ship: Ship) -> None:
    field = raid.field
    near = field.terrain.disc(*ship.at, harvest_radius(raid))
    if not field.has(BLUE, near):
        return
    blue = field.find(BLUE, near)
    raid.field = field.painted(DEAD, blue)
    raid.score.harvested += len(blue)
    raid.score.feed(_CHARGE_A_CELL * len(blue), raid.tick)
    weapons.reload(raid, ship, _AMMUNITION_A_CELL * len(blue))
    raid.tell(EventType.HARVEST, ship.at, len(blue), blue)


def _hit(raid: Raid, ship: Ship) -> None:
    ship.safe_until = raid.tick + _SAFE_TICKS
    if raid.shields:
        raid.shields -= 1
        raid.tell(EventType.SHIELDED, ship.at, _CLEARED_RADIUS)
    else:
        raid.lives -= 1
        raid.score.lost += 1
        raid.score.charge = 0
        ship.ammunition = max(ship.ammunition, MOST_AMMUNITION // 2)
        raid.tell(EventType.SHIP_LOST, ship.at, _CLEARED_RADIUS)
    field, terrain = raid.field, raid.field.terrain
    cleared = field.find(RED, terrain.disc(*ship.at, _CLEARED_RADIUS))
    for part in (foe for foe in raid.enemies if foe.boss_part):
        cleared = cleared[~np.isin(cleared, terrain.area(part.box))]
    raid.field = field.painted(DEAD, cleared)
