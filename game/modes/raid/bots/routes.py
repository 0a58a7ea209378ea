"""The way round walls, by a flood from the goal."""

from functools import lru_cache
from itertools import takewhile

import numpy as np

from game.engine.keys import Ints
from game.flight.geometry import SQUARE, Point
from game.modes.raid.rules.floods import bits_of, floods
from game.modes.raid.rules.terrain import Terrain
from game.modes.raid.sighting import blocked, offsets

_STRAIGHT = np.linspace(0.02, 1, 48)
_STEPS = 5


def towards(terrain: Terrain, at: Point, goals: Ints) -> complex:
    """A step of length 1 on the way to the nearest of those squares; 0 if there is no way."""
    ways = offsets(terrain, at, goals)
    way = complex(ways[abs(ways).argmin()])
    if blocked(terrain, at, way * _STRAIGHT).any():
        way = _round_walls(terrain, at, goals)
    return way / abs(way) if way else 0j


def _round_walls(terrain: Terrain, at: Point, goals: Ints) -> complex:
    stride, free = terrain.width + 1, _free(terrain)
    mask = np.zeros_like(terrain.solid)
    mask.flat[goals] = True
    start = here = at[1] // SQUARE * stride + at[0] // SQUARE
    farther = [
        *takewhile(lambda flood: not flood >> start & 1, floods(bits_of(mask), free, terrain.width))
    ]
    moves = [1, stride, -1, -stride]
    for flood in farther[: -1 - _STEPS : -1]:
        here += next((m for m in moves if here + m >= 0 and flood >> here + m & 1), 0)
        moves = moves[1:] + moves[:1]  # In turn, so that it cuts across open ground.
    return complex(here % stride - start % stride, here // stride - start // stride)


@lru_cache(maxsize=2)
def _free(terrain: Terrain) -> int:
    return bits_of(~terrain.solid)
