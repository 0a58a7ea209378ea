"""The stars that a solution earns."""

from game.modes.puzzle.rules.attempt import MOST_STARS
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.icons import Icon


def draw_stars(
    canvas: Canvas, centre: Point, stars: int, size: int, *, upright: bool = False
) -> None:
    for number in range(MOST_STARS):
        offset = (number - (MOST_STARS - 1) / 2) * size * 1.1
        at = (centre[0], centre[1] - offset) if upright else (centre[0] + offset, centre[1])
        canvas.icon(Icon.STAR, at, theme.FOCUS if number < stars else theme.LINE, size)
