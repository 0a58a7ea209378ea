"""Watching the sandbox's run for its end, and saying how it ended."""

from game.analysis.endings import EndDetector, Settled
from game.engine import Board
from game.play.sandbox import Sandbox
from game.play.tape import Era, Tape
from game.work import FrameBudget, Urgency

_MOST_WORDS = 2**18
"""On the infinite plane. One slice of a survey of more would hold up the frame."""
_MOST_LIVELY_WORDS = 2**13
"""A larger board is surveyed only while it is paused, or once its population repeats."""


class Endings:
    """Only the run since the last edit can have an end."""

    def __init__(self) -> None:
        self._era: Era | None = None
        self._watch: EndDetector | None = None
        self._announced = False

    def follow(self, tape: Tape, before: Board, after: Board) -> None:
        era, watch = tape.eras[-1], self._watch
        vast = not before.bounded and before.cells.words.size > _MOST_WORDS
        if before.generation < era.generation or vast:
            return
        lost = watch and not watch.settled and before.generation > watch.last.generation
        if not watch or era is not self._era or lost:
            watch = self._watch = EndDetector.of(before)
            self._era, self._announced = era, False
        watch.see(after)

    def news(self, state: Sandbox, budget: FrameBudget, *, running: bool) -> Settled | None:
        """Think a little. An end that the run has come to, not begun with, is returned once."""
        watch = self._watch
        if not watch or self._announced or self._era is not state.tape.eras[-1]:
            return None
        if not running:
            watch.catch_up()
        elif watch.lively and watch.last.cells.words.size > _MOST_LIVELY_WORDS:
            return None
        if not watch.think(budget.seconds(Urgency.SPARE if running else Urgency.NOW)):
            return None
        self._announced = True
        return watch.settled if self._age(watch) else None

    def of(self, state: Sandbox) -> Settled | None:
        return self._watch.settled if self._watch and self._era is state.tape.eras[-1] else None

    def text(self, state: Sandbox) -> str:
        settled = self.of(state)
        if not (settled and self._watch and self._era):
            return ""
        board, period = settled
        # A watch that began late cannot know how long the board had been like that.
        exact = self._age(self._watch) or board.generation == self._era.generation
        when = f"{'at' if exact else 'by'} generation {board.generation:,}"
        if period > 1:
            return f"Settled {when}, with period {period:,}"
        return f"Came to a standstill {when}" if board.population else f"Died out {when}"

    @staticmethod
    def _age(watch: EndDetector) -> int:
        return watch.settled.board.generation - watch.first.generation if watch.settled else 0
