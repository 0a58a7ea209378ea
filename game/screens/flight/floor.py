"""All that lies under the cells: their tracks, their glow and the terrain."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.engine import Board
from game.flight.field import Field, Terrain
from game.screens.flight import colours
from game.screens.flight.colours import Palette
from game.view.look import mix
from game.view.tracks import HOTTEST, Tracks

_DETAIL = 4
"""The glow's pixels to a square. Smoothing every pixel of the window would take half a frame."""
_LIGHT = np.array(
    [(0, 0, 0), (70, 74, 86), colours.BLUE, colours.RED, (110, 225, 255), (255, 140, 70)],
    np.float32,
)
"""By the kind of cell, and then for charged blue and charged red."""
_GLOW = np.array([0, 0.5, 0.4, 0.62, 1.1, 1.1], np.float32)[:, None] * _LIGHT
_FADING = (0.21 * (np.arange(HOTTEST + 1) / HOTTEST) ** 1.6).astype(np.float32)
_CLEAR = (255, 0, 255)
_DOTS_EVERY = 4


class Floor:
    def __init__(self) -> None:
        self.tracks = Tracks()
        self._image = Surface((1, 1))
        self._shown: object = None

    def image(
        self,
        field: Field,
        palette: Palette,
        side: int,
        *,
        glows: bool,
        tint: Callable[[], NDArray[np.float32] | None],
    ) -> Surface:
        # Once Life runs, the glow of a cell that a ship changes can wait for the next generation.
        moment = field.board.generation or field
        key = field.terrain, moment, self.tracks.moment, palette, side, glows
        if key != self._shown:
            self._shown = key
            size = field.terrain.width * side, field.terrain.height * side
            if self._image.get_size() != size:
                self._image = Surface(size, depth=32)
            pygame.transform.scale(self._lit(field, palette, glows, tint()), size, self._image)
            self._image.blit(_terrain(field.terrain, palette, side), (0, 0))
        return self._image

    def _lit(
        self, field: Field, palette: Palette, glows: bool, tint: NDArray[np.float32] | None
    ) -> Surface:
        kinds = (field.kinds + 2 * field.charged).reshape(field.terrain.height, -1)
        size = field.terrain.width * _DETAIL, field.terrain.height * _DETAIL
        lit = pygame.transform.scale(
            _surface(
                self._tracks(field.board)
                + palette.floor
                + (0 if tint is None else tint.reshape(*kinds.shape, 3))
            ),
            size,
        )
        if glows:
            glow = _surface(_blurred(_blurred(np.pad(_GLOW[kinds], ((3, 3), (3, 3), (0, 0))))))
            # Smooth scaling runs from the middle of the first pixel to the middle of the last.
            smooth = pygame.transform.smoothscale(glow, (size[0] + _DETAIL, size[1] + _DETAIL))
            lit.blit(smooth, (-_DETAIL // 2,) * 2, special_flags=pygame.BLEND_RGB_ADD)
        return lit

    def _tracks(self, board: Board) -> NDArray[np.floating]:
        owners = np.ones(board.box.size[::-1], np.intp)
        for kind, team in enumerate(("blue", "red"), 1):
            if (owned := self.tracks.owner(team)) is not None:
                owners += kind * owned.window(board.box)
        return np.asarray(_LIGHT[owners] * _FADING[self.tracks.heat(board.box)][..., None])


def _blurred(light: NDArray[np.floating]) -> NDArray[np.floating]:
    """The result is a square smaller on each side."""
    light = light[:-2] + 1.5 * light[1:-1] + light[2:]
    return np.asarray((light[:, :-2] + 1.5 * light[:, 1:-1] + light[:, 2:]) / 3.5**2)


def _surface(light: NDArray[np.floating]) -> Surface:
    surface = Surface(light.shape[1::-1], depth=32)
    pygame.surfarray.blit_array(surface, np.minimum(light, 255).astype(np.uint8).swapaxes(0, 1))
    return surface


@lru_cache(maxsize=2)
def _terrain(terrain: Terrain, palette: Palette, side: int) -> Surface:
    image = Surface((terrain.width * side, terrain.height * side), depth=32)
    image.fill(_CLEAR)
    thin, dot = max(1, side // 7), mix(palette.floor, palette.light, 0.25)
    for y, x in np.ndindex(terrain.height // _DOTS_EVERY, terrain.width // _DOTS_EVERY):
        image.fill(dot, [*((n + 0.5) * _DOTS_EVERY * side for n in (x, y)), thin, thin])
    _draw_grates(image, terrain, palette, side)
    free, rim = ~np.pad(terrain.walls, 1, "edge"), mix(palette.wall, palette.light, 0.35)
    for y, x in np.argwhere(terrain.walls).tolist():
        square = Rect(x * side, y * side, side, side)
        image.fill(palette.wall, square)
        if terrain.rocks[y, x]:
            corners = square.midtop, square.midright, square.midbottom, square.midleft
            pygame.draw.polygon(image, palette.rock, corners)
            continue
        for dx, dy in ((-1, 0), (1, 0), (0, 1), (0, -1)):
            if free[y + 1 + dy, x + 1 + dx]:
                edge = square.clip(square.move(dx * (side - thin), dy * (side - thin)))
                image.fill(palette.light if dy < 0 else rim, edge)
    image.set_colorkey(_CLEAR, pygame.RLEACCEL)
    return image


def _draw_grates(image: Surface, terrain: Terrain, palette: Palette, side: int) -> None:
    """A lattice, through which the tracks and the glow show, with a rail around it."""
    bar, rail = mix(palette.floor, palette.light, 0.36), mix(palette.wall, palette.light, 0.6)
    free, thin = ~np.pad(terrain.solid, 1, "edge"), max(1, side // 6)
    for y, x in np.argwhere(terrain.solid & ~terrain.walls).tolist():
        square = Rect(x * side, y * side, side, side)
        ends = (square.topleft, square.bottomright), (square.topright, square.bottomleft)
        pygame.draw.line(image, bar, *ends[(x + y) % 2], max(1, side // 10))
        for dx, dy in ((-1, 0), (1, 0), (0, 1), (0, -1)):
            if free[y + 1 + dy, x + 1 + dx]:
                image.fill(rail, square.clip(square.move(dx * (side - thin), dy * (side - thin))))
