"""A plane kept as a quadtree, which may be far too vast to unpack.

It can be counted, measured, drawn and combined with others as it is.
Anything else that a plane can do unpacks it first.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.engine import quadtree
from game.engine.errors import BadInput
from game.engine.keys import Ints, from_keys, to_keys
from game.engine.plane import Plane
from game.engine.quadtree import Table
from game.engine.space import Edge, Space
from game.engine.squares import MAX_REACH, WORD, Box, Mask, Squares, Words, check_reach, unpack

LEAF, DEEPEST = 3, 62
"""A node's depth is the logarithm of its side."""
DROP = 1
"""The root's middle is this far below the origin, as in a macrocell file."""
MAX_SQUARES = 2**26
MAX_THIN, MAX_DENSE_SPAN = 20_000_000, 2**29
"""A pattern within either of these fits in the memory of the infinite plane."""

_TILE, _FEW_TILES, _NODES_A_TILE = 6, 4096, 8
_NONE = 1 << 62


class Tree(Plane):
    def __init__(self, leaves: Words, tables: Sequence[Table]) -> None:
        """A leaf is 8 x 8 squares, a byte a row."""
        self.leaves, self.tables = leaves, tables

    @staticmethod
    def of_plane(plane: Plane) -> Tree:
        if isinstance(plane, Tree):
            return plane
        squares = plane.squares()
        columns, rows = from_keys(squares.keys)
        word, byte = np.nonzero(octets := _octets(squares.words))
        return _of_octets(octets[word, byte], columns[word] * 8 + byte, rows[word])

    @staticmethod
    def of_points(xs: Ints, ys: Ints) -> Tree:
        """They may lie much further out than `Squares` reach."""
        return _of_octets(np.uint8(1) << (xs % 8).astype(np.uint8), xs >> LEAF, ys)

    @staticmethod
    def of_leaves(leaves: Words, tables: Sequence[Table]) -> Tree:
        """Some of the leaves may be equal, or empty. The first must be."""
        distinct, numbers = np.unique(leaves, return_inverse=True)
        return Tree(distinct, quadtree.merged(numbers, tables))

    @staticmethod
    def of_box(box: Box) -> Tree:
        """Every square of a box. At each depth, a node is one of a few shapes cut from it."""
        x, y, right, bottom = box.x, box.y - DROP, box.right, box.bottom - DROP
        depth = max(LEAF + 2, max(map(abs, (x, y, right, bottom))).bit_length() + 1)
        shapes = [Box(0, 0, 0, 0), Box(x + (1 << depth - 1), y + (1 << depth - 1), *box.size)]
        tables = []
        for half in (1 << n for n in reversed(range(LEAF, depth))):
            numbers, rows = {shapes[0]: 0}, []
            for shape in shapes:
                for left, top in ((0, 0), (half, 0), (0, half), (half, half)):
                    part = shape.moved(-left, -top).overlap(Box(0, 0, half, half))
                    rows.append(numbers.setdefault(part, len(numbers)) if part.area else 0)
            tables.append(np.array(rows, np.int32).reshape(-1, 4))
            shapes = [*numbers]
        leaves = [sum((1 << w) - 1 << 8 * n + x for n in range(y, y + h)) for x, y, w, h in shapes]
        return Tree(np.array(leaves, np.uint64), tables[::-1])

    def __reduce__(self) -> tuple[object, ...]:
        return Tree, (self.leaves, self.tables)

    @property
    def depth(self) -> int:
        return LEAF + len(self.tables)

    @property
    def blank(self) -> bool:
        return not self.count

    @cached_property
    def vast(self) -> bool:
        nodes = sum(map(len, self.tables))
        return not self.fits or self._tiles > max(_FEW_TILES, nodes // _NODES_A_TILE)

    @cached_property
    def fits(self) -> bool:
        """Whether it can be unpacked."""
        return not self.bounds().far and unpackable(self.count, self._tiles)

    @property
    def edge(self) -> Edge:
        return Edge.INFINITE

    @property
    def limits(self) -> None:
        return None

    @property
    def reach(self) -> None:
        return None

    @property
    def nbytes(self) -> int:
        unpacked = vars(self).get("_unpacked")
        own = self.leaves.nbytes + sum(table.nbytes for table in self.tables)
        return own + (0 if unpacked is None else unpacked.nbytes)

    @cached_property
    def count(self) -> int:
        return quadtree.total(self.tables, np.bitwise_count(self.leaves).astype(np.int64))

    @cached_property
    def space(self) -> Space:  # type: ignore[override]
        return self._unpacked.space

    @cached_property
    def words(self) -> Words:  # type: ignore[override]
        return self._unpacked.words

    def __bool__(self) -> bool:
        return not self.blank

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Plane):
            return NotImplemented
        return self.count == other.count and _same(self, Tree.of_plane(other))

    __hash__ = Plane.__hash__

    def __and__(self, other: Plane) -> Plane:
        return _combined(self, other, Plane.__and__, np.bitwise_and)

    def __or__(self, other: Plane) -> Plane:
        return _combined(self, other, Plane.__or__, np.bitwise_or)

    def __xor__(self, other: Plane) -> Plane:
        return _combined(self, other, Plane.__xor__, np.bitwise_xor)

    def __sub__(self, other: Plane) -> Plane:
        return _combined(self, other, Plane.__sub__, _and_not)

    def __rsub__(self, other: Plane) -> Plane:
        return _combined(other, self, Plane.__sub__, _and_not)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def within(self, box: Box) -> Plane:
        return _zipped_with(self, Tree.of_box(box.overlap(self.bounds())), np.bitwise_and)

    def bounds(self) -> Box:
        return self._bounds

    def squares(self) -> Squares:
        self._check_count()
        if self.bounds().far:
            raise BadInput(
                f"the pattern is too far out to unpack, at more than {MAX_REACH:,} squares "
                "from the origin"
            )
        leaves, xs, ys = quadtree.unfolded(self.tables)
        leaf, row = np.nonzero(rows := _octets(self.leaves[leaves]))
        words = rows[leaf, row].astype(np.uint64) << (xs[leaf] % 8 * 8).astype(np.uint64)
        return Squares.of_words(to_keys(xs[leaf] // 8, ys[leaf] * 8 + row + DROP), words)

    def points(self) -> tuple[Ints, Ints]:
        """Its squares in reading order, however far out they are, if they are not too many."""
        self._check_count()
        leaves, xs, ys = quadtree.unfolded(self.tables)
        leaf, square = np.nonzero(unpack(self.leaves[leaves][:, None]))
        xs, ys = xs[leaf] * 8 + square % 8, ys[leaf] * 8 + square // 8 + DROP
        order = np.lexsort((xs, ys))
        return xs[order], ys[order]

    def moved(self, dx: int, dy: int) -> Tree:
        box = self.bounds().moved(dx, dy)
        check_reach(box.x, box.y, box.right, box.bottom, limit=1 << DEEPEST - LEAF)
        xs, ys = self.points()
        return Tree.of_points(xs + dx, ys + dy)

    def window(self, box: Box, shrink: int = 1, *, merge: bool = True) -> Mask:
        """Its cost follows the window. Shrunk, the blocks lie one square lower than a plane's."""
        scale = shrink.bit_length() - 1
        # Counted in blocks, from the root's corner.
        x, y = box.x // shrink, (box.y - DROP) if shrink == 1 else box.y // shrink
        mask = np.zeros((box.height // shrink, box.width // shrink), np.bool_)
        tables = _padded(self.tables, LEAF + scale + 1)
        half = 1 << LEAF + len(tables) - scale - 1
        wanted = Box(x + half, y + half, *mask.shape[::-1])
        seen = wanted.overlap(Box(0, 0, 2 * half, 2 * half))
        if not seen.area:
            return mask
        # Down to the nodes of 8 x 8 blocks, each of which is then drawn once.
        nodes, left, top = np.array([[len(tables[-1]) - 1]], np.int32), 0, 0
        for number in reversed(range(scale, len(tables))):
            shift = LEAF + number - scale
            rows = slice((seen.y >> shift) - 2 * top, (seen.bottom - 1 >> shift) - 2 * top + 1)
            columns = slice((seen.x >> shift) - 2 * left, (seen.right - 1 >> shift) - 2 * left + 1)
            nodes = quadtree.side_by_side(tables[number], nodes)[rows, columns]
            left, top = seen.x >> shift, seen.y >> shift
        distinct, places = np.unique(nodes, return_inverse=True)
        pictures = _pictures(self.leaves, tables[:scale], distinct, merge or shrink > WORD)
        drawn = pictures[places.reshape(nodes.shape)].swapaxes(1, 2).reshape(8 * len(nodes), -1)
        part = drawn[seen.y % 8 :, seen.x % 8 :][: seen.height, : seen.width]
        mask[seen.y - wanted.y :, seen.x - wanted.x :][: seen.height, : seen.width] = part
        return mask

    def _check_count(self) -> None:
        if not unpackable(self.count, self._tiles):
            box = self.bounds()
            raise BadInput(
                f"the pattern is too vast to unpack, with {self.count:,} cells in {box.width:,} x "
                f"{box.height:,} squares; it can be run, shown, and saved as a macrocell (.mc)"
            )

    @cached_property
    def _unpacked(self) -> Plane:
        return Plane.alone(self.squares())

    @cached_property
    def _tiles(self) -> int:
        return tiles_in(self.tables, LEAF)

    @cached_property
    def _bounds(self) -> Box:
        if self.blank:
            return Box(0, 0, 0, 0)
        squares = unpack(self.leaves[:, None]).reshape(-1, 8, 8)
        across, down = (np.logical_or.reduce(squares, axis) for axis in (1, 2))
        sides = across, down, across[:, ::-1], down[:, ::-1]
        # For each node, how far in from each side its first cell is.
        gaps = np.stack([np.where(s.any(axis=1), s.argmax(axis=1), _NONE) for s in sides], axis=1)
        further = np.array([[0, 0, 1, 1], [1, 0, 0, 1], [0, 1, 1, 0], [1, 1, 0, 0]])
        for depth, table in enumerate(self.tables, LEAF):
            gaps = np.minimum.reduce([gaps[table[:, n]] + (further[n] << depth) for n in range(4)])
        west, north, east, south = gaps[-1].tolist()
        side = 1 << self.depth
        corner = west - side // 2, north - side // 2 + DROP
        return Box(*corner, side - west - east, side - north - south)


def zipped(planes: Sequence[Plane]) -> tuple[Words, list[Table]]:
    """One tree for several planes. Each of its leaves is a row with a leaf of each plane."""
    trees = [*map(Tree.of_plane, planes)]
    if len(trees) == 1:
        return trees[0].leaves[:, None], [*trees[0].tables]
    depth = max(tree.depth for tree in trees)
    numbers, tables = quadtree.zipped([_padded(tree.tables, depth) for tree in trees])
    return np.stack([tree.leaves[n] for tree, n in zip(trees, numbers.T, strict=True)], 1), tables


def _combined(
    first: Plane,
    second: Plane,
    unpacked: Callable[[Plane, Plane], Plane],
    bitwise: Callable[[Words, Words], Words],
) -> Plane:
    """Two trees give a tree. With any other plane, a tree is unpacked unless it is vast."""
    if first.blank or second.blank:
        kept = bitwise(*(np.array([not one.blank], np.uint64) for one in (first, second)))[0]
        return first if bool(kept) != first.blank else second
    if first.vast or second.vast or type(first) is type(second):
        return _zipped_with(first, second, bitwise)
    return unpacked(first, second)


def _zipped_with(first: Plane, second: Plane, bitwise: Callable[[Words, Words], Words]) -> Tree:
    leaves, tables = zipped([first, second])
    return Tree.of_leaves(bitwise(*leaves.T), tables)


def _and_not(first: Words, second: Words) -> Words:
    return first & ~second


def _of_octets(octets: NDArray[np.uint8], xs: Ints, ys: Ints) -> Tree:
    """From rows of eight squares, whose `xs` are counted in eights."""
    ys = ys - DROP
    firsts, homes = quadtree.numbered(xs, ys >> LEAF)
    pictures = np.zeros((len(firsts) + 1, 8), np.uint8)
    np.bitwise_or.at(pictures, (homes + 1, ys % 8), octets)
    leaves, numbers = np.unique(pictures.view("<u8").ravel(), return_inverse=True)
    return Tree(leaves, quadtree.folded(numbers[1:], xs[firsts], ys[firsts] >> LEAF, 2))


def tiles_in(tables: Sequence[Table], leaf_depth: int) -> int:
    """How many blocks of 64 x 64 a tree has cells in."""
    tiles = tables[: _TILE - leaf_depth][-1]
    return quadtree.total(tables[_TILE - leaf_depth :], np.sign(tiles.max(axis=1)))


def unpackable(squares: int, tiles: int) -> bool:
    return squares <= MAX_SQUARES and (squares <= MAX_THIN or tiles * WORD**2 <= MAX_DENSE_SPAN)


def _octets(words: Words) -> NDArray[np.uint8]:
    return words.astype("<u8", copy=False).view(np.uint8).reshape(-1, 8)


def _pictures(leaves: Words, tables: Sequence[Table], nodes: Table, merge: bool) -> Mask:
    """Those nodes of the last table, as 8 x 8 blocks each."""
    grid = nodes[:, None, None]
    for table in tables[::-1][:LEAF]:
        grid = quadtree.side_by_side(table, grid)
    if len(tables) >= LEAF and merge:
        return np.asarray(grid != 0)
    for table in tables[::-1][LEAF:]:
        grid = table[grid, 0]
    block = 1 << min(len(tables), LEAF)
    # Each leaf gives one bit of its word to each of its blocks.
    corner = sum((1 << block) - 1 << 8 * row for row in range(block)) if merge else 1
    steps = np.arange(0, 8, block, dtype=np.uint64)
    bits = np.uint64(corner) << (8 * steps[:, None, None] + steps)
    return np.asarray(leaves[grid][:, :, None, :, None] & bits != 0).reshape(-1, 8, 8)


def _padded(tables: Sequence[Table], depth: int) -> Sequence[Table]:
    """With empty squares around the root, until it is that deep."""
    while LEAF + len(tables) < depth:
        quarters = tables[-1][-1]
        around = np.vstack([0 * quarters, np.diag(quarters)[:, ::-1]])
        root = np.array([[0] * 4, np.arange(1, 5) * (quarters != 0)], np.int32)
        tables = [*tables[:-1], around, root]
    return tables


def _same(first: Tree, second: Tree) -> bool:
    """Numbers the nodes of both together, from the leaves up."""
    depth = max(first.depth, second.depth)
    numbers: Ints = np.unique(np.concatenate([first.leaves, second.leaves]), return_inverse=True)[1]
    split = len(first.leaves)
    for one, other in zip(_padded(first.tables, depth), _padded(second.tables, depth), strict=True):
        rows = np.vstack([numbers[one], numbers[split + other]])
        numbers, split = quadtree.numbered(*rows.T)[1], len(one)
    return bool(numbers[split - 1] == numbers[-1])
