"""A pattern, alive, in a small frame."""

from functools import lru_cache

import numpy as np
from pygame import Rect

from game.engine import LIFE, Colour, Mask
from game.flight.patterns import Pattern, shape
from game.screens.board.tools import draw_cells
from game.ui.canvas import Canvas

_SPEED = 6
"""Generations a second."""
_BOMB_GENERATIONS = 18


def draw(canvas: Canvas, rect: Rect, pattern: Pattern, colour: Colour, seconds: float) -> None:
    frames = _frames(pattern)
    with canvas.clipped(rect):
        draw_cells(
            canvas, rect, frames[int(seconds * _SPEED) % len(frames)], colour, rect.width // 7, ""
        )


@lru_cache(maxsize=64)
def _frames(pattern: Pattern) -> list[Mask]:
    """They are all of one size."""
    posed, ages = shape(pattern, 0, LIFE), range(pattern.period or _BOMB_GENERATIONS)
    bodies = [body for age in ages if (body := posed.body(age))]
    (left, top), (right, bottom) = np.hstack(bodies).min(axis=1), np.hstack(bodies).max(axis=1)
    frames = np.zeros((len(bodies), bottom + 1 - top, right + 1 - left), np.bool_)
    for frame, (xs, ys) in zip(frames, bodies, strict=True):
        frame[ys - top, xs - left] = True
    return [*frames]
