"""Sets of squares that belong to no board: how shapes travel between files, brushes and boards."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.engine.errors import BadInput
from game.engine.keys import ROW, Ints, from_keys, places, to_keys

Words = NDArray[np.uint64]
Mask = NDArray[np.bool_]

WORD = 64
ALL = np.uint64((1 << WORD) - 1)
MAX_COORDINATE = 4_000_000_000
"""For a pattern's place in a file, and for the view."""
MAX_REACH = 3 * MAX_COORDINATE // 2
"""For any square: half as far again, which leaves room to fly on."""
_LOWEST = np.array([(1 << bits) - 1 for bits in range(WORD + 1)], np.uint64)


class Box(NamedTuple):
    """A rectangle of squares; y grows downwards."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def far(self) -> bool:
        """Whether it reaches further out than `Squares` can."""
        return max(-self.x, -self.y, self.right - 1, self.bottom - 1) > MAX_REACH

    def holds(self, other: Box) -> bool:
        return self.overlap(other) == other

    def has(self, square: tuple[int, int]) -> bool:
        return self.holds(Box(*square, 1, 1))

    def moved(self, dx: int, dy: int) -> Box:
        return Box(self.x + dx, self.y + dy, *self.size)

    def nearest(self, square: tuple[int, int]) -> tuple[int, int]:
        """Its own square that is closest to that one."""
        x, y = square
        return max(self.x, min(x, self.right - 1)), max(self.y, min(y, self.bottom - 1))

    def overlap(self, other: Box) -> Box:
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(x, y, max(0, right - x), max(0, bottom - y))

    def joined(self, other: Box) -> Box:
        """The smallest box around both. One without area counts for nothing."""
        if not (self.area and other.area):
            return self if self.area else other
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Box(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def grown(self, margin: int) -> Box:
        return self.resized(self.width + 2 * margin, self.height + 2 * margin)

    def resized(self, width: int, height: int) -> Box:
        """A box of another size about the same centre."""
        x = self.x + self.width // 2 - width // 2
        y = self.y + self.height // 2 - height // 2
        return Box(x, y, width, height)


def unpack(words: Words) -> Mask:
    """The bits of `words`, lowest first, along the last axis."""
    octets = np.ascontiguousarray(words, dtype="<u8").view(np.uint8)
    bits = np.unpackbits(octets, bitorder="little")  # Along an axis, short rows would be slow.
    return bits.view(np.bool_).reshape(*words.shape[:-1], WORD * words.shape[-1])


def pack(bits: Mask) -> Words:
    """The inverse of `unpack`."""
    words = np.packbits(bits, bitorder="little").view("<u8")
    return words.reshape(*bits.shape[:-1], bits.shape[-1] // WORD)


@dataclass(frozen=True, eq=False)
class Squares:
    """Squares anywhere on the plane, kept as the non-empty 64-square words in reading order."""

    keys: Ints
    words: Words

    @staticmethod
    def of_words(keys: Ints, words: Words) -> Squares:
        """From words in any order; those at the same key are merged."""
        used = np.flatnonzero(words)
        order = used[np.argsort(keys[used], kind="stable")]
        keys, words = keys[order], words[order]
        firsts = np.flatnonzero(np.diff(keys, prepend=keys[:1] - 1))
        return Squares(keys[firsts], np.bitwise_or.reduceat(words, firsts))

    @staticmethod
    def at(xs: ArrayLike, ys: ArrayLike) -> Squares:
        x, y = (np.asarray(values, dtype=np.int64).ravel() for values in (xs, ys))
        if x.size:
            check_reach(x.min(), x.max(), y.min(), y.max())
        bits = np.uint64(1) << (x % WORD).astype(np.uint64)
        return Squares.of_words(to_keys(x // WORD, y), bits)

    @staticmethod
    def of_runs(xs: Ints, ys: Ints, lengths: Ints) -> Squares:
        """From stretches of rows, each given by its first square."""
        ends = xs + lengths
        check_reach(xs.min(), ends.max() - 1, ys.min(), ys.max())
        spans = (ends - 1) // WORD - xs // WORD + 1
        run = np.arange(len(xs)).repeat(spans)
        columns = np.arange(len(run)) + (xs // WORD - np.cumsum(spans) + spans)[run]
        return Squares.of_words(to_keys(columns, ys[run]), _between(columns, xs[run], ends[run]))

    @staticmethod
    def of_mask(mask: Mask, x: int = 0, y: int = 0) -> Squares:
        """The true squares of `mask[row, column]`, with its top left at (x, y)."""
        octets = np.packbits(mask, axis=1, bitorder="little")
        words = np.ascontiguousarray(np.pad(octets, ((0, 0), (0, -octets.shape[1] % 8))))
        rows, columns = np.nonzero(words.view("<u8"))
        return Squares(to_keys(columns, rows), words.view("<u8")[rows, columns]).moved(x, y)

    @staticmethod
    def union(parts: Iterable[Squares]) -> Squares:
        every = [NOWHERE, *parts]
        if len(every) == 2:
            return every[1]
        keys = np.concatenate([part.keys for part in every])
        return Squares.of_words(keys, np.concatenate([part.words for part in every]))

    def __len__(self) -> int:
        return int(np.bitwise_count(self.words).sum())

    def __bool__(self) -> bool:
        return bool(self.keys.size)

    def equals(self, other: Squares) -> bool:
        return np.array_equal(self.keys, other.keys) and np.array_equal(self.words, other.words)

    def holds(self, xs: Ints, ys: Ints) -> Mask:
        """For each of those squares, whether it is among these."""
        words = np.append(self.words, np.uint64(0))[places(self.keys, to_keys(xs // WORD, ys))]
        return (words >> (xs % WORD).astype(np.uint64) & np.uint64(1)).astype(np.bool_)

    def points(self) -> tuple[Ints, Ints]:
        """The x and the y of every square, in reading order."""
        columns, rows = from_keys(self.keys)
        word, bit = np.nonzero(unpack(self.words[:, None]))
        return columns[word] * WORD + bit, rows[word]

    def moved(self, dx: int, dy: int) -> Squares:
        if not self or dx == dy == 0:
            return self
        box = self.bounds()
        check_reach(box.x + dx, box.right - 1 + dx, box.y + dy, box.bottom - 1 + dy)
        keys = self.keys + dy * ROW + dx // WORD
        shift = dx % WORD
        if not shift:
            return Squares(keys, self.words)
        halves = self.words << np.uint64(shift), self.words >> np.uint64(WORD - shift)
        return Squares.of_words(np.concatenate([keys, keys + 1]), np.concatenate(halves))

    def within(self, box: Box) -> Squares:
        columns, rows = from_keys(self.keys)
        words = self.words & _between(columns, box.x, box.right)
        kept = np.flatnonzero((words != 0) & (rows >= box.y) & (rows < box.bottom))
        return Squares(self.keys[kept], words[kept])

    def bounds(self) -> Box:
        """The smallest box that holds every square; it has no area if there are none."""
        if not self:
            return Box(0, 0, 0, 0)
        columns, rows = from_keys(self.keys)
        west, east = int(columns.min()), int(columns.max())
        first = int(np.bitwise_or.reduce(self.words[columns == west]))
        last = int(np.bitwise_or.reduce(self.words[columns == east]))
        x = west * WORD + (first & -first).bit_length() - 1
        right = east * WORD + last.bit_length()
        return Box(x, int(rows[0]), right - x, int(rows[-1] - rows[0]) + 1)


def _between(columns: Ints, start: Ints | int, stop: Ints | int) -> Words:
    """For a word in each of those columns, the bits whose x is from `start` to before `stop`."""
    first, last = (np.clip(x - columns * WORD, 0, WORD) for x in (start, stop))
    return _LOWEST[last] & ~_LOWEST[first]


def joined(boxes: Iterable[Box]) -> Box:
    """The smallest box around all of them. It has no area if there are none."""
    found = [box for box in boxes if box.area]
    return reduce(Box.joined, found) if found else Box(0, 0, 0, 0)


def check_reach(*coordinates: int, limit: int = MAX_REACH) -> None:
    if any(abs(int(value)) > limit for value in coordinates):
        raise BadInput(f"squares must lie within {limit:,} of the origin")


NOWHERE = Squares(np.zeros(0, np.int64), np.zeros(0, np.uint64))
