"""Where a shape lands on a board."""

from game.engine import Board, Edge, Squares


def landed(board: Board, squares: Squares) -> Squares:
    """`squares`, carried round a wrapped edge."""
    if board.edge is not Edge.WRAP:
        return squares
    xs, ys = squares.points()
    return Squares.at(xs % board.box.width, ys % board.box.height)


def on_board(board: Board, square: tuple[int, int]) -> bool:
    return not board.bounded or board.box.has(square)


def glyph_at(board: Board, square: tuple[int, int]) -> str:
    return board.picture((*square, 1, 1))
