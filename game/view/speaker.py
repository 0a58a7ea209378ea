"""Plays sounds if there is anything to play them on."""

from functools import cached_property

import numpy as np
import pygame

from game.view import synth
from game.view.synth import Cue

_BUFFER = 512
_WIDTH = 0.6
"""How much quieter the far ear is, for a sound at the very edge."""


class Speaker:
    """The device is opened for the first sound, so a silent game never touches it."""

    def __init__(self) -> None:
        self._sounds: dict[Cue, pygame.mixer.Sound] = {}

    @cached_property
    def works(self) -> bool:
        try:
            pygame.mixer.init(synth.RATE, -16, 2, _BUFFER, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return False
        return True

    def play(self, cue: Cue, volume: float, across: float = 0.5) -> None:
        """`across` runs from 0 on the left to 1 on the right."""
        if not (volume and self.works):
            return
        if cue not in self._sounds:
            samples = np.repeat(synth.wave(cue) * 32767, 2).astype(np.int16)
            self._sounds[cue] = pygame.mixer.Sound(buffer=samples.tobytes())
        if channel := self._sounds[cue].play():
            left, right = (1 - _WIDTH * max(0, 2 * far - 1) for far in (across, 1 - across))
            channel.set_volume(volume * left, volume * right)
