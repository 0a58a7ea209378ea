"""How much memory a run may take before the player is asked."""

from collections.abc import Callable
from typing import Generic

from game.engine import Board
from game.session.session import Session
from game.session.state import S
from game.work import FrameBudget

ROOM = 8 << 20
"""Bytes in each layer: as much as the largest board that the game's own panel makes."""


class MemoryLimit(Generic[S]):
    """A `Monitor` that stops a run which outgrows its room. Going on allows it twice as much."""

    def __init__(self, board: Board, tell: Callable[[int], object]) -> None:
        """`tell` hears how many megabytes were outgrown."""
        self._room, self._tell = _room_for(board), tell

    def stepped(self, session: Session[S], before: S, after: S) -> None:
        """A frame's worth of growth is no danger, so it is weighed only in `update`."""

    def update(self, session: Session[S], budget: FrameBudget) -> bool:
        board = session.state.board
        if outgrown := session.under_way and board.cells.nbytes > self._room:
            session.stop()
            self._tell(self._room >> 20)
        if not session.under_way:
            self._room = _room_for(board)
        return outgrown


def _room_for(board: Board) -> int:
    """For a run that starts there: `ROOM`, doubled until it has a little to spare."""
    return ROOM << (9 * board.cells.nbytes // 8 // ROOM).bit_length()
