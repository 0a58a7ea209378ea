"""What a session asks of a mode's rules, and of the parts that may be added to it."""

from typing import Any, Protocol, Self, TypeVar

from game.engine import Board


class State(Protocol):
    """It never changes. If it takes moves, `act(move)` gives the next, or raises `BadInput`."""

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
        """A tick begins."""

    def think(self, seconds: float) -> None: ...
    def ready(self, state: Any) -> bool:
        """Whether `move` would answer at once."""

    def move(self, state: Any) -> object | None: ...


class CheckpointStore(Protocol[S]):
    """States that are kept, so that going to any tick needs only a short replay."""

    def note(self, state: S) -> None:
        """A tick begins."""

    def edited(self, before: S, after: S) -> S:
        """What follows `before` no longer holds. Returns the state to go on from."""

    def start(self, now: S, tick: int) -> S:
        """The state from which to step to that tick."""
