"""The open squares from which a spaceship would hit a box."""

from functools import lru_cache

import numpy as np

from game.engine import Box
from game.engine.keys import Ints
from game.flight.field import Terrain

_LANE = range(5, 34)
"""How far from the box, or from the edge, a ship lines up."""


def to(terrain: Terrain, box: Box) -> Ints:
    return lanes if len(lanes := straight(terrain, box)) else banked(terrain, box)


@lru_cache(maxsize=32)
def straight(terrain: Terrain, box: Box) -> Ints:
    lanes = np.zeros_like(terrain.walls)
    for turns in range(4):
        walls, found = np.rot90(terrain.walls, turns), np.rot90(lanes, turns)
        housing = np.zeros_like(lanes)
        housing.flat[terrain.area(box)] = True
        rows, columns = np.nonzero(np.rot90(housing, turns))
        start = int(columns.max()) + 1
        for row in range(int(rows.min()) + 2, int(rows.max()) - 1):
            _, shut = np.nonzero(walls[max(0, row - 3) : row + 4, start:])
            length = int(shut.min(initial=_LANE.stop))
            found[row, start + _LANE.start : start + length] = True
    # A torpedo needs room to start between the ship and the grate.
    roomy = np.pad(terrain.room_for(9, 9), 4)
    return np.flatnonzero(lanes & roomy)


@lru_cache(maxsize=32)
def banked(terrain: Terrain, box: Box) -> Ints:
    """By bouncing off the top or the bottom edge, whichever is nearer."""
    x, y = box.x + box.width // 2, box.y + box.height // 2
    lanes, way = np.zeros_like(terrain.walls), 1 if 2 * y < terrain.height else -1
    walls, rows = terrain.walls[::way], np.arange(min(y, terrain.height - y))
    for side in () if terrain.wraps else (-1, 1):
        columns = x - (side > 0) + side * (len(rows) - rows)
        if 0 <= columns[0] < terrain.width and not walls[rows, columns].any():
            lanes[::way][: _LANE.stop, columns[0]] = ~walls[
                : _LANE.stop, columns[0]
            ].cumsum().astype(bool)
    return np.flatnonzero(lanes & np.pad(terrain.room_for(5, 5), 2))
