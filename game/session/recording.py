"""What the game needs of a replay, whichever mode it is from."""

from typing import Any, NamedTuple, Protocol

from game.engine import Board
from game.session.session import Session


class Playback(NamedTuple):
    """A session at its first tick, with a replay's moves in its queue. Its state has a `mode`."""

    session: Session[Any]
    players: tuple[str, ...]


class Summary(NamedTuple):
    """For a card."""

    title: str
    about: str
    board: Board


class Recording(Protocol):
    """Each call raises `BadInput` if it finds the replay damaged."""

    @property
    def mode(self) -> str: ...
    def text(self) -> str: ...
    def summary(self) -> Summary: ...
    def playback(self) -> Playback: ...
    def prove(self) -> None:
        """Play it through, to see that its moves lead to its result."""
