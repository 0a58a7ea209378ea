"""The infinite plane: a stack of 64 x 64 tiles that exist only near something.

Each tile is one word wide, with a guard row above and below. One more tile, always empty, ends
the stack and stands in for every tile that is missing.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, reduce
from itertools import product

import numpy as np

from game.engine.errors import BadInput
from game.engine.kernel import Frame
from game.engine.space import Edge, Space, shrunk
from game.engine.squares import WORD, Box, Ints, Mask, Squares, Words, from_keys, to_keys

MARGIN = 8
"""Tiles reach this far past anything on the board, so a plugin may act that far away."""

MAX_TILES = 2**22
"""For a pattern that is read. One plane of that many tiles takes two gigabytes."""

_HEIGHT = WORD + 2
_ROWS = slice(1, -1)
_ALL = (1 << WORD) - 1
_BITS_FACING = {
    -1: np.uint64(_ALL >> (WORD - MARGIN)),
    0: np.uint64(_ALL),
    1: np.uint64(_ALL ^ (_ALL >> MARGIN)),
}
_ROWS_FACING = {-1: slice(1, 1 + MARGIN), 0: _ROWS, 1: slice(-1 - MARGIN, -1)}


class Tiles(Space):
    edge = Edge.INFINITE
    box = None

    def __init__(self, keys: Ints | None = None) -> None:
        self._keys = np.zeros(0, np.int64) if keys is None else keys
        self._columns, self._rows = from_keys(self._keys)
        self.inside = np.zeros((len(self._keys) + 1) * _HEIGHT, np.uint64)
        _stack(self.inside)[:-1, _ROWS] = _ALL

    @cached_property
    def reading_order(self) -> Ints:
        # The empty tile may go anywhere; with it, the index is never empty.
        rows = np.append(self._rows, 0)[:, None] * _HEIGHT + np.arange(_HEIGHT)
        return np.argsort(rows.ravel(), kind="stable")

    def frame(self, words: Words, *, with_edge: bool) -> Frame:
        beside = self._neighbours
        stack = _stack(words).copy()
        stack[:-1, 0] = stack[beside[0, -1], -2]
        stack[:-1, -1] = stack[beside[0, 1], 1]
        west, east = (stack.take(index, axis=0).ravel() for index in self._sides)
        return Frame(west, stack.ravel(), east, 1)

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
        side = WORD // shrink
        mask = np.zeros((height, side, width, side), np.bool_)
        mask[rows[seen], :, columns[seen]] = shrunk(_stack(words)[seen, _ROWS, None], shrink, merge)
        return mask.reshape(height * side, width * side)

    def adopt(self, words: Words, source: Space) -> Words:
        if not isinstance(source, Tiles):
            return super().adopt(words, source)
        adopted = np.zeros_like(self.inside)
        stack = _stack(adopted)
        stack[self._find(source._keys)] = _stack(words)[:-1]
        stack[-1] = 0
        return adopted

    def including(self, squares: Squares) -> Tiles:
        return self._with(_tiles_near(squares))

    def joined(self, other: Space) -> Space:
        return self._with(other._keys) if isinstance(other, Tiles) else other

    def fitted(self, planes: Iterable[Words], *, shed: bool) -> Tiles:
        used = reduce(np.bitwise_or, [p for p in planes if p is not self.zeros] or [self.zeros])
        if shed:
            keys = _tiles_near(self.squares(used))
            return self if np.array_equal(keys, self._keys) else Tiles(keys)
        pressing = used & self._frontier
        return self.including(self.squares(pressing)) if pressing.any() else self

    def _with(self, keys: Ints) -> Tiles:
        if (self._find(keys) < len(self._keys)).all():
            return self
        return Tiles(_distinct([self._keys, keys]))

    def _find(self, keys: Ints) -> Ints:
        """Each key's place in the stack, or that of the empty tile."""
        places = np.searchsorted(self._keys, keys)
        found = np.searchsorted(self._keys, keys, side="right") > places
        return np.where(found, places, len(self._keys))

    @cached_property
    def _neighbours(self) -> dict[tuple[int, int], Ints]:
        return {
            (dx, dy): self._find(to_keys(self._columns + dx, self._rows + dy))
            for dx, dy in product((-1, 0, 1), repeat=2)
        }

    @cached_property
    def _sides(self) -> list[Ints]:
        return [np.append(self._neighbours[dx, 0], len(self._keys)) for dx in (-1, 1)]

    @cached_property
    def _frontier(self) -> Words:
        """The squares within the margin of a missing tile."""
        frontier = np.zeros_like(self.inside)
        for (dx, dy), places in self._neighbours.items():
            exposed = np.flatnonzero(places == len(self._keys))
            _stack(frontier)[exposed, _ROWS_FACING[dy]] |= _BITS_FACING[dx]
        return frontier


def check_spread(squares: Squares) -> None:
    """Refuse squares that lie too thinly over too much of the plane."""
    if 4 * len(squares.keys) > MAX_TILES:
        check_tile_count(len(_tiles_near(squares)))


def check_tile_count(tiles: int) -> None:
    if tiles > MAX_TILES:
        raise BadInput(f"the pattern is scattered over more than {MAX_TILES:,} areas of 64 x 64")


def _stack(words: Words) -> Words:
    return words.reshape(-1, _HEIGHT)


def _tiles_near(squares: Squares) -> Ints:
    columns, rows = from_keys(squares.keys)
    keys = []
    for dx, bits in _BITS_FACING.items():
        facing = np.flatnonzero(squares.words & bits)
        for dy in (-MARGIN, MARGIN):
            keys.append(_distinct([to_keys(columns[facing] + dx, (rows[facing] + dy) // WORD)]))
    return _distinct(keys)


def _distinct(parts: list[Ints]) -> Ints:
    """Many times faster than `np.unique`, which hashes, on keys that are nearly in order."""
    keys = np.sort(np.concatenate(parts), kind="stable")
    return keys[np.flatnonzero(np.diff(keys, prepend=keys[:1] - 1))]
