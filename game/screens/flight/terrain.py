"""What stays the same in the floor: a region's backdrop, and the walls, rocks and grates."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.flight.field import Terrain
from game.screens.flight.colours import Palette
from game.view import textures
from game.view.look import mix

_CLEAR = (255, 0, 255)
_SIDES = (-1, 0), (1, 0), (0, 1), (0, -1)
_BRICK = 4, 2
"""In squares."""


class Ground(NamedTuple):
    """Both have `detail` pixels to a square."""

    unlit: Surface
    relief: Surface
    """The light of the cells is multiplied by this, so walls catch the most of it."""


@lru_cache(maxsize=8)
def backdrop(palette: Palette, size: tuple[int, int], detail: int) -> Ground:
    """Clouds far below, and the region's pattern nearer by."""
    pixels = size[0] * detail, size[1] * detail
    motif, clouds = palette.motif(pixels, detail), textures.noise(pixels, 26 * detail, 0, 5)
    shade, clouds = textures.vignette(pixels), clouds * clouds
    layers = np.stack(
        [shade, shade * clouds * 0.42, shade * motif * (0.035 + 0.1 * clouds)], axis=2
    )
    unlit = layers @ np.array([palette.floor, palette.haze, palette.light], np.float32)
    relief = (105 + 150 * motif)[..., None].repeat(3, axis=2)
    return Ground(textures.surface_of(unlit), textures.surface_of(relief))


@lru_cache(maxsize=4)
def ground(terrain: Terrain, palette: Palette, detail: int) -> Ground:
    """The backdrop with the walls on it, and their shadows."""
    unlit, relief = (one.copy() for one in backdrop(palette, terrain.box.size, detail))
    rows, columns = np.nonzero(terrain.walls)
    if not len(rows):
        return Ground(unlit, relief)
    shadow = textures.surface_of(np.where(terrain.walls[..., None], 40.0, [255] * 3))
    shadow = pygame.transform.smoothscale(shadow, unlit.get_size())
    unlit.blit(shadow, (detail * 0.7, detail * 0.9), special_flags=pygame.BLEND_RGB_MULT)
    courses = rows // _BRICK[1]
    shades = np.sin((columns + 2 * (courses % 2)) // _BRICK[0] * 12.9 + courses * 78.2)
    for x, y, shade in zip(columns.tolist(), rows.tolist(), shades.tolist(), strict=True):
        square = x * detail, y * detail, detail, detail
        unlit.fill(mix(palette.wall, palette.light, 0.1 + 0.08 * shade), square)
        relief.fill((255, 255, 255), square)
    return Ground(unlit, relief)


@lru_cache(maxsize=4)
def edges(terrain: Terrain, palette: Palette, side: int) -> Surface:
    """The sharp lines over the ground, at full size. All else is clear."""
    image = Surface((terrain.width * side, terrain.height * side), depth=32)
    image.fill(_CLEAR)
    _draw_grates(image, terrain, palette, side)
    free, thin = ~np.pad(terrain.walls, 1, "edge"), max(1, side // 7)
    seam, rim = mix(palette.wall, (0, 0, 0), 0.6), mix(palette.wall, palette.light, 0.45)
    bevels = dict(zip(_SIDES, (rim, palette.wall, seam, palette.light), strict=True))
    for y, x in np.argwhere(terrain.walls).tolist():
        square = Rect(x * side, y * side, side, side)
        if terrain.rocks[y, x]:
            _draw_rock(image, square, palette)
            continue
        if y % _BRICK[1] == 0:
            image.fill(seam, (*square.topleft, side, 1))
        if (x + 2 * (y // _BRICK[1] % 2)) % _BRICK[0] == 0:
            image.fill(seam, (*square.topleft, 1, side))
        for (dx, dy), colour in bevels.items():
            if free[y + 1 + dy, x + 1 + dx]:
                image.fill(colour, square.clip(square.move(dx * (side - thin), dy * (side - thin))))
    image.set_colorkey(_CLEAR, pygame.RLEACCEL)
    return image


def _draw_rock(image: Surface, square: Rect, palette: Palette) -> None:
    """A crystal, lit from the top left."""
    corners = square.midleft, square.midtop, square.midright, square.midbottom, square.midleft
    shades = (
        mix(palette.rock, (255, 255, 255), 0.45),
        palette.rock,
        mix(palette.rock, (0, 0, 0), 0.5),
        mix(palette.rock, (0, 0, 0), 0.2),
    )
    for number, shade in enumerate(shades):
        pygame.draw.polygon(image, shade, (square.center, *corners[number : number + 2]))


def _draw_grates(image: Surface, terrain: Terrain, palette: Palette, side: int) -> None:
    """A lattice, through which the tracks and the glow show, with a rail around it."""
    bar, rail = mix(palette.floor, palette.light, 0.36), mix(palette.wall, palette.light, 0.6)
    free, thin = ~np.pad(terrain.solid, 1, "edge"), max(1, side // 6)
    for y, x in np.argwhere(terrain.solid & ~terrain.walls).tolist():
        square = Rect(x * side, y * side, side, side)
        ends = (square.topleft, square.bottomright), (square.topright, square.bottomleft)
        pygame.draw.line(image, bar, *ends[(x + y) % 2], max(1, side // 10))
        for dx, dy in _SIDES:
            if free[y + 1 + dy, x + 1 + dx]:
                image.fill(rail, square.clip(square.move(dx * (side - thin), dy * (side - thin))))
