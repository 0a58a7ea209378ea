"""Moves stamped with their tick: those that were made, and those that wait for their turn."""

from __future__ import annotations

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

_TICK = attrgetter("tick")


class Input(NamedTuple):
    tick: int
    seat: int
    move: Any


class InputLog:
    def __init__(self, made: Iterable[Input] = (), waiting: Iterable[Input] = ()) -> None:
        self.made, self._waiting = list(made), list(waiting)

    def queue(self, one: Input) -> None:
        """By tick and then by seat, so that the order of arrival cannot matter."""
        insort(self._waiting, one, key=attrgetter("tick", "seat"))

    def take_due(self, tick: int) -> list[Input]:
        count = bisect_right(self._waiting, tick, key=_TICK)
        due, self._waiting[:count] = self._waiting[:count], []
        return due

    def at(self, tick: int, also_made: Iterable[Input]) -> InputLog:
        """As at the start of another tick: all that came later waits to be made again."""
        inputs = [*self.made, *also_made, *self._waiting]
        count = bisect_left(inputs, tick, key=_TICK)
        return InputLog(inputs[:count], inputs[count:])
