"""Noticing that a board has died out, stands still or repeats."""

from __future__ import annotations

from collections import deque
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_128

from game.analysis import escape
from game.analysis.survey import QUICK, Effort, Surveyor
from game.engine import Board, Kind
from game.work import Task, Work

_RECENT, _MILESTONE = 2**16, 2**10
_SAMPLE = 4
_LAGS = (1, 3, 6, 15, 30)
"""In samples. Between them, they cover the periods that divide 120."""
LONGEST_PERIOD = 4096
_KEPT = 24


class Settled(NamedTuple):
    board: Board
    """The first that comes back."""
    period: int


class EndDetector:
    """Follows one undisturbed run. While chance has a hand in it, it never finds one settled.

    `see` is cheap. Anything dearer is left for `think`.
    """

    def __init__(self, first: Board) -> None:
        self.first = self.last = first
        self.settled: Settled | None = None
        self.chaotic = False
        """Whether the population is still changing in no pattern that it knows."""
        self._task: Task[Settled | None] | None = None

    @staticmethod
    def of(first: Board) -> EndDetector:
        if not all(plugin.steady for plugin in first.plugins):
            return EndDetector(first)
        whole = first.bounded or first.rule.digits or first.rule.radius > 1
        return _Repeats(first) if whole else _Escapes(first)

    def see(self, board: Board) -> None:
        """Any board but the one after the last is passed over."""
        if board.generation == self.last.generation + 1:
            self.last = board
            if not self.settled:
                self._note(board)

    def think(self, seconds: float | None = None) -> Settled | None:
        """For about that long, or to the end."""
        if self._task and (seconds is None or self._task.run(seconds)):
            task, self._task = self._task, None
            self.settled = task.result
        return self.settled

    def catch_up(self) -> None:
        """No more boards will come for now, so let `think` judge the last one."""

    def conclude(self) -> Settled | None:
        self.think()
        self.catch_up()
        return self.think()

    def _note(self, board: Board) -> None:
        pass


class _Repeats(EndDetector):
    """The board must come back whole. Of old generations, only milestones are remembered."""

    def __init__(self, first: Board) -> None:
        super().__init__(first)
        self._seen: dict[int, int] = {}
        self._recent: deque[int] = deque()
        self._note(first)

    def _note(self, board: Board) -> None:
        if self._task:
            return
        digest = _key(board)
        if (before := self._seen.get(digest)) is not None:
            self._task = Task(self._settled(board, board.generation - before))
            return
        self._seen[digest] = board.generation
        self._recent.append(digest)
        if len(self._recent) > _RECENT and self._seen[old := self._recent.popleft()] % _MILESTONE:
            del self._seen[old]

    def _settled(self, board: Board, period: int) -> Work[Settled | None]:
        if period <= _RECENT:
            first = replace(board, generation=board.generation - period)
            still = period == 2 and digest_of(first.step()) == digest_of(first)
            return Settled(first, 1 if still else period)
        # The first board to come back may be forgotten, but its return is among the recent ones.
        for earlier in self.first.generations():
            yield
            if self._seen.get(_key(earlier)) == earlier.generation + period:
                break
            if earlier.generation + period == board.generation:
                break
        return Settled(earlier, period)


class _Escapes(EndDetector):
    """The infinite plane is surveyed when its population repeats, and at longer intervals."""

    def __init__(self, first: Board) -> None:
        super().__init__(first)
        self._surveyor = Surveyor({}, finds_guns=False)
        self._boards = [first]
        self._judged: Board | None = None
        self._populations = deque([first.population], maxlen=2 * max(_LAGS) + 1)
        self._rested, self._due = 0, QUICK.max_period

    def catch_up(self) -> None:
        if not (self.settled or self._task or self._judged is self.last):
            self._judged = self.last
            self._task = Task(self._inspect(self.last, min(self._age, LONGEST_PERIOD // 4)))

    @property
    def _age(self) -> int:
        return self.last.generation - self.first.generation

    def _note(self, board: Board) -> None:
        if (age := self._age) % _SAMPLE:
            return
        sizes = self._populations
        sizes.appendleft(board.population)
        calm = any(sizes[0] == sizes[n] == sizes[2 * n] for n in _LAGS if 2 * n < len(sizes))
        self.chaotic = not calm
        if not calm:
            self._rested = 0
        if self._judged and self._task:  # The run has gone on, and there will be later boards.
            self._task = self._judged = None
        if not self._task and (age >= self._due or (calm and age >= self._rested)):
            max_period = min(age // 16, LONGEST_PERIOD) if age >= self._due else 0
            self._task = Task(self._inspect(board, max_period))
            self._rested, self._judged = age + age // 8, None
            self._due = 2 * age if age >= self._due else self._due

    def _inspect(self, board: Board, max_period: int) -> Work[Settled | None]:
        effort = Effort(max(max_period, QUICK.max_period), QUICK.new_shapes)
        survey = yield from self._surveyor.survey(board, effort)
        found = yield from escape.settling(survey, self._boards, effort.max_period)
        self._boards[1:] = [*self._boards[1:], board][-_KEPT:]
        return Settled(*found) if found else None


def _key(board: Board) -> int:
    """Equal boards have equal futures only in the same phase of the rule."""
    return digest_of(board) ^ board.generation % len(board.rule.phases)


def digest_of(board: Board) -> int:
    """128 bits that stand for what is on a board."""
    digest = xxh3_128()
    lasting = (board[layer.name] for layer in board.layers if layer.kind is not Kind.FLASH)
    for plane in (board.cells, *lasting, *board.digits) if board.planes else [board.cells]:
        if board.bounded:
            digest.update(plane.words.data)
        else:  # Its layout changes with time.
            squares = plane.squares()
            digest.update(np.concatenate([squares.words.view(np.int64), squares.keys, [0]]).data)
    return digest.intdigest()
