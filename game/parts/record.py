"""What the page of records shows of one thing to play."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from game.parts.screen import Host
from game.ui.canvas import Canvas


class Record(NamedTuple):
    title: str
    figures: dict[str, str]
    """By their labels."""
    draw_trophies: Callable[[Canvas, Rect], None]
    share: float
    """How much of it is done. The least is what the page suggests."""
    suggestion: str
    go: Callable[[Host], object]
