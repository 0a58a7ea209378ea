"""Lines of fire and ways round walls, for bots and for players whose aim is helped.

An offset is a complex number of squares. No rule uses these, so they may be floating point.
"""

from functools import lru_cache
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray

from game.engine import Mask
from game.engine.keys import Ints
from game.flight.field import Terrain, bits_of, floods
from game.flight.geometry import SQUARE, Point

Offsets = NDArray[np.complexfloating]

_LINE_OF_FIRE, _LINE_OF_FLIGHT = np.linspace(0.02, 0.98, 40), np.linspace(0.02, 1, 48)
_MOST_TARGETS = 24
_STEPS = 5


def offsets(terrain: Terrain, at: Point, indices: Ints) -> Offsets:
    """From a position to the middle of each of those squares, by the shortest way."""
    rows, columns = np.divmod(indices, terrain.width)
    dx, dy = columns + (0.5 - at[0] / SQUARE), rows + (0.5 - at[1] / SQUARE)
    if terrain.wraps:
        dx -= terrain.width * np.rint(dx / terrain.width)
        dy -= terrain.height * np.rint(dy / terrain.height)
    return np.asarray(dx + 1j * dy)


def blocked(terrain: Terrain, at: Point, places: Offsets) -> Mask:
    """Which of those offsets from a position are in a wall or a rock, or beyond the edge."""
    columns = np.floor(places.real + at[0] / SQUARE).astype(np.intp)
    rows = np.floor(places.imag + at[1] / SQUARE).astype(np.intp)
    solid = terrain.solid[rows % terrain.height, columns % terrain.width]
    if terrain.wraps:
        return np.asarray(solid)
    beyond = (columns // terrain.width) | (rows // terrain.height)
    return np.asarray(solid | (beyond != 0))


def targets(terrain: Terrain, at: Point, indices: Ints, reach: float) -> Offsets:
    """A sample of those squares that are in reach and not behind a wall, nearest first."""
    ways = offsets(terrain, at, indices)
    ways = ways[abs(ways) <= reach]
    ways = ways[np.argsort(abs(ways))][:: 1 + len(ways) // _MOST_TARGETS]
    return (
        ways[~blocked(terrain, at, ways[:, None] * _LINE_OF_FIRE).any(axis=1)]
        if len(ways)
        else ways
    )


def towards(terrain: Terrain, at: Point, goals: Ints) -> complex:
    """The direction of the way to the nearest of those squares, or 0 if there is no way."""
    ways = offsets(terrain, at, goals)
    way = complex(ways[abs(ways).argmin()])
    if blocked(terrain, at, way * _LINE_OF_FLIGHT).any():
        way = _round_walls(terrain, at, goals)
    return way / abs(way) if way else 0j


def _round_walls(terrain: Terrain, at: Point, goals: Ints) -> complex:
    """Flood out from the goals, and follow the flood back for a few steps."""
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
        moves = moves[1:] + moves[:1]  # Taking turns makes a diagonal across open ground.
    return complex(here % stride - start % stride, here // stride - start // stride)


@lru_cache(maxsize=2)
def _free(terrain: Terrain) -> int:
    return bits_of(~terrain.solid)
