"""Quadtrees as arrays, in which equal squares are kept once.

A table has a row for each node of one size: the numbers of its north-west, north-east, south-west
and south-east quarters in the table below. Node 0 is always the empty one. A list of tables goes
from the smallest nodes up, and ends with the root, whose middle is at the origin.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from game.engine.keys import Ints

Table = NDArray[np.int32]


def folded(leaves: Ints, xs: Ints, ys: Ints, least_tables: int) -> list[Table]:
    """The tree that has those leaves at those places, which are counted in leaves."""
    tables: list[Table] = []
    nodes = leaves
    while len(tables) + 1 < least_tables or any(((a < -1) | (a > 0)).any() for a in (xs, ys)):
        firsts, parents = numbered(xs >> 1, ys >> 1)
        rows = np.zeros((len(firsts) + 1, 4), np.int32)
        rows[parents + 1, xs % 2 + ys % 2 * 2] = nodes
        kept, nodes = numbered(*rows.T)
        tables.append(rows[kept])
        nodes, xs, ys = nodes[1:], xs[firsts] >> 1, ys[firsts] >> 1
    root = np.zeros((2, 4), np.int32)
    root[1, xs + 1 + (ys + 1) * 2] = nodes
    return [*tables, root]


def unfolded(tables: Sequence[Table]) -> tuple[Ints, Ints, Ints]:
    """The inverse of `folded`."""
    nodes = np.array([len(tables[-1]) - 1])
    xs = ys = np.zeros(1, np.int64)
    for table in reversed(tables):
        parent, quarter = np.nonzero(table[nodes])
        nodes = table[nodes[parent], quarter].astype(np.int64)
        xs, ys = 2 * xs[parent] + quarter % 2, 2 * ys[parent] + quarter // 2
    half = 1 << len(tables) - 1
    return nodes, xs - half, ys - half


def merged(leaves: Ints, tables: Sequence[Table]) -> list[Table]:
    """The tree with its leaves renumbered as given, and the nodes that are then equal made one."""
    numbers, kept = leaves, []
    for table in tables[:-1]:
        rows = numbers[table]
        firsts, numbers = numbered(*rows.T)
        kept.append(rows[firsts].astype(np.int32))
    return [*kept, numbers[tables[-1]].astype(np.int32)]


def zipped(trees: Sequence[Sequence[Table]]) -> tuple[Ints, list[Table]]:
    """Trees of one depth as one, whose leaves are rows with a leaf of each."""
    nodes, tables = np.array([[0, len(tree[-1]) - 1] for tree in trees]).T, []
    for level in reversed([*zip(*trees, strict=True)]):
        quarters = np.stack([table[own] for table, own in zip(level, nodes.T, strict=True)], -1)
        quarters = quarters.reshape(-1, len(trees))
        firsts, places = numbered(*quarters.T)
        tables.append(places.reshape(-1, 4).astype(np.int32))
        nodes = quarters[firsts]
    return nodes, tables[::-1]


def total(tables: Sequence[Table], amounts: Ints) -> int:
    """The sum over the whole tree of an amount for each leaf."""
    for table in tables:
        # Python's integers take over before NumPy's would overflow.
        amounts = amounts.astype(object if amounts.max() >> 60 else np.int64)[table].sum(axis=1)
    return int(amounts[-1])


def side_by_side(table: Table, nodes: NDArray[np.integer]) -> Table:
    """From nodes as `[..., row, column]`, their quarters in twice the rows and columns."""
    *rest, height, width = nodes.shape
    quarters = table[nodes].reshape(*rest, height, width, 2, 2)
    return np.asarray(quarters.swapaxes(-3, -2).reshape(*rest, 2 * height, 2 * width))


def numbered(*columns: NDArray[np.integer]) -> tuple[Ints, Ints]:
    """A row for each distinct one, in sorted order, and each row's place in that list."""
    order = np.lexsort(columns)
    new = np.zeros(len(order), np.bool_)
    new[:1] = True
    for column in columns:
        new[1:] |= np.diff(column[order]) != 0
    places = np.empty(len(order), np.int64)
    places[order] = np.cumsum(new) - 1
    return order[new], places
