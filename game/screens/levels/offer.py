"""What a mode adds to the card of a level, whichever mode the level is for."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from pygame import Rect

from game.screens.screen import Host
from game.ui.canvas import Canvas


class Offer(NamedTuple):
    about: str
    choices: Mapping[str, Callable[[Host], object]]
    draw_badge: Callable[[Canvas, Rect], None]
