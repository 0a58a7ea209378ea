"""Randomness that is a pure function of its key, on every machine and in every NumPy."""

from collections.abc import Sequence
from hashlib import shake_128
from typing import TypeVar

import numpy as np

from game.engine.keys import Ints
from game.engine.squares import Mask

T = TypeVar("T")


class Chance:
    """A stream of draws named by a key, such as a seed, a generation and a plugin."""

    def __init__(self, *key: int | str) -> None:
        self._key = "/".join(map(str, key))
        self._draws = 0

    def fraction(self) -> float:
        """Uniform in [0, 1)."""
        return int.from_bytes(self._bytes(6), "little") / 2**48

    def numbers(self, count: int) -> Ints:
        """So large that their remainders are as good as uniform."""
        return np.asarray(np.frombuffer(self._bytes(8 * count), "<u8") >> np.uint64(1), np.int64)

    def sample(self, total: int, count: int) -> set[int]:
        """`count` different numbers below `total`, by Floyd's method."""
        draws = np.frombuffer(self._bytes(8 * count), "<u8").tolist()
        chosen: set[int] = set()
        for last, draw in enumerate(draws, total - count):
            pick = draw % (last + 1)
            chosen.add(last if pick in chosen else pick)
        return chosen

    def below(self, limit: int) -> int:
        return int(self.numbers(1)[0]) % limit

    def choice(self, values: Sequence[T]) -> T:
        return values[self.below(len(values))]

    def shuffled(self, values: Sequence[T]) -> list[T]:
        return [values[n] for n in np.argsort(self.numbers(len(values)), kind="stable")]

    def mask(self, width: int, height: int, density: float) -> Mask:
        """A `[row, column]` array in which each square is true with chance `density`."""
        mask = np.empty((height, width), np.bool_)
        for row in mask:
            row[:] = np.frombuffer(self._bytes(2 * width), "<u2") < round(density * 2**16)
        return mask

    def _bytes(self, size: int) -> bytes:
        self._draws += 1
        return shake_128(f"{self._key}/{self._draws}".encode()).digest(size)
