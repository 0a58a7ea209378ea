"""How ships move, fire and plant, and what happens when they meet cells."""

from collections.abc import Callable

import numpy as np

from game.flight import events, planting
from game.flight.field import DEAD, PLAIN, Terrain
from game.flight.geometry import FULL_TURN, SECOND, SQUARE, Point, along
from game.flight.ships import BOLT, FULL_THROTTLE, Bolt, Ship, World

_NUDGES = SQUARE // 2, -SQUARE // 2, SQUARE, -SQUARE


def flying(world: World) -> list[Ship]:
    return [ship for ship in world.ships if world.tick >= ship.out_until]


def advance(world: World) -> None:
    """One tick of flight. The game then calls `planting.step_life` if it is due, and `collide`."""
    for ship in flying(world):
        _move(world, ship)
        _harvest(world, ship)
        ship.ammunition += ship.ammunition < ship.stats.trickle_limit
        if rate := ship.stats.energy_a_second:
            ship.add_energy(rate * world.tick // SECOND - rate * (world.tick - 1) // SECOND)
        if ship.input.fire and world.tick >= ship.fires_at and ship.type.gun:
            _fire(world, ship, ship.type.gun)
        if (
            ship.input.plant
            and world.tick >= ship.plants_at
            and ship.energy >= ship.cost(ship.seed)
        ):
            _plant(world, ship)
    if world.bolts:
        world.bolts = tuple(filter(None, [_moved_bolt(world, bolt) for bolt in world.bolts]))


def collide(world: World) -> None:
    """Emit a `Crash` or a `Graze` for each ship that is on or beside the rival's cells."""
    for ship in world.ships:
        field, (x, y), core = world.field, ship.at, ship.stats.core
        near = field.terrain.disc(x, y, ship.stats.graze_radius)
        if world.tick < ship.safe_until or not field.has(ship.rival, near):
            continue
        corners = [(x + dx, y + dy) for dx in (-core, core) for dy in (-core, core)]
        if any(field.kinds[field.terrain.index(*corner)] == ship.rival for corner in corners):
            world.emit(events.Crash(ship.at, seat=ship.seat))
        elif ship.input.throttle and world.tick >= ship.grazes_at:
            ship.grazes_at = world.tick + ship.stats.graze_delay
            world.emit(events.Graze(ship.at, seat=ship.seat))


def run_hooks(world: World, event: events.Event) -> None:
    """A ship's hooks hear its own events, and those that belong to no ship."""
    kind = type(event)
    for ship in world.ships:
        if event.seat in (ship.seat, None):
            for hooks in (ship.type.hooks, *(seed.hooks for seed in ship.seeds)):
                if kind in hooks:
                    hooks[kind](world, ship, event, 1)
            for upgrade, rank in ship.upgrades:
                if kind in upgrade.hooks:
                    upgrade.hooks[kind](world, ship, event, rank)


def burst(world: World, ship: Ship, at: Point, radius: int, *, quiet: bool = False) -> None:
    """Turn the rival's uncharged cells near a position. If `quiet`, turning none is no event."""
    near = world.field.terrain.disc(*at, radius)
    cells = world.field.uncharged(ship.rival, near)
    if ship.stats.turns_plain:
        cells = np.append(cells, world.field.find(PLAIN, near))
    if len(cells):
        world.field = world.field.painted(ship.team, cells)
    if len(cells) or not quiet:
        world.emit(events.Burst(at, radius, cells, seat=ship.seat))


def launch(world: World, ship: Ship, turn: int = 0, radius: int = 0) -> None:
    """Launch a bolt, `turn` clockwise of the ship's aim. By default it is the ship's usual one."""
    stats, angle = ship.stats, (ship.input.aim + turn) % FULL_TURN
    radius, ends = radius or stats.bolt_radius, world.tick + stats.bolt_ticks
    world.bolts += (Bolt(ship.seat, ship.at, angle, radius, ends, stats.bursts, stats.bounces),)


def velocity(ship: Ship, tick: int) -> Point:
    if tick < ship.dash_ends:
        return along(ship.dash_heading, ship.stats.dash_speed)
    return along(ship.input.heading, ship.stats.speed * ship.input.throttle // FULL_THROTTLE)


def slide(terrain: Terrain, ship: Ship, dx: int, dy: int) -> Point:
    """Where a move of less than a square takes a ship, which slides along any wall in its way."""
    (x, y), hull = ship.at, ship.stats.hull
    if fits(terrain, hull, x + dx, y + dy):
        return x + dx, y + dy
    if dx and fits(terrain, hull, x + dx, y) and abs(3 * dx) > abs(dy):
        return x + dx, y
    if dy and fits(terrain, hull, x, y + dy) and abs(3 * dy) > abs(dx):
        return x, y + dy
    # It has met the wall head on, so step aside if a corner or a slope is close by.
    for nudge in _NUDGES:
        step = max(abs(dx), abs(dy)) * nudge // abs(nudge)
        if abs(dx) > abs(dy):
            ahead, aside = (x + dx, y + nudge), (x, y + step)
        else:
            ahead, aside = (x + nudge, y + dy), (x + step, y)
        if fits(terrain, hull, *ahead) and fits(terrain, hull, *aside):
            return aside
    return x, y


def fits(terrain: Terrain, hull: int, x: int, y: int) -> bool:
    blocks = terrain.blocks
    left, right, top, bottom = x - hull, x + hull, y - hull, y + hull
    return not (
        blocks(left, top) or blocks(right, top) or blocks(left, bottom) or blocks(right, bottom)
    )


def _move(world: World, ship: Ship) -> None:
    tick, stats = world.tick, ship.stats
    if ship.input.dash and tick >= ship.dashes_at:
        ship.dash_heading = ship.input.heading if ship.input.throttle else ship.input.aim
        ship.dash_ends, ship.dashes_at = tick + stats.dash_ticks, tick + stats.dash_delay
        ship.safe_until = max(ship.safe_until, ship.dash_ends + stats.dash_grace)
        world.emit(events.Dash(ship.at, seat=ship.seat))
    if any(way := velocity(ship, tick)):
        terrain = world.field.terrain
        ship.at = terrain.wrapped(*slide(terrain, ship, *way))
    if tick < ship.dash_ends:
        if stats.dash_charge_radius:
            _spark(world, ship)
        world.emit(events.Dashing(ship.at, seat=ship.seat))


def _spark(world: World, ship: Ship) -> None:
    field = world.field
    near = field.terrain.disc(*ship.at, ship.stats.dash_charge_radius)
    own, rivals = field.uncharged(ship.team, near), field.find(ship.rival, near)
    field = field.with_charge(rivals[field.charged[rivals]], 0)
    world.field = field.with_charge(own, ship.stats.dash_charge)


def _harvest(world: World, ship: Ship) -> None:
    if ship.stats.thrifty and ship.ammunition + BOLT > ship.stats.magazine:
        return
    field = world.field
    near = field.terrain.disc(*ship.at, ship.stats.harvest_radius)
    if field.has(ship.team, near) and len(cells := field.uncharged(ship.team, near)):
        world.field = field.painted(DEAD, cells)
        gained = ship.stats.ammunition_a_cell * len(cells)
        spare = max(0, ship.ammunition + gained - ship.stats.magazine)
        ship.reload(gained)
        ship.add_energy(ship.stats.energy_a_cell * len(cells))
        world.emit(events.Harvest(ship.at, cells, spare, seat=ship.seat))


def _fire(world: World, ship: Ship, gun: Callable[[World, Ship], None]) -> None:
    stats = ship.stats
    cost = stats.shot_cost * stats.shot_percent // 100
    ship.fires_at = world.tick + stats.shot_delay * stats.shot_percent // 100
    if ship.ammunition < cost:
        world.emit(events.DryFire(ship.at, seat=ship.seat))
    else:
        ship.ammunition -= cost
        gun(world, ship)
        world.emit(events.Shot(ship.at, seat=ship.seat))


def _plant(world: World, ship: Ship) -> None:
    seed, (at, posed) = ship.seed, planting.aimed(world.field, ship)
    if not planting.has_room(world, at, posed):
        return
    ship.energy -= (cost := ship.cost(seed))
    ship.plants_at = world.tick + ship.stats.plant_delay
    if radius := seed.radius + ship.stats.extra_seed_radius:
        burst(world, ship, at, radius, quiet=not seed.radius)
    world.emit(events.Plant(at, planting.sow(world, ship, seed, posed, at, cost), seat=ship.seat))


def _moved_bolt(world: World, bolt: Bolt) -> Bolt | None:
    """The bolt a tick later, unless it is used up."""
    owner, (x, y), angle, radius, ends, bursts, bounces, armed_at = bolt
    if world.tick >= ends:
        return None
    ship, terrain = world.ships[owner], world.field.terrain
    if ship.stats.homing:
        angle = _homed(world, ship, bolt)
    dx, dy = along(angle, ship.stats.bolt_hop)
    for _ in range(ship.stats.bolt_hops):
        across = terrain.blocks(x + dx, y)
        if not (across or terrain.blocks(x + dx, y + dy)):
            x, y = x + dx, y + dy
        elif bounces:
            angle, bounces = (across * FULL_TURN // 2 - angle) % FULL_TURN, bounces - 1
            dx, dy = along(angle, ship.stats.bolt_hop)
        else:
            world.emit(events.WallHit((x, y), seat=owner))
            return None
    at = terrain.wrapped(x, y)
    if world.tick >= armed_at and (cell := _nearest_target(world, ship, at, 1)):
        # Bursting a little past the first cell takes in the whole of a small pattern.
        dx, dy = along(angle, SQUARE)
        burst(world, ship, terrain.wrapped(cell[0] + dx, cell[1] + dy), radius)
        bursts, armed_at = bursts - 1, world.tick + ship.stats.burst_delay
    return Bolt(owner, at, angle, radius, ends, bursts, bounces, armed_at) if bursts else None


def _homed(world: World, ship: Ship, bolt: Bolt) -> int:
    """The bolt's angle, turned a little towards the nearest of the rival's cells ahead."""
    terrain, radius = world.field.terrain, ship.stats.homing_radius
    dx, dy = along(bolt.angle, radius * SQUARE)
    ahead = bolt.at[0] + dx, bolt.at[1] + dy
    if terrain.blocks(*ahead) or not (cell := _nearest_target(world, ship, ahead, radius)):
        return bolt.angle
    to_x, to_y = terrain.offset(bolt.at, cell)
    return (bolt.angle + (1 if dx * to_y > dy * to_x else -1) * ship.stats.homing_turn) % FULL_TURN


def _nearest_target(world: World, ship: Ship, at: Point, radius: int) -> Point | None:
    field = world.field
    near = field.terrain.disc(*at, radius)
    kinds = field.kinds.take(near).tobytes()
    place = kinds.find(ship.rival)
    if place < 0 and ship.stats.turns_plain:
        place = kinds.find(PLAIN)
    return None if place < 0 else field.terrain.position(near[place])
