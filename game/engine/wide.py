"""Counting neighbours that are more than one square away, as Larger than Life does."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import groupby, product
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from game.engine.keys import distinct, from_keys, to_keys
from game.engine.neighbourhood import Neighbourhood
from game.engine.plane import Plane
from game.engine.space import Edge, Space
from game.engine.squares import WORD, Box, Mask, Squares, joined

Counts = NDArray[np.int32]

_SMALLEST_BLOCK = 256
"""The plane is counted in blocks of about this side, each with a margin of the radius."""


def by_counts(
    plane: Plane,
    neighbourhood: Neighbourhood,
    radius: int,
    tests: Sequence[Callable[[Counts], Mask]],
    *,
    with_edge: bool = False,
) -> list[Plane]:
    """For each test, the squares whose count passes it. A square counts itself too."""
    found: list[list[Squares]] = [[] for _ in tests]
    whole = plane.limits and plane.window(plane.limits)
    outside = with_edge and plane.edge is Edge.LIVE
    for box in _blocks(plane.space, max(_SMALLEST_BLOCK, 4 * radius)):
        wide = box.grown(radius)
        cells = plane.window(wide) if whole is None else _window(whole, wide, plane.edge, outside)
        counts = _counts(cells, neighbourhood, radius)
        for parts, test in zip(found, tests, strict=True):
            parts.append(Squares.of_mask(test(counts), box.x, box.y))
    return [Plane.of(plane.space, Squares.union(parts)) for parts in found]


def size(neighbourhood: Neighbourhood, radius: int) -> int:
    """How many squares it has, with its middle."""
    return sum(
        (bottom - top) * (2 * half + 1) for top, bottom, half in _bands(neighbourhood, radius)
    )


@cache
def _bands(neighbourhood: Neighbourhood, radius: int) -> list[tuple[int, int, int]]:
    """It as a stack of rectangles: the first row of each, the row after, and how far it reaches."""

    def reach(row: int) -> int:
        if neighbourhood is Neighbourhood.CIRCULAR:
            return isqrt(radius**2 + radius - (row - radius) ** 2)
        return radius - abs(row - radius) * (neighbourhood is Neighbourhood.VON_NEUMANN)

    bands = ((half, [*rows]) for half, rows in groupby(range(2 * radius + 1), reach))
    return [(rows[0], rows[-1] + 1, half) for half, rows in bands]


def _counts(cells: Mask, neighbourhood: Neighbourhood, radius: int) -> Counts:
    """For all but a margin of `radius`, from a summed-area table."""
    height, width = (side - 2 * radius for side in cells.shape)
    sums = np.zeros((len(cells) + 1, cells.shape[1] + 1), np.int32)
    np.cumsum(cells, axis=1, out=sums[1:, 1:])
    np.cumsum(sums, axis=0, out=sums)
    counts = np.zeros((height, width), np.int32)
    for top, bottom, half in _bands(neighbourhood, radius):
        left, right = sums[:, radius - half :][:, :width], sums[:, radius + half + 1 :][:, :width]
        counts += right[bottom:][:height]
        counts -= right[top:][:height]
        counts -= left[bottom:][:height]
        counts += left[top:][:height]
    return counts


def _blocks(space: Space, side: int) -> Iterator[Box]:
    """Boxes of up to that side, which cover the space."""
    if board := space.box:
        corners = product(range(0, board.width, side), range(0, board.height, side))
        yield from (Box(x, y, side, side).overlap(board) for x, y in corners)
        return
    columns, rows = from_keys(distinct(to_keys(*space.occupied(space.inside))))
    tiles = [Box(WORD * x, WORD * y, WORD, WORD) for x, y in np.c_[columns, rows].tolist()]

    def block(tile: Box) -> tuple[int, int]:
        return tile.x // side, tile.y // side

    yield from (joined(members) for _, members in groupby(sorted(tiles, key=block), block))


def _window(whole: Mask, box: Box, edge: Edge, outside: bool) -> Mask:
    """A part of a bounded board, which may reach beyond its edge."""
    (height, width), ys, xs = whole.shape, np.arange(box.y, box.bottom), np.arange(box.x, box.right)
    cells: Mask = whole[ys % height].take(xs % width, axis=1)
    if edge is not Edge.WRAP:
        cells[ys != ys % height] = cells[:, xs != xs % width] = outside
    return cells
