"""What a mode gives the shell to show: its menu entries, its help pages and its records."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from pygame import Rect

from game.engine import Board
from game.formats.level import Level
from game.parts.living_picture import Picture
from game.parts.screen import Host
from game.ui.canvas import Canvas
from game.ui.intents import Intent


class Menu(Enum):
    TITLE = auto()
    """One of the five ways in."""
    BESIDE = auto()
    """A small button under those."""
    VERSUS = auto()
    MORE = auto()


class MenuEntry(NamedTuple):
    id: str
    title: str
    about: str
    go: Callable[[Host], object]
    menu: Menu = Menu.MORE
    picture: Callable[[Host], Picture] | None = None
    news: Callable[[], str] = str
    """In place of `about`, if there is any: a run that waits, say."""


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


class Record(NamedTuple):
    title: str
    figures: dict[str, str]
    """By their labels."""
    draw_trophies: Callable[[Canvas, Rect], None]
    share: float
    """How much of it is done. The least is what the page suggests."""
    suggestion: str
    go: Callable[[Host], object]
