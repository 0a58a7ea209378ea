"""How much memory a run may take before the player is asked."""

from game.engine import Board

ROOM = 8 << 20
"""Bytes in each layer: as much as the largest board that the game's own panel makes."""


def taken(board: Board) -> int:
    return board.cells.words.nbytes


def allowed(board: Board) -> int:
    """For a run that starts there: `ROOM`, doubled until it has a little to spare."""
    return ROOM << (9 * taken(board) // 8 // ROOM).bit_length()
