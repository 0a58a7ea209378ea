"""What the shared screens of a match need to know of its mode."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pygame import Rect

from game import mode_registry
from game.engine import Board, Mask
from game.formats.replay import CLASSIC
from game.parts.match.labels import MatchLabels
from game.parts.screen import Host, Screen
from game.session.session import Session
from game.storage.settings import Settings
from game.ui.widget import Widget

Players = tuple[str, str]
"""Red and blue: each is `HUMAN` or a bot's name."""


class Prize(NamedTuple):
    """A stamp that a match has earned."""

    name: str
    mask: Mask


@dataclass(frozen=True)
class MatchStyle:
    screen: Callable[[Host, Session[Any], MatchLabels], Screen]
    invitation: str
    """At the top of its setup."""
    habits: Sequence[str]
    """A line on each of `PLAYERS`."""
    card_width: int
    graph_title: str
    graph_length: str
    """With a place for the number of points on the graph."""
    graph_start: Sequence[tuple[int, int]] = ()
    """What comes before a match's `course`."""
    two_humans: tuple[str, str] | None = None
    """In place of their habits, if two people have different keys."""
    picture: Callable[[Any], Board] = lambda match: match.board
    """Of a match at its start."""
    handicapped: Callable[[Host, Players], Players] = lambda host, players: players
    scoring: Callable[[Settings], str] = lambda settings: CLASSIC
    options: Callable[[Screen, Rect], Sequence[Widget]] = lambda screen, area: ()
    """More for its setup, taken off the top of an area."""
    stamps: Callable[[Host], Screen] | None = None
    """Where a person chooses those to bring to a match."""
    award: Callable[[Host, Any, MatchLabels], Sequence[Prize]] = lambda host, match, labels: ()
    """Keeps what a finished match has earned."""


def style_of(mode: str) -> MatchStyle:
    style = mode_registry.screens(mode).match
    assert style, mode
    return style
