"""What the shared screens of a match need to know of its mode."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pygame import Rect

from game.engine import Board
from game.formats.level import Level
from game.screens.levels.gallery import Poster
from game.screens.match.labels import MatchLabels
from game.screens.match.result import Chart
from game.screens.screen import Host, Screen
from game.session.game import AnyGame, RuleSet
from game.session.session import Session
from game.storage.settings import Settings
from game.ui.widget import Widget

Players = tuple[str, str]
"""Red and blue: each is `HUMAN` or a bot's name."""


@dataclass(frozen=True)
class SetupStyle:
    """A mode's part of the screen on which the players and the map are chosen."""

    subtitle: str
    player_notes: Sequence[str]
    """A line of description for each of `PLAYERS`."""
    card_width: int
    posters: Callable[[Level], Mapping[int, Poster]]
    """A level's card for each number of seats that it is a map for."""
    wall_levels: bool = True
    """Whether the wall levels are offered as maps too."""
    seats: Callable[[Settings], int] = lambda settings: 2
    two_humans: tuple[str, str] | None = None
    """The lines for red and blue when two people play, if they have different keys."""
    options: Callable[[Screen, Rect], Sequence[Widget]] = lambda screen, area: ()
    """Builds more choices, which take their room from the top of an area."""
    options_first: bool = False
    """Whether those choices stand above the seats, as they must if they add or remove seats."""


@dataclass(frozen=True)
class MatchStyle:
    """A mode's part of a match between just red and blue, at this machine or online."""

    game: AnyGame
    screen: Callable[[Host, Session[Any], MatchLabels], Screen]
    chart: Callable[[Any], Chart]
    """Gives the chart of a match that has ended."""
    picture: Callable[[Any], Board]
    """Gives the board that stands for a match at its start."""
    rules: Callable[[Settings], RuleSet]
    handicapped: Callable[[Host, Players], Players] = lambda host, players: players
    stamps: Callable[[Host], Screen] | None = None
    """Makes the screen on which a player chooses the stamps to bring to a match."""
