"""The moves of a match on the server, as text that is ready to send."""

from bisect import bisect_left
from typing import Any

from game.net import limits
from game.net import messages as m
from game.session.replay import Recorder
from game.session.replay_file import format_input
from game.session.state import Input

_MAX_SECONDS_A_PART = 120
"""This bounds the checkpoints in a part."""


class MatchLog:
    def __init__(self, recorder: Recorder[Any]) -> None:
        self._recorder = recorder
        self._ticks: list[int] = []
        self._lines: list[str] = []

    def add(self, one: Input) -> None:
        self._ticks.append(one.tick)
        self._lines.append(format_input(self._recorder.game, one))

    def moves(self, start: int, end: int) -> tuple[str, ...]:
        return tuple(self._lines[bisect_left(self._ticks, start) : bisect_left(self._ticks, end)])

    def past(self, start: int, now: int, digest: str) -> m.Past:
        """The part that begins at that tick. `digest` is that of the state at `now`."""
        recorder = self._recorder
        too_many = bisect_left(self._ticks, start) + limits.MAX_MOVES_A_MESSAGE
        longest = start + round(_MAX_SECONDS_A_PART * recorder.game.tick_rate)
        end = min(now, longest, *(tick + 1 for tick in self._ticks[too_many : too_many + 1]))
        return m.Past(
            m.Ticks(end, self.moves(start, end), digest * (end == now)),
            {tick: mark for tick, mark in recorder.course.items() if start < tick <= end},
            tuple(table for tick, table in recorder.checkpoints.items() if start < tick <= end),
            last=end == now,
        )
