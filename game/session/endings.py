"""Watching an edited board's run for its end, and saying how it ended."""

from collections.abc import Callable
from contextlib import suppress

from game.analysis.endings import EndDetector, Settled
from game.engine import BadInput
from game.rules.sandbox import Sandbox
from game.rules.tape import Era
from game.session.session import Session
from game.work import FrameBudget, Urgency

_MOST_WORDS = 2**18
"""On the infinite plane. One slice of a survey of more would hold up the frame."""
_MOST_LIVELY_WORDS = 2**13
"""A larger board is surveyed only while it is paused, or once its population repeats."""
_WORTH_TELLING = 20
"""An end that comes sooner than this after an edit is not announced."""


class Endings:
    """A `Monitor`. Only the run since the last edit can have an end."""

    def __init__(self, policy: Callable[[], str], tell: Callable[[str], object]) -> None:
        """`policy` gives "ignore", "say" or "pause"."""
        self._policy, self._tell = policy, tell
        self._era: Era | None = None
        self._detector: EndDetector | None = None
        self._announced = False

    def of(self, state: Sandbox) -> Settled | None:
        current = self._detector and self._era is state.tape.eras[-1]
        return self._detector.settled if self._detector and current else None

    def text(self, state: Sandbox) -> str:
        if not (settled := self.of(state)):
            return ""
        at, period = f"{settled.board.generation:,}", f"{settled.period:,}"
        # A detector that began late cannot know how long the board had been like that.
        exact = self._came_later or settled.board.generation == state.tape.eras[-1].generation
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
        era, detector, board = before.tape.eras[-1], self._detector, before.board
        settled = self.of(after)
        if settled and settled.board.generation == after.tick and self._policy() == "pause":
            session.running = False  # Coming by again, after a rewind.
        vast = board.vast or (not board.bounded and board.cells.words.size > _MOST_WORDS)
        if self._policy() == "ignore" or board.generation < era.generation or vast:
            return
        lost = detector and not detector.settled and board.generation > detector.last.generation
        if not detector or era is not self._era or lost:
            detector = self._detector = EndDetector.of(board)
            self._era, self._announced = era, False
        detector.see(after.board)

    def update(self, session: Session[Sandbox], budget: FrameBudget) -> bool:
        state, detector = session.state, self._detector
        era = state.tape.eras[-1]
        if not detector or self._announced or self._era is not era or self._policy() == "ignore":
            return False
        if not session.under_way:
            detector.catch_up()
        elif detector.lively and detector.last.cells.words.size > _MOST_LIVELY_WORDS:
            return False
        settled = detector.think(
            budget.seconds(Urgency.SPARE if session.under_way else Urgency.NOW)
        )
        self._announced = settled is not None
        if settled and self._came_later:
            if self._policy() == "pause" and session.running:
                self._tell(f"{self.text(state)}. Paused there.")
                session.stop()
                with suppress(BadInput):  # There may be no history to go back in.
                    session.seek(settled.board.generation)
            elif settled.board.generation - era.generation >= _WORTH_TELLING:
                self._tell(
                    f"{self.text(state)}. The Lens colours what is left; the Census counts it."
                )
        return self._announced

    @property
    def _came_later(self) -> bool:
        """Whether the run has come to its end, and did not begin with it."""
        detector = self._detector
        settled = detector and detector.settled
        return bool(detector and settled and settled.board.generation > detector.first.generation)
