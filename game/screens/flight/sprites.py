"""Small pictures, cached for each size of square. Each is drawn large and shrunk, to smooth it."""

from cmath import rect as polar
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import pi, tau

import pygame
from pygame import Surface

from game.engine import Colour
from game.flight.field import RED
from game.screens.flight import colours
from game.view.look import mix

_DETAIL = 3
_OPAQUE = 240
_RIM = 24, 4, 14
_ARC = 0.8 * tau


class _Pen:
    """Draws on a transparent picture. Lengths are squares, counted from its middle."""

    def __init__(self, side: float, reach: float, colour: Colour) -> None:
        self._size, self._scale = max(1, round(2 * reach * side)), side * _DETAIL
        self._image = Surface((self._size * _DETAIL,) * 2, pygame.SRCALPHA)
        self._image.fill((*colour, 0))  # Or shrinking would darken the edges.

    def polygon(self, colour: Colour, corners: Iterable[complex], width: float = 0) -> None:
        pygame.draw.polygon(self._image, colour, [*map(self._pixel, corners)], self._width(width))

    def square(self, colour: Colour, half: float) -> None:
        self.polygon(colour, (half * (1 + 1j) * 1j**n for n in range(4)))

    def circle(self, colour: Colour, radius: float, width: float = 0) -> None:
        middle = self._pixel(0)
        pygame.draw.circle(self._image, colour, middle, radius * self._scale, self._width(width))

    def spoke(self, colour: Colour, angle: float, start: float, end: float, width: float) -> None:
        corners = (complex(*c) for c in ((start, -1), (end, -1), (end, 1), (start, 1)))
        self.polygon(
            colour, (complex(c.real, c.imag * width / 2) * polar(1, angle) for c in corners)
        )

    def done(self) -> Surface:
        image = pygame.transform.smoothscale(self._image, (self._size, self._size))
        if pygame.surfarray.array_alpha(image).min() > _OPAQUE:  # Then it need not be blended.
            opaque = Surface(image.get_size(), depth=32)
            opaque.blit(image, (0, 0))
            return opaque
        return image

    def _pixel(self, point: complex) -> tuple[float, float]:
        middle = self._size * _DETAIL / 2
        return middle + point.real * self._scale, middle + point.imag * self._scale

    def _width(self, width: float) -> int:
        return max(_DETAIL, round(width * self._scale)) if width else 0


def _sprite(draw: Callable[..., _Pen]) -> Callable[..., Surface]:
    return lru_cache(maxsize=300)(lambda *key: draw(*key).done())


@_sprite
def red_cell(side: int) -> _Pen:
    pen = _Pen(side, 0.5, colours.RED)
    pen.square(_RIM, 0.5)
    pen.square(colours.RED, 0.42)
    pen.square(mix(colours.RED, colours.WHITE, 0.75), 0.18)
    return pen


@_sprite
def blue_cell(side: int) -> _Pen:
    pen = _Pen(side, 0.5, colours.BLUE)
    pen.circle((4, 14, 36), 0.5)
    pen.circle(mix(colours.BLUE, colours.WHITE, 0.15), 0.42, 0.17)
    return pen


@_sprite
def charged_blue_cell(side: int) -> _Pen:
    pen = _Pen(side, 0.5, colours.BLUE)
    pen.circle(mix(colours.BLUE, colours.ICE, 0.45), 0.48)
    pen.circle(colours.WHITE, 0.27)
    return pen


@_sprite
def charged_red_cell(side: int) -> _Pen:
    pen = _Pen(side, 0.5, colours.RED)
    pen.square(_RIM, 0.5)
    pen.square(mix(colours.RED, colours.FLAME, 0.35), 0.45)
    pen.polygon(colours.SPARK, (0.46 * 1j**n for n in range(4)))
    return pen


@_sprite
def unarmed_cell(side: int, team: int) -> _Pen:
    """It has the shape of its team's cells, but is small and pale."""
    pen = _Pen(side, 0.5, colours.PALE[team])
    (pen.square if team == RED else pen.circle)(colours.PALE[team], 0.2)
    return pen


@_sprite
def flash(side: int, colour: Colour, share: float) -> _Pen:
    """A star on a cell that charge has just turned. It shrinks with `share`."""
    pen = _Pen(side, 0.5, colour)
    pen.circle(colour, 0.5 * share)
    pen.polygon(colours.WHITE, (polar((0.1, 0.7)[n % 2] * share, n * tau / 8) for n in range(8)))
    return pen


@_sprite
def ghost_cell(side: int, colour: Colour) -> _Pen:
    pen = _Pen(side, 0.5, colour)
    pen.circle(colour, 0.36, 0.1)
    return pen


@_sprite
def dot(side: int, colour: Colour) -> _Pen:
    pen = _Pen(side, 0.5, colour)
    pen.circle(colour, 0.14)
    return pen


@_sprite
def plain_cell(side: int) -> _Pen:
    pen = _Pen(side, 0.5, colours.WHITE)
    pen.circle((190, 196, 210), 0.26)
    return pen


@_sprite
def coming_cell(side: int, brightness: float) -> _Pen:
    """The outline that shows where red is about to be."""
    colour = mix((90, 20, 40), (255, 150, 160), brightness)
    pen = _Pen(side, 0.5, colour)
    pen.polygon(colour, (0.36 * (1 + 1j) * 1j**n for n in range(4)), 0.12)
    return pen


@_sprite
def magazine(side: int, bolts: int, most: int, colour: Colour) -> _Pen:
    """A mark round the ship for each bolt, and a fainter one for each that is missing."""
    pen = _Pen(side, 2.9, colour)
    for n in range(most):
        angle = pi / 2 + (tau - _ARC) / 2 + _ARC * n / max(1, most - 1)
        if n < bolts:
            pen.spoke(colour, angle, 2.35, 2.8, 0.16)
        else:
            pen.spoke((70, 82, 116), angle, 2.5, 2.65, 0.1)
    return pen


@_sprite
def pickup(side: int, corners: tuple[complex, ...], colour: Colour) -> _Pen:
    pen = _Pen(side, 1.7, colour)
    pen.circle(mix((0, 0, 0), colour, 0.2), 1.6)
    pen.circle(colour, 1.6, 0.14)
    pen.polygon(colour, corners)
    return pen


@_sprite
def crosshair(side: int) -> _Pen:
    pen = _Pen(side, 1.3, colours.GOLD)
    pen.circle(colours.GOLD, 0.75, 0.12)
    for n in range(4):
        pen.spoke(colours.GOLD, n * tau / 4, 0.5, 1.2, 0.14)
    return pen
