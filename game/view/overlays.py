"""What is drawn over a board: edges, borders, ghosts, forecasts, and rings where mutants land."""

from collections import deque
from itertools import pairwise, repeat
from math import dist

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import Rect, Surface

from game.engine import Board, Box, Colour, Edge, Kind, Mask, Plane, Squares
from game.view import hexagons, painter
from game.view.camera import Camera, Pixel
from game.view.look import Look, mix

_RING_SECONDS = 0.9
_MOST_RINGS = 48
_DASH = 8
_CURSOR, _CROSSHAIRS_BELOW = (255, 214, 74), 16


class Rings:
    """A ring spreads from each square that a flash layer marks, so that no speed hides it."""

    def __init__(self) -> None:
        self._rings: deque[tuple[Box, Colour, float]] = deque()
        self._now = 0.0

    def __bool__(self) -> bool:
        return bool(self._rings)

    def clear(self) -> None:
        self._rings.clear()

    def record(self, board: Board) -> None:
        for layer in board.layers:
            room = _MOST_RINGS - len(self._rings)
            if room and layer.kind is Kind.FLASH and not board[layer.name].blank:
                xs, ys = board[layer.name].squares().points()
                spread = slice(None, None, len(xs) // room + 1)
                for x, y in zip(xs[spread].tolist(), ys[spread].tolist(), strict=True):
                    self._rings.append((Box(x, y, 1, 1), layer.colour, self._now))

    def age(self, elapsed: float) -> None:
        self._now += elapsed
        while self._rings and self._now - self._rings[0][2] > _RING_SECONDS:
            self._rings.popleft()

    def draw(self, surface: Surface, camera: Camera, look: Look) -> None:
        for square, colour, born in self._rings:
            age = (self._now - born) / _RING_SECONDS
            radius = max(5, camera.zoom) * (1.6 if look.calm else 0.9 + 1.4 * age**0.5)
            centre = camera.rect(square).center
            pygame.draw.circle(surface, mix(colour, look.background, age**2), centre, radius, 2)


def rects(camera: Camera, squares: Squares) -> list[Rect]:
    """The pixels of each of a few squares."""
    xs, ys = squares.points()
    return [camera.rect(Box(x, y, 1, 1)) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)]


def draw_outlines(surface: Surface, camera: Camera, squares: Squares, colour: Colour) -> None:
    """A frame on each of a few squares."""
    for rect in rects(camera, squares):
        thickness = 1 + (camera.zoom >= 14)
        if camera.hexagonal and camera.zoom >= hexagons.SHAPED_FROM:
            corners = hexagons.corners(rect.center, camera.zoom - thickness)
            pygame.draw.polygon(surface, colour, corners, thickness)
            continue
        if camera.zoom >= 4:
            rect.size = rect.width - 1, rect.height - 1
        pygame.draw.rect(surface, colour, rect, thickness, border_radius=int(camera.zoom / 5))


def draw_cursor(surface: Surface, camera: Camera, box: Box, look: Look) -> None:
    """A ring, with crosshairs if it is small enough to be lost among the cells."""
    colour, ring = look.visible(_CURSOR), camera.rect(box).inflate(10, 10)
    pygame.draw.rect(surface, look.background, ring.inflate(4, 4), 6, border_radius=6)
    pygame.draw.rect(surface, colour, ring, 2, border_radius=4)
    if camera.zoom < _CROSSHAIRS_BELOW:
        outer = ring.inflate(36, 36)
        for side in ("midtop", "midbottom", "midleft", "midright"):
            pygame.draw.line(surface, colour, getattr(ring, side), getattr(outer, side), 2)


def draw_sheet(surface: Surface, camera: Camera, plane: Plane, box: Box, colour: Colour) -> None:
    """Draw a plane of any size with its origin at the corner of `box`, and frame the box."""
    seen, shrink = camera.visible(None), camera.shrink
    place = camera.rect(seen)
    if camera.hexagonal:
        layout, seen, corner = painter.hexagons_in_view(camera)
    mask = plane.window(seen.moved(-box.x, -box.y), shrink)
    if camera.hexagonal:
        mask, place = mask.take(layout.cells), Rect(corner, layout.cells.shape[::-1])
    image = pygame.image.frombuffer(mask.tobytes(), (mask.shape[1], mask.shape[0]), "P")
    image.set_palette([(0, 0, 0), colour])
    image.set_colorkey(0)
    surface.blit(pygame.transform.scale(image, place.size), place)
    draw_frame(surface, camera.outline(box), colour, 1)


def draw_frame(surface: Surface, corners: list[Pixel], colour: Colour, thickness: int) -> None:
    if corners:
        pygame.draw.polygon(surface, colour, corners, thickness)


def draw_dots(surface: Surface, camera: Camera, squares: Squares, colour: Colour) -> None:
    size = max(1, min(4, round(camera.zoom / 5)))
    xs, ys = squares.points()
    _stipple(surface, camera, xs + 0.5, ys + 0.5, (size, size), colour)


def draw_border(
    surface: Surface,
    camera: Camera,
    region: Mask,
    colour: Colour,
    *,
    closed: bool = False,
    solid: bool = False,
) -> None:
    """A dashed line around a region of a bounded board; along the board's edge too, if `closed`."""
    thickness = 1 + (camera.zoom >= 13)
    dash = max(1, round(camera.zoom) + thickness if solid else round(camera.zoom * 0.6))
    region = np.pad(region, 1, "constant" if closed else "edge")
    ys, xs = np.nonzero(np.diff(region[1:-1], axis=1))
    _stipple(surface, camera, xs, ys + 0.5, (thickness, dash), colour)
    ys, xs = np.nonzero(np.diff(region[:, 1:-1], axis=0))
    _stipple(surface, camera, xs + 0.5, ys, (dash, thickness), colour)


def draw_cross(surface: Surface, rect: Rect, colour: Colour) -> None:
    for start, end in ((rect.topleft, rect.bottomright), (rect.bottomleft, rect.topright)):
        pygame.draw.line(surface, colour, start, end, 3)


def draw_edge(surface: Surface, rect: Rect, edge: Edge, line: Colour, alive: Colour) -> None:
    """A dead edge is a line, a live one is lit, and one that wraps is dashed."""
    frame = rect.inflate(4, 4).clip(surface.get_clip().inflate(8, 8))
    if edge is not Edge.WRAP:
        pygame.draw.rect(surface, alive if edge is Edge.LIVE else line, frame, 2, border_radius=4)
        return
    for x in range(frame.left, frame.right, 2 * _DASH):
        for y in (frame.top, frame.bottom - 2):
            pygame.draw.rect(surface, line, Rect(x, y, _DASH, 2).clip(frame))
    for y in range(frame.top, frame.bottom, 2 * _DASH):
        for x in (frame.left, frame.right - 2):
            pygame.draw.rect(surface, line, Rect(x, y, 2, _DASH).clip(frame))


def draw_leaning_edge(
    surface: Surface, corners: list[Pixel], edge: Edge, line: Colour, alive: Colour
) -> None:
    """The same around a board of hexagons."""
    if edge is not Edge.WRAP:
        draw_frame(surface, corners, alive if edge is Edge.LIVE else line, 2)
        return
    for start, end in pairwise([*corners, *corners[:1]]):
        points = np.linspace(start, end, 2 * int(dist(start, end) / _DASH / 2 + 1)).tolist()
        for dash in zip(points[::2], points[1::2], strict=True):
            pygame.draw.line(surface, line, dash[0], dash[1], 2)


def _stipple(
    surface: Surface,
    camera: Camera,
    xs: ArrayLike,
    ys: ArrayLike,
    size: tuple[int, int],
    colour: Colour,
) -> None:
    """A small block centred on each point, whose coordinates are in squares."""
    block = Surface(size)
    block.fill(colour)
    x, y = camera.square_at(camera.viewport.topleft)
    origin = np.subtract(camera.rect(Box(x, y, 1, 1)).topleft, np.divide(size, 2))
    offsets = np.column_stack([xs, ys]) - (x, y)
    if camera.hexagonal:
        offsets[:, 0] -= (offsets[:, 1] - 0.5) / 2
    corners = (offsets * (camera.zoom, camera.pitch) + origin).astype(int).tolist()
    surface.blits(zip(repeat(block), corners), doreturn=False)
