"""The speeds at which a board can run, and how they are worded."""

from typing import NamedTuple

from game.session.clock import FLAT_OUT
from game.storage import settings


class Speed(NamedTuple):
    rate: float
    """Generations a second."""
    stride: int = 1
    """Generations a step. There is then one step a frame, if it can be done in that time."""

    def __str__(self) -> str:
        if self.stride > 1:
            return f"2^{self.stride.bit_length() - 1} a step"
        if self.rate == FLAT_OUT:
            return "Flat out · 0 ms"
        return measured(self.rate) if self.rate >= 1 else f"One in {1 / self.rate:g} s"


USUAL = tuple(map(Speed, (1 / 8, 1 / 4, 1 / 2, *settings.SPEEDS)))
STRIDING = tuple(Speed(FLAT_OUT, 1 << power) for power in range(6, 31))


def measured(rate: float) -> str:
    delay = 1000 / rate
    return f"{rate:,.0f}/s · " + (f"{delay:.0f} ms" if delay >= 10 else f"{delay:.2g} ms")
