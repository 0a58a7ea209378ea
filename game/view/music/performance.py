"""A theme as samples, a beat at a time and without end."""

import numpy as np

from game.view import synth
from game.view.music import instruments, score
from game.view.music.score import STEPS_A_BAR, Layer, Note
from game.view.music.themes import Theme
from game.view.synth import RATE, Wave
from game.work import Work, threaded

_STEPS_A_BEAT = 4
_LOUDNESS = 0.125
"""Leaves room for the cues, which should stand above the music."""
_RISE, _FALL = 0.4, 0.15
"""The most that a layer's gain changes in a beat. It lingers, so a short lull does not drop it."""
_ECHOING = instruments.BELL, instruments.PLUCK, instruments.LEAD
_ECHOES = (3, 0.3), (6, 0.22)
"""The delay in steps and the strength, in the left ear and in the right."""


class Performance:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._step = 0
        self._step_length = round(RATE * 60 / theme.tempo / _STEPS_A_BEAT)
        self._length = _STEPS_A_BEAT * self._step_length
        self._notes: list[Note] = []
        """Those that have not ended, with their steps counted from the very start."""
        self._gains: dict[Layer, float] = {}
        self._past: Wave = np.zeros(2 * self._length, np.float32)
        """What there is to echo."""

    def next_beat(self, danger: float) -> Work[Wave]:
        """A row for each ear. Each piece of the work is one note."""
        if self._step == 0:
            yield from threaded(instruments.prepare)
        if self._step % STEPS_A_BAR == 0:
            notes = score.notes(self._theme, self._step // STEPS_A_BAR)
            self._notes += [note._replace(step=note.step + self._step) for note in notes]
            yield
        gains = self._mover(danger)
        yield
        ears = np.zeros((2, self._length), np.float32)
        echoing = np.zeros(self._length, np.float32)
        for note in self._notes:
            if note.layer in gains and note.step < self._step + _STEPS_A_BEAT:
                where, samples = self._play(note)
                samples *= gains[note.layer][where]
                ears[0, where] += samples * (2 - 2 * note.across)
                ears[1, where] += samples * (2 * note.across)
                if note.instrument in _ECHOING:
                    echoing[where] += samples
                yield
        self._step += _STEPS_A_BEAT
        self._notes = [note for note in self._notes if self._end(note) > 0]
        return self._with_echo(ears, echoing) * _LOUDNESS

    def _mover(self, danger: float) -> dict[Layer, Wave]:
        """The gain at each sample of this beat, for the layers that can be heard."""
        gains: dict[Layer, Wave] = {}
        along = np.arange(self._length, dtype=np.float32) / self._length
        for layer in Layer:
            wanted = layer.gain(danger)
            old = self._gains.get(layer, wanted)
            new = self._gains[layer] = min(max(wanted, old - _FALL), old + _RISE)
            if old or new:
                gains[layer] = old + (new - old) * along
        return gains

    def _start(self, note: Note) -> int:
        """In samples from the start of this beat."""
        return (note.step - self._step) * self._step_length

    def _end(self, note: Note) -> int:
        ring = round(note.instrument.release * RATE)
        return self._start(note) + note.steps * self._step_length + ring

    def _play(self, note: Note) -> tuple[slice, Wave]:
        """The part of the note that lies in this beat."""
        start = self._start(note)
        first, last = max(start, 0), min(self._end(note), self._length)
        times = np.arange(first - start, last - start, dtype=np.float32) / RATE
        held = note.steps * self._step_length / RATE
        samples = note.instrument.play(synth.hertz(note.pitch), held, times)
        return slice(first, last), samples * note.loudness

    def _with_echo(self, ears: Wave, echoing: Wave) -> Wave:
        line = np.concatenate([self._past, echoing])
        for ear, (steps, strength) in zip(ears, _ECHOES, strict=True):
            ear += strength * line[: -steps * self._step_length][-self._length :]
        self._past = line[self._length :]
        return ears
