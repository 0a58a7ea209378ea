"""The states above 1, which a board keeps as planes of binary digits, lowest first.

The digits spell the state less one, so they are all clear where there is a cell, or nothing.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.engine.plane import Plane
from game.engine.squares import Box, Mask, Words

States = NDArray[np.uint8]
Bits = TypeVar("Bits", Plane, Words, int)
"""A leap works on bare words, and HashLife keeps a few squares as the bits of an integer."""

_BRAILLE = 0x2800
"""Its 256 signs spell their numbers in dots, and no plugin can take one."""


def glyph_of(state: int) -> str:
    return chr(_BRAILLE + state)


def state_of(glyph: str) -> int:
    """0 for a glyph that stands for none of the higher states."""
    state = ord(glyph) - _BRAILLE if len(glyph) == 1 else 0
    return state if 1 < state <= 0xFF else 0


TYPED = {str(state): glyph_of(state) for state in range(2, 10)}
"""In a picture, where no number counts a run, these are written as digits."""


def union(digits: Sequence[Bits]) -> Bits:
    return reduce(or_, digits)


def incremented(digits: Sequence[Bits], states: int) -> list[Bits]:
    """Each state becomes the next, and the last becomes nothing."""
    carry = last = union(digits)
    for place, digit in enumerate(digits):
        if states - 2 >> place & 1:
            last = last & digit
    after = []
    for digit in digits:
        added = digit ^ carry
        after.append(added ^ (added & last))
        carry = carry & digit
    return after


def from_masks(masks: Iterable[Mask]) -> States:
    """The state of each square, from the cells and then each digit."""
    cells, *digits = masks
    spelt = np.zeros(cells.shape, np.uint8)
    for digit in reversed(digits):
        spelt += spelt
        spelt += digit
    spelt += cells | (spelt > 0)
    return spelt


def to_masks(states: States, digits: int) -> Mask:
    """The inverse of `from_masks`, along a new first axis."""
    spelt = states - (states > 0)
    return np.array([states == 1, *(spelt & 1 << place > 0 for place in range(digits))])


def by_state(digits: Sequence[Plane]) -> dict[int, Plane]:
    """Where each state is, of those that occur."""
    parts = {1: union(digits)} if digits else {}
    for place, digit in enumerate(digits):
        halves = (
            ((n, plane - digit), (n + (1 << place), plane & digit)) for n, plane in parts.items()
        )
        parts = {state: plane for pair in halves for state, plane in pair if plane}
    return parts


def window(digits: Sequence[Plane], box: Box, shrink: int = 1) -> States:
    """What the digits spell. Shrunk, they are merged one by one, which is right only roughly."""
    spelt = np.zeros((box.height // shrink, box.width // shrink), np.uint8)
    for place, digit in enumerate(digits):
        spelt |= digit.window(box, shrink) * np.uint8(1 << place)
    return spelt
