"""Synthesises a theme a beat at a time. One beat plays while the next waits in the queue."""

from collections import deque

import numpy as np
import pygame

from game.view import synth
from game.view.music import Music, instruments, score
from game.view.music.score import STEPS_A_BAR, Layer, Note
from game.view.music.themes import THEMES, Theme
from game.view.speaker import Speaker, pcm
from game.view.synth import RATE, Wave
from game.work import Task, Work, threaded

_STEPS_A_BEAT = 4
_LOUDNESS = 0.125
"""Leaves room for the cues, which should stand above the music."""
_RISE, _FALL = 0.4, 0.15
"""The most that a layer's gain changes in a beat. It falls slowly, to outlast a short lull."""
_ECHOING = instruments.BELL, instruments.PLUCK, instruments.LEAD
_ECHOES = (3, 0.3), (6, 0.22)
"""The delay in steps and the strength, in the left ear and in the right."""
_SECONDS_A_FRAME = 0.001
_FADE_SECONDS = 0.7


class Performance:
    """A theme as samples, a beat at a time and without end."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._step = 0
        self._step_length = round(RATE * 60 / theme.tempo / _STEPS_A_BEAT)
        self._length = _STEPS_A_BEAT * self._step_length
        self._notes: list[Note] = []
        """The notes that have not ended, with their steps counted from the start of the theme."""
        self._gains: dict[Layer, float] = {}
        self._past: Wave = np.zeros(2 * self._length, np.float32)
        """The last two beats of the instruments that echo."""

    def next_beat(self, danger: float) -> Work[Wave]:
        """The next beat's samples, with a row for each ear. It yields after every note."""
        if self._step == 0:
            yield from threaded(instruments.prepare)
        if self._step % STEPS_A_BAR == 0:
            notes = score.notes(self._theme, self._step // STEPS_A_BAR)
            self._notes += [note._replace(step=note.step + self._step) for note in notes]
            yield
        gains = self._layer_gains(danger)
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

    def _layer_gains(self, danger: float) -> dict[Layer, Wave]:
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
        """Where the note starts, in samples from the start of this beat."""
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


class MusicPlayer:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._playing: tuple[Music, Performance] | None = None
        self._beat: Task[None] | None = None
        self._sent: deque[pygame.mixer.Sound] = deque(maxlen=4)
        """pygame frees a sound twice if it is cut off while only its channel refers to it."""
        self._heard = False
        """Whether the channel plays this theme yet, rather than the end of the previous one."""
        self._level = 0.0
        """Falls from 1 to 0 before the theme stops or changes."""

    def update(self, music: Music | None, volume: float, elapsed: float) -> None:
        """Call it every frame."""
        if not self._playing:
            if music and volume and self._speaker.works:
                self._playing = music, Performance(THEMES[music.theme])
                self._level, self._heard = 1, False
            return
        playing, performance = self._playing
        if music and music.theme == playing.theme:
            self._playing = music, performance
            self._level = min(1, self._level + elapsed / _FADE_SECONDS)
        else:
            self._level = max(0, self._level - elapsed / _FADE_SECONDS)
        if volume and self._level:
            self._supply(*self._playing)
        else:
            self._playing = self._beat = None
        if self._heard or not self._playing:
            self._speaker.music_channel.set_volume(volume * self._level)

    @property
    def _flowing(self) -> bool:
        return self._heard and self._speaker.music_channel.get_busy()

    def _supply(self, music: Music, performance: Performance) -> None:
        if not self._beat and not (self._flowing and self._speaker.music_channel.get_queue()):
            self._beat = Task(self._send(performance, music.danger))
        if self._beat and self._beat.run(_SECONDS_A_FRAME):
            self._beat = None

    def _send(self, performance: Performance, danger: float) -> Work[None]:
        beat = yield from performance.next_beat(danger)
        yield
        sound, channel = pygame.mixer.Sound(buffer=pcm(beat)), self._speaker.music_channel
        self._sent.append(sound)
        if self._flowing:
            channel.queue(sound)
        else:
            channel.play(sound)
        self._heard = True
