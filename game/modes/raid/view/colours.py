"""A sector has a palette of its own. Red, blue and the ships look the same in all of them."""

from typing import NamedTuple

from game.engine import Colour
from game.modes.raid.rules.script import PALETTES
from game.modes.raid.rules.state import PickupType
from game.ui import theme

RED: Colour = (255, 72, 100)
BLUE: Colour = (64, 172, 255)
WHITE: Colour = (255, 255, 255)
ICE: Colour = (190, 240, 255)
FLAME: Colour = (255, 170, 96)
GOLD = theme.FOCUS
SHIPS = WHITE, theme.GOOD
GIFTS: dict[PickupType, Colour] = {
    PickupType.BOLTS: ICE,
    PickupType.SEED: theme.GOOD,
    PickupType.MULTIPLIER: GOLD,
    PickupType.NOVA: (222, 120, 255),
}


class Palette(NamedTuple):
    floor: Colour
    wall: Colour
    light: Colour
    """On the rim of a wall, and on the sector's name."""
    rock: Colour = (150, 112, 78)


PALETTE = dict(
    zip(
        PALETTES,
        (
            Palette((9, 11, 24), (44, 52, 86), (138, 152, 214)),
            Palette((24, 14, 10), (84, 54, 38), (226, 156, 96), (196, 150, 92)),
            Palette((4, 20, 28), (20, 74, 84), (84, 214, 200)),
            Palette((10, 20, 10), (46, 78, 40), (164, 220, 104)),
            Palette((19, 10, 30), (70, 46, 104), (196, 148, 255)),
        ),
        strict=True,
    )
)
