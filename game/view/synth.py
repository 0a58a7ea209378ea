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
    SHOT = auto()
    DRY = auto()
    TURN = auto()
    WHOLE = auto()
    HARVEST = auto()
    GRAZE = auto()
    DASH = auto()
    PLANT = auto()
    ZAP = auto()
    WARNING = auto()
    PICK_UP = auto()
    MULTIPLIER = auto()
    SHIP_LOST = auto()
    BOSS = auto()
    BOSS_HIT = auto()
    WAVE_WON = auto()
    GAME_OVER = auto()


def wave(cue: Cue) -> Wave:
    loudness, make = _RECIPES[cue]
    samples = make()
    return np.asarray(samples * loudness / abs(samples).max())


def hertz(pitch: float) -> float:
    """`pitch` is in semitones, from middle C."""
    return float(_MIDDLE_C * 2 ** (pitch / 12))


def noise(seconds: float, low: float, high: float) -> Wave:
    """Noise that lies mostly between those frequencies, and is the same every time."""
    count = int(seconds * RATE)
    size = 1 << count.bit_length()  # The transform is slow for most other sizes.
    bins = np.fft.rfftfreq(size, 1 / RATE)
    shape = bins**2 / (bins**2 + low**2) / (1 + (bins / high) ** 4)
    phases = np.random.default_rng(0).uniform(0, 2 * np.pi, len(bins))
    samples = np.fft.irfft(shape * np.exp(1j * phases))[:count]
    return np.asarray(samples / abs(samples).max())


def _faded(samples: Wave) -> Wave:
    """Fade in and out, so that neither end clicks."""
    attack = np.minimum(1, np.arange(len(samples)) / (_ATTACK * RATE))
    return np.asarray(samples * attack * np.linspace(1, 0, len(samples)) ** 2)


def _tone(pitches: Wave) -> Wave:
    """A tone with a pitch for each sample. Odd overtones give it an edge."""
    phase = 2 * np.pi * np.cumsum(_MIDDLE_C * 2 ** (pitches / 12)) / RATE
    return np.asarray(np.sin(phase) + np.sin(3 * phase) / 5 + np.sin(5 * phase) / 14)


def _note(pitch: float, seconds: float, slide: float = 0) -> Wave:
    """`pitch` and `slide` are in semitones, from middle C."""
    return _faded(_tone(np.linspace(pitch, pitch + slide, int(seconds * RATE))))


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


def _whoosh(seconds: float, low: float, high: float) -> Wave:
    air = noise(seconds, low, high)
    return _faded(air * np.minimum(1, np.linspace(0, 4, len(air))))


def _explosion(seconds: float, pitch: float) -> Wave:
    """A crack that dies first, over a falling boom and a rumble."""
    crack = _faded(_faded(_faded(noise(seconds, 300, 3000))))
    rumble = _faded(noise(seconds, 50, 450))
    return np.tanh(1.5 * (crack + rumble + 0.6 * _note(pitch, seconds, slide=-22)))


def _siren(seconds: float, wails: int) -> Wave:
    along = np.linspace(0, 1, int(seconds * RATE))
    pitches = 2 + 7 * np.sin(np.pi * wails * along) ** 2
    swell = np.minimum(1, np.minimum(12 * along, 4 * (1 - along)))
    return np.asarray((_tone(pitches) + 0.7 * _tone(pitches - 17)) * swell)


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
    Cue.SHOT: (0.15, lambda: _note(22, 0.08, slide=-14)),
    Cue.DRY: (0.21, lambda: _note(-3, 0.06, slide=-3) + _faded(noise(0.06, 900, 2500))),
    Cue.TURN: (0.17, lambda: _note(10, 0.1, slide=7)),
    Cue.WHOLE: (0.3, lambda: _tune(0.055, 12, 19, 24, 26)),
    Cue.HARVEST: (0.12, lambda: _note(28, 0.05, slide=3)),
    Cue.GRAZE: (0.24, lambda: _whoosh(0.14, 1500, 3500) + 0.3 * _note(31, 0.14, slide=-7)),
    Cue.DASH: (0.34, lambda: _whoosh(0.26, 300, 1800) + 0.25 * _note(-5, 0.26, slide=17)),
    Cue.PLANT: (0.28, lambda: _tune(0.06, -5, 2)),
    Cue.ZAP: (0.2, lambda: _note(22, 0.09, slide=12) + 0.5 * _whoosh(0.09, 2500, 5000)),
    Cue.WARNING: (0.14, lambda: np.tile(_note(18, 0.13), 2)),
    Cue.PICK_UP: (0.3, lambda: _tune(0.06, 19, 24)),
    Cue.MULTIPLIER: (0.3, lambda: _tune(0.06, 7, 12, 14, 19, 24)),
    Cue.SHIP_LOST: (0.42, lambda: _explosion(1.5, -8)),
    Cue.BOSS: (0.3, lambda: _siren(1.95, wails=3)),
    Cue.BOSS_HIT: (0.4, lambda: _explosion(0.8, 0)),
    Cue.WAVE_WON: (0.42, lambda: _tune(0.1, 7, 12, 14, 19, 14, 19, 24)),
    Cue.GAME_OVER: (0.45, lambda: _tune(0.22, 7, 3, 2, 0, -5, -12)),
}
