"""Pictures that are made from noise. Each is an array of shares from 0 to 1, by `[row, column]`."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.engine import Colour

Shades = NDArray[np.floating]
Size = tuple[int, int]
Motif = Callable[[Size, float], Shades]
"""Makes a texture of a size, given the pixels to a square."""


def surface_of(colours: NDArray[np.floating]) -> Surface:
    """From an array by `[row, column, channel]`."""
    surface = Surface(colours.shape[1::-1], depth=32)
    pygame.surfarray.blit_array(surface, np.minimum(colours, 255).astype(np.uint8).swapaxes(0, 1))
    return surface


def noise(size: Size, grain: float, seed: int, octaves: int = 3) -> Shades:
    """Clouds whose largest features are about `grain` pixels across."""
    random, total = np.random.default_rng(seed), np.zeros(size[::-1], np.float32)
    for octave in range(octaves):
        across, down = (_blend(length, grain / 2**octave) for length in size)
        total += (
            down
            @ random.random((down.shape[1], across.shape[1]), np.float32)
            @ across.T
            / 2**octave
        )
    return np.asarray((total - total.min()) / max(1e-6, np.ptp(total)))


def vignette(size: Size) -> Shades:
    """It is 1 in the middle, and falls towards the corners."""
    xs, ys = (np.linspace(-1, 1, length, dtype=np.float32) ** 2 for length in size)
    return np.asarray(1 - 0.3 * xs - 0.3 * ys[:, None])


def stars(size: Size, square: float) -> Shades:
    specks = np.random.default_rng(1).random(size[::-1], np.float32)
    lines = np.maximum(*(_lines(along, 8 * square, 0.05) for along in _axes(size)))
    return np.asarray(
        np.maximum(0.45 * lines, 1.6 * (specks > 1 - 0.05 / square**2) * np.roll(specks, 1))
    )


def strata(size: Size, square: float) -> Shades:
    return np.asarray((9 * noise(size, 30 * square, 2, 4) % 1) ** 3)


def caustics(size: Size, square: float) -> Shades:
    ridges = (1 - abs(2 * noise(size, 6 * square, seed, 2) - 1) for seed in (3, 4))
    return np.asarray(0.6 * np.add(*(np.square(np.square(one * one)) ** 2 for one in ridges)))


def spores(size: Size, square: float) -> Shades:
    lumps = noise(size, 4 * square, 5, 1) * (0.5 + 0.5 * noise(size, 20 * square, 6, 1))
    return np.asarray(np.maximum(0, 1 - 24 * abs(lumps - 0.52)) + 0.45 * (lumps > 0.52))


def lattice(size: Size, square: float) -> Shades:
    """Triangles, with six round each corner."""
    x, y = _axes(size)
    ways = y, (y + 3**0.5 * x) / 2, (y - 3**0.5 * x) / 2
    lines = np.maximum.reduce(np.broadcast_arrays(*(_lines(one, 5 * square, 0.08) for one in ways)))
    return np.asarray(lines * (0.2 + noise(size, 16 * square, 7, 2)))


def plates(size: Size, square: float) -> Shades:
    x, y = _axes(size)
    x = x + y // (6 * square) % 2 * 6 * square
    seams = np.maximum(_lines(x, 12 * square, 0.035), _lines(y, 6 * square, 0.07))
    tread = _lines(x + y, 1.5 * square, 0.4) * (
        np.sin(x // (12 * square) * 5 + y // (6 * square) * 9) > 0.5
    )
    return np.asarray(np.maximum(seams, 0.45 * tread))


@lru_cache(maxsize=2)
def page(size: Size, colour: Colour, left: Colour, right: Colour) -> Surface:
    """A menu's backdrop, with clouds of one colour from each of its top corners."""
    small = 240, 150
    x, y = (along / length for along, length in zip(_axes(small), small, strict=True))
    clouds = (0.25 + noise(small, 60, 8, 4)) * (1 - y) ** 1.5 * 0.17
    glow = (clouds * (1 - x) ** 2)[..., None] * left + (clouds * x**2)[..., None] * right
    return pygame.transform.smoothscale(surface_of(glow + colour), size)


def _axes(size: Size) -> tuple[Shades, Shades]:
    return np.arange(size[0], dtype=np.float32), np.arange(size[1], dtype=np.float32)[:, None]


def _lines(along: Shades, pitch: float, width: float) -> Shades:
    """Soft lines that far apart. Their width is a share of that."""
    return np.asarray(np.maximum(0, 1 - abs(along / pitch % 1 - 0.5) * 2 / width))


def _blend(length: int, grain: float) -> Shades:
    """For each pixel, the weights of the random values that stand `grain` pixels apart."""
    places = np.arange(length, dtype=np.float32)[:, None] / grain
    weights = np.exp(-2 * (places - np.arange(-1, length / grain + 2, dtype=np.float32)) ** 2)
    weights[weights < 1e-4] = 0  # Tiny floats are very slow to multiply.
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
