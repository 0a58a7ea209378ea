"""The palettes and ship looks that stars unlock."""

from typing import NamedTuple

from game.engine import Colour


class Palette(NamedTuple):
    stars: int
    cell: Colour
    track: Colour
    background: Colour


class Hull(NamedTuple):
    stars: int
    half: tuple[complex, ...]
    """Its outline from the nose to the tail, in squares. The other half is its mirror image."""
    colour: Colour = (255, 255, 255)


PALETTES = {
    "Sunset": Palette(6, (255, 214, 150), (255, 92, 120), (38, 14, 34)),
    "Phosphor": Palette(30, (150, 255, 160), (30, 200, 80), (2, 16, 8)),
    "Blueprint": Palette(65, (240, 248, 255), (120, 190, 255), (10, 34, 78)),
    "Neon": Palette(105, (120, 255, 245), (255, 60, 220), (14, 4, 32)),
    "Gold leaf": Palette(150, (255, 226, 120), (214, 150, 40), (20, 15, 6)),
}
USUAL_HULL = "Dart"
HULLS = {
    USUAL_HULL: Hull(0, (1.7, -1.15 + 1.15j, -0.55)),
    "Manta": Hull(15, (1.6, 0.7 + 0.5j, -0.2 + 1.6j, -0.5 + 0.3j, -1.6), (190, 240, 255)),
    "Wasp": Hull(
        45, (1.8, 0.3 + 0.4j, 0.9 + 1.3j, -0.9 + 1.1j, -0.5 + 0.35j, -1.3), (255, 236, 150)
    ),
    "Trident": Hull(
        85,
        (1.8, 0.1 + 0.3j, 0.1 + 0.8j, 1.2 + 1.15j, -1.1 + 1.25j, -0.7 + 0.4j, -1.1),
        (226, 190, 255),
    ),
    "Comet": Hull(
        130,
        (1.8, 0.5 + 0.55j, 0.2 + 1.5j, -0.3 + 0.7j, -1.5 + 1j, -0.8 + 0.2j, -1.7),
        (255, 208, 84),
    ),
}


def unlocked_between(before: int, after: int) -> list[str]:
    """The names of the looks that are unlocked when the stars go from `before` to `after`."""
    looks = {f"the {name} palette": one.stars for name, one in PALETTES.items()}
    looks |= {f"the {name} ship": one.stars for name, one in HULLS.items()}
    return [look for look, stars in looks.items() if before < stars <= after]
