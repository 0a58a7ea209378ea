"""A player's input."""

from typing import NamedTuple

from game.flight.geometry import FULL_TURN

FULL_THROTTLE = 4


class ShipInput(NamedTuple):
    """The state of one player's controls, which holds until the next."""

    seat: int
    heading: int = 0
    throttle: int = 0
    aim: int = 3 * FULL_TURN // 4
    fire: bool = False
    dash: bool = False
    plant: bool = False
