"""What can be shot from a place, for pilots and for players whose aim is helped.

An offset is a complex number of squares. None of this is a rule, so it need not be whole.
"""

import numpy as np
from numpy.typing import NDArray

from game.engine import Mask
from game.engine.keys import Ints
from game.flight.geometry import SQUARE, Point
from game.modes.raid.rules.terrain import Terrain

Offsets = NDArray[np.complexfloating]

_ALONG = np.linspace(0.02, 0.98, 40)
_TRIED = 24


def offsets(terrain: Terrain, at: Point, indices: Ints) -> Offsets:
    rows, columns = np.divmod(indices, terrain.width)
    dx, dy = columns + (0.5 - at[0] / SQUARE), rows + (0.5 - at[1] / SQUARE)
    if terrain.wraps:
        dx -= terrain.width * np.rint(dx / terrain.width)
        dy -= terrain.height * np.rint(dy / terrain.height)
    return np.asarray(dx + 1j * dy)


def blocked(terrain: Terrain, at: Point, places: Offsets) -> Mask:
    columns = np.floor(places.real + at[0] / SQUARE).astype(np.intp)
    rows = np.floor(places.imag + at[1] / SQUARE).astype(np.intp)
    solid = terrain.solid[rows % terrain.height, columns % terrain.width]
    if terrain.wraps:
        return np.asarray(solid)
    beyond = (columns // terrain.width) | (rows // terrain.height)
    return np.asarray(solid | (beyond != 0))


def targets(terrain: Terrain, at: Point, indices: Ints, reach: float) -> Offsets:
    """A spread of those squares that are in reach and in plain sight, nearest first."""
    ways = offsets(terrain, at, indices)
    ways = ways[abs(ways) <= reach]
    ways = ways[np.argsort(abs(ways))][:: 1 + len(ways) // _TRIED]
    return ways[~blocked(terrain, at, ways[:, None] * _ALONG).any(axis=1)] if len(ways) else ways
