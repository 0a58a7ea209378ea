"""The course of a match."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from game.play.match import Pair, Side, ahead
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import cut_bottom, cut_right, cut_top
from game.view.look import mix


class Chart(NamedTuple):
    title: str
    length: str
    """With a place for the number of intervals."""
    course: Sequence[Pair]


def draw_chart(chart: Chart, canvas: Canvas, rect: Rect) -> None:
    """Each side's share over time, above a strip in the colour of whoever led."""
    course = np.array(chart.course)
    canvas.box(rect, theme.PAGE, theme.LINE)
    plot = rect.inflate(-28, -16)
    canvas.text(chart.title.upper(), cut_top(plot, 20).midleft, 12, theme.DIM, bold=True)
    cut_right(plot, 72)
    length = chart.length.format(len(course) - 1)
    canvas.text(length, cut_bottom(plot, 16, 2).midright, 12, theme.DIM, "midright")
    strip = cut_bottom(plot, 6)
    canvas.text("Who led", strip.move(0, 10).bottomleft, 12, theme.DIM)
    xs = np.linspace(plot.left, plot.right, len(course))
    ys = plot.bottom - course / max(1, course.max()) * plot.height
    for left, right, pair in zip(xs, xs[1:], course[1:].tolist(), strict=False):
        if (leader := ahead(pair)) is not None:
            part = Rect(int(left), strip.top, int(right) - int(left), strip.height)
            canvas.box(part, mix(leader.team.colour, theme.PAGE, 0.3), radius=0)
    # The labels stand at the ends of the lines, pushed apart if those are close.
    gap = max(0, 16 - abs(ys[-1, 0] - ys[-1, 1])) / 2
    for side in Side:
        if len(course) > 1:
            points = (np.column_stack([xs, ys[:, side]]) * canvas.scale).tolist()
            pygame.draw.lines(canvas.surface, side.team.colour, False, points, canvas.px(3))
        on_top = side is (ahead(course[-1].tolist()) or Side.RED)
        at = plot.right + 8, ys[-1, side] + (-gap if on_top else gap)
        label = f"{str(side).title()} {course[-1, side]:,}"
        canvas.text(label, at, theme.SMALL, side.team.colour, bold=True)
