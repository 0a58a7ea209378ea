"""What watches the sandbox's run and may pause it: for its end, and for its use of memory."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic

from game.analysis.endings import EndDetector, Settled
from game.engine import BadInput, Board
from game.rules.edit_log import EditSegment
from game.rules.sandbox import Sandbox
from game.session.session import Session
from game.session.state import S
from game.work import FrameBudget, Urgency

_MOST_WORDS = 2**18
"""On the infinite plane. One slice of a survey of more would hold up the frame."""
_MOST_CHAOTIC_WORDS = 2**13
"""A larger board is surveyed only while it is paused, or once its population repeats."""
_MIN_ANNOUNCED = 20
"""An end that comes sooner than this after an edit is not announced."""
ROOM = 8 << 20
"""Bytes in each layer: as much as the largest board that the game's own panel makes."""


class EndMonitor:
    """A `Monitor`. Only the run since the last edit can have an end."""

    def __init__(self, policy: Callable[[], str], notify: Callable[[str], object]) -> None:
        """`policy` gives "ignore", "say" or "pause"."""
        self._policy, self._notify = policy, notify
        self._segment: EditSegment | None = None
        self._detector: EndDetector | None = None
        self._announced = False

    def of(self, state: Sandbox) -> Settled | None:
        current = self._detector and self._segment is state.edit_log.segments[-1]
        return self._detector.settled if self._detector and current else None

    def text(self, state: Sandbox) -> str:
        if not (settled := self.of(state)):
            return ""
        at, period = f"{settled.board.generation:,}", f"{settled.period:,}"
        # A detector that began late cannot know how long the board had been like that.
        exact = (
            self._came_later or settled.board.generation == state.edit_log.segments[-1].generation
        )
        if settled.period > 1 and exact:
            return f"Settled at generation {at}, with period {period}"
        if settled.period > 1:
            return f"Settled by generation {at}, with period {period}"
        if not settled.board.population:
            return f"Died out at generation {at}" if exact else f"Died out by generation {at}"
        if exact:
            return f"Came to a standstill at generation {at}"
        return f"Came to a standstill by generation {at}"

    def stepped(self, session: Session[Sandbox], before: Sandbox, after: Sandbox) -> None:
        segment, detector, board = before.edit_log.segments[-1], self._detector, before.board
        settled = self.of(after)
        if settled and settled.board.generation == after.tick and self._policy() == "pause":
            session.running = False  # Coming by again, after a rewind.
        vast = board.vast or (not board.bounded and board.cells.words.size > _MOST_WORDS)
        if self._policy() == "ignore" or board.generation < segment.generation or vast:
            return
        lost = detector and not detector.settled and board.generation > detector.last.generation
        if not detector or segment is not self._segment or lost:
            detector = self._detector = EndDetector.of(board)
            self._segment, self._announced = segment, False
        detector.see(after.board)

    def update(self, session: Session[Sandbox], budget: FrameBudget) -> bool:
        state, detector = session.state, self._detector
        segment = state.edit_log.segments[-1]
        if (
            not detector
            or self._announced
            or self._segment is not segment
            or self._policy() == "ignore"
        ):
            return False
        if not session.under_way:
            detector.catch_up()
        elif detector.chaotic and detector.last.cells.words.size > _MOST_CHAOTIC_WORDS:
            return False
        settled = detector.think(
            budget.seconds(Urgency.SPARE if session.under_way else Urgency.NOW)
        )
        self._announced = settled is not None
        if settled and self._came_later:
            if self._policy() == "pause" and session.running:
                self._notify(f"{self.text(state)}. Paused there.")
                session.stop()
                with suppress(BadInput):  # There may be no history to go back in.
                    session.seek(settled.board.generation)
            elif settled.board.generation - segment.generation >= _MIN_ANNOUNCED:
                self._notify(
                    f"{self.text(state)}. The Lens colours what is left; the Census counts it."
                )
        return self._announced

    @property
    def _came_later(self) -> bool:
        """Whether the run has come to its end, and did not begin with it."""
        detector = self._detector
        settled = detector and detector.settled
        return bool(detector and settled and settled.board.generation > detector.first.generation)


class MemoryLimit(Generic[S]):
    """A `Monitor` that stops a run which outgrows its room. Going on allows it twice as much."""

    def __init__(self, board: Board, notify: Callable[[int], object]) -> None:
        """`notify` hears how many megabytes were outgrown."""
        self._room, self._notify = _room_for(board), notify

    def stepped(self, session: Session[S], before: S, after: S) -> None:
        """A frame's worth of growth is no danger, so it is weighed only in `update`."""

    def update(self, session: Session[S], budget: FrameBudget) -> bool:
        board = session.state.board
        if outgrown := session.under_way and board.cells.nbytes > self._room:
            session.stop()
            self._notify(self._room >> 20)
        if not session.under_way:
            self._room = _room_for(board)
        return outgrown


def _room_for(board: Board) -> int:
    """For a run that starts there: `ROOM`, doubled until it has a little to spare."""
    return ROOM << (9 * board.cells.nbytes // 8 // ROOM).bit_length()
