"""Where and when enemies come. Each is announced before it lands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from game.engine import Box, Chance, Mask
from game.flight.geometry import FULL_TURN, SECOND, SQUARE, Point, along, middle
from game.modes.raid.rules.enemies import ENEMIES, Approach, Enemy
from game.modes.raid.rules.field import DEAD, RED
from game.modes.raid.rules.shapes import POSES, Shape, behaves, shape
from game.modes.raid.rules.state import EventType, Ship, SpawnedEnemy

if TYPE_CHECKING:
    from game.modes.raid.rules.raid import Raid

WARNING = 70
"""Ticks from the announcement to the landing."""
CAMPING = 5 * SECOND
_CAMP_RADIUS = 5
_MARGIN = 2
"""The squares around an enemy that are cleared, so that it starts as what it is."""
_OVERTIME = 60 * SECOND
_DISTANCES = {Approach.NEAR: (13, 24), Approach.FAR: (28, 60)}
_SHORTEST_RUN, _LONGEST_RUN = 17, 40
_RING_RADIUS = 12


def advance(raid: Raid) -> None:
    while raid.arrivals and (due := [one for one in raid.arrivals if one.lands <= raid.tick]):
        _land(raid, due[0])
    wave, progress = raid.stage.wave, raid.progress
    if wave.enemies and wave.pace and _due(raid):
        _send(raid, _next_enemy(raid), _next_target(raid), raid.chance("place", progress.arrived))
        progress.arrived, progress.last_arrival = progress.arrived + 1, raid.tick
    for ship in raid.ships:
        _follow_camp(raid, ship)


def announce(raid: Raid, foe: SpawnedEnemy) -> None:
    raid.arrivals += (foe,)
    raid.tell(EventType.ANNOUNCED, foe.centre(0), about=foe.shape.enemy)


def _due(raid: Raid) -> bool:
    """Sooner for two players, while there is nothing to fight, and the longer a wave is kept up."""
    progress = raid.progress
    pace = (
        raid.stage.wave.pace
        * raid.settings.rules.difficulties[raid.settings.difficulty].pace
        * (1 + len(raid.ships))
    )
    pace = pace * max(_OVERTIME, raid.tick - progress.since) // _OVERTIME
    delay, waited = 2 * 100 * 60 * SECOND // pace, raid.tick - progress.last_arrival
    idle = 2 * waited >= delay and not (raid.arrivals or raid.enemies)
    return waited >= delay or idle or not progress.arrived


def _next_enemy(raid: Raid) -> Enemy:
    """The wave's list in order, and then shuffled, so that all of it comes round each time."""
    names = raid.stage.wave.enemies
    lap, place = divmod(raid.progress.arrived, len(names))
    if lap:
        place = int(np.argsort(raid.chance("order", lap).numbers(len(names)))[place])
    return ENEMIES[names[place]]


def _next_target(raid: Raid) -> Point:
    """Each ship in turn, and the zone if there is one."""
    targets = [ship.at for ship in raid.ships]
    if raid.stage.wave.zone:
        x, y, width, height = raid.stage.wave.zone
        targets.append((middle(x + width // 2), middle(y + height // 2)))
    return targets[raid.progress.arrived % len(targets)]


def _send(raid: Raid, enemy: Enemy, target: Point, chance: Chance) -> None:
    poses = [shape(enemy, int(n), raid.board.rule) for n in np.argsort(chance.numbers(POSES))]
    if enemy.approach is Approach.AROUND:
        found = list(_around(raid, poses, target))
    elif enemy.approach is Approach.AIMED:
        found = next(filter(None, (_aimed(raid, one, target) for one in poses)), [])
    else:
        found = []
    distances = _DISTANCES.get(enemy.approach, _DISTANCES[Approach.NEAR])
    zone = raid.stage.wave.zone
    for foe in found or _anywhere(raid, poses[:4], target, distances, chance):
        if not (zone and foe.box.overlap(Box(*zone)).area):
            announce(raid, foe)


def _aimed(raid: Raid, one: Shape, target: Point) -> list[SpawnedEnemy]:
    """Abreast, as far back along a free course to the target as they can start."""
    dx, dy = (int(np.sign(part)) for part in one.moves)
    room, count = _room(raid, one), one.enemy.count
    x, y = _corner(one, target)
    x, y = min(max(x, 0), room.shape[1] - 1), min(max(y, 0), room.shape[0] - 1)
    stride = 3 if dx and dy else 2
    back = 2 + max(one.size) // 2
    while stride * back < 2 * _LONGEST_RUN and _at(room, x - dx * (back + 1), y - dy * (back + 1)):
        back += 1
    if stride * (back - max(one.size) // 2) < 2 * _SHORTEST_RUN:
        return []
    gap = min(one.size) + (2 if dx and dy else 5)
    places = [
        (x - dx * back - dy * gap * n, y - dy * back + dx * gap * n)
        for n in range(-(count // 2), count - count // 2)
    ]
    return [_foe(raid, one, *place) for place in places if _at(room, *place)]


def _around(raid: Raid, poses: list[Shape], target: Point) -> Iterator[SpawnedEnemy]:
    count = poses[0].enemy.count
    for n, one in enumerate(poses[:count]):
        dx, dy = along(n * FULL_TURN // count, _RING_RADIUS * SQUARE)
        place = _corner(one, (target[0] + dx, target[1] + dy))
        if _at(_room(raid, one), *place):
            yield _foe(raid, one, *place)


def _anywhere(
    raid: Raid, poses: list[Shape], target: Point, distances: tuple[int, int], chance: Chance
) -> list[SpawnedEnemy]:
    for one in poses:
        ys, xs = np.nonzero(_room(raid, one))
        x, y = _corner(one, target)
        low, high = (distance + max(one.size) // 2 for distance in distances)
        apart = (xs - x) ** 2 + (ys - y) ** 2
        if len(fitting := np.flatnonzero((apart >= low**2) & (apart <= high**2))):
            pick = fitting[chance.numbers(1)[0] % len(fitting)]
            return [_foe(raid, one, int(xs[pick]), int(ys[pick]))]
    return []


def _room(raid: Raid, one: Shape) -> Mask:
    """The corners at which it and its margin touch no terrain, no boss and no other arrival."""
    width, height = one.bounds.grown(1).size
    room = raid.field.terrain.room_for(width, height)
    standing = (foe for foe in raid.enemies if foe.boss_part or not any(foe.shape.moves))
    for foe in (*raid.arrivals, *standing, *raid.progress.beaten):
        box = foe.box.grown(_MARGIN)
        room[max(0, box.y - height) : box.bottom, max(0, box.x - width) : box.right] = False
    return room


def _corner(one: Shape, centre: Point) -> tuple[int, int]:
    width, height = one.bounds.grown(1).size
    return centre[0] // SQUARE - width // 2, centre[1] // SQUARE - height // 2


def _at(room: Mask, x: int, y: int) -> bool:
    return 0 <= y < room.shape[0] and 0 <= x < room.shape[1] and bool(room[y, x])


def _foe(raid: Raid, one: Shape, x: int, y: int) -> SpawnedEnemy:
    """With the corner of its margin on that square."""
    return SpawnedEnemy(one, x + 1 - one.bounds.x, y + 1 - one.bounds.y, raid.tick + WARNING)


def _follow_camp(raid: Raid, ship: Ship) -> None:
    """A bomb falls on a ship that stays in one place."""
    place, since = ship.camp
    if raid.stage.wave.gentle or not raid.field.terrain.within(place, ship.at, _CAMP_RADIUS):
        ship.camp = ship.at, raid.tick
    elif raid.tick - since >= CAMPING:
        ship.camp = ship.at, raid.tick
        bombs = (ENEMIES[name] for name in ("pi", "replicator", "bomb"))
        bomb = next((one for one in bombs if behaves(one, raid.board.rule)), ENEMIES["pi"])
        one = shape(bomb, 0, raid.board.rule)
        x, y = ship.x // SQUARE - int(one.cells[0][1]), ship.y // SQUARE - int(one.cells[1][1])
        announce(raid, SpawnedEnemy(one, x, y, raid.tick + WARNING))


def _land(raid: Raid, foe: SpawnedEnemy) -> None:
    terrain = raid.field.terrain
    cleared: Box = foe.box.grown(_MARGIN)
    raid.field = raid.field.painted(DEAD, terrain.area(cleared)).painted(RED, foe.cells(terrain))
    raid.arrivals = tuple(other for other in raid.arrivals if other is not foe)
    raid.enemies += (foe._replace(born=raid.board.generation),)
    raid.tell(EventType.LANDED, foe.centre(0), max(foe.shape.size), foe.boss_part)
