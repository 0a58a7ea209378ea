"""The inner loop: neighbours counted 64 squares at a time with bitwise adders.

Every operation writes into a reused buffer, and long arrays go through in strips that fit the
cache. Plain operators would read better and run several times slower.
"""

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy import bitwise_and as and_
from numpy import bitwise_or as or_
from numpy import bitwise_xor as xor
from numpy import left_shift, right_shift

from game.engine.squares import Words

STRIP = 10_000
_ONE, _LAST = np.array(1, np.uint64), np.array(63, np.uint64)
_scratch = threading.local()


class Frame(NamedTuple):
    """Words beside their west and east neighbours. The word above is `stride` places earlier.

    The first and last `stride` words are only read, so a result is that much shorter at each end.
    """

    west: Words
    centre: Words
    east: Words
    stride: int


class _Sums(NamedTuple):
    """A strip's neighbour count: `ones + 2 * (above + below + beside + carry)`."""

    where: slice
    centre: Words
    ones: Words
    above: Words
    below: Words
    beside: Words
    carry: Words
    spare: tuple[Words, Words]


def life(frame: Frame, out: Words) -> None:
    """One generation of B3/S23: exactly one pair of neighbours, and an odd one or a live centre."""
    for where, centre, ones, above, below, beside, carry, (a, b) in _strips(frame):
        or_(ones, centre, ones)
        xor(above, below, a)
        xor(a, beside, a)
        xor(a, carry, a)
        and_(ones, a, ones)
        or_(above, below, a)
        or_(beside, carry, b)
        xor(a, b, a)
        and_(ones, a, out[where])


def count(frame: Frame, digits: Sequence[Words]) -> None:
    """The lowest two, or all four, binary digits of each square's neighbour count."""
    for where, _, ones, above, below, beside, carry, (a, b) in _strips(frame):
        digits[0][where] = ones
        xor(above, below, a)
        xor(beside, carry, b)
        xor(a, b, digits[1][where])
        if len(digits) > 2:
            and_(a, b, ones)
            and_(above, below, a)
            and_(beside, carry, b)
            and_(a, b, digits[3][where])
            xor(a, b, a)
            xor(a, ones, digits[2][where])


def spread(frame: Frame, out: Words) -> None:
    """Every square of the frame together with its eight neighbours."""
    west, centre, east, stride = frame
    row = centre | centre << _ONE | centre >> _ONE | west >> _LAST | east << _LAST
    or_(row[: -2 * stride], row[2 * stride :], out)
    or_(out, row[stride:-stride], out)


def _strips(frame: Frame) -> Iterator[_Sums]:
    stride = frame.stride
    total = len(frame.centre) - 2 * stride
    strips = -(-total // max(STRIP, 8 * stride))
    length = -(-total // strips)
    buffers = _buffers(length + 2 * stride)
    up, middle, down = slice(-2 * stride), slice(stride, -stride), slice(2 * stride, None)
    for start in range(0, total, length):
        stop = min(start + length, total)
        read = slice(start, stop + 2 * stride)
        centre = frame.centre[read]
        left, right, side_ones, side_twos, spare = buffers[:5, : len(centre)]

        left_shift(centre, _ONE, left)
        or_(left, right_shift(frame.west[read], _LAST, spare), left)
        right_shift(centre, _ONE, right)
        or_(right, left_shift(frame.east[read], _LAST, spare), right)

        # Each row is summed once, and serves the rows above and below it.
        xor(left, right, side_ones)
        and_(left, right, side_twos)
        row_ones = xor(side_ones, centre, left)
        row_twos = or_(and_(side_ones, centre, right), side_twos, right)

        # A full adder over the three ones digits, in place.
        ones, carry = side_ones[middle], spare[middle]
        xor(row_ones[up], ones, carry)
        xor(ones, row_ones[down], ones)
        or_(carry, ones, carry)
        xor(ones, row_ones[up], ones)
        xor(carry, ones, carry)

        twos = row_twos[up], row_twos[down], side_twos[middle], carry
        free = row_ones[middle], buffers[5, : stop - start]
        yield _Sums(slice(start, stop), centre[middle], ones, *twos, free)


def _buffers(length: int) -> Words:
    buffers: Words | None = getattr(_scratch, "buffers", None)
    if buffers is None or buffers.shape[1] < length:
        buffers = _scratch.buffers = np.empty((6, length), np.uint64)
    return buffers
