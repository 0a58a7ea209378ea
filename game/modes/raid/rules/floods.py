"""Flooding a field, as one large whole number with a bit for each square. It never wraps."""

from collections.abc import Iterator

import numpy as np

from game.engine import Mask


def bits_of(mask: Mask) -> int:
    """With a spare bit after each row, which a flood cannot cross."""
    packed = np.packbits(np.pad(mask, ((0, 0), (0, 1))), bitorder="little")
    return int.from_bytes(packed.tobytes(), "little")


def floods(flood: int, free: int, width: int) -> Iterator[int]:
    """Each is a step wider than the last, until it can spread no further."""
    before, stride = 0, width + 1
    while flood != before:
        yield (before := flood)
        flood = (flood | flood << 1 | flood >> 1 | flood << stride | flood >> stride) & free


def largest_region(free: Mask) -> Mask:
    (height, width), left, largest = free.shape, bits_of(free), 0
    while left.bit_count() > largest.bit_count():
        *_, region = floods(left & -left, left, width)
        largest, left = max(largest, region, key=int.bit_count), left ^ region
    count = height * (width + 1)
    packed = np.frombuffer(largest.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").reshape(height, -1)[:, :-1] > 0
