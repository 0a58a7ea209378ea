"""Draws the visible part of a board, in whole-array operations."""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from math import ceil

import numpy as np
import pygame
from pygame import Rect, Surface

from game.engine import Board, Box, Colour, Plane
from game.engine.squares import WORD
from game.view import hexagons, tokens
from game.view.camera import Camera
from game.view.inks import OUTSIDE, Bytes, Inks, Pixels, hexagons_for, inks_for, sprites_for
from game.view.look import Look
from game.view.tracks import HOTTEST, Tracks

Marker = Callable[[Surface, Camera, Board], None]
"""Draws over a board."""

_SPRITES_FROM = 4
_GLOW_DETAIL = 2
"""The glow is smoothed to blocks of this many pixels, at a fraction of the cost of every pixel."""


def paint(
    surface: Surface, camera: Camera, board: Board, look: Look, tracks: Tracks | None = None
) -> None:
    box = camera.visible(board.limits)
    if not box.area:
        return
    fading = (tracks.hottest, tracks.permanent) if tracks else (HOTTEST, False)
    inks = inks_for(look, tuple(board.layers), board.rule, *fading)
    if camera.hexagonal:
        _paint_hexagons(surface, camera, board, inks, tracks)
        return
    squares = _squares(inks, board, tracks, box, camera.shrink, _moment(board, tracks))
    place = camera.rect(box)
    side = int(camera.zoom)

    before = surface.get_clip()
    surface.set_clip(place.clip(camera.viewport).clip(before))
    if side < _SPRITES_FROM:
        surface.blit(_flat(squares, inks.palette if side else inks.far_palette, place), place)
    else:
        surface.blit(_detailed(inks.capped(squares), sprites_for(inks, side)), place)
        if look.glows:
            corner = place.left - side // 2, place.top - side // 2
            surface.blit(_glow(inks.light[squares], side), corner, None, pygame.BLEND_RGB_ADD)
    surface.set_clip(before)


def thumbnail(
    board: Board, size: tuple[int, int], look: Look, marks: Marker | None = None
) -> Surface:
    """The whole board, as large as fits in `size`."""
    box = board.box if board.box.area else board.box.resized(*size)
    if not board.bounded:
        box = box.grown(4)
    camera = Camera()
    camera.viewport = Rect(0, 0, 2 * size[0], 2 * size[1])
    camera.hexagonal = board.rule.hexagonal
    camera.fit(box, closest=32)
    large = Surface(camera.viewport.size, depth=32)
    large.fill(look.background)
    paint(large, camera, board, look)
    if marks:
        marks(large, camera, board)
    drawn = large.subsurface(camera.rect(box).clip(camera.viewport))
    fitted = drawn.get_rect().fit(Rect((0, 0), size))
    return pygame.transform.smoothscale(drawn, (max(1, fitted.width), max(1, fitted.height)))


@lru_cache(maxsize=128)
def token(side: int, colour: Colour, team: str = "") -> Surface:
    """One cell on a clear background."""
    surface = Surface((side, side), pygame.SRCALPHA)
    surface.fill(colour)
    cover = tokens.cell(side, team) if side > 3 else np.ones((side, side))
    pygame.surfarray.pixels_alpha(surface)[:] = (cover.T * 255).astype(np.uint8)
    return surface


def hexagons_in_view(camera: Camera) -> tuple[hexagons.Layout, Box, tuple[int, int]]:
    """A layout that covers the view, the squares that it needs, and where its top left goes."""
    shrink, side = camera.shrink, ceil(camera.zoom)
    x, y = camera.square_at(camera.viewport.topleft)
    x, y = x - 2 * shrink, y - shrink - (y - shrink) % (2 * shrink)
    layout = hexagons.layout(*camera.viewport.inflate(4 * side, 4 * side).size, side)
    box = Box(x - shrink, y - 2 * shrink, *(shrink * length for length in layout.size))
    return layout, box, camera.rect(Box(x, y, 1, 1)).topleft


def _paint_hexagons(
    surface: Surface, camera: Camera, board: Board, inks: Inks, tracks: Tracks | None
) -> None:
    (layout, box, corner), shrink = hexagons_in_view(camera), camera.shrink
    squares = _squares(inks, board, tracks, box, shrink, _moment(board, tracks))
    if board.bounded:
        squares = np.where((~Plane(board.space)).window(box, shrink), squares, np.uint8(OUTSIDE))
    if camera.zoom < hexagons.SHAPED_FROM:
        palette = inks.palette if shrink == 1 else inks.far_palette
        pixels = squares.take(layout.cells)
        image = _flat(pixels, palette, Rect(corner, pixels.shape[::-1]))
        image.set_colorkey(OUTSIDE)
    else:
        sprites = hexagons_for(inks, int(camera.zoom))
        places = (squares * np.int32(sprites.shape[1])).take(layout.cells)
        places += layout.within
        image = Surface(places.shape[::-1], depth=32)
        pygame.surfarray.pixels2d(image).T[:] = sprites.take(places)
        image.set_colorkey(int(sprites[OUTSIDE, 0]))
    before = surface.get_clip()
    surface.set_clip(camera.viewport.clip(before))
    surface.blit(image, corner)
    surface.set_clip(before)


def _moment(board: Board, tracks: Tracks | None) -> object:
    """Equal boards may differ in their flashes."""
    return id(board), tracks and tracks.moment


@lru_cache(maxsize=1)
def _squares(
    inks: Inks, board: Board, tracks: Tracks | None, box: Box, shrink: int, moment: object
) -> Bytes:
    """Kept, because from far away it reads every word in view."""
    part = _used(box, shrink, [board.cells, *(tracks.planes if tracks else ())])
    if part == box:
        return inks.of(board, tracks, box, shrink)
    squares = np.zeros((box.height // shrink, box.width // shrink), np.uint8)
    if part.area:
        shown = inks.of(board, tracks, part, shrink)
        below = squares[(part.y - box.y) // shrink :, (part.x - box.x) // shrink :]
        below[: shown.shape[0], : shown.shape[1]] = shown
    return squares


def _used(box: Box, shrink: int, planes: Sequence[Plane]) -> Box:
    """Much of a view of the infinite plane is often known to be empty."""
    reaches = [plane.reach for plane in planes if plane.reach]
    if shrink > WORD or len(reaches) < len(planes):
        return box
    return box.overlap(reduce(Box.joined, reaches))


def _flat(squares: Bytes, palette: list[Colour], place: Rect) -> Surface:
    image = pygame.image.frombuffer(squares.data, (squares.shape[1], squares.shape[0]), "P")
    image.set_palette(palette)
    return image if image.get_size() == place.size else pygame.transform.scale(image, place.size)


def _detailed(squares: Bytes, sprites: Pixels) -> Surface:
    height, width = squares.shape
    side = len(sprites)
    places = squares.astype(np.intp)
    image = Surface((width * side, height * side), depth=32)
    pixels = pygame.surfarray.pixels2d(image).T
    for row, slices in enumerate(sprites):
        pixels[row::side] = slices.take(places, axis=0).reshape(height, -1)
    return image


def _glow(light: Pixels, side: int) -> Surface:
    """`light`, blurred and enlarged. It reaches half a square past each side."""
    light = np.pad(light, 2)
    light = light[:-2] + 2 * light[1:-1] + light[2:]
    light = light[:, :-2] + 2 * light[:, 1:-1] + light[:, 2:]
    height, width = light.shape
    small = Surface((width, height), depth=32)
    pygame.surfarray.blit_array(small, light.T)
    # Smooth scaling runs from the middle of the first pixel to the middle of the last.
    size = (width - 1) * side, (height - 1) * side
    smooth = pygame.transform.smoothscale(small, [length // _GLOW_DETAIL for length in size])
    return pygame.transform.scale(smooth, size)
