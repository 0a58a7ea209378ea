"""HashLife: the future of every square of the pattern is worked out once, and remembered.

A node is a number, and one of depth n is 2^n squares wide. A leaf stands for its squares in a
Python integer, and any other node for four of the depth below. The future of four nodes is the node
in their middle, some generations later, and it follows from thirteen futures of the depth below.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import compress, count, cycle, islice
from typing import Any

import numpy as np

from game.engine import kernel, states
from game.engine.circuit import Circuit
from game.engine.errors import BadInput
from game.engine.plane import Plane
from game.engine.plugin import Plugin
from game.engine.quadtree import Table
from game.engine.rule import LIFE, Rule
from game.engine.rule_table import TableRule
from game.engine.squares import Words
from game.engine.tree import DEEPEST, LEAF, Tree, zipped

Four = tuple[int, int, int, int]
Future = Callable[[int, int, int, int], int]

BYTES_A_FUTURE = 200
"""With the node that it may add."""

_SIDE, _STRIDE = 8, 16
_DIAGONAL = _STRIDE + 1
_LAYER = _STRIDE * _STRIDE
"""A leaf holds each of a plugin's layers this many bits above the last."""
_MOST_ARRANGEMENTS = 2**14
"""Of a table's neighbourhood, whose results are kept."""
_PIECE = 256
"""Futures. There are more than depths, so that every piece of work gets something done."""


class _Interruption(Exception):
    """Nothing is lost by it, since all that was finished is remembered."""


class HashLife:
    """One pattern as it runs, with all that is remembered."""

    def __init__(
        self, phases: Sequence[Rule], planes: Sequence[Plane], plugin: Plugin | None = None
    ) -> None:
        """`phases` run in turn, from the first. `planes` are the cells, and any other layers."""
        self._phases, self._phase = phases, 0
        self._plugin, self._layers = plugin, len(planes)
        self._nodes: list[list[Any]] = [[(0, 0, 0, 0)] for _ in range(DEEPEST + 3)]
        self._lowest = _leaf_depth(phases[0])
        self._nodes[self._lowest] = [0]
        self._numbers = list(map(_numbering, self._nodes))
        self._futures: dict[tuple[int, int, int], Future] = {}
        self._begun = count(1)
        leaves, tables = zipped(planes)
        self._root, self._depth = self._loaded(leaves, tables), LEAF + len(tables) - 1
        """Four nodes around the origin, and their depth."""
        self.size = sum(map(len, self._nodes))
        """About how many futures and nodes it holds."""

    def advance(self, generations: int) -> bool:
        """Do a piece of the work for that many, and say whether they have passed."""
        root, depth = self._root, self._depth
        # In two rings of empty nodes it cannot outgrow the middle, even at the speed of light.
        for _ in range(2 + max(0, (generations - 1).bit_length() - depth)):
            if depth >= DEEPEST:
                raise BadInput(f"the pattern would reach further than 2^{DEEPEST - 3} squares")
            root, depth = self._padded(root, depth), depth + 1
        try:
            node = self._future(depth, generations)(*root)
        except _Interruption:
            self.size += _PIECE
            return False
        self._root, self._depth = self._trimmed(self._nodes[depth][node], depth - 1)
        self._phase = (self._phase + generations) % len(self._phases)
        return True

    def trees(self) -> list[Tree]:
        tables: list[Table] = []
        rows = [(0, 0, 0, 0), self._root]
        for nodes in reversed(self._nodes[LEAF : self._depth + 1]):
            distinct, table = np.unique(np.array(rows, np.int32), return_inverse=True)
            tables.append(table.astype(np.int32).reshape(-1, 4))
            used = distinct.tolist()
            rows = list(map(nodes.__getitem__, used))
        size = self._layers * _LAYER // 8
        octets = b"".join(self._bits(LEAF, node).to_bytes(size, "little") for node in used)[::2]
        leaves = np.frombuffer(octets, "<u8").reshape(len(used), self._layers, -1)[..., 0]
        make = Tree.of_leaves if self._layers > 1 else Tree
        return [make(layer.copy(), tables[::-1]) for layer in leaves.T]

    def _loaded(self, leaves: Words, tables: Sequence[Table]) -> Four:
        rows = np.zeros((*leaves.shape, _LAYER // _STRIDE), "<u2")
        rows[..., :_SIDE] = leaves.astype("<u8")[..., None].view(np.uint8)
        nodes: list[Any] = [self._split(LEAF, int.from_bytes(leaf, "little")) for leaf in rows]
        for number, table in zip(self._numbers[LEAF:], tables, strict=False):
            nodes = list(map(tuple, np.array(list(map(number, nodes)))[table].tolist()))
        root: Four = nodes[-1]
        return root

    def _split(self, depth: int, bits: int) -> int | tuple[int, ...]:
        """What the node with those squares stands for."""
        if depth == self._lowest:
            return bits
        number, square = self._numbers[depth - 1], _square(depth - 1, self._layers)
        quarters = (bits >> corner & square for corner in _corners(depth - 1))
        return tuple(number(self._split(depth - 1, quarter)) for quarter in quarters)

    def _bits(self, depth: int, node: int) -> int:
        """The squares of a node that is no larger than a tree's leaf."""
        if depth == self._lowest:
            return int(self._nodes[depth][node])
        quarters = zip(self._nodes[depth][node], _corners(depth - 1), strict=True)
        return sum(self._bits(depth - 1, quarter) << corner for quarter, corner in quarters)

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
            if depth == self._lowest:
                run = self._run(generations)
                future = _leaf_future(
                    nodes, number, self._begun, run, generations, depth, self._layers
                )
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
        rule = self._phases[self._phase]
        if not generations:
            return lambda bits: bits
        if isinstance(rule, TableRule):
            return _by_table(rule)
        if len(self._phases) == self._layers == 1:
            return partial(_stepper(rule), generations)
        rules = islice(cycle(self._phases), self._phase, self._phase + generations)
        steps = [partial(_stepper(one), 1) for one in rules]
        return _layered(steps, rule, self._plugin, self._layers)


def _leaf_depth(rule: Rule) -> int:
    """Small leaves mean more look-ups and fewer steps.

    That pays for circuits and tables, whose parts recur and whose steps are dear. On Life's chaos
    it takes twice as long.
    """
    return 1 if rule.distinct_states else LEAF


def _corners(depth: int) -> Four:
    """The first bit of each of four nodes that lie together."""
    side = 1 << depth
    return 0, side, side * _STRIDE, side * _DIAGONAL


@cache
def _square(depth: int, layers: int) -> int:
    """All the bits of one node."""
    side = 1 << depth
    first = sum((1 << side) - 1 << _STRIDE * row for row in range(side))
    return sum(first << layer * _LAYER for layer in range(layers))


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
    @cache
    def opened(node: int) -> tuple[int, ...]:
        """Its quarters and their early future, for the price of one look-up."""
        return *nodes[node], early(*nodes[node])

    def future(nw: int, ne: int, sw: int, se: int) -> int:
        if not next(begun) % _PIECE:
            raise _Interruption
        # The sixteen quarters, by row and column.
        _, a2, b1, b2, north_west = opened(nw)
        a3, _, b3, b4, north_east = opened(ne)
        c1, c2, _, d2, south_west = opened(sw)
        c3, c4, d3, _, south_east = opened(se)
        north, south = early(a2, a3, b2, b3), early(c2, c3, d2, d3)
        west, east = early(b1, b2, c1, c2), early(b3, b4, c3, c4)
        middle = early(b2, b3, c2, c3)
        return number(
            (
                late(north_west, north, west, middle),
                late(north, north_east, middle, east),
                late(west, middle, south_west, south),
                late(middle, east, south, south_east),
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
    depth: int,
    layers: int,
) -> Future:
    _, side, below, _ = _corners(depth)
    shift, middle = (side // 2 - steps) * _DIAGONAL, _square(depth, layers)

    def future(nw: int, ne: int, sw: int, se: int) -> int:
        if not next(begun) % _PIECE:
            raise _Interruption
        bits = leaves[nw] | leaves[ne] << side | (leaves[sw] | leaves[se] << side) << below
        return number(run(bits) >> shift & middle)

    return future


def _layered(
    steps: Sequence[Callable[[int], int]], rule: Rule, plugin: Plugin | None, layers: int
) -> Callable[[int], int]:
    """One generation by each step. The other layers are the plugin's, or the rule's digits."""
    shifts, whole = range(_LAYER, layers * _LAYER, _LAYER), (1 << _LAYER) - 1
    moved = len(steps) * _DIAGONAL

    def run(bits: int) -> int:
        cells, rest = bits & whole, [bits >> shift & whole for shift in shifts]
        for step in steps:
            before, cells = cells, step(cells) << _DIAGONAL & whole
            if plugin:
                cells, rest = plugin.step_bits(before, cells, rest, _spread)
            elif rest:
                cells, rest = rule.with_states(cells, rest)
                rest[0] |= before ^ (before & cells)
        for shift, layer in zip(shifts, rest, strict=True):
            cells |= layer << shift
        return cells >> moved

    return run


def _spread(bits: int) -> int:
    row = bits | bits >> 1 | bits << 1
    return row | row >> _STRIDE | row << _STRIDE


def _by_table(rule: TableRule) -> Callable[[int], int]:
    """One generation of the middle 2 x 2 squares, which is all that the smallest leaves ask."""
    digits, corners = len(rule.digits), _corners(0)
    layers = range(0, (1 + digits) * _LAYER, _LAYER)
    starts = [place // 3 * _STRIDE + place % 3 for place in rule.places]
    around = sum(1 << layer + start for layer in layers for start in starts)

    @lru_cache(maxsize=_MOST_ARRANGEMENTS)
    def next_state(bits: int) -> int:
        masks = np.array([[[bits >> n + start & 1] for start in starts] for n in layers], np.bool_)
        after = states.to_masks(rule.lookup([*states.from_masks(masks)]), digits)
        return sum(1 << layer for layer in compress(layers, after))

    return lambda bits: sum(next_state(bits >> corner & around) << corner for corner in corners)


def _stepper(rule: Rule) -> Callable[[int, int], int]:
    if rule == LIFE:
        return _life
    return partial(_by_count if rule.totalistic else _by_arrangement, rule.circuit)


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


def _by_count(circuit: Circuit, generations: int, bits: int) -> int:
    """The same adders, for any totalistic rule."""
    for _ in range(generations):
        centre, east = bits >> 1, bits >> 2
        side_ones, side_twos = bits ^ east, bits & east
        row_ones, above = side_ones ^ centre, side_ones & centre | side_twos
        ones_below, side_ones = row_ones >> 2 * _STRIDE, side_ones >> _STRIDE
        odd = row_ones ^ ones_below
        carry = row_ones & ones_below | odd & side_ones
        twos = kernel.higher_digits(above, above >> 2 * _STRIDE, side_twos >> _STRIDE, carry)
        bits = circuit(odd ^ side_ones, *twos, centre >> _STRIDE)
    return bits


def _by_arrangement(circuit: Circuit, generations: int, bits: int) -> int:
    for _ in range(generations):
        middle, bottom = bits >> _STRIDE, bits >> 2 * _STRIDE
        top_and_middle = bits, bits >> 1, bits >> 2, middle, middle >> 1, middle >> 2
        bits = circuit(*top_and_middle, bottom, bottom >> 1, bottom >> 2)
    return bits
