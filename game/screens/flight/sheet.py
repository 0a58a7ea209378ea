"""The window's surface, with the field's squares laid over it."""

from collections.abc import Iterable
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.engine import Box, Colour
from game.engine.keys import Ints
from game.flight.geometry import SQUARE, Point
from game.ui import fonts
from game.view.camera import Camera


def place_of(at: Point) -> complex:
    """A place is a complex number of squares."""
    return complex(*at) / SQUARE


class Sheet(NamedTuple):
    surface: Surface
    camera: Camera
    rect: Rect
    """The pixels of the whole field."""
    side: int

    @property
    def middle(self) -> complex:
        return complex(*self.rect.size) / 2 / self.side

    def pixel(self, place: complex) -> tuple[float, float]:
        return self.rect.left + place.real * self.side, self.rect.top + place.imag * self.side

    def put(self, image: Surface, place: complex, flags: int = 0) -> None:
        self.surface.blit(image, image.get_rect(center=self.pixel(place)), special_flags=flags)

    def fill(self, image: Surface, indices: Ints) -> None:
        """Put a picture on each of those squares."""
        if not len(indices):
            return
        rows, columns = np.divmod(indices, self.rect.width // self.side or 1)
        xs, ys = columns * self.side + self.rect.left, rows * self.side + self.rect.top
        corners = zip(xs.tolist(), ys.tolist(), strict=True)
        self.surface.blits(zip(repeat(image), corners), False)

    def line(self, colour: Colour, places: Iterable[complex], width: float) -> None:
        pygame.draw.lines(self.surface, colour, False, [*map(self.pixel, places)], self._px(width))

    def polygon(self, colour: Colour, places: Iterable[complex]) -> None:
        pygame.draw.polygon(self.surface, colour, [*map(self.pixel, places)])

    def ring(self, colour: Colour, place: complex, radius: float, width: float) -> None:
        pygame.draw.circle(
            self.surface, colour, self.pixel(place), radius * self.side, self._px(width)
        )

    def corners(self, colour: Colour, box: Box, width: float) -> None:
        """Brackets round a box."""
        for x, dx in ((box.x, 2), (box.right, -2)):
            for y, dy in ((box.y, 2j), (box.bottom, -2j)):
                corner = complex(x, y)
                self.line(colour, (corner + dx, corner, corner + dy), width)

    def write(
        self, place: complex, text: str, colour: Colour, size: float, alpha: float = 1
    ) -> None:
        """Words with a shadow, moved to be wholly inside the field. `size` is in squares."""
        pixels = max(11, round(size * self.side))
        for shade, offset in (((0, 0, 0), 1 + pixels // 16), (colour, 0)):
            image = fonts.render(text, pixels, shade, True)
            if alpha < 1:
                image = image.copy()
                image.set_alpha(round(255 * max(0, alpha)))
            rect = image.get_rect(center=self.pixel(place)).clamp(self.rect.inflate(-8, -4))
            self.surface.blit(image, rect.move(offset, offset))

    def _px(self, width: float) -> int:
        return max(1, round(width * self.side))
