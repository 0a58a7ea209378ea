"""The window's surface, with the field's squares laid over it."""

from collections.abc import Iterable
from functools import lru_cache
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
    written: list[Rect]
    """The pixels that have words on them so far."""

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

    def shade(self, top: float, height: float, strength: float) -> None:
        """Darken a band right across the field."""
        band = Surface((self.rect.width, self._px(height)))
        band.fill([round(255 * (1 - max(0, strength)))] * 3)
        self.surface.blit(band, self.pixel(top * 1j), special_flags=pygame.BLEND_RGB_MULT)

    def write(
        self,
        place: complex,
        text: str,
        colour: Colour,
        size: float,
        alpha: float = 1,
        *,
        gives_way: bool = False,
    ) -> None:
        """Words with a shadow, moved to be wholly inside the field. `size` is in squares.

        If they `give_way`, they move off any words that are there, or else are left out.
        """
        if not text:
            return
        image = _lettering(text, max(11, round(size * self.side)), colour)
        rect, room = image.get_rect(center=self.pixel(place)), self.rect.inflate(-8, -4)
        tries = (rect.move(0, rows * rect.height).clamp(room) for rows in (0, -1, 1, -2))
        if free := next(
            (one for one in tries if not gives_way or one.collidelist(self.written) < 0), None
        ):
            self.written.append(free)
            image.set_alpha(round(255 * max(0, min(alpha, 1))))
            self.surface.blit(image, free)

    def _px(self, width: float) -> int:
        return max(1, round(width * self.side))


@lru_cache(maxsize=256)
def _lettering(text: str, pixels: int, colour: Colour) -> Surface:
    letters, offset = fonts.render(text, pixels, colour, True), 1 + pixels // 16
    image = Surface([length + offset for length in letters.get_size()], pygame.SRCALPHA)
    image.blit(letters, (offset, offset))
    image.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    image.blit(letters, (0, 0))
    return image
