"""A pattern as a tree in which equal squares are kept once, so a small one can be vast.

Node 0 is empty, and the last is the root. A node has a depth (its side's logarithm) and the numbers
of its four quarters, in reading order. A leaf is 8 x 8 squares in one word, a byte a row.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.engine import BadInput, Squares
from game.engine.keys import Ints, to_keys
from game.engine.squares import MAX_COORDINATE, TOO_FAR, WORD, Words, check_reach
from game.formats import limits, runs

LEAF = 3
_TILE, _DEEPEST = 6, 62
_BATCH = 1 << 16
_VAST = 1 << 28
"""Sums stop here, past every limit, so that four of them fit in a number."""
_SIDES = ((0, 1), (2, 3)), ((2, 3), (0, 1)), ((0, 2), (1, 3)), ((1, 3), (0, 2))
"""For each side of a node, the quarters along it, and the other two."""

Numbers = NDArray[np.int32]


def populations(depths: Numbers, quarters: Numbers, counts: Numbers) -> Numbers:
    """The cells in each node, from `counts` in each leaf. Refuses a broken tree, or a vast one."""
    if depths.max() > _DEEPEST:
        raise BadInput(TOO_FAR)
    cells, areas = counts.copy(), np.zeros_like(counts)
    for depth, nodes in _upwards(depths):
        below = quarters[nodes].T
        misfits = (below >= nodes) | (depths[below * (below < nodes)] != depth - 1)
        if len(broken := nodes[(misfits & (below > 0)).any(axis=0)]):
            raise BadInput(f"node {broken[0]} has a quarter that is missing or of the wrong size")
        cells[nodes] = np.minimum(sum(map(cells.take, below)), _VAST)
        inside = sum(map(areas.take, below)) if depth > _TILE else cells[nodes] > 0
        areas[nodes] = np.minimum(inside, _VAST)
    runs.check_count(cells[-1])
    limits.check_spread(cells[-1], int(areas[-1]) * 4**_TILE, "cells")
    if cells[-1] and 1 << (top := int(depths[-1])) > 2 * MAX_COORDINATE:
        reaches = (_reach(quarters, cells, top, *side) for side in _SIDES)
        check_reach(max(reaches), limit=MAX_COORDINATE)
    return cells


def unfolded(quarters: Numbers, cells: Numbers, bits: Words, top: int) -> Squares:
    """The root, whose depth is `top`, is centred on the origin, and one row below it."""
    nodes = np.array([len(quarters) - 1])
    xs = ys = np.array([-(1 << top - 1) if top > LEAF else 0])
    for depth in range(top - 1, LEAF - 1, -1):
        parent, quarter = np.nonzero(cells[quarters[nodes]])
        nodes = quarters[nodes[parent], quarter]
        xs, ys = xs[parent] + (quarter % 2 << depth), ys[parent] + (quarter // 2 << depth)
    rows = bits[nodes].astype("<u8").view(np.uint8).reshape(-1, 8)
    leaf, row = np.nonzero(rows)
    words = rows[leaf, row].astype(np.uint64) << (xs[leaf] % WORD).astype(np.uint64)
    return Squares.of_words(to_keys(xs[leaf] // WORD, ys[leaf] + row + 1), words)


def _upwards(depths: Numbers) -> Iterator[tuple[int, Ints]]:
    """Batches of inner nodes of one depth, each after its quarters, that fit in the cache."""
    for start in range(0, len(depths), _BATCH):
        batch = depths[start : start + _BATCH]
        for depth in range(LEAF + 1, batch.max() + 1):
            yield depth, start + np.flatnonzero(batch == depth)


def _reach(
    quarters: Numbers, cells: Numbers, top: int, near: tuple[int, int], far: tuple[int, int]
) -> int:
    """How far the leaves go from the centre towards one side. It follows the outermost nodes."""
    reach, nodes = 1 << top - 1, np.array([len(quarters) - 1])
    for depth in range(top - 1, LEAF - 1, -1):
        children = quarters[nodes]
        outermost = children[:, near]
        if not cells[outermost].any():
            reach, outermost = reach - (1 << depth), children[:, far]
        nodes = np.unique(outermost[cells[outermost] > 0])
    return reach
