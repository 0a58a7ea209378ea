"""Moves stamped with their tick: those that were made, and those that wait for their turn."""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from game.engine import BadInput


class Input(NamedTuple):
    tick: int
    seat: int
    move: Any


class InputLog:
    def __init__(self, made: Iterable[Input] = (), waiting: Iterable[Input] = ()) -> None:
        self.made, self.waiting = list(made), deque(waiting)

    def make_due(self, tick: int, make: Callable[[Input], object]) -> None:
        """A move that is refused stays first in the queue, so that no game goes on without it."""
        while self.waiting and self.waiting[0].tick <= tick:
            try:
                make(self.waiting[0])
            except BadInput as error:
                raise BadInput(f"the move at tick {tick:,} cannot be made: {error}") from None
            self.waiting.popleft()

    def at(self, tick: int, also_made: Iterable[Input]) -> InputLog:
        """As at the start of another tick: all that came later waits to be made again."""
        inputs = [*self.made, *also_made, *self.waiting]
        count = bisect_left(inputs, tick, key=attrgetter("tick"))
        return InputLog(inputs[:count], inputs[count:])
