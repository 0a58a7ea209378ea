"""One bit for every square of a board, with the packing and the geometry hidden."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from numbers import Integral

import numpy as np

from game.engine import kernel
from game.engine.chance import Chance
from game.engine.keys import Ints
from game.engine.space import Edge, Space
from game.engine.squares import MAX_REACH, WORD, Box, Mask, Squares, Words
from game.engine.tiles import Tiles

_BLOCK = 128
"""Words that are counted together, when looking for a square by its rank."""
_REACH = Box(-MAX_REACH, -MAX_REACH, 2 * MAX_REACH + 1, 2 * MAX_REACH + 1)


class Plane:
    """An immutable set of a board's squares. Combine planes with `& | ^ - ~`."""

    __slots__ = ("_count", "space", "words")

    def __init__(self, space: Space, words: Words | None = None) -> None:
        self.space = space
        self.words = space.zeros if words is None else words
        self._count: int | None = None

    @staticmethod
    def of(space: Space, squares: Squares) -> Plane:
        return Plane(space, space.pack(squares) if squares else None)

    @staticmethod
    def alone(squares: Squares) -> Plane:
        """On an infinite plane of their own."""
        return Plane.of(Tiles().including(squares), squares)

    @property
    def blank(self) -> bool:
        """Known to be empty without looking. A plane may be empty and not blank."""
        return self.words is self.space.zeros

    @property
    def vast(self) -> bool:
        """Whether it is a tree that would be dear to unpack, or impossible."""
        return False

    @property
    def edge(self) -> Edge:
        return self.space.edge

    @property
    def limits(self) -> Box | None:
        """The whole board, if it is bounded."""
        return self.space.box

    @property
    def reach(self) -> Box | None:
        return self.space.reach

    @property
    def nbytes(self) -> int:
        return self.words.nbytes

    @property
    def count(self) -> int:
        if self._count is None:
            self._count = 0 if self.blank else int(np.bitwise_count(self.words).sum())
        return self._count

    def __and__(self, other: Plane) -> Plane:
        if other.space is not self.space:
            self, other = _in_one_space(self, other)
        if self.blank or other.words is self.space.inside:
            return self
        if other.blank or self.words is self.space.inside:
            return other
        return Plane(self.space, self.words & other.words)

    def __or__(self, other: Plane) -> Plane:
        if self.blank or other.blank:
            return other if self.blank else self
        if other.space is not self.space:
            self, other = _in_one_space(self, other)
        return Plane(self.space, self.words | other.words)

    def __xor__(self, other: Plane) -> Plane:
        if self.blank or other.blank:
            return self | other
        if other.space is not self.space:
            self, other = _in_one_space(self, other)
        return Plane(self.space, self.words ^ other.words)

    def __sub__(self, other: Plane) -> Plane:
        if self.blank or other.blank:
            return self
        if other.space is not self.space:
            self, other = _in_one_space(self, other)
        words = ~other.words
        words &= self.words
        return Plane(self.space, words)

    def __invert__(self) -> Plane:
        return Plane(self.space, self.space.inside) ^ self

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[tuple[int, int]]:
        """Each square as `(x, y)`, in reading order."""
        xs, ys = self.points()
        return zip(xs.tolist(), ys.tolist(), strict=True)

    def __contains__(self, square: object) -> bool:
        match square.tolist() if isinstance(square, np.ndarray) else square:
            case (Integral() as x, Integral() as y):
                return self.has((int(x), int(y)))
        return False

    def __bool__(self) -> bool:
        return not self.blank and bool(self.words.max())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Plane):
            return NotImplemented
        if other.space is self.space:
            return bool((self.words == other.words).all())
        return self.squares().equals(other.squares())

    def __hash__(self) -> int:
        return hash(self.count)

    def __repr__(self) -> str:
        return f"<Plane of {self.count:,} squares>"

    def bounds(self) -> Box:
        """The smallest box that holds every square; it has no area if there are none."""
        return self.squares().bounds()

    def within(self, box: Box) -> Plane:
        """The part of it that is in `box`."""
        return self if self.blank else Plane.of(self.space, self.squares().within(box))

    def has(self, square: tuple[int, int]) -> bool:
        return bool(self.window(Box(*square, 1, 1))[0, 0])

    def spread(self, distance: int = 1) -> Plane:
        """These squares and all within `distance` king's moves of them."""
        plane = self
        for _ in range(0 if self.blank else distance):
            (plane,) = plane.filtered(kernel.spread)
        return plane

    def neighbours(self, *, at_most: int = 8, with_edge: bool = False) -> Tally:
        """How many of each square's eight neighbours are in this plane.

        A smaller `at_most` is faster, and the tally is then right only where it holds.
        """
        digits = 2 if at_most < 4 else 4
        if self.blank and not with_edge:
            return Tally([self] * digits)
        return Tally(self.filtered(kernel.count, digits, with_edge=with_edge))

    def sample(self, count: int, chance: Chance) -> Plane:
        """`count` of these squares at random, or all if there are fewer.

        Squares are ranked in reading order, so the choice does not depend on the packing.
        """
        order = self.space.reading_order
        words = self.words[order].astype("<u8", copy=False)
        starts = np.arange(0, len(words), _BLOCK)
        sizes = np.add.reduceat(np.bitwise_count(words), starts, dtype=np.uint16)
        before = [0, *accumulate(sizes.tolist())]
        if count >= before[-1]:
            return self
        chosen = np.zeros(len(self.words), np.uint64)
        for rank in chance.sample(before[-1], count):
            block = bisect_right(before, rank) - 1
            bits = int.from_bytes(words[block * _BLOCK :][:_BLOCK].data, "little")
            word, bit = divmod(_nth_bit(bits, rank - before[block]), WORD)
            place = block * _BLOCK + word
            chosen[place if isinstance(order, slice) else order[place]] |= np.uint64(1 << bit)
        return Plane(self.space, chosen)

    def squares(self) -> Squares:
        return self.space.squares(self.words)

    def points(self) -> tuple[Ints, Ints]:
        """The x and the y of each of its squares, in reading order."""
        return self.squares().points()

    def window(self, box: Box, shrink: int = 1, *, merge: bool = True) -> Mask:
        """`box` as `mask[row, column]`.

        `shrink`, a power of two that divides the box, makes one square of each block that size:
        true if any of the block is, or without `merge` if its first square is. Blocks of more
        than 64 a side always merge.
        """
        if box is self.space.box and shrink == 1:  # Games ask for this many times a generation.
            return self.space.whole(self.words)
        mask_size = box.height // shrink, box.width // shrink
        if self.blank or not box.overlap(_REACH).area:
            return np.zeros(mask_size, np.bool_)
        if shrink > WORD:
            return self._distant_window(box, shrink, np.zeros(mask_size, np.bool_))
        dx, dy = box.x % WORD, box.y % WORD
        width, height = (size + -size % WORD for size in (box.width + dx, box.height + dy))
        mask = self.space.window(
            self.words, Box(box.x - dx, box.y - dy, width, height), shrink, merge
        )
        return mask[dy // shrink :, dx // shrink :][: mask_size[0], : mask_size[1]]

    def into(self, space: Space) -> Plane:
        """The same squares in another space, less any that it lacks."""
        if space is self.space:
            return self
        return Plane(space, None if self.blank else space.adopt(self.words, self.space))

    def _distant_window(self, box: Box, shrink: int, mask: Mask) -> Mask:
        columns, rows = self.space.occupied(self.words)
        x, y = (columns * WORD - box.x) // shrink, (rows * WORD - box.y) // shrink
        seen = (x >= 0) & (x < mask.shape[1]) & (y >= 0) & (y < mask.shape[0])
        mask[y[seen], x[seen]] = True
        return mask

    def filtered(
        self,
        compute: kernel.Kernel,
        results: int = 1,
        *,
        with_edge: bool = False,
    ) -> list[Plane]:
        """Run a kernel over every square's neighbourhood."""
        inside, done = self.space.inside, 0
        arrays = [np.empty(len(inside), np.uint64) for _ in range(results)]
        for where, frame in self.space.frames(self.words, with_edge=with_edge):
            compute(frame, [words[where] for words in arrays])
            for words in arrays:  # While the strip is still in the cache.
                words[done : where.stop] &= inside[done : where.stop]
            done = where.stop
        for words in arrays:
            words[done:] = 0
        return [Plane(self.space, words) for words in arrays]


@dataclass(frozen=True)
class Tally:
    """A small number for every square, as planes of binary digits, lowest first."""

    digits: Sequence[Plane]

    def among(self, values: Collection[int]) -> Plane:
        """The squares whose number is one of `values`."""
        return self._among(len(self.digits), set(values))

    def versus(self, other: Tally) -> tuple[Plane, Plane]:
        """The squares where this tally is greater, and those where `other` is."""
        ahead = differ = Plane(self.digits[0].space)
        for mine, theirs in zip(reversed(self.digits), reversed(other.digits), strict=True):
            decided = (mine ^ theirs) - differ
            ahead |= decided & mine
            differ |= decided
        return ahead, differ ^ ahead

    def _among(self, depth: int, values: set[int]) -> Plane:
        nowhere = Plane(self.digits[0].space)
        if not values or not depth:
            return ~nowhere if 0 in values else nowhere
        half = 1 << (depth - 1)
        low = {value for value in values if value < half}
        high = {value - half for value in values - low}
        if low == high:
            return self._among(depth - 1, low)
        digit = self.digits[depth - 1]
        return (self._among(depth - 1, low) - digit) | (self._among(depth - 1, high) & digit)


def _in_one_space(first: Plane, second: Plane) -> tuple[Plane, Plane]:
    """Each board has its own layout, and the infinite plane's changes as it runs."""
    if first.space.lays_out_as(second.space):
        return first, Plane(first.space, None if second.blank else second.words)
    if first.limits or second.limits:
        first, second = Plane.alone(first.squares()), Plane.alone(second.squares())
    space = first.space.joined(second.space)
    return first.into(space), second.into(space)


def _nth_bit(bits: int, skipped: int) -> int:
    """Where the set bit is that has `skipped` others below it."""
    above = bits.bit_count() - skipped - 1
    return bisect_left(range(bits.bit_length()), -above, key=lambda n: -(bits >> n + 1).bit_count())
