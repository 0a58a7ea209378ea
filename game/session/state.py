"""What a session works with: a mode's states, their inputs, and the parts that it may be given."""

from __future__ import annotations

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, Self, TypeVar, cast

from game.engine import BadInput, Board


class State(Protocol):
    """An immutable state. If it takes moves, `act(move)` gives the next or raises `BadInput`."""

    @property
    def board(self) -> Board: ...
    @property
    def tick(self) -> int:
        """How many steps have led here. A mode may take several to a generation."""

    @property
    def over(self) -> bool: ...
    def step(self) -> Self: ...


S = TypeVar("S", bound=State)


class Controller(Protocol):
    """A bot, or a person's input devices. It is asked for a move in every tick."""

    def look(self, state: Any) -> None:
        """Called at the beginning of every tick."""

    def think(self, seconds: float) -> None: ...
    def ready(self, state: Any) -> bool:
        """Whether `move` would answer at once."""

    def move(self, state: Any) -> object | None: ...


class CheckpointStore(Protocol[S]):
    """Keeps some states, so that going to any tick needs only a short replay."""

    def start(self, now: S, tick: int) -> S:
        """The state from which to step to that tick."""

    def note(self, state: S) -> None:
        """Called at the beginning of every tick."""
        return

    def edited(self, before: S, after: S) -> S:
        """Forget whatever followed `before`, and return the state to go on from."""
        return after


class Input(NamedTuple):
    tick: int
    seat: int
    move: Any

    def applied_to(self, state: S) -> S:
        return cast(S, cast(Any, state).act(self.move))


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
        """The log as it was at the start of another tick. Later moves wait to be made again."""
        inputs = [*self.made, *also_made, *self.waiting]
        count = bisect_left(inputs, tick, key=attrgetter("tick"))
        return InputLog(inputs[:count], inputs[count:])
