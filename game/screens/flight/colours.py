"""Each field has a palette of its own. Red, blue and the ships look the same in all of them."""

from typing import NamedTuple

from game.engine import Colour
from game.flight import field
from game.ui import theme
from game.view import textures
from game.view.textures import Motif

RED: Colour = (255, 72, 100)
BLUE: Colour = (64, 172, 255)
WHITE: Colour = (255, 255, 255)
ICE: Colour = (190, 240, 255)
FLAME: Colour = (255, 170, 96)
SPARK: Colour = (255, 236, 150)
"""For charge."""
GOLD = theme.FOCUS
SHIPS = WHITE, theme.GOOD
"""By seat."""
TEAMS = {field.BLUE: BLUE, field.RED: RED}
PALE = {field.BLUE: ICE, field.RED: (255, 205, 212)}
"""For the middle of a team's bolts, and for its bursts."""


class Palette(NamedTuple):
    floor: Colour
    wall: Colour
    light: Colour
    """For the rim of a wall, and for the field's name."""
    haze: Colour
    """For the clouds far below the field."""
    motif: Motif
    """The pattern on the floor, which the light of the cells brings out."""
    rock: Colour = (150, 112, 78)


PALETTES = {
    "night": Palette((9, 11, 24), (44, 52, 86), (138, 152, 214), (40, 60, 150), textures.stars),
    "rust": Palette(
        (24, 14, 10), (84, 54, 38), (226, 156, 96), (120, 84, 40), textures.strata, (196, 150, 92)
    ),
    "ocean": Palette((4, 20, 28), (20, 74, 84), (84, 214, 200), (10, 100, 110), textures.caustics),
    "spore": Palette((10, 20, 10), (46, 78, 40), (164, 220, 104), (50, 104, 36), textures.spores),
    "storm": Palette((19, 10, 30), (70, 46, 104), (196, 148, 255), (86, 50, 150), textures.lattice),
    "forge": Palette((15, 15, 17), (62, 62, 66), (244, 226, 170), (110, 92, 56), textures.plates),
}
