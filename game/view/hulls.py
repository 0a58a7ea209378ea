"""A ship, in any of its looks."""

from cmath import rect as polar
from functools import lru_cache
from math import tau

import pygame
from pygame import Surface

from game.engine import Colour
from game.view.look import mix
from game.view.unlocks import HULLS

UP = -tau / 4
_REACH, _DETAIL = 1.9, 3


@lru_cache(maxsize=300)
def ship(side: float, hull: str, angle: float, colour: Colour | None = None) -> Surface:
    """For squares of that side, and turned by `angle`, in radians, from the east."""
    _, half, own = HULLS[hull]
    size, colour = max(1, round(2 * _REACH * side)), colour or own
    image = Surface((size * _DETAIL,) * 2, pygame.SRCALPHA)
    image.fill((*colour, 0))  # Or shrinking would darken the edges.
    middle, turn = size * _DETAIL * (0.5 + 0.5j), polar(side * _DETAIL, angle)
    shaded = mix(colour, (40, 70, 130), 0.35)
    for ink, outline in ((colour, [point.conjugate() for point in half]), (shaded, half)):
        corners = (middle + point * turn for point in outline)
        pygame.draw.polygon(image, ink, [(corner.real, corner.imag) for corner in corners])
    return pygame.transform.smoothscale(image, (size, size))
