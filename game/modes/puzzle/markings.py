"""What is drawn over a puzzle's board: its areas, neighbour counts, forecasts and failures."""

from collections.abc import Iterable, Mapping
from enum import Enum
from functools import lru_cache

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.engine import Board, Box, Colour, Mask, Plane
from game.formats.level import Level
from game.formats.puzzle import BUILD, GoalType, PieceKind, Placement, Puzzle
from game.modes.puzzle.rules.forecast import Forecast, Lane, neighbour_counts
from game.modes.puzzle.rules.pieces import Point, port_of, squares_of
from game.plugins.teams import Teams
from game.rules.lookahead import without_chance
from game.rules.shapes import Square
from game.screens.board_view import BoardView
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import centred
from game.view import overlays
from game.view.camera import Camera
from game.view.look import Look, mix
from game.view.painter import Marker

BUILD_COLOUR, UNUSED_COLOUR = (120, 150, 255), (190, 198, 216)
_BUILD_TINT, _TARGET_TINT = 26, 56
_MOST_LABELS = 40
COUNTS_ZOOM = 16
"""The least zoom, in pixels a square, at which a count fits in its square."""
_MOST_BAD_SQUARES = 400
_ARROW_EVERY, _AIM_LENGTH = 9, 256
"""Both are in squares."""
_TEAM_COLOURS = {layer.name: layer.colour for layer in Teams.layers}


class AreaRole(Enum):
    """What a target is for, and the colour that says so in every puzzle."""

    FILL = 96, 240, 180
    EMPTY = 255, 112, 96
    PROTECT = 214, 134, 255
    REACH = 244, 234, 110


ROLES: Mapping[GoalType, AreaRole] = {
    **dict.fromkeys(
        (GoalType.FILL, GoalType.GROW, GoalType.CONVERT, GoalType.STABILISE, GoalType.OSCILLATE),
        AreaRole.FILL,
    ),
    **dict.fromkeys((GoalType.CLEAR, GoalType.AVOID), AreaRole.EMPTY),
    **dict.fromkeys((GoalType.PROTECT, GoalType.SURVIVE), AreaRole.PROTECT),
    GoalType.REACH: AreaRole.REACH,
}


def colour_of(area: str, puzzle: Puzzle) -> Colour:
    """A target takes its colour from the first goal that names it."""
    colours = (ROLES[goal.kind].value for goal in puzzle.goals if goal.area == area)
    return BUILD_COLOUR if area == BUILD else next(colours, UNUSED_COLOUR)


def _draw_areas(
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


def _label_squares(mask: Mask) -> list[tuple[int, int]]:
    """Roughly the first square of each separate part of an area."""
    padded = np.pad(mask, 1)
    before = padded[:-2, :-2] | padded[:-2, 1:-1] | padded[:-2, 2:] | padded[1:-1, :-2]
    return [(x, y) for y, x in np.argwhere(mask & ~before).tolist()]


def _masks(puzzle: Puzzle, board: Board) -> dict[str, Mask]:
    marked = puzzle.areas if board.bounded else {}
    return {name: board.plane(squares).window(board.box) for name, squares in marked.items()}


def draw_labelled_areas(canvas: Canvas, view: BoardView, puzzle: Puzzle, board: Board) -> None:
    shown = _masks(puzzle, board)
    _draw_areas(canvas.surface, view.camera, board, puzzle, shown)
    for name, mask in shown.items():
        for x, y in _label_squares(mask)[:_MOST_LABELS] if name != BUILD else ():
            tag = view.area_of(Box(x, y, 1, 1))
            tag.size = 17, 17
            if view.camera.zoom < 40 * view.scale:  # Beside the square, not over all of it.
                tag.move_ip(-12, -12)
            else:  # Clear of a cursor on the next square.
                tag.move_ip(4, 4)
            tag.clamp_ip(view.area_of(Box(0, 0, *mask.shape[::-1])))
            canvas.box(tag, colour_of(name, puzzle), radius=4)
            canvas.text(name, tag.center, 14, theme.PAGE, "center", bold=True)


def on_thumbnail(level: Level) -> Marker:
    puzzle = level.puzzle or Puzzle()
    return lambda surface, camera, board: _draw_areas(
        surface, camera, board, puzzle, _masks(puzzle, board)
    )


def draw_counts(canvas: Canvas, view: BoardView, board: Board, look: Look) -> None:
    """Each square's live neighbours. Those about to change stand out."""
    if view.camera.zoom < COUNTS_ZOOM:
        return
    size = min(24, round(view.camera.zoom / view.scale * 0.55))
    shown = view.camera.visible(board.box)
    for x, y, count, alive, changing in _counted(board, shown):
        colour = look.visible(theme.GOOD) if changing else look.visible(theme.DIM)
        if alive:
            colour = theme.BAD if changing else look.background
        place = view.area_of(Box(x, y, 1, 1))
        if alive and changing:  # On a dark spot, as no one colour shows on every team's.
            canvas.box(centred(place, size + 6, size + 6), theme.PAGE, radius=size)
        canvas.text(str(count), place.center, size, colour, "center", bold=bool(alive or changing))


def draw_neighbourhood(canvas: Canvas, view: BoardView, square: Square) -> None:
    if view.camera.zoom >= COUNTS_ZOOM:
        rect = view.camera.rect(Box(square[0] - 1, square[1] - 1, 3, 3))
        pygame.draw.rect(canvas.surface, theme.DIM, rect, 1, border_radius=6)


def draw_path(canvas: Canvas, view: BoardView, path: Plane, colour: theme.Colour) -> None:
    overlays.draw_dots(canvas.surface, view.camera, path.squares(), colour)


def draw_forecast(canvas: Canvas, view: BoardView, forecast: Forecast, look: Look) -> None:
    """A lane is a thin line in its gliders' colour, and thick where they keep coming."""
    overlays.draw_outlines(canvas.surface, view.camera, forecast.remains, theme.DIM)
    for lane in forecast.lanes:
        _draw_lane(canvas, view, lane, look, 1)
        barb = Vector2(lane.direction) * -max(5, view.camera.zoom * 0.9)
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
        if piece.kind is PieceKind.ERASE:
            overlays.draw_cross(canvas.surface, view.camera.rect(squares.bounds()), theme.FOCUS)


def draw_bad_squares(canvas: Canvas, view: BoardView, bad_squares: Plane) -> None:
    for rect in overlays.rects(view.camera, bad_squares.squares())[:_MOST_BAD_SQUARES]:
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
