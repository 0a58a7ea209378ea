"""The music, which is synthesised a beat at a time while it plays."""

from typing import NamedTuple


class Music(NamedTuple):
    """What a screen wants to be heard."""

    theme: int
    """From 0 to 4 for ordinary play, or 5 for a boss."""
    danger: float
    """From 0 to 1. More instruments join as it rises."""


MENU_MUSIC = Music(2, 0.3)
SILENCE = Music(-1, 0)
"""For a screen that wants none."""
