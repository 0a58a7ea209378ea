"""All that lies under the cells: the ground, lit by cells and blasts, and the cells' tracks."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.engine import Colour
from game.flight.field import BLUE, PLAIN, RED, Field
from game.screens.flight import colours, terrain
from game.screens.flight.colours import Palette
from game.view.look import cooled
from game.view.textures import Shades, surface_of

_PIXELS = 3.4
"""The floor is worked out in blocks of about this size, since it has no sharp edges."""
_GLOWS = np.array(
    [(0, 0, 0), (40, 42, 50), (26, 72, 110), (170, 44, 62), (80, 170, 205), (255, 140, 70)],
    np.float32,
)
"""By the kind of cell, and then for charged blue and charged red."""
_BRIGHTEST_LIGHT = 220
"""Light only approaches this, so that a cell stands out even in the thick of others."""
_SPILL = 3
"""Light also spills about this many squares away."""
_TRACK_COLOURS = {PLAIN: (96, 104, 128), BLUE: colours.BLUE, RED: colours.RED}
_TRACK_LENGTH = 85
"""In generations."""
_RIPPLES = 7
_BRIGHTEST_TRACK = 0.3


class Light(NamedTuple):
    """A soft ring, or with no radius a glow. Lengths are squares."""

    place: complex
    colour: Colour
    strength: float
    width: float
    radius: float = 0


class Lighting(NamedTuple):
    """All that the floor's picture depends on, but for the tracks."""

    field: Field
    palette: Palette
    side: int
    glows: bool
    lights: Callable[[], list[Light]]
    tint: Callable[[], Shades | None]
    """Gives a colour to add to each square, by index."""


class Floor:
    """Its picture is made again and again, in stages, so that no one frame pays for all of it."""

    def __init__(self) -> None:
        self._heat = np.zeros((1, 1, 3), np.float32)
        """By row, column and the kind of the last cell there. It cools from 255 to 0."""
        self._image = Surface((1, 1))
        self._stages: Iterator[None] = iter(())
        self._setting: object = None
        self._moment: object = None
        self._rests = self._rested = False
        """A frame that has run a generation does no stage, unless the last one rested too."""

    def record(self, field: Field) -> None:
        """Let a generation pass, and leave tracks under the cells of the field that it replaced."""
        kinds = field.kinds.reshape(field.terrain.height, -1)
        if self._heat.shape[:2] != kinds.shape:
            self._heat = np.zeros((*kinds.shape, 3), np.float32)
        self._rests = True
        cooler = np.maximum(self._heat - 255 / _TRACK_LENGTH, 0)
        self._heat = np.where(kinds[..., None] > 0, _FRESH_HEAT.take(kinds, axis=0), cooler)

    def image(self, lighting: Lighting) -> Surface:
        field, palette, side, glows, *_ = lighting
        self._rests, self._rested = False, self._rests and not self._rested
        if (setting := (field.terrain, palette, side, glows)) != self._setting:
            self._setting, size = setting, (field.terrain.width * side, field.terrain.height * side)
            self._image = self._image if self._image.get_size() == size else Surface(size, depth=32)
            self._stages = self._paint(lighting)
            for _ in self._stages:
                pass
        elif not self._rested and next(self._stages, self) is self:
            moment = field.board.generation or field, lighting.lights()
            if moment != self._moment:
                self._moment, self._stages = moment, self._paint(lighting)
        return self._image

    def _paint(self, lighting: Lighting) -> Iterator[None]:
        field, palette, side, glows, *_ = lighting
        detail = max(2, round(side / _PIXELS))
        ground = terrain.ground(field.terrain, palette, detail)
        picture = ground.unlit.copy()
        if glows:
            light = _enlarged(_light(lighting), detail)
            light.blit(ground.relief, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
            picture.blit(light, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
        yield
        if self._heat.size > 3:
            picture.blit(_tracks(self._heat, detail), (0, 0), special_flags=pygame.BLEND_RGB_ADD)
        yield
        if (tint := lighting.tint()) is not None:
            squares = surface_of(tint.reshape(field.terrain.height, -1, 3))
            picture.blit(
                pygame.transform.scale(squares, picture.get_size()),
                (0, 0),
                None,
                pygame.BLEND_RGB_ADD,
            )
        yield
        pygame.transform.scale(picture, self._image.get_size(), self._image)
        self._image.blit(terrain.edges(field.terrain, palette, side), (0, 0))


_FRESH_HEAT = 255 * np.eye(4, 3, -1, np.float32)
"""By the kind of cell."""


def _light(lighting: Lighting) -> Shades:
    """By row, column and channel."""
    field = lighting.field
    width, height = field.terrain.box.size
    own = _GLOWS.take(field.kinds + 2 * field.charged, axis=0).reshape(height, width, 3)
    light = 1.15 * _blurred(own, 0.9) + 1.5 * _blurred(own, _SPILL)
    xs, ys = (np.arange(length, dtype=np.float32) + 0.5 for length in (width, height))
    for place, colour, strength, reach, radius in lighting.lights():
        distances = np.sqrt((xs - place.real) ** 2 + (ys[:, None] - place.imag) ** 2)
        shares = np.maximum(0, 1 - abs(distances - radius) / reach) ** 2
        light += shares[..., None] * (strength * np.array(colour, np.float32))
    return np.asarray(light / (1 + light / _BRIGHTEST_LIGHT))


def _blurred(squares: Shades, spread: float) -> Shades:
    """A row or a column at a time. For one large product, NumPy would start threads that spin."""
    height, width, _ = squares.shape
    across = _blur(width, spread) @ squares
    return np.asarray(_blur(height, spread) @ across.swapaxes(0, 1)).swapaxes(0, 1)


@cache
def _blur(length: int, spread: float) -> Shades:
    offsets = (np.arange(length) - np.arange(length)[:, None]) / spread
    weights = np.exp(-(offsets**2) / 2) * (abs(offsets) < 4) / (spread * (2 * np.pi) ** 0.5)
    return np.asarray(weights, np.float32)


def _enlarged(squares: Shades, detail: int) -> Surface:
    """It is padded, as smooth scaling runs from the middle of one end pixel to the other's."""
    height, width, _ = squares.shape
    padded = np.zeros((height + 2, width + 2, 3), np.float32)
    padded[1:-1, 1:-1] = squares
    large = pygame.transform.smoothscale(
        surface_of(padded), ((width + 1) * detail, (height + 1) * detail)
    )
    return large.subsurface(detail // 2, detail // 2, width * detail, height * detail)


def _tracks(heat: Shades, detail: int) -> Surface:
    """The heat is smoothed and then coloured, so ripples run across a trail and show its way."""
    smooth = _enlarged(_blurred(heat, 0.65), detail)
    pixels = pygame.surfarray.pixels2d(smooth).T
    heats = pixels.copy()
    pixels[:] = _team_inks().take(heats.astype(np.uint16)) + _plain_inks().take(
        (heats >> 16).astype(np.uint8)
    )
    return smooth


def _ramp(kind: int) -> Shades:
    """A track's colour at each of the 256 heats."""
    warmths = np.arange(256) / 255
    hues = np.array([cooled(_TRACK_COLOURS[kind], 1 - warmth) for warmth in warmths.tolist()])
    ripples = 0.8 + 0.2 * np.cos(2 * np.pi * _RIPPLES * warmths)
    return np.asarray(hues * (_BRIGHTEST_TRACK * warmths**0.85 * ripples)[:, None])


def _packed(colours: Shades) -> NDArray[np.uint32]:
    return np.asarray(colours.astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32))


@cache
def _team_inks() -> NDArray[np.uint32]:
    """By blue's heat times 256, plus red's. No sum of tracks is bright enough to overflow."""
    return _packed((_ramp(BLUE)[:, None] + _ramp(RED)).reshape(-1, 3))


@cache
def _plain_inks() -> NDArray[np.uint32]:
    return _packed(_ramp(PLAIN))
