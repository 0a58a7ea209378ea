"""A way into a mode from the title menu."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from game.parts.living_picture import Picture
from game.parts.screen import Host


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
