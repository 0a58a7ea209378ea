"""Keeps the speaker supplied with music."""

from game.view.music import Music
from game.view.speaker import Speaker


class MusicPlayer:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker

    def update(self, music: Music | None, volume: float, elapsed: float) -> None:
        """Call it every frame."""
