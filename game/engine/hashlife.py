"""HashLife: the future of every square of the pattern is worked out once, and remembered.

A node is a number. One of depth 3 stands for 8 x 8 squares in a Python integer, and any other for
four nodes of the depth below. The future of four nodes is the node in their middle, some
generations later, and it follows from thirteen futures of the depth below.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import count, cycle, islice
from typing import Any

import numpy as np

from game.engine.circuit import Circuit
from game.engine.errors import BadInput
from game.engine.plane import Plane
from game.engine.plugin import Plugin
from game.engine.quadtree import Table
from game.engine.rule import LIFE, Rule
from game.engine.squares import Words
from game.engine.tree import DEEPEST, LEAF, Tree, zipped

Four = tuple[int, int, int, int]
Future = Callable[[int, int, int, int], int]

BYTES_A_FUTURE = 200
"""With the node that it may add."""

_SIDE, _STRIDE = 8, 16
_DIAGONAL = _STRIDE + 1
_LEAF_BITS = sum((1 << _SIDE) - 1 << _STRIDE * row for row in range(_SIDE))
_LAYER = _STRIDE * _STRIDE
"""A leaf holds each of a plugin's layers this many bits above the last."""
_PIECE = 256
"""Futures. There are more than depths, so that every piece of work gets something done."""


class _Interruption(Exception):
    """Nothing is lost by it, since all that was finished is remembered."""


class HashLife:
    """One pattern as it runs, with all that is remembered."""

    def __init__(
        self, phases: Sequence[Rule], planes: Sequence[Plane], plugin: Plugin | None = None
    ) -> None:
        """`phases` run in turn, from the first. `planes` are the cells, and the plugin's layers."""
        self._steps = [_life if one == LIFE else _following(one.circuit) for one in phases]
        self._plugin, self._layers, self._phase = plugin, len(planes), 0
        self._nodes: list[list[Any]] = [[(0, 0, 0, 0)] for _ in range(DEEPEST + 3)]
        self._nodes[LEAF] = [0]
        self._numbers = list(map(_numbering, self._nodes))
        self._futures: dict[tuple[int, int, int], Future] = {}
        self._begun = count(1)
        leaves, tables = zipped(planes)
        self._root, self._depth = self._loaded(leaves, tables), LEAF + len(tables) - 1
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
        self._phase = (self._phase + generations) % len(self._steps)
        return True

    def trees(self) -> list[Tree]:
        tables: list[Table] = []
        rows: list[Any] = [(0, 0, 0, 0), self._root]
        for nodes in reversed(self._nodes[LEAF : self._depth + 1]):
            used, table = np.unique(np.array(rows, np.int32), return_inverse=True)
            tables.append(table.astype(np.int32).reshape(-1, 4))
            rows = list(map(nodes.__getitem__, used.tolist()))
        octets = b"".join(bits.to_bytes(self._layers * _LAYER // 8, "little") for bits in rows)[::2]
        leaves = np.frombuffer(octets, "<u8").reshape(len(rows), self._layers, -1)[..., 0]
        make = Tree.of_leaves if self._plugin else Tree
        return [make(layer.copy(), tables[::-1]) for layer in leaves.T]

    def _loaded(self, leaves: Words, tables: Sequence[Table]) -> Four:
        rows = np.zeros((*leaves.shape, _LAYER // _STRIDE), "<u2")
        rows[..., :_SIDE] = leaves.astype("<u8")[..., None].view(np.uint8)
        nodes: list[Any] = [int.from_bytes(leaf, "little") for leaf in rows]
        for number, table in zip(self._numbers[LEAF:], tables, strict=False):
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
        """For nodes of that depth, which can see half their side ahead.

        The earlier half of a future is never an odd number of generations unless the later half is
        none, so both start in the present phase.
        """
        if (key := (depth, generations, self._phase)) not in self._futures:
            nodes, number = self._nodes[depth], self._numbers[depth]
            if depth == LEAF:
                run = self._run(generations)
                future = _leaf_future(nodes, number, self._begun, run, generations, self._layers)
            elif not generations:
                future = _middle(nodes, number)
            else:
                early = min(generations, 1 << depth - 2)
                halves = (self._future(depth - 1, n) for n in (early, generations - early))
                future = _node_future(nodes, number, self._begun, *halves)
            self._futures[key] = cache(future)
        return self._futures[key]

    def _run(self, generations: int) -> Callable[[int], int]:
        """Takes the bits of four leaves that many generations on."""
        if len(self._steps) == 1 and not self._plugin:
            return partial(self._steps[0], generations)
        steps = [*islice(cycle(self._steps), self._phase, self._phase + generations)]
        return partial(_in_turn, steps, self._plugin, self._layers)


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
    run: Callable[[int], int],
    steps: int,
    layers: int,
) -> Future:
    below, shift = _SIDE * _STRIDE, (_SIDE // 2 - steps) * _DIAGONAL
    middle = sum(_LEAF_BITS << layer * _LAYER for layer in range(layers))

    def future(nw: int, ne: int, sw: int, se: int) -> int:
        if not next(begun) % _PIECE:
            raise _Interruption
        bits = leaves[nw] | leaves[ne] << _SIDE | (leaves[sw] | leaves[se] << _SIDE) << below
        return number(run(bits) >> shift & middle)

    return future


def _in_turn(
    steps: Sequence[Callable[[int, int], int]], plugin: Plugin | None, layers: int, bits: int
) -> int:
    """One generation by each step. The layers move up and to the left along with the cells."""
    cells, *rest = (bits >> layer * _LAYER & (1 << _LAYER) - 1 for layer in range(layers))
    for step in steps:
        before, cells = cells >> _DIAGONAL, step(1, cells)
        if plugin:
            rows = [layer | layer >> 1 | layer >> 2 for layer in rest]
            around = [row | row >> _STRIDE | row >> 2 * _STRIDE for row in rows]
            moved = [layer >> _DIAGONAL for layer in rest]
            cells, *rest = plugin.step_bits(before, cells, moved, around)
    return sum((one & (1 << _LAYER) - 1) << n * _LAYER for n, one in enumerate([cells, *rest]))


def _life(generations: int, bits: int) -> int:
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

    def run(generations: int, bits: int) -> int:
        for _ in range(generations):
            bits = circuit([bits >> shift for shift in shifts])
        return bits

    return run
