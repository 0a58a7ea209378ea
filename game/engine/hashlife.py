"""HashLife: the future of every square of the pattern is worked out once, and remembered.

A node is a number. One of depth 3 stands for 8 x 8 squares in a Python integer, and any other for
four nodes of the depth below. The future of four nodes is the node in their middle, some
generations later, and it follows from thirteen futures of the depth below.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from typing import Any

import numpy as np

from game.engine.circuit import Circuit
from game.engine.errors import BadInput
from game.engine.quadtree import Table
from game.engine.rule import LIFE, Rule
from game.engine.tree import DEEPEST, LEAF, Tree

Four = tuple[int, int, int, int]
Future = Callable[[int, int, int, int], int]

BYTES_A_FUTURE = 200
"""With the node that it may add."""

_SIDE, _STRIDE = 8, 16
_DIAGONAL = _STRIDE + 1
_LEAF_BITS = sum((1 << _SIDE) - 1 << _STRIDE * row for row in range(_SIDE))
_PIECE = 256
"""Futures. There are more than depths, so that every piece of work gets something done."""


class _Interruption(Exception):
    """Nothing is lost by it, since all that was finished is remembered."""


class HashLife:
    """One pattern as it runs, with all that is remembered."""

    def __init__(self, rule: Rule, tree: Tree) -> None:
        self._rule = _life if rule == LIFE else _following(rule.circuit)
        self._nodes: list[list[Any]] = [[(0, 0, 0, 0)] for _ in range(DEEPEST + 3)]
        self._nodes[LEAF] = [0]
        self._numbers = list(map(_numbering, self._nodes))
        self._futures: dict[tuple[int, int], Future] = {}
        self._begun = count(1)
        self._root, self._depth = self._loaded(tree), tree.depth - 1
        """Four nodes around the origin, and their depth."""
        self.size = sum(map(len, self._nodes))
        """About how many futures and nodes it holds."""

    def advance(self, generations: int) -> bool:
        """Do a piece of the work for a power of two of them, and say whether they have passed."""
        root, depth = self._root, self._depth
        # In two rings of empty nodes it cannot outgrow the middle, even at the speed of light.
        for _ in range(2 + max(0, generations.bit_length() - 1 - depth)):
            if depth >= DEEPEST:
                raise BadInput(f"the pattern would reach further than 2^{DEEPEST - 3} squares")
            root, depth = self._padded(root, depth), depth + 1
        try:
            node = self._future(depth, generations)(*root)
        except _Interruption:
            self.size += _PIECE
            return False
        self._root, self._depth = self._trimmed(self._nodes[depth][node], depth - 1)
        return True

    def tree(self) -> Tree:
        tables: list[Table] = []
        rows: list[Any] = [(0, 0, 0, 0), self._root]
        for nodes in reversed(self._nodes[LEAF : self._depth + 1]):
            used, table = np.unique(np.array(rows, np.int32), return_inverse=True)
            tables.append(table.astype(np.int32).reshape(-1, 4))
            rows = list(map(nodes.__getitem__, used.tolist()))
        leaves = b"".join(bits.to_bytes(_STRIDE, "little") for bits in rows)[::2]
        return Tree(np.frombuffer(leaves, "<u8"), tables[::-1])

    def _loaded(self, tree: Tree) -> Four:
        rows = tree.leaves.astype("<u8").view(np.uint8).astype("<u2").reshape(-1, _SIDE)
        nodes: list[Any] = [int.from_bytes(leaf, "little") for leaf in rows]
        for number, table in zip(self._numbers[LEAF:], tree.tables, strict=False):
            nodes = list(map(tuple, np.array(list(map(number, nodes)))[table].tolist()))
        root: Four = nodes[-1]
        return root

    def _padded(self, root: Four, depth: int) -> Four:
        number, (nw, ne, sw, se) = self._numbers[depth + 1], root
        north = number((0, 0, 0, nw)), number((0, 0, ne, 0))
        return *north, number((0, sw, 0, 0)), number((se, 0, 0, 0))

    def _trimmed(self, root: Four, depth: int) -> tuple[Four, int]:
        while depth > LEAF:
            nw, ne, sw, se = (self._nodes[depth][node] for node in root)
            inner = nw[3], ne[2], sw[1], se[0]
            if sum(nw + ne + sw + se) != sum(inner):
                break
            root, depth = inner, depth - 1
        return root, depth

    def _future(self, depth: int, generations: int) -> Future:
        """For nodes of that depth, which can see half their side ahead."""
        if (depth, generations) not in self._futures:
            nodes, number = self._nodes[depth], self._numbers[depth]
            if depth == LEAF:
                future = _leaf_future(nodes, number, self._begun, self._rule, generations)
            elif not generations:
                future = _middle(nodes, number)
            else:
                early = min(generations, 1 << depth - 2)
                halves = (self._future(depth - 1, n) for n in (early, generations - early))
                future = _node_future(nodes, number, self._begun, *halves)
            self._futures[depth, generations] = cache(future)
        return self._futures[depth, generations]


def _numbering(things: list[Any]) -> Callable[[Any], int]:
    """Gives a thing's place in the list, to which a new one is added."""
    place_of = {things[0]: 0}.setdefault

    def number(thing: Any) -> int:
        place = place_of(thing, end := len(things))
        if place == end:
            things.append(thing)
        return place

    return number


def _node_future(
    nodes: list[Four],
    number: Callable[[Four], int],
    begun: Iterator[int],
    early: Future,
    late: Future,
) -> Future:
    def future(nw: int, ne: int, sw: int, se: int) -> int:
        if not next(begun) % _PIECE:
            raise _Interruption
        # The sixteen quarters, by row and column.
        a1, a2, b1, b2 = nodes[nw]
        a3, a4, b3, b4 = nodes[ne]
        c1, c2, d1, d2 = nodes[sw]
        c3, c4, d3, d4 = nodes[se]
        north, south = early(a2, a3, b2, b3), early(c2, c3, d2, d3)
        west, east = early(b1, b2, c1, c2), early(b3, b4, c3, c4)
        middle = early(b2, b3, c2, c3)
        return number(
            (
                late(early(a1, a2, b1, b2), north, west, middle),
                late(north, early(a3, a4, b3, b4), middle, east),
                late(west, middle, early(c1, c2, d1, d2), south),
                late(middle, east, south, early(c3, c4, d3, d4)),
            )
        )

    return future


def _middle(nodes: list[Four], number: Callable[[Four], int]) -> Future:
    return lambda nw, ne, sw, se: number((nodes[nw][3], nodes[ne][2], nodes[sw][1], nodes[se][0]))


def _leaf_future(
    leaves: list[int],
    number: Callable[[int], int],
    begun: Iterator[int],
    rule: Callable[[int, int], int],
    steps: int,
) -> Future:
    below, shift = _SIDE * _STRIDE, (_SIDE // 2 - steps) * _DIAGONAL

    def future(nw: int, ne: int, sw: int, se: int) -> int:
        if not next(begun) % _PIECE:
            raise _Interruption
        bits = leaves[nw] | leaves[ne] << _SIDE | (leaves[sw] | leaves[se] << _SIDE) << below
        return number(rule(bits, steps) >> shift & _LEAF_BITS)

    return future


def _life(bits: int, generations: int) -> int:
    """The kernel's adders. Each generation moves the picture one square up and to the left."""
    for _ in range(generations):
        centre, east = bits >> 1, bits >> 2
        side_ones, side_twos = bits ^ east, bits & east
        row_ones, above = side_ones ^ centre, side_ones & centre | side_twos
        ones_below, below = row_ones >> 2 * _STRIDE, above >> 2 * _STRIDE
        side_ones, beside = side_ones >> _STRIDE, side_twos >> _STRIDE
        odd = row_ones ^ ones_below
        carry = row_ones & ones_below | odd & side_ones
        one_pair = (above ^ below ^ beside ^ carry) & ((above | below) ^ (beside | carry))
        bits = one_pair & (odd ^ side_ones | centre >> _STRIDE)
    return bits


def _following(circuit: Circuit) -> Callable[[int, int], int]:
    """What `_life` is for Life."""
    shifts = [row * _STRIDE + column for row in range(3) for column in range(3)]

    def run(bits: int, generations: int) -> int:
        for _ in range(generations):
            bits = circuit([bits >> shift for shift in shifts])
        return bits

    return run
