"""Sound, and the shapes that tell teams apart without colour."""

from itertools import combinations
from unittest.mock import Mock

import numpy as np
import pygame
import pytest

from game import Teams, from_picture
from game.plugins.ground import Ground, granted
from game.view import painter, speaker, synth
from game.view.camera import Camera
from game.view.look import Look
from game.view.synth import Cue


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * synth.RATE / len(samples)


@pytest.mark.parametrize("cue", Cue)
def test_a_sound_is_audible_and_neither_clips_nor_clicks(cue):
    wave = synth.wave(cue)
    assert 0.05 < np.abs(wave).max() < 0.6 and 0.04 < len(wave) / synth.RATE < 2
    assert max(abs(wave[0]), abs(wave[-1])) < 0.001


def test_the_countdown_is_an_a_and_the_start_an_octave_up():
    assert [pitch(synth.wave(cue)) for cue in (Cue.COUNT, Cue.GO)] == pytest.approx(
        [440, 880], 0.02
    )


def test_volume_and_mute_reach_the_device(start, settings, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    channel = Mock(**{"get_busy.return_value": False})  # A real one forgets a sound as it ends.
    monkeypatch.setattr(pygame.mixer, "Channel", lambda number: channel)
    monkeypatch.setattr(speaker, "_SHORTEST_GAP", 0)
    settings(muted=True, music_volume=0)
    game = start()
    game.click("Settings")
    game.click("Volume", 0.3)
    assert not pygame.mixer.get_init()
    game.click("Mute")
    game.click("Volume", 0.99)
    assert pygame.mixer.get_init() == (synth.RATE, -16, 2)
    assert channel.play.call_args.args[0].get_length() == pytest.approx(0.13, abs=0.01)
    assert channel.set_volume.call_args.args == pytest.approx((1, 1))


def test_without_a_device_the_game_says_so_and_plays_on(start):
    game = start()
    game.click("Settings")
    game.keys("right")
    assert "No sound device" in game.director.toast.message
    assert game.director.settings.sound_volume == 70


def outlines(board, look, side):
    """Each square of a one-row board, reduced to which pixels are brighter than its middle tone."""
    surface, camera = pygame.Surface((board.box.width * side, side), depth=32), Camera()
    camera.viewport = surface.get_rect()
    camera.fit(board.box)
    painter.paint(surface, camera, board, look)
    squares = np.split(pygame.surfarray.array3d(surface).sum(axis=2), board.box.width)
    return [square > (square.min() + square.max()) / 2 for square in squares]


@pytest.mark.parametrize("side", [5, 10, 36])
def test_colour_blind_teams_and_their_ground_differ_by_shape(side):
    board = from_picture("RBGYo", edge="dead", plugins=[Teams(count=4), Ground()])
    ground = granted(
        from_picture("..", edge="dead", plugins=[Teams(), Ground()]),
        {team: from_picture("RB", edge="dead")[team] for team in ("red", "blue")},
    )
    for shown in (board, ground):
        for first, second in combinations(outlines(shown, Look(shapes=True, grid=False), side), 2):
            assert (first != second).any()
    first, second, *_ = outlines(board, Look(glow=False, grid=False), side)
    assert (first == second).all()
