"""Keeps the speaker supplied with music: one beat plays while the next waits in its queue."""

from collections import deque

import pygame

from game.view.music import Music
from game.view.music.performance import Performance
from game.view.music.themes import THEMES
from game.view.speaker import Speaker, pcm
from game.work import Task, Work

_SECONDS_A_FRAME = 0.001
_FADE = 0.7


class MusicPlayer:
    def __init__(self, speaker: Speaker) -> None:
        self._speaker = speaker
        self._playing: tuple[Music, Performance] | None = None
        self._beat: Task[None] | None = None
        self._sent: deque[pygame.mixer.Sound] = deque(maxlen=4)
        """pygame frees a sound twice if it is cut off while only its channel refers to it."""
        self._heard = False
        """Whether this theme has reached the channel, where the last one may be running out."""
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
            self._level = min(1, self._level + elapsed / _FADE)
        else:
            self._level = max(0, self._level - elapsed / _FADE)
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
