"""What is pencilled over a puzzle's board: counts, a stamp's course, and what went wrong."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pygame
from pygame import Vector2

from game.engine import Board, Box, Plane
from game.formats.puzzle import PieceKind, Placement
from game.modes.puzzle.rules.fate import neighbour_counts
from game.modes.puzzle.rules.forecast import Forecast, Lane
from game.modes.puzzle.rules.pieces import Point, port_of, squares_of
from game.parts.board.view import BoardView
from game.play.foresight import without_chance
from game.play.shapes import Square
from game.plugins.teams import Teams
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import centred
from game.view import overlays
from game.view.look import Look, mix

LEGIBLE = 16
"""Pixels a square, from which a count fits in one."""
_MOST_BLAMED = 400
_ARROW_EVERY, _AIM_LENGTH = 9, 256
"""Squares."""
_TEAM_COLOURS = {layer.name: layer.colour for layer in Teams.layers}


def draw_counts(canvas: Canvas, view: BoardView, board: Board, look: Look) -> None:
    """Each square's live neighbours. Those about to change stand out."""
    if view.camera.zoom < LEGIBLE:
        return
    size = min(24, round(view.camera.zoom / view.scale * 0.55))
    shown = view.camera.visible(board.box)
    for x, y, count, alive, changing in _counted(board, shown):
        colour = look.visible(theme.GOOD) if changing else look.visible(theme.DIM)
        if alive:
            colour = theme.BAD if changing else look.background
        at = view.area_of(Box(x, y, 1, 1)).center
        if alive and changing:  # On a dark spot, as no one colour shows on every team's.
            canvas.box(
                centred(view.area_of(Box(x, y, 1, 1)), size + 6, size + 6), theme.PAGE, radius=size
            )
        canvas.text(str(count), at, size, colour, "center", bold=bool(alive or changing))


def draw_neighbourhood(canvas: Canvas, view: BoardView, square: Square) -> None:
    if view.camera.zoom >= LEGIBLE:
        rect = view.camera.rect(Box(square[0] - 1, square[1] - 1, 3, 3))
        pygame.draw.rect(canvas.surface, theme.DIM, rect, 1, border_radius=6)


def draw_path(canvas: Canvas, view: BoardView, path: Plane, colour: theme.Colour) -> None:
    overlays.draw_dots(canvas.surface, view.camera, path.squares(), colour)


def draw_forecast(canvas: Canvas, view: BoardView, forecast: Forecast, look: Look) -> None:
    """A lane is a thin line in its gliders' colour, and thick where they keep coming."""
    overlays.draw_outlines(canvas.surface, view.camera, forecast.remains, theme.DIM)
    for lane in forecast.lanes:
        _draw_lane(canvas, view, lane, look, 1)
        barb = Vector2(lane.course) * -max(5, view.camera.zoom * 0.9)
        for distance in range(lane.length, 0, -_ARROW_EVERY):
            tip = _pixel(view, lane.point(distance))
            head = tip, tip + barb.rotate(25), tip + barb.rotate(-25)
            pygame.draw.polygon(canvas.surface, _colour(lane, look), head)
    for lane in forecast.streams:
        _draw_lane(canvas, view, lane, look, max(3, canvas.px(5)))


def draw_aim(canvas: Canvas, view: BoardView, piece: Placement, look: Look) -> None:
    """The line on which gliders leave a piece. Unlike a forecast, it keeps up with the pointer."""
    if (port := port_of(piece)) and port.outward:
        far = Lane(port.at, port.outward, _AIM_LENGTH).point(_AIM_LENGTH)
        colour = mix(look.visible(theme.FOCUS), look.background, 0.45)
        pygame.draw.line(canvas.surface, colour, _pixel(view, port.at), _pixel(view, far))


def draw_pieces(canvas: Canvas, view: BoardView, pieces: Iterable[Placement]) -> None:
    for piece in pieces:
        squares = squares_of(piece)
        overlays.draw_outlines(canvas.surface, view.camera, squares, theme.FOCUS)
        if piece.item is PieceKind.ERASE:
            overlays.draw_cross(canvas.surface, view.camera.rect(squares.bounds()), theme.FOCUS)


def draw_blame(canvas: Canvas, view: BoardView, blamed: Plane) -> None:
    for rect in overlays.rects(view.camera, blamed.squares())[:_MOST_BLAMED]:
        pygame.draw.rect(canvas.surface, theme.BAD, rect.inflate(2, 2), 3, border_radius=4)


def _draw_lane(canvas: Canvas, view: BoardView, lane: Lane, look: Look, width: int) -> None:
    start, end = _pixel(view, lane.start), _pixel(view, lane.point(lane.length - 0.5))
    pygame.draw.line(canvas.surface, _colour(lane, look), start, end, width)


def _colour(lane: Lane, look: Look) -> theme.Colour:
    return look.visible(_TEAM_COLOURS.get(lane.team, theme.TEXT))


def _pixel(view: BoardView, point: Point) -> Vector2:
    return Vector2(view.camera.rect(Box(0, 0, 1, 1)).topleft) + Vector2(point) * view.camera.zoom


@lru_cache(maxsize=1)
def _counted(board: Board, box: Box) -> list[list[int]]:
    counts = neighbour_counts(board)[box.y : box.bottom, box.x : box.right]
    alive, terrain = board.cells.window(box), board.forbidden.window(box)
    changing = (board.cells ^ without_chance(board).step().cells).window(box)
    ys, xs = where = np.nonzero((alive | (counts > 0)) & ~terrain)
    rows = np.column_stack([xs + box.x, ys + box.y, counts[where], alive[where], changing[where]])
    return list(rows.tolist())
