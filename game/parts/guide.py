"""What the help screen says of a mode or a tool."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.engine import Board
from game.formats.level import Level
from game.ui.intents import Intent


@dataclass(frozen=True, eq=False)
class Guide:
    """With `keys` it is a page of its own, and without them a column on the page of modes."""

    id: str
    title: str
    paragraphs: Sequence[str]
    level: str
    """The file in `levels/` that pictures it."""
    keys: Sequence[tuple[str, Sequence[Intent]]] = ()
    """Tables, each with a title."""
    picture: Callable[[Level], Board] = Level.board
