"""A theme arranged for the instruments: which notes each bar has."""

from collections.abc import Iterator
from enum import Enum
from itertools import takewhile
from typing import NamedTuple

from game.view.music.instruments import (
    BASS,
    BELL,
    CRASH,
    HAT,
    KICK,
    LEAD,
    PAD,
    PLUCK,
    SNARE,
    Instrument,
)
from game.view.music.themes import Theme

STEPS_A_BAR = 16
_BARS_A_SECTION = 8
_LOWEST_BASS, _LOWEST_PAD, _LOWEST_ARPEGGIO = -29, -8, -3
_HALF_TIME = "k . . . . . . . s . . . . . k ."
_FILL = "k . . . s . . k k . s . s . s s"


class Layer(Enum):
    """A group of instruments, with the danger at which it fades in and that of its full volume."""

    CALM = -1, 0
    DRUMS = 0.15, 0.35
    ARPEGGIO = 0.35, 0.6
    LEAD = 0.6, 0.85
    CYMBALS = 0.75, 1

    def gain(self, danger: float) -> float:
        silent, loudest = self.value
        return float(min(max((danger - silent) / (loudest - silent), 0), 1))


class Note(NamedTuple):
    layer: Layer
    instrument: Instrument
    step: int
    """In sixteenth notes from the start of the bar."""
    steps: int
    loudness: float
    pitch: int = 0
    across: float = 0.5


class _Section(NamedTuple):
    chorus: bool
    duet: bool = False
    sparse: bool = False
    """A quiet section, with slow drums and only the first note of each bar of the melody."""


_FORM = (
    _Section(chorus=False),
    _Section(chorus=False, duet=True),
    _Section(chorus=True),
    _Section(chorus=False, sparse=True),
    _Section(chorus=False),
    _Section(chorus=True),
    _Section(chorus=True, duet=True),
    _Section(chorus=True, sparse=True),
)
BARS = _BARS_A_SECTION * len(_FORM)
"""The length of a theme. After that it begins again."""


def notes(theme: Theme, bar: int) -> list[Note]:
    number, place = divmod(bar % BARS, _BARS_A_SECTION)
    section = _FORM[number]
    passage = theme.chorus if section.chorus else theme.verse
    root = int(passage.chords.split()[place])
    melody = passage.melody.replace("\n", "|").split("|")[place]
    return [
        *_accompaniment(theme, root),
        *_melody(theme, root, melody, section),
        *_percussion(theme, place, section),
    ]


def _read(line: str) -> Iterator[tuple[int, int, str]]:
    """The step, the length and the name of each note in a bar."""
    names = line.split()
    each = STEPS_A_BAR // len(names)
    for place, name in enumerate(names):
        if name not in "-.":
            dashes = len(list(takewhile("-".__eq__, names[place + 1 :])))
            yield place * each, (1 + dashes) * each, name


def _shift(pitch: int, lowest: int) -> int:
    """The whole octaves, in semitones, that bring it into the octave from `lowest` up."""
    return (pitch - lowest) % 12 + lowest - pitch


def _accompaniment(theme: Theme, root: int) -> Iterator[Note]:
    for degree, across in (root, 0.5), (root + 2, 0.2), (root + 4, 0.8):
        pitch = theme.pitch(degree)
        pitch += _shift(pitch, _LOWEST_PAD)
        yield Note(Layer.CALM, PAD, 0, STEPS_A_BAR, 0.06, pitch, across)
    for layer, instrument, line, loudness, lowest in (
        (Layer.CALM, BASS, theme.bass, 0.19, _LOWEST_BASS),
        (Layer.ARPEGGIO, PLUCK, theme.arpeggio, 0.21, _LOWEST_ARPEGGIO),
    ):
        shift = _shift(theme.pitch(root), lowest)
        for step, steps, name in _read(line):
            pitch = theme.pitch(root + int(name) - 1) + shift
            across = 0.5 if instrument is BASS else (0.3, 0.7)[step % 2]
            yield Note(layer, instrument, step, steps, loudness, pitch, across)


def _melody(theme: Theme, root: int, line: str, section: _Section) -> Iterator[Note]:
    """A bell always has the tune, and the lead doubles it."""
    tune = list(_read(line))
    for step, steps, name in [(0, 12, tune[0][2])] if section.sparse else tune:
        degree = int(name)
        yield Note(Layer.CALM, BELL, step, steps, 0.145, theme.pitch(degree))
        yield Note(Layer.LEAD, LEAD, step, steps, 0.2, theme.pitch(degree))
        if section.duet:
            # A note of the chord, at least a third lower, cannot clash.
            under = next(
                d for d in range(degree - 2, degree - 5, -1) if (d - root) % 7 in (0, 2, 4)
            )
            yield Note(Layer.CALM, BELL, step, steps, 0.07, theme.pitch(under), 0.75)
            yield Note(Layer.LEAD, LEAD, step, steps, 0.09, theme.pitch(under), 0.25)


def _percussion(theme: Theme, place: int, section: _Section) -> Iterator[Note]:
    groove = _HALF_TIME if section.sparse else theme.drums
    for step, _, name in _read(_FILL if place == _BARS_A_SECTION - 1 else groove):
        instrument, loudness = (KICK, 0.55) if name == "k" else (SNARE, 0.5)
        yield Note(Layer.DRUMS, instrument, step, 1, loudness)
    for step in range(STEPS_A_BAR):
        layer = Layer.CYMBALS if step % 2 else Layer.DRUMS
        yield Note(layer, HAT, step, 1, (0.11, 0.29, 0.22, 0.29)[step % 4], across=0.65)
    if place == 0:
        yield Note(Layer.CYMBALS, CRASH, 0, 4, 0.2, across=0.35)
