"""Many generations at a time for the sandbox: to a far one, or running at a stride."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from time import perf_counter

from game.engine import Board, Rule, progress
from game.engine.jump import FAR, Jump, hashlife_blocker
from game.engine.tiles import compact
from game.rules.sandbox import Sandbox
from game.session.checkpoints import Checkpoints
from game.session.clock import FLAT_OUT
from game.session.session import Session, Signal
from game.work import FrameBudget, Task, Work, threaded

_RUN_UP = 32
"""The generations before a goal that are made one by one, for their tracks."""
_SHOWN_EVERY, _RESTS = 0.25, 8
"""In seconds, or that many times as long as it took to make the last board."""
_STRIDES_AHEAD = 500
"""About how long a player watches."""
_LIGHT_BYTES = 16 << 10
_QUICK_BYTES, _QUICK_DENSE_BYTES = 4 << 20, 16 << 20
_QUICK_UNPACKED_BYTES = 256 << 10
"""Rule files and Larger than Life work on a byte or more for each square, and not on a bit."""


def is_slow(board: Board) -> bool:
    """Whether a single generation may take longer than a frame should."""
    if board.vast or board.cells.nbytes > _QUICK_DENSE_BYTES:
        return True
    if type(board.rule) is not Rule and board.cells.nbytes > _QUICK_UNPACKED_BYTES:
        return True
    return board.cells.nbytes > _QUICK_BYTES and not (board.bounded or compact(board.space))


class Strides:
    def __init__(
        self,
        session: Session[Sandbox],
        checkpoints: Checkpoints,
        stride: Callable[[], int],
        tell: Callable[[str], object],
    ) -> None:
        self._session, self._checkpoints = session, checkpoints
        self._stride, self._tell = stride, tell
        self.on_skip = Signal()
        """With the states before and after generations that have passed unseen."""
        self._jump: tuple[Jump, Board] | None = None
        """With the last board that it gave. It is kept for what it remembers."""
        self._task: tuple[Task[None], int] | None = None
        """With the stride that it was begun at."""
        self._owed = self._waited = 0.0
        self._told = False
        self._waiting = session.waiting
        session.waiting = lambda: self.active or self._waiting()
        session.shortcut = self._shortcut
        for signal in (session.on_edit, session.on_undo):
            signal.append(self._forget)

    @property
    def active(self) -> bool:
        """Whether it runs the session, in place of the clock."""
        board = self._session.state.board
        return is_slow(board) or (self._stride() > 1 and not hashlife_blocker(board))

    @property
    def share(self) -> float | None:
        """How much is done of a step, once it has turned out to be long."""
        long = self._task and self._waited > 2 * _SHOWN_EVERY
        return round(self._task[0].share, 2) if self._task and long else None

    def update(self, elapsed: float, budget: FrameBudget) -> bool:
        session, stride = self._session, self._stride()
        before, share = session.state, self.share
        wanted = session.running and stride > 1
        if wanted and not self._told:
            self._explain(before.board, "it runs flat out")
        self._told = wanted
        if not (session.running and self.active) or (self._task and self._task[1] != stride):
            self._task = None
        elif not self._waiting():
            self._run(elapsed, stride, budget.seconds())
        return session.state is not before or self.share != share

    def _run(self, elapsed: float, stride: int, seconds: float) -> None:
        speed = self._session.speed
        self._owed = min(self._owed + elapsed * speed, max(1, speed * _SHOWN_EVERY))
        if not self._task and (due := stride if speed == FLAT_OUT else int(self._owed)):
            self._task, self._owed = (Task(self._step(due)), stride), self._owed % 1
            self._waited = 0
        self._waited += elapsed
        if self._task and (task := self._task[0]).run(seconds):
            self._task = None
            _ = task.result  # Raises, if the way was barred.

    def _step(self, generations: int) -> Work[None]:
        session = self._session
        goal = session.state.tick + generations
        for state in self._towards(session.state, goal, goal + _STRIDES_AHEAD * generations):
            if state is not (before := session.state):
                session.show(state)
                session.on_seek(before)
            if state.tick < goal:
                yield

    def _shortcut(self, state: Sandbox, tick: int) -> Iterator[Sandbox]:
        board, generations = state.board, tick - state.tick
        if generations > FAR:
            self._explain(board, "it is slow unless the board repeats")
        # On a large pattern, a shorter way is far enough: it must not cost more than a longer one.
        weight = 1 if hashlife_blocker(board) else max(1, board.cells.nbytes // _LIGHT_BYTES)
        if generations * weight > FAR and board.steady:
            state = yield from self._towards(state, tick - _RUN_UP)
        if is_slow(state.board):
            yield from self._towards(state, tick)

    def _towards(
        self, state: Sandbox, goal: int, horizon: int = 0
    ) -> Generator[Sandbox, None, Sandbox]:
        """It stops at each edit that lies ahead in the log."""
        while state.tick < goal:
            ahead = state.edit_log.segments[state.edit_log.until(state.tick) :]
            stop = min(goal, ahead[0].generation) if ahead else goal
            jump, due = self._jump_from(state.board, stop), perf_counter() + _SHOWN_EVERY
            while state.tick < stop:
                if jump.generation < stop:
                    progress.report(jump.share(goal), 1)
                    for _ in self._advance(partial(jump.advance, stop, horizon), state.board):
                        yield state
                arrived, now = jump.generation == stop, perf_counter()
                if arrived or (now > due and jump.generation > state.tick):
                    state = self._arrived(state, jump)
                    due = now + max(_SHOWN_EVERY, _RESTS * (perf_counter() - now))
                yield state
        return state

    def _advance(self, piece: Callable[[], None], board: Board) -> Work[None]:
        """HashLife works in short pieces. A slow board's generation is one, and needs a thread."""
        if is_slow(board) and not board.vast:
            self._jump = None  # If this is given up, the thread may still be using it.
            yield from threaded(piece)
        else:
            piece()

    def _jump_from(self, board: Board, stop: int) -> Jump:
        if not (self._jump and self._jump[1] is board and self._jump[0].generation <= stop):
            self._jump = Jump(board), board
        return self._jump[0]

    def _arrived(self, before: Sandbox, jump: Jump) -> Sandbox:
        self._jump = jump, jump.board
        state = before.showing(before.edit_log.with_edits(jump.board))
        self._checkpoints.keep(state)
        self.on_skip(before, state)
        return state

    def _explain(self, board: Board, so: str) -> None:
        if why := hashlife_blocker(board):
            self._tell(f"HashLife cannot run with {why}, so {so}.")

    def _forget(self, before: Sandbox) -> None:
        self._task = None
        if before.board is not self._session.state.board:
            self._jump = None
