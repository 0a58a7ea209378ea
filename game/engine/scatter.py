"""The infinite plane for a vast, thin pattern: only the words that touch something.

A lone cell costs three words here and a whole tile in `Tiles`, but each word steps several times
slower, and there is room for a neighbourhood and no more. The last word is always empty, and
stands in for all that are missing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from game.engine import kernel
from game.engine.kernel import Frame
from game.engine.keys import ROW, Ints, distinct, places
from game.engine.space import Edge, Space, check_room
from game.engine.squares import ALL, WORD, Box, Mask, Squares, Words

_ROWS_AROUND = np.array([[-ROW], [0], [ROW]])


class Scatter(Space):
    edge = Edge.INFINITE
    box = None

    def __init__(self, keys: Ints) -> None:
        check_room(len(keys))
        self._keys = keys
        self.inside = np.full(len(keys) + 1, ALL)
        self.inside[-1] = 0

    @staticmethod
    def around(squares: Squares) -> Scatter:
        return Scatter(words_near(squares))

    def frames(self, words: Words, *, with_edge: bool) -> Iterator[tuple[slice, Frame]]:
        for where in kernel.strips(len(self._keys), kernel.STRIP // 3):
            keys = (self._keys[where] + _ROWS_AROUND).ravel()
            west, centre, east = self._side_by_side(words, keys)
            yield where, Frame(centre, len(keys) // 3, (west, east))

    def pack(self, squares: Squares) -> Words:
        words = np.zeros_like(self.inside)
        words[places(self._keys, squares.keys)] = squares.words
        words[-1] = 0
        return words

    def squares(self, words: Words) -> Squares:
        used = np.flatnonzero(words)
        return Squares(self._keys[used], words[used])

    def window(self, words: Words, box: Box, shrink: int, merge: bool) -> Mask:
        start, stop = self._keys.searchsorted([y * ROW - ROW // 2 for y in (box.y, box.bottom)])
        used = start + np.flatnonzero(words[start:stop])
        xs, ys = Squares(self._keys[used], words[used]).within(box).points()
        xs, ys = xs - box.x, ys - box.y
        shown = slice(None) if merge else (xs | ys) % shrink == 0
        mask = np.zeros((box.height // shrink, box.width // shrink), np.bool_)
        mask[ys[shown] // shrink, xs[shown] // shrink] = True
        return mask

    def including(self, squares: Squares) -> Scatter:
        return self._with(words_near(squares))

    def joined(self, other: Space) -> Space:
        if other.box:
            return other
        return self if other is self else self._with(other.squares(other.inside).keys)

    def fitted(self, planes: Iterable[Words]) -> Scatter:
        near = words_near(self.squares(self.union(planes)))
        return Scatter(near) if 2 * len(near) < len(self._keys) else self._with(near)

    def _side_by_side(self, words: Words, keys: Ints) -> Iterator[Words]:
        """The words west of, at and east of those keys. One search finds all three."""
        place = self._keys.searchsorted(keys - 1)
        for dx in (-1, 0, 1):
            there = self._keys.take(place, mode="clip") == keys + dx
            yield words.take(place, mode="clip") * there
            place += there

    def _with(self, keys: Ints) -> Scatter:
        missing = keys[places(self._keys, keys) == len(self._keys)]
        return Scatter(distinct(self._keys, missing)) if len(missing) else self


def words_near(squares: Squares) -> Ints:
    keys, words = squares.keys, squares.words
    west, east = (keys[words & np.uint64(1 << bit) != 0] for bit in (0, WORD - 1))
    row = distinct(west - 1, keys, east + 1)
    return distinct(row - ROW, row, row + ROW)
