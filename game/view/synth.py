"""The game's sounds, made from sine waves and noise."""

from collections.abc import Callable
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
Wave = NDArray[np.floating]
"""Samples from -1 to 1."""

_ATTACK = 0.004
_MIDDLE_C = 261.63


class Cue(Enum):
    PLACE = auto()
    RIVAL_PLACE = auto()
    REFUSE = auto()
    HIT = auto()
    LEAD_WON = auto()
    LEAD_LOST = auto()
    COUNT = auto()
    GO = auto()
    VICTORY = auto()
    DEFEAT = auto()


def wave(cue: Cue) -> Wave:
    loudness, make = _RECIPES[cue]
    samples = make()
    return np.asarray(samples * loudness / abs(samples).max())


def _faded(samples: Wave) -> Wave:
    """Starting and ending at zero, so that neither end clicks."""
    attack = np.minimum(1, np.arange(len(samples)) / (_ATTACK * RATE))
    return np.asarray(samples * attack * np.linspace(1, 0, len(samples)) ** 2)


def _note(pitch: float, seconds: float, slide: float = 0) -> Wave:
    """`pitch` and `slide` are in semitones, from middle C. Odd overtones give it an edge."""
    hertz = _MIDDLE_C * 2 ** (np.linspace(pitch, pitch + slide, int(seconds * RATE)) / 12)
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    return _faded(np.sin(phase) + np.sin(3 * phase) / 5 + np.sin(5 * phase) / 14)


def _tune(beat: float, *pitches: float) -> Wave:
    """Notes that ring on into each other."""
    notes = [_note(pitch, 3 * beat) for pitch in pitches]
    gap = int(beat * RATE)
    spaced = (np.pad(note, (n * gap, (len(notes) - 1 - n) * gap)) for n, note in enumerate(notes))
    return np.asarray(sum(spaced))


def _thud(seconds: float) -> Wave:
    boom = _note(-10, seconds, slide=-14)
    hiss = np.random.default_rng(0).uniform(-1, 1, len(boom))
    return np.asarray(boom + _faded(_faded(np.convolve(hiss, np.ones(10) / 3, "same"))))


_RECIPES: dict[Cue, tuple[float, Callable[[], Wave]]] = {
    Cue.PLACE: (0.45, lambda: _note(7, 0.13, slide=12)),
    Cue.RIVAL_PLACE: (0.22, lambda: _note(0, 0.11, slide=5)),
    Cue.REFUSE: (0.3, lambda: _tune(0.05, -12, -13)),
    Cue.HIT: (0.35, lambda: _thud(0.2)),
    Cue.LEAD_WON: (0.4, lambda: _tune(0.07, 7, 12, 16)),
    Cue.LEAD_LOST: (0.4, lambda: _tune(0.08, 7, 3, -2)),
    Cue.COUNT: (0.4, lambda: _note(9, 0.18)),
    Cue.GO: (0.5, lambda: _note(21, 0.5)),
    Cue.VICTORY: (0.55, lambda: _tune(0.13, 0, 4, 7, 12, 7, 12, 16)),
    Cue.DEFEAT: (0.5, lambda: _tune(0.22, 3, 0, -2, -5, -9)),
}
