"""A ship, in any of its looks."""

from functools import lru_cache
from itertools import pairwise
from math import degrees, tau

import pygame
from pygame import Surface

from game.engine import Colour
from game.view.look import mix
from game.view.unlocks import HULLS

UP = -tau / 4
_REACH, _DETAIL = 2.1, 2
_SHADOW, _OUTLINE, _GLASS = (40, 70, 130), (6, 8, 18), (24, 40, 84)


@lru_cache(maxsize=400)
def ship(side: float, hull: str, angle: float, colour: Colour | None = None) -> Surface:
    """For squares of that side, and turned by `angle`, in radians, from the east."""
    return pygame.transform.rotozoom(_facing_east(side, hull, colour), -degrees(angle), 1 / _DETAIL)


@lru_cache(maxsize=32)
def _facing_east(side: float, hull: str, colour: Colour | None) -> Surface:
    """A dark outline keeps it apart from any crowd, and each facet has a shade of its own."""
    _, half, own = HULLS[hull]
    size, colour = max(1, round(2 * _REACH * side * _DETAIL)), colour or own
    image = Surface((2 * size, 2 * size), pygame.SRCALPHA)
    image.fill((*_OUTLINE, 0))

    def pixels(*points: complex) -> list[tuple[float, float]]:
        return [
            (size + 2 * _DETAIL * side * p.real, size + 2 * _DETAIL * side * p.imag) for p in points
        ]

    mirrored = [point.conjugate() for point in half]
    for point in (0.22 * 1j ** (n / 2) for n in range(8)):
        pygame.draw.polygon(
            image, _OUTLINE, pixels(*(one + point for one in (*half, *mirrored[::-1])))
        )
    for wing, shade in ((mirrored, 0.0), (half, 0.3)):
        for number, edge in enumerate(pairwise(wing)):
            pygame.draw.polygon(
                image, mix(colour, _SHADOW, shade + 0.22 * (number % 2)), pixels(0, *edge)
            )
    pygame.draw.polygon(image, _GLASS, pixels(1.15, 0.45 + 0.24j, 0.3, 0.45 - 0.24j))
    return pygame.transform.smoothscale(image, (size, size))
