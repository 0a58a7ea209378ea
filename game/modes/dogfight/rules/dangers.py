"""Which squares can down a ship. Each is shown as a danger for a while before it can."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine import Mask
from game.flight.field import BLUE, DEAD, RED, Field, Terrain

TEAMS = RED, BLUE
"""By side."""
HALO, ARC = range(2)
"""The squares on and beside a side's cells, and those that its charge reaches."""
_OLDEST = 200
_SIDE_BITS = np.array([(kind == RED) + 2 * (kind == BLUE) for kind in range(4)], np.uint8)
"""By what is on a square. With a bit each, both sides are worked on at once."""


class Dangers(NamedTuple):
    ages: NDArray[np.uint8]
    """By side, `HALO` or `ARC`, and square: for how many generations it has been so."""
    kinds: NDArray[np.uint8]
    """What was on each square after the last generation."""

    @staticmethod
    def on(field: Field) -> Dangers:
        return Dangers(np.zeros((2, 2, len(field.kinds)), np.uint8), field.kinds)

    def after(self, before: Field, field: Field, reach: int) -> Dangers:
        """A generation later. The fuse starts again under a cell that was planted or turned."""
        sides, terrain = _SIDE_BITS.take(field.kinds), field.terrain
        halos, arcs = _spread(terrain, sides, 1), _spread(terrain, sides * field.charged, reach)
        shown = np.array([[halos & 1, arcs & 1], [halos >> 1, arcs >> 1]])
        ages = np.minimum(self.ages, _OLDEST)
        ages[:, HALO] *= ~(_recoloured(self.kinds, before.kinds) | _turned(before, field))
        return Dangers((ages + 1) * shown, field.kinds)

    def downs(self, field: Field, side: int, square: int, fuse: int) -> bool:
        """Whether a ship on that square is downed by that side's cells."""
        if self.ages[side, ARC, square] > fuse:
            return True
        unchanged = self.kinds[square] == field.kinds[square] == TEAMS[side]
        return bool(unchanged and self.ages[side, HALO, square] > fuse)


def _spread(terrain: Terrain, bits: NDArray[np.uint8], distance: int) -> NDArray[np.uint8]:
    """Each square gets the bits of all within that many king's moves."""
    grid = bits.reshape(terrain.height, terrain.width)
    for _ in range(2):  # Down the columns, and then along the rows.
        source, grid = grid, grid.copy()
        for step in range(1, distance + 1):
            grid[step:] |= source[:-step]
            grid[:-step] |= source[step:]
            if terrain.wraps:
                grid[:step] |= source[-step:]
                grid[-step:] |= source[:step]
        grid = grid.T
    return grid.ravel()


def _recoloured(then: NDArray[np.uint8], now: NDArray[np.uint8]) -> Mask:
    return np.asarray((now != then) & (now != DEAD))


def _turned(before: Field, after: Field) -> Mask:
    return np.asarray(_recoloured(before.kinds, after.kinds) & (before.kinds != DEAD))
