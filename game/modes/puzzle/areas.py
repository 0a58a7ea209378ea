"""A puzzle's build area and targets, drawn over its board."""

from collections.abc import Mapping
from enum import Enum

import numpy as np
import pygame
from pygame import Surface

from game.engine import Board, Colour, Mask
from game.formats.puzzle import BUILD, GoalType, Puzzle
from game.view import overlays
from game.view.camera import Camera

BUILD_COLOUR, UNUSED_COLOUR = (120, 150, 255), (190, 198, 216)
_BUILD_TINT, _TARGET_TINT = 26, 56


class Role(Enum):
    """What a target is for, and the colour that says so in every puzzle."""

    FILL = 96, 240, 180
    EMPTY = 255, 112, 96
    PROTECT = 214, 134, 255
    REACH = 244, 234, 110


ROLES: Mapping[GoalType, Role] = {
    **dict.fromkeys(
        (GoalType.FILL, GoalType.GROW, GoalType.CONVERT, GoalType.STABILISE, GoalType.OSCILLATE),
        Role.FILL,
    ),
    **dict.fromkeys((GoalType.CLEAR, GoalType.AVOID), Role.EMPTY),
    **dict.fromkeys((GoalType.PROTECT, GoalType.SURVIVE), Role.PROTECT),
    GoalType.REACH: Role.REACH,
}


def colour_of(area: str, puzzle: Puzzle) -> Colour:
    """A target's comes from the first goal that names it."""
    colours = (ROLES[goal.kind].value for goal in puzzle.goals if goal.area == area)
    return BUILD_COLOUR if area == BUILD else next(colours, UNUSED_COLOUR)


def draw_areas(
    surface: Surface, camera: Camera, board: Board, puzzle: Puzzle, masks: Mapping[str, Mask]
) -> None:
    """Targets have a solid edge, and the build area a dashed one. Cells keep their own colour."""
    box = camera.visible(board.box)
    if not (box.area and masks):
        return
    bare = ~(board.cells | board.forbidden).window(box, camera.shrink)
    for name, mask in sorted(masks.items()):
        target, colour = name != BUILD, colour_of(name, puzzle)
        part = mask[box.y : box.bottom : camera.shrink, box.x : box.right : camera.shrink] & bare
        tint, place = Surface(part.shape[::-1], pygame.SRCALPHA), camera.rect(box)
        tint.fill(colour)
        pygame.surfarray.pixels_alpha(tint)[:] = part.T * (_TARGET_TINT if target else _BUILD_TINT)
        surface.blit(pygame.transform.scale(tint, place.size), place)
        overlays.draw_border(surface, camera, mask, colour, closed=True, solid=target)


def label_squares(mask: Mask) -> list[tuple[int, int]]:
    """Roughly the first square of each separate part of an area."""
    padded = np.pad(mask, 1)
    before = padded[:-2, :-2] | padded[:-2, 1:-1] | padded[:-2, 2:] | padded[1:-1, :-2]
    return [(x, y) for y, x in np.argwhere(mask & ~before).tolist()]
