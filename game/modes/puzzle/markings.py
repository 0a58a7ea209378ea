"""A puzzle's areas with their letters, wherever its board is shown."""

from game.engine import Board, Box, Mask
from game.formats.level import Level
from game.formats.puzzle import BUILD, Puzzle
from game.modes.puzzle import areas
from game.parts.board.view import BoardView
from game.ui import theme
from game.ui.canvas import Canvas
from game.view.painter import Marker

_MOST_LABELS = 40


def _masks(puzzle: Puzzle, board: Board) -> dict[str, Mask]:
    marked = puzzle.areas if board.bounded else {}
    return {name: board.plane(squares).window(board.box) for name, squares in marked.items()}


def draw(canvas: Canvas, view: BoardView, puzzle: Puzzle, board: Board) -> None:
    shown = _masks(puzzle, board)
    areas.draw_areas(canvas.surface, view.camera, board, puzzle, shown)
    for name, mask in shown.items():
        for x, y in areas.label_squares(mask)[:_MOST_LABELS] if name != BUILD else ():
            tag = view.area_of(Box(x, y, 1, 1))
            tag.size = 17, 17
            if view.camera.zoom < 40 * view.scale:  # Beside the square, not over all of it.
                tag.move_ip(-12, -12)
            else:  # Clear of a cursor on the next square.
                tag.move_ip(4, 4)
            tag.clamp_ip(view.area_of(Box(0, 0, *mask.shape[::-1])))
            canvas.box(tag, areas.colour_of(name, puzzle), radius=4)
            canvas.text(name, tag.center, 14, theme.PAGE, "center", bold=True)


def on_thumbnail(level: Level) -> Marker:
    puzzle = level.puzzle or Puzzle()
    return lambda surface, camera, board: areas.draw_areas(
        surface, camera, board, puzzle, _masks(puzzle, board)
    )
