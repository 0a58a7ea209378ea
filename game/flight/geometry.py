"""Time, positions and angles. All are whole numbers, so every machine flies the same course."""

from math import atan2, cos, sin, tau

SECOND = 60
"""Ticks in a second."""
SQUARE = 256
"""Units of position in the side of a square."""
FULL_TURN = 256
"""Units of angle in a circle. Angles run clockwise from the east."""

Point = tuple[int, int]

# No entry is close enough to a half for another machine's sine to round it differently.
_ONE = 4096
_UNIT = [
    (round(_ONE * cos(n * tau / FULL_TURN)), round(_ONE * sin(n * tau / FULL_TURN)))
    for n in range(FULL_TURN)
]


def along(angle: int, length: int) -> Point:
    """The vector with that angle and length."""
    x, y = _UNIT[angle % FULL_TURN]
    return (x * length + _ONE // 2) // _ONE, (y * length + _ONE // 2) // _ONE


def angle_of(dx: float, dy: float) -> int:
    """For players and bots only. It uses floating point, so no rule may call it."""
    return round(atan2(dy, dx) * FULL_TURN / tau) % FULL_TURN


def middle(square: int) -> int:
    """The position of the middle of a row or a column."""
    return square * SQUARE + SQUARE // 2
