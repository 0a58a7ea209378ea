"""Where the hexagons of a hexagonal rule lie, in pixels.

Each row is drawn half a cell to the left of the one above it, which puts a cell's six neighbours
around it. Cells too small to have a shape are drawn like bricks in a wall.
"""

from functools import lru_cache
from math import hypot, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine.keys import Ints
from game.view.tokens import Cover

SHAPED_FROM = 4
"""The smallest side, in pixels, at which a cell is drawn as a hexagon."""


class Layout(NamedTuple):
    """For each pixel of an image, what it shows. Cell (1, 2) has its corner at the top left."""

    size: tuple[int, int]
    """The columns and rows of the cells that it needs."""
    cells: NDArray[np.intp]
    """The place of its cell among those, in reading order."""
    within: NDArray[np.int32]
    """Its place in that cell's `cover`, in reading order."""


def pitch(side: float) -> float:
    """How far apart the rows are."""
    return round(side * sqrt(3) / 2) if side >= SHAPED_FROM else side


def nearest(x: Ints, y: Ints, side: int) -> tuple[Ints, Ints]:
    """The column and the row of the cell that has each pixel."""
    step = int(pitch(side))
    own = y // step
    if side < SHAPED_FROM:
        return (x - _left(0, own, side)) // side, own
    rows = own, own + np.where(2 * (y % step) < step, -1, 1)
    columns = [(x - _left(0, row, side)) // side for row in rows]
    first, second = (
        (2 * (x - _left(column, row, side)) + 1 - side) ** 2
        + (2 * (y - row * step) + 1 - step) ** 2
        for column, row in zip(columns, rows, strict=True)
    )
    return np.where(first <= second, *columns), np.where(first <= second, *rows)


@lru_cache(maxsize=2)
def layout(width: int, height: int, side: int) -> Layout:
    """Two rows are worked out, and repeated."""
    step = int(pitch(side))
    y, x = np.ogrid[: 2 * step, :width]
    columns, rows = nearest(x, y, side)
    within = (y - rows * step + step // 2) * side + x - _left(columns, rows, side)
    pairs = -(-height // (2 * step))
    size = int(columns.max()) + pairs + 1, 2 * pairs + 3
    lower = np.arange(pairs)[:, None, None] * (2 * size[0] + 1)
    cells = ((rows + 2) * size[0] + columns + 1 + lower).reshape(-1, width)
    return Layout(size, cells[:height], np.tile(within.astype(np.int32), (pairs, 1))[:height])


def cover(side: int, gap: float) -> Cover:
    """How much of each pixel a hexagon covers. Half a row is added above it and below."""
    step = int(pitch(side))
    y, x = np.ogrid[: 2 * step, :side]
    across, down = abs(x + 0.5 - side / 2), abs(y - step // 2 + 0.5 - step / 2)
    slant = hypot(side / 2, step)
    inside = np.minimum(side / 2 - across, slant / 2 - (across * side / 2 + down * step) / slant)
    return np.asarray(np.clip(inside + 0.5 - gap / 2, 0, 1))


def corners(middle: tuple[float, float], side: float) -> list[tuple[float, float]]:
    (x, y), half, third = middle, side / 2, pitch(side) / 3
    ring = (0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)
    return [(x + across * half, y + down * third) for across, down in ring]


def _left(column: Ints | int, row: Ints, side: int) -> Ints:
    return (2 * column - row) * side // 2
