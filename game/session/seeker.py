"""Taking the sandbox to another generation, a slice of the way each frame."""

from collections.abc import Callable, Iterator
from time import perf_counter

from game.engine import BadInput, Board
from game.play.sandbox import Sandbox
from game.play.tape import weight
from game.session.checkpoints import Checkpoints

_RUN_UP, _LIGHT = 32, 200_000
"""A board of up to that many bytes is replayed for that long, to get its tracks back."""


class Seeker:
    def __init__(self) -> None:
        self.checkpoints = Checkpoints(0)
        self.target: int | None = None
        self.share = 0.0
        self._origin = 0
        self._board: Board | None = None
        self._ahead: Iterator[Board] = iter(())

    def set_out(self, state: Sandbox, target: int) -> Board:
        """The board that the journey starts from."""
        if target < state.board.generation and not self.checkpoints.limit:
            raise BadInput("History is switched off. Switch it on under More.")
        if target < state.tape.first:
            raise BadInput(f"The history begins at generation {state.tape.first:,}.")
        run_up = _RUN_UP * (weight(state.board) <= _LIGHT)
        self._ahead = self.checkpoints.journey(state.tape, state.board, target, run_up)
        self._board = board = next(self._ahead)
        self.target, self.share, self._origin = target, 0, board.generation
        return board

    def give_up(self) -> None:
        self.target, self._board, self._ahead = None, None, iter(())

    def go_on(self, stepped: Callable[[Board, Board], None], seconds: float) -> Board | None:
        """As far as this frame has time for. `stepped` hears of each board and the next."""
        board, target = self._board, self.target
        if board is None or target is None:
            return None
        deadline = perf_counter() + seconds
        while board.generation < target:
            before, board = board, next(self._ahead)
            stepped(before, board)
            if perf_counter() > deadline:
                break
        self._board = board
        if board.generation == target:
            self.give_up()
        else:
            self.share = (board.generation - self._origin) / (target - self._origin)
        return board
