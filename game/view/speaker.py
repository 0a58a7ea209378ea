"""Plays sounds if there is anything to play them on."""

from functools import cache, cached_property
from math import inf
from threading import Thread
from time import monotonic

import numpy as np
import pygame

from game.view import synth
from game.view.synth import Cue, Wave

_BUFFER = 1024
"""Long enough for the mixer to wait for Python's lock, as it does whenever a sound ends."""
_STEREO_WIDTH = 0.6
"""How much quieter the far ear is, for a sound at the very edge."""
_VOICES = 2
"""Each cue has this many channels to itself, so none can crowd out another, or the music."""
_MUSIC_CHANNEL = _VOICES * len(Cue)
_SHORTEST_GAP = 0.04
"""A cue that came again sooner would only sound twice as loud."""


def pcm(stereo: Wave) -> bytes:
    """Convert samples, with a row for each ear, to the device's format."""
    return np.stack(list((stereo * 32767).astype(np.int16)), axis=1).tobytes()


@cache
def _recording(cue: Cue) -> bytes:
    return pcm(np.tile(synth.wave(cue), (2, 1)))


class Speaker:
    """The device is opened for the first sound, so a silent game never touches it."""

    def __init__(self) -> None:
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}
        self._started: dict[Cue, float] = {}
        self._prepared = False

    @cached_property
    def works(self) -> bool:
        try:
            pygame.mixer.init(synth.RATE, -16, 2, _BUFFER, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return False
        pygame.mixer.set_num_channels(_MUSIC_CHANNEL + 1)
        return True

    @property
    def music_channel(self) -> "pygame.mixer.Channel":
        """Use it only if the speaker `works`."""
        return pygame.mixer.Channel(_MUSIC_CHANNEL)

    def prepare(self) -> None:
        """Make every cue in the background, since a long one would take a whole frame."""
        if not self._prepared and self.works:
            self._prepared = True
            Thread(target=lambda: [_recording(cue) for cue in Cue], daemon=True).start()

    def play(self, cue: Cue, volume: float, across: float = 0.5) -> None:
        """`across` runs from 0 on the left to 1 on the right."""
        if (
            not (volume and self.works)
            or monotonic() - self._started.get(cue, -inf) < _SHORTEST_GAP
        ):
            return
        if cue not in self._sounds:
            self._sounds[cue] = pygame.mixer.Sound(buffer=_recording(cue))
        own = (pygame.mixer.Channel(_VOICES * (cue.value - 1) + n) for n in range(_VOICES))
        if channel := next((channel for channel in own if not channel.get_busy()), None):
            self._started[cue] = monotonic()
            channel.play(self._sounds[cue])
            left, right = (1 - _STEREO_WIDTH * max(0, 2 * far - 1) for far in (across, 1 - across))
            channel.set_volume(volume * left, volume * right)
