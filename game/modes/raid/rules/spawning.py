"""Where and when enemies come. Each is announced before it lands."""

from collections.abc import Iterator
from itertools import cycle, islice

import numpy as np

from game.engine import Board, Chance, Mask, Squares
from game.flight import rules as flight
from game.flight.field import DEAD, RED, Field
from game.flight.geometry import FULL_TURN, SECOND, SQUARE, Point, along, middle
from game.flight.machines import Placed
from game.flight.patterns import POSES, Shape, behaves, facing, shape
from game.flight.planting import released
from game.flight.ships import Ship
from game.modes.raid.rules import garden
from game.modes.raid.rules.events import BossPhaseBegun, EnemyAnnounced, EnemyLanded
from game.modes.raid.rules.rule_set import Approach, Enemy
from game.modes.raid.rules.script import Part
from game.modes.raid.rules.stage import Stage
from game.modes.raid.rules.state import RaidState, SpawnedEnemy
from game.plugins.charge import LEVELS
from game.plugins.walls import Walls

Spot = tuple[Shape, int, int]
"""A shape, and the top left square of its bounds with a border of one square."""


def advance(raid: RaidState) -> None:
    for enemy in raid.arrivals:
        if enemy.lands <= raid.tick:
            _land(raid, enemy)
    wave, progress = raid.stage.wave, raid.progress
    if wave.enemies and wave.pace and _due(raid):
        send(raid, _next_enemy(raid), _next_target(raid), raid.chance("place", progress.arrived))
        progress.arrived, progress.last_arrival = progress.arrived + 1, raid.tick
    for nest in raid.enemies:
        if nest.type.brood and nest.strength:
            _breed(raid, nest)
    if not wave.gentle:
        progress.camps = tuple([_camp(raid, ship) for ship in raid.ships])


def begin_phase(raid: RaidState) -> None:
    """Build the terrain of the wave's present phase, and announce the enemies among its parts."""
    stage, phase, rules = raid.stage, raid.progress.boss_phase, raid.rules.spawning
    raid.field = Field.of(stage.built(raid.board, phase))
    for ship in raid.ships:
        if not flight.fits(raid.field.terrain, ship.stats.hull, *ship.at):
            ship.at = raid.field.terrain.nearest_room(*ship.at)
    for enemy in fixed_enemies(stage, phase):
        firing = enemy.boss_part and not any(enemy.shape.moves)
        shots = _shots(raid.board, enemy, rules.boss_warm_up) if firing else ()
        announce(raid, enemy._replace(shots=shots), rules.part_warning)
    if stage.goal.boss:
        raid.emit(BossPhaseBegun(raid.ships[0].at))


def next_phase(raid: RaidState) -> None:
    raid.enemies = raid.arrivals = ()
    raid.progress.boss_phase += 1
    raid.progress.guards = raid.rules.run.guards
    raid.progress.last_arrival = raid.tick + raid.rules.spawning.part_warning
    begin_phase(raid)


def fixed_enemies(stage: Stage, phase: int) -> list[SpawnedEnemy]:
    percent = stage.strength_percent * stage.rules.run.strength_percent

    def spawned(part: Part) -> SpawnedEnemy:
        enemy = stage.rules.enemies[part.put]
        strength = part.strength or stage.goal.strength_a_worth * enemy.worth
        return SpawnedEnemy(
            enemy,
            Placed(stage.shape_of(part), *part.at),
            boss_part=stage.goal.boss,
            charge=LEVELS * part.charged,
            strength=-(-strength * percent // 100**2),
        )

    return [spawned(part) for part in stage.wave.parts if part.phase == phase and part.is_enemy]


def left_alone(stage: Stage, phase: int, generations: int) -> Field:
    """A phase's parts after so many generations with no ships, arrivals or mutants."""
    field = Field.of(stage.built_up_to(phase).without("mutants"))
    for enemy in fixed_enemies(stage, phase):
        field = field.painted(RED, enemy.cells(field.terrain))
    return Field.of(field.board.after(generations), field.terrain)


def announce(raid: RaidState, enemy: SpawnedEnemy, warning: int) -> None:
    enemy = enemy._replace(placed=enemy.placed._replace(born=0), lands=raid.tick + warning)
    if density := enemy.type.density:
        squares = raid.field.terrain.area(enemy.box)
        draws = raid.chance("flood", raid.tick, *enemy.box).numbers(len(squares))
        enemy = enemy._replace(shots=tuple(squares[draws % 100 < density].tolist()))
    raid.arrivals += (enemy,)
    raid.emit(EnemyAnnounced(enemy.centre(0)))


def launch(raid: RaidState, enemy: Enemy, at: Point, way: Point) -> None:
    """Announce an enemy at a position, facing that way, if it is clear of the walls there."""
    terrain = raid.field.terrain
    placed = Placed.around(facing(enemy.pattern, raid.board.rule, *way), terrain.wrapped(*at))
    on_field = terrain.wraps or terrain.box.has((at[0] // SQUARE, at[1] // SQUARE))
    if on_field and placed.is_clear(terrain, 0):
        announce(raid, SpawnedEnemy(enemy, placed), raid.rules.spawning.warning)


def _land(raid: RaidState, enemy: SpawnedEnemy) -> None:
    terrain = raid.field.terrain
    cleared = terrain.area(enemy.box.grown(raid.rules.spawning.margin))
    cells, generation = enemy.cells(terrain), raid.board.generation
    raid.field = raid.field.painted(DEAD, cleared).painted(RED, cells)
    if charge := enemy.charge or enemy.type.charge:
        raid.field = raid.field.with_charge(cells, charge)
    raid.plantings = tuple(released(terrain, raid.plantings, cleared, generation))
    raid.arrivals = tuple(other for other in raid.arrivals if other is not enemy)
    raid.enemies += (enemy._replace(placed=enemy.placed._replace(born=generation)),)
    raid.emit(EnemyLanded(enemy.centre(0), enemy))


def _shots(board: Board, gun: SpawnedEnemy, generations: int) -> tuple[int, ...]:
    """A boss's gun lands with its stream already running through its reflectors."""
    board = board.using([Walls()])
    alone = board.keeping(board.plane(Squares.at(*gun.shape.cells).moved(*gun.placed[1:3])))
    shots = alone.after(generations).cells - alone.cells
    return tuple(np.flatnonzero(shots.window(board.box)).tolist())


def _breed(raid: RaidState, nest: SpawnedEnemy) -> None:
    """Its young start at its side, on the course that is nearest to the way to a ship."""
    interval = raid.rules.spawning.brood_interval
    # Nests take turns, by where they stand.
    if (raid.tick + 7 * (nest.box.x + nest.box.y)) % interval == 0:
        young, (x, y) = raid.rules.enemies[nest.type.brood], nest.centre(raid.board.generation)
        ship = raid.ships[raid.tick // interval % len(raid.ships)]
        way = raid.field.terrain.offset((x, y), ship.at)
        dx, dy = facing(young.pattern, raid.board.rule, *way).facing
        apart = (max(nest.box.size) // 2 + 7) * SQUARE
        launch(raid, young, (x + dx * apart, y + dy * apart), way)


def _camp(raid: RaidState, ship: Ship) -> tuple[Point, int]:
    """Where a ship has stayed, and since when. A bomb falls on one that stays too long."""
    rules, rule = raid.rules.spawning, raid.board.rule
    place, since = raid.progress.camps[ship.seat]
    if raid.field.terrain.within(place, ship.at, rules.camping_radius):
        if raid.tick - since < rules.camping_time:
            return place, since
        bombs = [raid.rules.enemies[name] for name in rules.camping_bombs]
        bomb = next((one for one in bombs if behaves(one.pattern, rule)), bombs[0])
        posed = shape(bomb.pattern, 0, rule)
        # Its second cell lands on the ship's square.
        x, y = (at // SQUARE - int(axis[1]) for at, axis in zip(ship.at, posed.cells, strict=True))
        announce(raid, SpawnedEnemy(bomb, Placed(posed, x, y)), rules.warning)
    return ship.at, raid.tick


def _due(raid: RaidState) -> bool:
    """Enemies come sooner for two players, in overtime, and while there is nothing to fight."""
    progress, rules = raid.progress, raid.rules
    percent, overtime = rules.difficulties[raid.settings.difficulty].pace, rules.spawning.overtime
    pace = raid.stage.wave.pace * percent * (1 + len(raid.ships))
    time, power = max(overtime, raid.tick - progress.since), rules.spawning.overtime_power
    pace = pace * time**power // overtime**power
    delay, waited = 2 * 100 * 60 * SECOND // pace, raid.tick - progress.last_arrival
    idle = 2 * waited >= delay and not raid.arrivals and len(raid.enemies) == len(raid.machines)
    return waited >= delay or idle or not progress.arrived


def _next_enemy(raid: RaidState) -> Enemy:
    """The wave's list comes in order, and then again and again, shuffled each time."""
    names = raid.stage.wave.enemies
    lap, place = divmod(raid.progress.arrived, len(names))
    if lap:
        place = int(np.argsort(raid.chance("order", lap).numbers(len(names)))[place])
    return raid.rules.enemies[names[place]]


def _next_target(raid: RaidState) -> Point:
    """Each ship in turn, and then the zone if there is one."""
    targets = [ship.at for ship in raid.ships]
    if zone := raid.stage.goal.zone(raid):
        x, y, width, height = zone
        targets.append((middle(x + width // 2), middle(y + height // 2)))
    return targets[raid.progress.arrived % len(targets)]


def send(raid: RaidState, enemy: Enemy, target: Point, chance: Chance) -> None:
    """An enemy that has no room for its own approach lands near the target instead."""
    rules, zone = raid.rules.spawning, raid.stage.goal.zone(raid)
    order = np.argsort(chance.numbers(POSES))
    poses, spots = [shape(enemy.pattern, int(pose), raid.board.rule) for pose in order], []
    if enemy.approach is Approach.AROUND:
        spots = list(_around(raid, [*islice(cycle(poses), enemy.count)], target))
    elif enemy.approach is Approach.AIMED:
        spots = next(filter(None, (_aimed(raid, one, enemy.count, target) for one in poses)), [])
    distances = rules.far if enemy.approach is Approach.FAR else rules.near
    for one, x, y in spots or _anywhere(raid, poses[:4], target, distances, chance):
        spawned = SpawnedEnemy(enemy, Placed(one, x + 1 - one.bounds.x, y + 1 - one.bounds.y))
        if not (zone and spawned.box.overlap(zone).area):
            announce(raid, spawned, rules.warning)


def _aimed(raid: RaidState, one: Shape, count: int, target: Point) -> list[Spot]:
    """Abreast, and as far back along a free course to the target as they can start."""
    dx, dy = (int(np.sign(part)) for part in one.moves)
    room, (shortest, longest) = _room(raid, one), raid.rules.spawning.aimed
    x, y = _corner(one, target)
    x, y = min(max(x, 0), room.shape[1] - 1), min(max(y, 0), room.shape[0] - 1)
    stride = 3 if dx and dy else 2  # The length of a step, in half squares.
    back = 2 + max(one.size) // 2
    while stride * back < 2 * longest and _free(room, x - dx * (back + 1), y - dy * (back + 1)):
        back += 1
    if stride * (back - max(one.size) // 2) < 2 * shortest:
        return []
    gap = min(one.size) + (2 if dx and dy else 5)
    corners = [
        (x - dx * back - dy * gap * n, y - dy * back + dx * gap * n)
        for n in range(-(count // 2), count - count // 2)
    ]
    return [(one, *corner) for corner in corners if _free(room, *corner)]


def _around(raid: RaidState, shapes: list[Shape], target: Point) -> Iterator[Spot]:
    for n, one in enumerate(shapes):
        dx, dy = along(n * FULL_TURN // len(shapes), raid.rules.spawning.ring_radius * SQUARE)
        corner = _corner(one, (target[0] + dx, target[1] + dy))
        if _free(_room(raid, one), *corner):
            yield one, *corner


def _anywhere(
    raid: RaidState, poses: list[Shape], target: Point, distances: tuple[int, int], chance: Chance
) -> list[Spot]:
    for one in poses:
        ys, xs = np.nonzero(_room(raid, one))
        x, y = _corner(one, target)
        low, high = (distance + max(one.size) // 2 for distance in distances)
        apart = (xs - x) ** 2 + (ys - y) ** 2
        if len(fitting := np.flatnonzero((apart >= low**2) & (apart <= high**2))):
            pick = fitting[chance.numbers(1)[0] % len(fitting)]
            return [(one, int(xs[pick]), int(ys[pick]))]
    return []


def _room(raid: RaidState, one: Shape) -> Mask:
    """The spots at which it keeps clear of terrain, of arrivals and of enemies that stand still."""
    width, height = one.bounds.grown(1).size
    room = raid.field.terrain.room_for(width, height)
    standing = (enemy for enemy in raid.enemies if enemy.boss_part or not any(enemy.shape.moves))
    boxes = [enemy.box for enemy in (*raid.arrivals, *standing, *raid.progress.beaten)]
    boxes += [one.placed.box for one in raid.plantings if garden.lasts(one, raid.board.generation)]
    for box in (one.grown(raid.rules.spawning.margin) for one in boxes):
        room[max(0, box.y - height) : box.bottom, max(0, box.x - width) : box.right] = False
    return room


def _corner(one: Shape, centre: Point) -> tuple[int, int]:
    width, height = one.bounds.grown(1).size
    return centre[0] // SQUARE - width // 2, centre[1] // SQUARE - height // 2


def _free(room: Mask, x: int, y: int) -> bool:
    return 0 <= y < room.shape[0] and 0 <= x < room.shape[1] and bool(room[y, x])
