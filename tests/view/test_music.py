"""The music, and how it shares the sound device with the cues."""

from itertools import count, pairwise
from types import SimpleNamespace
from weakref import ref

import numpy as np
import pygame
import pytest

from game.screens.screen import Screen
from game.view import speaker, synth
from game.view.music import MENU_MUSIC, SILENCE, Music, player, score
from game.view.music.player import MusicPlayer, Performance
from game.view.music.themes import THEMES
from game.view.synth import Cue
from game.work import Task


def beats(theme, *dangers):
    performance = Performance(THEMES[theme])
    return [Task(performance.next_beat(danger)).result for danger in dangers]


@pytest.mark.parametrize("theme", THEMES)
def test_every_bar_is_whole(theme):
    for passage in theme.verse, theme.chorus:
        bars = passage.melody.replace("\n", "|").split("|")
        assert [len(bar.split()) for bar in bars] == [8] * 8 and len(passage.chords.split()) == 8
    assert {len(line.split()) for line in (theme.bass, theme.arpeggio, theme.drums)} == {16}
    for bar in range(score.BARS + 1):
        assert {note.layer for note in score.notes(theme, bar)} == set(score.Layer)


def test_each_theme_has_its_own_key_tempo_and_tune():
    for part in "key", "tempo", "verse", "chorus":
        assert len({getattr(theme, part) for theme in THEMES}) == 7


@pytest.mark.parametrize("theme", range(len(THEMES)))
def test_danger_makes_it_louder_and_leaves_room_for_cues(theme):
    low, middle, full = (np.hstack(beats(theme, *[danger] * 4)) for danger in (0, 0.5, 1))
    assert 0.01 < low.std() < middle.std() < full.std()
    assert abs(full).max() < 0.3


def test_beats_join_without_a_click_however_the_danger_jumps():
    played = beats(0, 0, 0, 1, 0, 1, 1, 0, 0, 0)
    for before, after in pairwise(played):
        assert abs(after[:, 0] - before[:, -1]).max() < 0.01


def test_a_layer_glides_in():
    calm, rising, full = (beats(0, first, then)[1] for first, then in ((0, 0), (0, 1), (1, 1)))
    assert 0 < (rising - calm).std() < (full - calm).std() / 2


class Channel:
    """Plays nothing, and finishes a sound only when it is told to."""

    def __init__(self):
        self.sounds, self.volume = [], 1

    def play(self, sound):
        self.sounds = [sound]

    def queue(self, sound):
        self.sounds[1:] = [sound]

    def get_busy(self):
        return bool(self.sounds)

    def get_queue(self):
        return self.sounds[1:]

    def set_volume(self, volume):
        self.volume = volume


@pytest.fixture
def channel(monkeypatch):
    monkeypatch.setattr(pygame.mixer, "Sound", lambda buffer: len(buffer) / 4 / synth.RATE)
    monkeypatch.setattr(player, "_SECONDS_A_FRAME", 60)
    return Channel()


@pytest.fixture
def play(channel):
    music_player = MusicPlayer(SimpleNamespace(works=True, music_channel=channel))

    def play(music, frames, volume=0.5):
        for _ in range(frames):
            music_player.update(music, volume, 0.1)

    return play


@pytest.mark.parametrize("finished", [1, 2])
def test_a_beat_waits_behind_the_one_that_plays_even_after_a_stall(channel, play, finished):
    play(Music(1, 0), 5)
    del channel.sounds[:finished]
    play(Music(1, 0), 5)
    assert channel.sounds == pytest.approx([0.5, 0.5], 0.001) and channel.volume == 0.5


def test_a_theme_fades_out_before_the_next(channel, play):
    play(Music(1, 0), 5)
    play(Music(6, 1), 3)
    assert 0 < channel.volume < 0.5 and channel.sounds[0] == pytest.approx(0.5, 0.001)
    play(Music(6, 1), 10)
    assert channel.volume == 0.5 and channel.sounds[0] == pytest.approx(60 / 152, 0.001)


def test_the_player_holds_a_sound_until_the_channel_has_let_it_go(channel, play, monkeypatch):
    class Sound:
        def __init__(self, buffer):
            pass

    def cut_off(sound):
        old = [*map(ref, channel.sounds)]
        channel.sounds = [sound]
        held.extend(one() is not None for one in old)

    held = []
    monkeypatch.setattr(pygame.mixer, "Sound", Sound)
    monkeypatch.setattr(channel, "play", cut_off)
    for theme in (0, 1, 2):
        play(Music(theme, 0), 20)
    assert held == [True] * 4


@pytest.mark.parametrize(("music", "frames", "volume"), [(None, 10, 0.5), (Music(0, 0), 1, 0)])
def test_it_stops_when_unwanted_or_muted(channel, play, music, frames, volume):
    play(Music(0, 0), 5)
    play(music, frames, volume)
    channel.sounds.clear()
    play(music, 5, volume)
    assert channel.volume == 0 and not channel.sounds


class Stage(Screen):
    music = None

    def __init__(self, host, music=None):
        super().__init__(host)
        self.music = music

    def build(self, area):
        return []


def test_music_plays_on_until_a_screen_asks_for_other_music_or_for_none(start):
    director = start().director
    for music, heard in (
        (None, MENU_MUSIC),
        (Music(0, 0), Music(0, 0)),
        (None, Music(0, 0)),
        (SILENCE, None),
        (None, None),
    ):
        director.push(Stage(director, music))
        assert director.music == heard


@pytest.mark.parametrize(
    ("driver", "values"),
    [("no-such-device", {}), ("dummy", {"muted": True}), ("dummy", {"music_volume": 0})],
)
def test_nothing_is_made_that_cannot_be_heard(start, settings, monkeypatch, driver, values):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    monkeypatch.setattr(player, "Performance", None)
    settings(**values)
    game = start()
    game.director.push(Stage(game.director, Music(0, 1)))
    game.wait(1, frames=3)


def test_the_slider_plays_a_sample_and_is_remembered(start, settings):
    settings(sound_volume=30)
    game = start('board = "o"')
    game.keys("escape escape escape")
    game.click("Settings")
    assert game.director.settings.music_volume == 60 and not game.director.music
    game.click("Music", 0.99)
    assert game.director.music
    game.click("Done")
    assert not game.director.music
    kept = start().director.settings
    assert (kept.sound_volume, kept.music_volume) == (30, 100)


def test_frequent_cues_leave_channels_for_the_others_and_the_music(start, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(speaker, "monotonic", count().__next__)
    start()
    device = speaker.Speaker()
    assert device.works
    monkeypatch.setattr(speaker, "_recording", lambda cue: bytes(4 * synth.RATE * 30))
    for cue in [Cue.SHOT, Cue.HARVEST] * 50 + [Cue.SHIP_LOST]:
        device.play(cue, 1)
    busy = [pygame.mixer.Channel(n).get_busy() for n in range(pygame.mixer.get_num_channels())]
    assert sum(busy) == 2 + 2 + 1 and not device.music_channel.get_busy()
