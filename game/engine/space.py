"""What a geometry must offer, so that planes and plugins work alike on every edge."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cached_property, reduce

import numpy as np

from game.engine.errors import BadInput, one_of
from game.engine.kernel import Frame
from game.engine.keys import Ints, from_keys
from game.engine.squares import WORD, Box, Mask, Squares, Words, unpack

MAX_WORDS = 2**27
"""In one plane of an infinite board: a gigabyte."""


class Edge(StrEnum):
    DEAD = "dead"
    LIVE = "live"
    WRAP = "wrap"
    INFINITE = "infinite"

    @staticmethod
    def parse(text: str) -> Edge:
        return one_of(Edge, "edge", text)


class Space(ABC):
    """Lays squares out in a flat array of words. Bits outside `inside` are always zero."""

    edge: Edge
    box: Box | None
    inside: Words

    @cached_property
    def zeros(self) -> Words:
        """The array of every plane known to be empty, which lets operations on it be skipped."""
        return np.zeros(len(self.inside), np.uint64)

    @property
    def reading_order(self) -> Ints | slice:
        """An index that lists the words row by row."""
        return slice(None)

    @property
    def reach(self) -> Box | None:
        """A box of whole 64 x 64 blocks with every square in it, if one is quick to find."""
        return None

    @abstractmethod
    def frames(self, words: Words, *, with_edge: bool) -> Iterator[tuple[slice, Frame]]:
        """Stretches that cover `inside`, each in its frame. `with_edge` lets a live edge count."""

    @abstractmethod
    def pack(self, squares: Squares) -> Words:
        """The words for those of `squares` that this space has."""

    @abstractmethod
    def squares(self, words: Words) -> Squares:
        """The inverse of `pack`."""

    def whole(self, words: Words) -> Mask:
        """All of a space that has a `box`, as `mask[row, column]`."""
        raise NotImplementedError

    @abstractmethod
    def window(self, words: Words, box: Box, shrink: int, merge: bool) -> Mask:
        """A view of `box`, which is aligned to 64 squares, shrunk by up to 64."""

    def lays_out_as(self, other: Space) -> bool:
        return self is other

    def occupied(self, words: Words) -> tuple[Ints, Ints]:
        """The column and the row of each block of 64 x 64 that holds something; some may repeat."""
        columns, rows = from_keys(self.squares(words).keys)
        return columns, rows // WORD

    def union(self, planes: Iterable[Words]) -> Words:
        return reduce(np.bitwise_or, [p for p in planes if p is not self.zeros] or [self.zeros])

    def adopt(self, words: Words, source: Space) -> Words:
        """The words of another space, laid out for this one."""
        return self.pack(source.squares(words))

    def including(self, squares: Squares) -> Space:
        """A space with room for `squares`, if this kind can grow."""
        return self

    def joined(self, other: Space) -> Space:
        """A space with all of `other`, and all of this one if this kind can grow."""
        return other

    def fitted(self, planes: Iterable[Words]) -> Space:
        """A space with room for `planes` to grow."""
        return self


def check_room(words: int) -> None:
    if words > MAX_WORDS:
        raise BadInput(
            f"the pattern is past the memory limit of the infinite plane, "
            f"{8 * MAX_WORDS >> 20:,} MB for each layer"
        )


def shrunk(words: Words, shrink: int, merge: bool) -> Mask:
    """Unpack rows of words, making one square of each `shrink` x `shrink` block."""
    if shrink == 1 or not merge:
        return unpack(words[..., ::shrink, :])[..., ::shrink]
    merged = words
    for _ in range(shrink.bit_length() - 1):  # Faster than `reduce`, whose runs would be short.
        merged = merged[..., ::2, :] | merged[..., 1::2, :]
    if shrink < 8:
        blocks = unpack(merged).view(f"u{shrink}")
    else:
        blocks = merged.astype("<u8", copy=False).view(f"u{shrink * 8 // WORD}")
    return blocks.astype(np.bool_)
