"""Where a seed lands, and what becomes of it as Life runs."""

import numpy as np

from game.engine import EMPTY, Board
from game.engine.keys import Ints
from game.flight import events
from game.flight.field import DEAD, Field, Terrain
from game.flight.geometry import SQUARE, Point, along
from game.flight.machines import Placed, Planting, hold
from game.flight.patterns import Shape, facing
from game.flight.ships import Seed, Ship, Stats, World
from game.plugins.charge import TURNED, Charge

_MARGIN = 2
_MOST_FOLLOWED = 32
_REVIEW_INTERVAL = 4
_CREDIT_RADIUS = 40
_DIRECT_CELLS, _DIRECT_TIME, _DIRECT_RADIUS = 5, 20, 10
"""A direct hit turns so many cells, within so many generations of landing or of crashing."""
_WALL = "#"


def with_charge_of(stats: Stats, board: Board) -> Board:
    """The board with the charge plugin as those stats set it, or as it is if they have it off."""
    if not stats.charge_reach:
        return board
    plugin = Charge(
        reach=stats.charge_reach, length=stats.charge_length, passed=stats.charge_passed
    )
    return board.using((*board.plugins, plugin))


def aimed(field: Field, ship: Ship) -> tuple[Point, Shape]:
    """Where the ship's seed would land just now, and in which pose."""
    seed, stats, rule = ship.seed, ship.stats, field.board.rule
    dx, dy = along(ship.input.aim, SQUARE // 2)
    posed = facing(seed.pattern(rule), rule, dx, dy)
    longest = stats.throw * seed.throw_percent // 100
    throw = max(stats.shortest_throw, min(ship.input.throw or longest, longest))
    # A charged pattern stops short enough of a wall to have room. Others land against it.
    ahead = max(posed.size) + 2 if seed.charge and not seed.wall else 0
    at = _landing(field.terrain, ship.at, (dx, dy), throw, ahead)
    return at, _banking(field.terrain, Placed.around(posed, at))


def has_room(world: World, at: Point, posed: Shape) -> bool:
    """A traveller waits until the last one is out of its way, or each would wreck the other."""
    terrain, generation = world.field.terrain, world.field.board.generation
    for one in world.plantings if any(posed.moves) else ():
        if one.wrecked is None and one.placed.shape.facing == posed.facing:
            apart = (max(posed.size) + max(one.placed.shape.size)) // 2 + 2 * _MARGIN + 1
            if terrain.within(at, terrain.wrapped(*one.centre(generation)), apart):
                return False
    return True


def sow(world: World, ship: Ship, seed: Seed, posed: Shape, at: Point, cost: int = 0) -> Planting:
    can_be_held = bool(posed.pattern.period) or seed.wall
    held = can_be_held * seed.held * ship.stats.hold_percent // 100
    return place(world, ship, posed, at, seed.charge, held, wall=seed.wall, cost=cost)


def place(
    world: World,
    ship: Ship,
    posed: Shape,
    at: Point,
    charge: int = 0,
    held: int = 0,
    *,
    wall: bool = False,
    cost: int = 0,
) -> Planting:
    """Put a pattern on the field in the ship's colour, with its middle on a position."""
    field, generation = world.field, world.field.board.generation
    placed = Placed.around(posed, at, generation)
    cells = placed.cells(field.terrain)
    if not wall:
        if charge:
            room = field.terrain.area(placed.box.grown(_MARGIN))
            kinds = field.kinds.take(room)
            field = field.painted(DEAD, room[(kinds != DEAD) & (kinds != ship.rival)])
        field = field.painted(ship.team, cells)
        world.field = field.with_charge(cells, charge) if charge else field
    planting = Planting(placed, ship.seat, charge, generation + held, cost=cost)
    if wall:
        planting = planting._replace(wall=_built(world, cells))
    if planting.wall if wall else charge or held:
        follow(world, planting)
    return planting


def follow(world: World, planting: Planting) -> None:
    """A held pattern gives way to a new one that is held in the same place."""
    terrain, generation = world.field.terrain, world.field.board.generation
    kept = world.plantings
    if planting.held_until > generation and not planting.wall:
        taken = terrain.area(planting.placed.housing(terrain, generation)[0])
        kept = tuple(released(terrain, kept, taken, generation))
    if len(kept) >= _MOST_FOLLOWED:
        oldest = min(kept, key=lambda one: (bool(one.wall), one.held_until))
        kept = tuple(one for one in kept if one is not oldest)
    world.plantings = (*kept, planting)


def released(
    terrain: Terrain, plantings: tuple[Planting, ...], squares: Ints, generation: int
) -> list[Planting]:
    """The plantings, of which those that are held on any of these squares no longer are."""
    taken = np.zeros(terrain.box.area, np.bool_)
    taken[squares] = True

    def in_the_way(one: Planting) -> bool:
        if one.wall or one.held_until <= generation:
            return False
        box, _ = one.placed.housing(terrain, generation)
        return bool(taken[terrain.area(box)].any())

    return [one._replace(held_until=generation) if in_the_way(one) else one for one in plantings]


def step_life(world: World) -> None:
    """Run one generation, hold what is held, and credit what charge has turned."""
    world.field = world.field.step()
    if world.plantings:
        absorbed: list[events.Event] = []
        world.plantings = tuple(filter(None, [_aged(world, p, absorbed) for p in world.plantings]))
        for event in absorbed:
            world.emit(event)
    if turned := world.field.board.planes.get(TURNED):
        _credit(world, np.flatnonzero(turned.window(world.field.board.box)))
    world.emit(events.Generation(world.ships[0].at))


def _aged(world: World, planting: Planting, absorbed: list[events.Event]) -> Planting | None:
    """The planting a generation later, unless the last of its charge has run out."""
    ship, placed = world.ships[planting.owner], planting.placed
    terrain, generation = world.field.terrain, world.field.board.generation
    if planting.wall:
        if generation >= planting.held_until:
            _demolish(world, planting.wall)
        return planting if generation < planting.held_until else None
    if generation <= planting.held_until:
        if not placed.is_clear(terrain, generation):
            return planting._replace(held_until=generation - 1)
        world.field, intake = hold(world.field, placed, ship.team, planting.charge)
        if eaten := len(intake.cells):
            at = terrain.position(intake.cells[0])
            absorbed.append(events.Absorbed(at, eaten, planting, seat=ship.seat))
    elif planting.wrecked is None and generation % _REVIEW_INTERVAL == 0:
        body = placed.body(terrain, generation)
        if body is None or world.field.has(DEAD, body):
            return planting._replace(wrecked=generation)
    return planting if generation < planting.held_until + ship.stats.charge_length else None


def _credit(world: World, cells: Ints) -> None:
    """Each turned cell goes to the nearest planting of the team that turned it."""
    field, generation = world.field, world.field.board.generation
    terrain = field.terrain
    for team in sorted({ship.team for ship in world.ships}):
        won, seat = field.find(team, cells), next(s.seat for s in world.ships if s.team == team)
        places = [
            n
            for n, one in enumerate(world.plantings)
            if one.charge and world.ships[one.owner].team == team
        ]
        centres = [terrain.wrapped(*world.plantings[n].centre(generation)) for n in places]
        # The first row stands for no planting at all.
        distances = [np.full(len(won), _CREDIT_RADIUS**2)]
        distances += [terrain.squared_distances(centre, won) for centre in centres]
        nearest = np.argmin(distances, axis=0)
        found = []
        for row in np.unique(nearest).tolist():
            own, planting = won[nearest == row], None
            if row:
                n, before = places[row - 1], world.plantings
                planting = before[n]._replace(turned=before[n].turned + len(own))
                world.plantings = (*before[:n], planting, *before[n + 1 :])
            owner = planting.owner if planting else seat
            found.append(events.ChargeTurned(terrain.position(own[0]), own, planting, seat=owner))
        for event in found:  # Last, since their hooks may plant.
            world.emit(event)
            if event.planting and event.planting.turned >= _DIRECT_CELLS:
                _reward(world, event.planting, event.at)


def hit_machine(world: World, at: Point) -> None:
    """Charge has run into a held enemy. The pattern that is nearest may have hit it directly."""
    terrain, generation = world.field.terrain, world.field.board.generation
    for one in world.plantings:
        if one.cost and terrain.within(
            at, terrain.wrapped(*one.centre(generation)), _DIRECT_RADIUS
        ):
            _reward(world, one, at)
            return


def _reward(world: World, planting: Planting, at: Point) -> None:
    """For a direct hit, if that is what it is. A pattern scores only one."""
    generation, ship = world.field.board.generation, world.ships[planting.owner]
    stopped = planting.wrecked if any(planting.placed.shape.moves) else planting.placed.born
    late = stopped is not None and generation - stopped > _DIRECT_TIME
    if planting.cost and not late and any(one is planting for one in world.plantings):
        world.plantings = tuple(p._replace(cost=0) if p is planting else p for p in world.plantings)
        ship.add_energy(planting.cost * ship.stats.refund_percent // 100)
        world.emit(events.DirectHit(at, seat=ship.seat))


def _landing(terrain: Terrain, start: Point, step: Point, throw: int, ahead: int) -> Point:
    """The end of a throw, or `ahead` half squares before the first solid square."""
    (x, y), (dx, dy) = start, step
    free = 0
    while free < 2 * throw + ahead and not terrain.blocks(x + dx * (free + 1), y + dy * (free + 1)):
        free += 1
    steps = max(0, free - ahead)
    return terrain.wrapped(x + dx * steps, y + dy * steps)


def _banking(terrain: Terrain, placed: Placed) -> Shape:
    """A spaceship's pose, mirrored if need be, so that it bounces to the side of the aim.

    Each square of its way to a flat wall changes the side to which its glider goes.
    """
    posed, (dx, dy) = placed.shape, placed.shape.facing
    if not any(posed.moves) or (dx and dy):
        return posed
    (width, height), steps = posed.size, np.arange(max(terrain.box.size))
    x = placed.x + (width // 2, width, -1)[dx]
    y = placed.y + (height // 2, height, -1)[dy]
    walls = terrain.walls.take(terrain.indices(x + dx * steps, y + dy * steps))
    distance = int(walls.argmax()) if walls.any() else len(walls)
    return posed if distance % 2 else posed.mirrored


def _built(world: World, squares: Ints) -> tuple[int, ...]:
    """Build walls on those squares that are free, and not right beside a ship."""
    terrain = world.field.terrain
    beside_ships = np.concatenate([terrain.disc(*ship.at, 1) for ship in world.ships])
    squares = squares[~terrain.solid.take(squares) & ~np.isin(squares, beside_ships)]
    world.field = Field.of(world.field.board.painted({_WALL: terrain.squares(squares)}))
    return tuple(squares.tolist())


def _demolish(world: World, wall: tuple[int, ...]) -> None:
    squares = world.field.terrain.squares(np.array(wall))
    world.field = Field.of(world.field.board.painted({EMPTY: squares}))
