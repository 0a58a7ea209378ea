"""What the notes sound like. Any stretch of a note can be made without the rest of it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from game.view.synth import RATE, Wave, noise

_TABLE = 4096


class Instrument(NamedTuple):
    tone: Callable[[float, Wave], Wave]
    """Makes samples from a frequency and the times, in seconds, since the note began."""
    attack: float
    release: float

    def play(self, hertz: float, held: float, times: Wave) -> Wave:
        rise = np.minimum(times / self.attack, 1)
        fall = np.clip((held + self.release - times) / self.release, 0, 1)
        return np.asarray(self.tone(hertz, times) * rise * fall * fall)


def prepare() -> None:
    """Make what would otherwise delay the first notes."""
    _noises()


@cache
def _noises() -> tuple[Wave, Wave]:
    """The noise of the snare, and that of the cymbals."""
    return noise(0.37, 900, 5000).astype(np.float32), noise(0.37, 6000, 8500).astype(np.float32)


@cache
def _cycle(overtones: int) -> Wave:
    """One cycle of a sawtooth with only so many overtones, so that it is never shrill."""
    numbers = np.arange(1, overtones + 1, dtype=np.float32)
    strengths = np.cos(np.pi / 2 * (numbers - 1) / overtones) / numbers
    angles = np.linspace(0, 2 * np.pi, _TABLE, endpoint=False, dtype=np.float32)
    return np.asarray((strengths[:, None] * np.sin(np.outer(numbers, angles))).sum(axis=0))


def _saw(cycles: Wave, overtones: int) -> Wave:
    return _cycle(overtones).take((cycles * _TABLE).astype(np.int32) & (_TABLE - 1))


def _sine(cycles: Wave) -> Wave:
    return np.asarray(np.sin(2 * np.pi * cycles))


def _decay(times: Wave, seconds: float) -> Wave:
    return np.asarray(np.exp(times * (-1 / seconds)))


def _hiss(samples: Wave, times: Wave) -> Wave:
    return samples.take(np.rint(times * RATE).astype(np.int32), mode="wrap")


def _pad(hertz: float, times: Wave) -> Wave:
    """Two voices slightly out of tune, which shimmer."""
    return _saw(0.997 * hertz * times, 5) + 0.7 * _saw(1.003 * hertz * times + 0.3, 5)


def _bass(hertz: float, times: Wave) -> Wave:
    """It has enough overtones to be heard from a laptop."""
    return 0.5 * _sine(hertz * times) + _saw(hertz * times, 10) * (0.3 + _decay(times, 0.08) / 2)


def _bell(hertz: float, times: Wave) -> Wave:
    cycles = hertz * times
    return _sine(cycles + 0.2 * _sine(2 * cycles) * _decay(times, 0.15)) * _decay(times, 0.5)


def _pluck(hertz: float, times: Wave) -> Wave:
    return _saw(hertz * times, 9) * _decay(times, 0.1)


def _lead(hertz: float, times: Wave) -> Wave:
    """Long notes grow a vibrato."""
    vibrato = 0.0002 * np.minimum(times * 2, 1) * _sine(5.5 * times)
    return _saw(hertz * (times + vibrato), 11) * (0.75 + _decay(times, 0.12) / 4)


def _kick(_: float, times: Wave) -> Wave:
    return _sine(52 * times + 3 * (1 - _decay(times, 0.022))) * _decay(times, 0.09)


def _snare(_: float, times: Wave) -> Wave:
    skin = 0.4 * _sine(190 * times) * _decay(times, 0.04)
    return skin + _hiss(_noises()[0], times) * _decay(times, 0.07)


def _hat(_: float, times: Wave) -> Wave:
    return _hiss(_noises()[1], times) * _decay(times, 0.025)


def _crash(_: float, times: Wave) -> Wave:
    return _hiss(_noises()[1], times) * _decay(times, 0.35)


PAD = Instrument(_pad, 0.2, 0.35)
BASS = Instrument(_bass, 0.006, 0.03)
BELL = Instrument(_bell, 0.005, 0.25)
PLUCK = Instrument(_pluck, 0.004, 0.08)
LEAD = Instrument(_lead, 0.015, 0.08)
KICK = Instrument(_kick, 0.002, 0.12)
SNARE = Instrument(_snare, 0.002, 0.12)
HAT = Instrument(_hat, 0.002, 0.01)
CRASH = Instrument(_crash, 0.004, 0.9)
