"""The way to another tick, as a task."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, Generic, cast

from game.engine import progress
from game.session.inputs import Input, InputLog
from game.session.state import S
from game.work import Task, Work

_SNAPSHOT_EVERY = 8


Shortcut = Callable[[S, int], Iterator[S]]
"""Towards a tick without the steps between. It gives the latest state after each piece of work."""


class Seeker(Generic[S]):
    def __init__(
        self, start: S, log: InputLog, target: int, step: Callable[[S], S], shortcut: Shortcut[S]
    ) -> None:
        self.reached, self.log, self.target = start, log, target
        self.slices = count()
        self.task = Task(self._travel(step, shortcut))

    def _travel(self, step: Callable[[S], S], shortcut: Shortcut[S]) -> Work[None]:
        first = self.reached.tick
        for state in shortcut(self.reached, self.target):
            self.reached = state
            yield
        while self.reached.tick < self.target and not self.reached.over:
            progress.report(self.reached.tick - first, self.target - first)
            yield
            self.log.make_due(self.reached.tick, self._make)
            self.reached = step(self.reached)

    def _make(self, one: Input) -> None:
        self.reached = cast(Any, self.reached).act(one.move)
        self.log.made.append(one)


class Snapshots(Generic[S]):
    """A `CheckpointStore` for short games. It keeps every eighth state."""

    def __init__(self) -> None:
        self._kept: dict[int, S] = {}

    def note(self, state: S) -> None:
        if state.tick % _SNAPSHOT_EVERY == 0:
            self._kept[state.tick] = state

    def edited(self, before: S, after: S) -> S:
        self._kept = {tick: state for tick, state in self._kept.items() if tick < after.tick}
        self._kept[after.tick] = after
        return after

    def start(self, now: S, tick: int) -> S:
        return self._kept[max((at for at in self._kept if at <= tick), default=min(self._kept))]
