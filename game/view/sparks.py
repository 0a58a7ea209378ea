"""Flashes and flying particles, kept in squares so that they follow the camera."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface

from game.engine import Box, Colour
from game.view.camera import Camera
from game.view.look import mix

_MOST_PARTICLES, _MOST_FLASHES = 240, 10
_PARTICLE_SECONDS, _FLASH_SECONDS = 0.55, 0.3
_DRAG = 0.03
"""The share of its speed that a particle keeps after a second."""
_FLASH_STEPS = 6
_WHITE = (255, 255, 255)

Place = tuple[float, float]


class Sparks:
    def __init__(self, reach: float = 1.0) -> None:
        self._reach = reach
        self._random = np.random.default_rng(0)
        self._particles = np.zeros((0, 8))
        """Rows of x, y, their speeds, the seconds left, and a colour."""
        self._flashes: list[tuple[Place, Colour, float]] = []

    def __bool__(self) -> bool:
        return bool(self._flashes or len(self._particles))

    def burst(self, at: Place, colour: Colour, count: int) -> None:
        angles = self._random.uniform(0, 2 * np.pi, count)
        speeds = self._random.uniform(6, 22, count) * self._reach
        new = np.empty((count, 8))
        new[:, :2], new[:, 5:] = at, mix(colour, _WHITE, 0.35)
        new[:, 2], new[:, 3] = speeds * np.cos(angles), speeds * np.sin(angles)
        new[:, 4] = self._random.uniform(0.5, 1, count) * _PARTICLE_SECONDS
        self._particles = np.concatenate([self._particles, new])[-_MOST_PARTICLES:]

    def flash(self, at: Place, colour: Colour) -> None:
        self._flashes = [*self._flashes, (at, colour, _FLASH_SECONDS)][-_MOST_FLASHES:]

    def age(self, elapsed: float) -> None:
        particles = self._particles
        particles[:, :2] += particles[:, 2:4] * elapsed
        particles[:, 2:4] *= _DRAG**elapsed
        particles[:, 4] -= elapsed
        self._particles = particles[particles[:, 4] > 0]
        self._flashes = [
            (at, hue, left - elapsed) for at, hue, left in self._flashes if left > elapsed
        ]

    def draw(self, surface: Surface, camera: Camera) -> None:
        zoom, (left, top) = camera.zoom, camera.rect(Box(0, 0, 1, 1)).topleft
        for (x, y), colour, seconds in self._flashes:
            step = 1 + int(seconds / _FLASH_SECONDS * (_FLASH_STEPS - 1))
            glow = light(max(2, round(4 * zoom * self._reach)), colour, step)
            place = glow.get_rect(center=(left + x * zoom, top + y * zoom))
            surface.blit(glow, place, special_flags=pygame.BLEND_RGB_ADD)
        sizes = 1 + zoom * self._reach * 0.4 * self._particles[:, 4:5] / _PARTICLE_SECONDS
        corners = self._particles[:, :2] * zoom + (left, top) - sizes / 2
        rects = np.hstack([corners, sizes, sizes]).astype(int).tolist()
        for rgb, rect in zip(self._particles[:, 5:].astype(int).tolist(), rects, strict=True):
            pygame.draw.rect(surface, rgb, rect)


@lru_cache(maxsize=64)
def light(radius: int, colour: Colour, step: int) -> Surface:
    """A round glow, to be added to what is under it. `step` is its brightness, from 1 to 6."""
    along = np.linspace(-1, 1, 2 * radius)
    glow = np.maximum(0, 1 - np.hypot(along[:, None], along)) ** 2 * 0.75 * step / _FLASH_STEPS
    image = Surface((2 * radius, 2 * radius), depth=32)
    pygame.surfarray.blit_array(image, (glow[..., None] * colour).astype(np.uint8))
    return image
