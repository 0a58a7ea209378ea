"""The infinite plane: a stack of 64 x 64 tiles that exist only near something.

Each tile is one word wide, with a guard row above and below. One more tile, always empty, ends
the stack and stands in for every tile that is missing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product

import numpy as np

from game.engine import kernel
from game.engine.kernel import Frame
from game.engine.keys import ROW, Ints, distinct, from_keys, places, to_keys
from game.engine.scatter import Scatter
from game.engine.space import Edge, Space, check_room, shrunk
from game.engine.squares import ALL, WORD, Box, Mask, Squares, Words

MARGIN = 8
"""Tiles reach this far past anything on the board, so a plugin may act that far away."""

_VAST = 4096
"""Up to this many tiles, the plane is never a `Scatter`."""
_THIN = 8
"""Past that, it is one if it takes this many times fewer words so."""
_MOST_SCATTERED = 2**19

_CROWDED = 4
"""A window is crowded if it has one tile in this many."""

_HEIGHT = WORD + 2
_ROWS = slice(1, -1)
_BITS_FACING = {-1: ALL >> np.uint64(WORD - MARGIN), 0: ALL, 1: ~(ALL >> np.uint64(MARGIN))}
_ROWS_FACING = {-1: slice(1, 1 + MARGIN), 0: _ROWS, 1: slice(-1 - MARGIN, -1)}


class Tiles(Space):
    edge = Edge.INFINITE
    box = None

    def __init__(self, keys: Ints | None = None) -> None:
        self._keys = np.zeros(0, np.int64) if keys is None else keys
        check_room(len(self._keys) * _HEIGHT)
        self._columns, self._rows = from_keys(self._keys)
        self.inside = np.zeros((len(self._keys) + 1) * _HEIGHT, np.uint64)
        _stack(self.inside)[:-1, _ROWS] = ALL

    @cached_property
    def reading_order(self) -> Ints:
        # The empty tile may go anywhere; with it, the index is never empty.
        rows = np.append(self._rows, 0)[:, None] * _HEIGHT + np.arange(_HEIGHT)
        return np.argsort(rows.ravel(), kind="stable")

    @cached_property
    def reach(self) -> Box | None:
        if not len(self._keys):
            return None
        x, y = int(self._columns.min()), int(self._rows[0])
        width, height = int(self._columns.max()) - x + 1, int(self._rows[-1]) - y + 1
        return Box(WORD * x, WORD * y, WORD * width, WORD * height)

    def frames(self, words: Words, *, with_edge: bool) -> Iterator[tuple[slice, Frame]]:
        beside = self._neighbours
        stack = _stack(words).copy()
        stack[:-1, 0] = stack[beside[0, -1], -2]
        stack[:-1, -1] = stack[beside[0, 1], 1]
        for some in kernel.strips(len(self._keys), kernel.STRIP // _HEIGHT):
            west, east = (stack.take(beside[dx, 0][some], axis=0).ravel() for dx in (-1, 1))
            where = slice(some.start * _HEIGHT + 1, some.stop * _HEIGHT - 1)
            yield where, Frame(stack[some].ravel(), 1, (west, east))

    def pack(self, squares: Squares) -> Words:
        columns, rows = from_keys(squares.keys)
        words = np.zeros_like(self.inside)
        stack = _stack(words)
        stack[self._find(to_keys(columns, rows // WORD)), rows % WORD + 1] = squares.words
        stack[-1] = 0
        return words

    def squares(self, words: Words) -> Squares:
        used = np.flatnonzero(words)
        tile, row = np.divmod(used, _HEIGHT)
        keys = to_keys(self._columns[tile], self._rows[tile] * WORD + row - 1)
        return Squares.of_words(keys, words[used])

    def window(self, words: Words, box: Box, shrink: int, merge: bool) -> Mask:
        x, y, width, height = (value // WORD for value in box)
        columns, rows = self._columns - x, self._rows - y
        seen = np.flatnonzero((columns >= 0) & (columns < width) & (rows >= 0) & (rows < height))
        if shrink == 1 or width * height <= _CROWDED * len(seen):  # Words are less to move.
            table = np.zeros((height, WORD, width), np.uint64)
            table[rows[seen], :, columns[seen]] = _stack(words)[seen, _ROWS]
            return shrunk(table.reshape(height * WORD, width), shrink, merge)
        side = WORD // shrink
        mask = np.zeros((height, side, width, side), np.bool_)
        mask[rows[seen], :, columns[seen]] = shrunk(_stack(words)[seen, _ROWS, None], shrink, merge)
        return mask.reshape(height * side, width * side)

    def occupied(self, words: Words) -> tuple[Ints, Ints]:
        used = np.flatnonzero(np.bitwise_or.reduce(_stack(words), axis=1))
        return self._columns[used], self._rows[used]

    def adopt(self, words: Words, source: Space) -> Words:
        if not isinstance(source, Tiles):
            return super().adopt(words, source)
        adopted = np.zeros_like(self.inside)
        stack = _stack(adopted)
        stack[self._find(source._keys)] = _stack(words)[:-1]
        stack[-1] = 0
        return adopted

    def including(self, squares: Squares) -> Space:
        keys = self._and(_tiles_near(squares))
        scattered = len(self.inside) + 3 * len(squares.keys)
        if len(keys) > _VAST and len(keys) * _HEIGHT > _THIN * scattered:
            return Scatter.around(squares).joined(self)
        return self._with(keys)

    def joined(self, other: Space) -> Space:
        if isinstance(other, Tiles):
            return self if other is self else self._with(self._and(other._keys))
        return other if other.box else other.joined(self)

    def fitted(self, planes: Iterable[Words]) -> Space:
        pressing = self.union(planes) & self._frontier
        return self.including(self.squares(pressing)) if pressing.max() else self

    def _and(self, keys: Ints) -> Ints:
        return distinct(self._keys, keys[self._find(keys) == len(self._keys)])

    def _with(self, keys: Ints) -> Tiles:
        return self if len(keys) == len(self._keys) else Tiles(keys)

    def _find(self, keys: Ints) -> Ints:
        """Each key's place in the stack, or that of the empty tile."""
        return places(self._keys, keys)

    @cached_property
    def _neighbours(self) -> dict[tuple[int, int], Ints]:
        return {
            (dx, dy): self._find(self._keys + (dy * ROW + dx))
            for dx, dy in product((-1, 0, 1), repeat=2)
        }

    @cached_property
    def _frontier(self) -> Words:
        """The squares within the margin of a missing tile."""
        frontier = np.zeros_like(self.inside)
        for (dx, dy), found in self._neighbours.items():
            exposed = np.flatnonzero(found == len(self._keys))
            _stack(frontier)[exposed, _ROWS_FACING[dy]] |= _BITS_FACING[dx]
        return frontier


def trimmed(space: Space, planes: Iterable[Words]) -> Space:
    """Room for `planes` and no more, if the space is of a kind that can shrink."""
    if space.box:
        return space
    return Tiles().including(space.squares(space.union(planes)))


def with_margin(space: Space, planes: Iterable[Words], reach: int = MARGIN) -> Space:
    """One with room for at least `reach` squares, and all of `MARGIN`, around `planes`."""
    if reach <= MARGIN and not isinstance(space, Scatter):
        return space
    keys = _tiles_near(space.squares(space.union(planes)))
    for _ in range(-((MARGIN - reach) // WORD)):
        row = distinct(keys - 1, keys, keys + 1)
        keys = distinct(row - ROW, row, row + ROW)
    return Tiles(keys)


def compact(space: Space) -> bool:
    """Whether whole tiles would take little more memory than it does, or little in all."""
    return isinstance(space, Tiles) or len(space.inside) <= _MOST_SCATTERED


def _stack(words: Words) -> Words:
    return words.reshape(-1, _HEIGHT)


def _tiles_near(squares: Squares) -> Ints:
    columns, rows = from_keys(squares.keys)
    keys = []
    for dx, bits in _BITS_FACING.items():
        facing = np.flatnonzero(squares.words & bits)
        for dy in (-MARGIN, MARGIN):
            keys.append(distinct(to_keys(columns[facing] + dx, (rows[facing] + dy) // WORD)))
    return distinct(*keys)
