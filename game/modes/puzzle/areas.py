"""A puzzle's build area and targets, drawn over its board."""

from collections.abc import Mapping

import numpy as np
import pygame
from pygame import Surface

from game.engine import Board, Colour, Mask
from game.view import overlays
from game.view.camera import Camera

BUILD_COLOUR = (120, 150, 255)
TARGET_COLOURS: Mapping[str, Colour] = {
    "A": (96, 240, 180),
    "B": (255, 150, 70),
    "C": (220, 130, 255),
    "D": (240, 230, 110),
}
_BUILD_TINT, _TARGET_TINT = 26, 56


def colour_of(area: str) -> Colour:
    return TARGET_COLOURS.get(area, BUILD_COLOUR)


def draw_areas(surface: Surface, camera: Camera, board: Board, masks: Mapping[str, Mask]) -> None:
    """Targets have a solid edge, and the build area a dashed one. Cells keep their own colour."""
    box = camera.visible(board.box)
    if not (box.area and masks):
        return
    bare = ~(board.cells | board.forbidden).window(box, camera.shrink)
    for name, mask in sorted(masks.items()):
        target = name in TARGET_COLOURS
        part = mask[box.y : box.bottom : camera.shrink, box.x : box.right : camera.shrink] & bare
        tint, place = Surface(part.shape[::-1], pygame.SRCALPHA), camera.rect(box)
        tint.fill(colour_of(name))
        pygame.surfarray.pixels_alpha(tint)[:] = part.T * (_TARGET_TINT if target else _BUILD_TINT)
        surface.blit(pygame.transform.scale(tint, place.size), place)
        overlays.draw_border(surface, camera, mask, colour_of(name), closed=True, solid=target)


def label_squares(mask: Mask) -> list[tuple[int, int]]:
    """Roughly the first square of each separate part of an area."""
    padded = np.pad(mask, 1)
    before = padded[:-2, :-2] | padded[:-2, 1:-1] | padded[:-2, 2:] | padded[1:-1, :-2]
    return [(x, y) for y, x in np.argwhere(mask & ~before).tolist()]
