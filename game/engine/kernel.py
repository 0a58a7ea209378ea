"""The inner loop: neighbours counted 64 squares at a time with bitwise adders.

Every operation writes into a reused buffer, and a plane goes through in strips that fit the
cache. Plain operators would read better and run several times slower.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy import bitwise_and as and_
from numpy import bitwise_or as or_
from numpy import bitwise_xor as xor
from numpy import left_shift, right_shift

from game.engine.circuit import Circuit
from game.engine.squares import Words

STRIP = 12_000
LINE = 8
"""The words in a cache line. Operations that start on one run about a sixth faster."""

_ONE, _LAST = np.array(1, np.uint64), np.array(63, np.uint64)


class Frame(NamedTuple):
    """A strip of words, in which the word above is `stride` places earlier.

    The first and last `stride` words are only read, so a result is that much shorter at each end.
    """

    centre: Words
    stride: int
    sides: tuple[Words, Words] | None = None
    """The word to the west of each, and the word to the east, unless those are all empty."""


Kernel = Callable[[Frame, Sequence[Words]], None]
"""Writes its results for a frame into the arrays that it is given."""


def strips(total: int, longest: int) -> Iterator[slice]:
    """As few stretches of about equal length as cover `total`."""
    length = -(-total // max(1, -(-total // max(1, longest))))
    return (slice(start, min(start + length, total)) for start in range(0, total, length or 1))


def aligned(rows: int, length: int) -> Words:
    """Unset rows of at least that length, each of which starts on a cache line."""
    length += -length % LINE
    words = np.empty(rows * length + LINE, np.uint64)
    start = -(words.__array_interface__["data"][0] // words.itemsize) % LINE
    return words[start : start + rows * length].reshape(rows, length)


def life(frame: Frame, out: Sequence[Words]) -> None:
    """One generation of B3/S23: exactly one pair of neighbours, and an odd one or a live centre."""
    ones, above, below, beside, carry, a = _adder(frame).sums(frame)
    or_(ones, frame.centre[frame.stride : -frame.stride], ones)
    xor(above, below, a)
    xor(a, beside, a)
    xor(a, carry, a)
    and_(ones, a, ones)
    or_(above, below, a)
    or_(beside, carry, carry)
    xor(a, carry, a)
    and_(ones, a, out[0])


def count(frame: Frame, digits: Sequence[Words]) -> None:
    """The lowest two, or all four, binary digits of each square's neighbour count."""
    ones, above, below, beside, carry, a = _adder(frame).sums(frame)
    digits[0][:] = ones
    xor(above, below, a)
    xor(beside, carry, ones)
    xor(a, ones, digits[1])
    if len(digits) > 2:
        and_(a, ones, ones)
        and_(above, below, a)
        and_(beside, carry, carry)
        and_(a, carry, digits[3])
        xor(a, carry, a)
        xor(a, ones, digits[2])


def spread(frame: Frame, out: Sequence[Words]) -> None:
    """Every square of the frame together with its eight neighbours."""
    centre, stride, sides = frame
    row = centre | centre << _ONE | centre >> _ONE
    if sides:
        row |= sides[0] >> _LAST | sides[1] << _LAST
    or_(row[: -2 * stride], row[2 * stride :], out[0])
    or_(out[0], row[stride:-stride], out[0])


def through(circuit: Circuit, frame: Frame, out: Sequence[Words]) -> None:
    """What a circuit makes of the nine squares around each."""
    out[0][:] = circuit(*nine(frame))


def by_count(circuit: Circuit, frame: Frame, out: Sequence[Words]) -> None:
    """What a circuit makes of the four digits of each square's count, and of the square itself."""
    ones, above, below, beside, carry, _ = _adder(frame).sums(frame)
    own = frame.centre[frame.stride : -frame.stride]
    out[0][:] = circuit(ones, *higher_digits(above, below, beside, carry), own)


def higher_digits(a: Any, b: Any, c: Any, d: Any) -> tuple[Any, Any, Any]:
    """The three binary digits of how many of four bits are set."""
    first, second, first_pair, second_pair = a ^ b, c ^ d, a & b, c & d
    return first ^ second, first & second ^ first_pair ^ second_pair, first_pair & second_pair


def count_at(places: Sequence[int], frame: Frame, digits: Sequence[Words]) -> None:
    """The binary digits of how many of those of the nine are set."""
    squares = nine(frame)
    for digit in digits:
        digit[:] = 0
    for place in places:
        carry = squares[place]
        for digit in digits:
            carry, digit[:] = digit & carry, digit ^ carry


def nine(frame: Frame) -> list[Words]:
    """For each square of a 3 x 3 block, in reading order, the words that have it in the middle."""
    centre, stride, sides = frame
    west, east = centre << _ONE, centre >> _ONE
    if sides:
        west |= sides[0] >> _LAST
        east |= sides[1] << _LAST
    rows = slice(-2 * stride), slice(stride, -stride), slice(2 * stride, None)
    return [words[row] for row in rows for words in (west, centre, east)]


class _Adder:
    """Buffers, cut once for frames of one shape: on a small board, slicing costs like adding."""

    def __init__(self, buffers: Words, stride: int) -> None:
        self._whole = row_ones, row_twos, side_ones, side_twos, spare = tuple(buffers)
        up, middle, down = slice(-2 * stride), slice(stride, -stride), slice(2 * stride, None)
        self._ones = row_ones[up], side_ones[middle], row_ones[down]
        self._carry = spare[middle]
        twos = row_twos[up], row_twos[down], side_twos[middle], self._carry
        self._sums = side_ones[middle], *twos, row_ones[middle]

    def sums(self, frame: Frame) -> tuple[Words, ...]:
        """The neighbour count as `ones + 2 * (above + below + beside + carry)`, and a spare."""
        centre, _, sides = frame
        left, right, side_ones, side_twos, spare = self._whole
        left_shift(centre, _ONE, left)
        right_shift(centre, _ONE, right)
        if sides:
            or_(left, right_shift(sides[0], _LAST, spare), left)
            or_(right, left_shift(sides[1], _LAST, spare), right)

        # Each row is summed once, and serves the rows above and below it.
        xor(left, right, side_ones)
        and_(left, right, side_twos)
        xor(side_ones, centre, left)
        or_(and_(side_ones, centre, right), side_twos, right)

        # A full adder over the three ones digits, in place.
        (above, ones, below), carry = self._ones, self._carry
        xor(above, ones, carry)
        xor(ones, below, ones)
        or_(carry, ones, carry)
        xor(ones, above, ones)
        xor(carry, ones, carry)
        return self._sums


class _Scratch(threading.local):
    def __init__(self) -> None:
        self._buffers = np.empty((5, 0), np.uint64)
        self.adder = lru_cache(maxsize=256)(self._adder)

    def _adder(self, length: int, stride: int) -> _Adder:
        if self._buffers.shape[1] < length:
            self._buffers = aligned(5, max(length, 2 * STRIP))
        return _Adder(self._buffers[:, :length], stride)


_scratch = _Scratch()


def _adder(frame: Frame) -> _Adder:
    return _scratch.adder(len(frame.centre), frame.stride)
