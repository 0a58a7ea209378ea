"""Undo and redo over immutable states."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from game.engine import Board

MAX_STEPS = 200
MAX_BYTES = 32 << 20

State = TypeVar("State")


class History(Generic[State]):
    """`now`, and the states before and after it. The oldest go when their boards grow too heavy."""

    def __init__(self, now: State, boards: Callable[[State], Iterable[Board]]) -> None:
        self.now = now
        self._boards = boards
        self.past: list[State] = []
        self.future: list[State] = []

    def do(self, state: State, *, first: bool = True) -> None:
        """Move on to `state`, as a step that can be undone or, if not `first`, more of the last."""
        if not first:
            self.now = state
            return
        self.past.append(self.now)
        self.now = state
        self.future.clear()
        del self.past[:-MAX_STEPS]
        while len(self.past) > 1 and self._bytes() > MAX_BYTES:
            del self.past[0]

    def undo(self) -> None:
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    def forget(self) -> None:
        self.past.clear()
        self.future.clear()

    def _bytes(self) -> int:
        """The bytes in the past's planes, with those that boards share counted once."""
        boards = (board for state in self.past for board in self._boards(state))
        planes = (plane for board in boards for plane in (board.cells, *board.planes.values()))
        return sum({id(plane): plane.nbytes for plane in planes}.values())
