"""Time, places and angles, all in whole numbers, so that every machine flies the same course."""

from math import atan2, cos, sin, tau

SECOND = 60
"""In ticks."""
SQUARE = 256
"""In the units of a position."""
FULL_TURN = 256
"""In the units of an angle, which runs clockwise from the east."""

Point = tuple[int, int]

# No entry is near enough to a half for a machine's sine to change it.
_ONE = 4096
_UNIT = [
    (round(_ONE * cos(n * tau / FULL_TURN)), round(_ONE * sin(n * tau / FULL_TURN)))
    for n in range(FULL_TURN)
]


def along(angle: int, length: int) -> Point:
    x, y = _UNIT[angle % FULL_TURN]
    return (x * length + _ONE // 2) // _ONE, (y * length + _ONE // 2) // _ONE


def angle_of(dx: float, dy: float) -> int:
    """For players and pilots. The rules never use it, since it is not whole numbers."""
    return round(atan2(dy, dx) * FULL_TURN / tau) % FULL_TURN


def middle(square: int) -> int:
    """The position of the middle of a row or a column."""
    return square * SQUARE + SQUARE // 2
