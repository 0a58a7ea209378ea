"""The music, which is synthesised a beat at a time while it plays."""

from typing import NamedTuple


class Music(NamedTuple):
    """What a screen wants to be heard."""

    theme: int
    """An index into `THEMES`: `BOSS_THEME`, or any lower one for ordinary play."""
    danger: float
    """From 0 to 1. More instruments join as it rises."""


BOSS_THEME = 6
MENU_MUSIC = Music(2, 0.3)
SILENCE = Music(-1, 0)
"""A screen asks for this to stop the music."""
