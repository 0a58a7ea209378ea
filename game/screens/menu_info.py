"""What a mode gives the shell to show: menu entries, help pages, records and level choices."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from pygame import Rect

from game.engine import Board
from game.formats.level import Level
from game.screens.animated_picture import Picture
from game.screens.screen import Host
from game.ui.canvas import Canvas
from game.ui.intents import Intent


class Menu(Enum):
    TITLE = auto()
    """A large card on the title screen."""
    BESIDE = auto()
    """A small button under the cards."""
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
    """Any text that it returns is shown in place of `about`, such as news of a saved run."""


@dataclass(frozen=True, eq=False)
class Guide:
    """A mode's help. With `keys` it is a page, and otherwise a column on the page of modes."""

    id: str
    title: str
    paragraphs: Sequence[str]
    level: str
    """The file in `levels/` that is shown as its picture."""
    keys: Sequence[tuple[str, Sequence[Intent]]] = ()
    """Tables of controls, each with a title."""
    picture: Callable[[Level], Board] = Level.board


class Record(NamedTuple):
    """A panel on the page of records."""

    title: str
    figures: dict[str, str]
    """Each figure's text, by its label."""
    draw_trophies: Callable[[Canvas, Rect], None]
    share: float
    """How much of it is done, from 0 to 1. The page suggests the one that is least done."""
    suggestion: str
    go: Callable[[Host], object]


class Offer(NamedTuple):
    """What a mode adds to the card of a level, whichever mode the level is for."""

    about: str
    choices: Mapping[str, Callable[[Host], object]]
    draw_badge: Callable[[Canvas, Rect], None]
