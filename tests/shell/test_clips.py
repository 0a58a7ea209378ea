"""A part of any game, saved as a GIF."""

import numpy as np
import pygame
import pytest
from helpers import STORED
from PIL import Image

from game.screens import replay
from game.shell import clips
from game.storage import library, paths


@pytest.fixture(autouse=True)
def short(monkeypatch):
    monkeypatch.setattr(replay, "_CLIP_SECONDS", 1)
    monkeypatch.setattr(clips, "_MOST_FRAMES", 4)


def saved_frames(game):
    (path,) = paths.clips().glob("*.gif")
    assert game.director.toast.message == f"Saved as {path}"
    with Image.open(path) as gif:
        return [np.array(gif.seek(n) or gif.convert("RGB"), int) for n in range(gif.n_frames)]


@pytest.mark.parametrize("mode", ["dogfight", "arena", "clash"])
def test_the_last_seconds_are_saved_in_silence_and_the_game_stays_paused(
    start, settings, heard, mode
):
    settings(arena_lesson=False)
    game = start()
    game.director.open(library.maps(mode)[0])
    for _ in range(round(4 * game.session.speed)):
        game.session.advance()
    session, state = game.session, game.session.state
    game.keys("escape")
    heard.clear()
    game.click("as a GIF")
    assert len(saved_frames(game)) >= 3 and not heard
    game.click("Settings")
    game.keys("escape")
    game.wait(3, frames=3)
    assert game.screen == "Menu" and session.state is state


@pytest.mark.parametrize("name", ["raid-1", "duel-1"])
@pytest.mark.slow
def test_a_whole_replay_ends_as_it_does_in_the_window(start, name):
    game = start()
    game.resize((800, 500))
    game.director.open(STORED / f"{name}.replay")
    game.wait()
    game.click("GIF")
    game.click("The whole replay")
    first, *_, last = saved_frames(game)
    assert (first != last).any() and first.shape == (500, 800, 3)
    game.session.jump(game.session.furthest)
    game.wait(0.1, frames=8)
    window = pygame.surfarray.array3d(game.surface).mean(axis=(0, 1))
    assert last.mean(axis=(0, 1)) == pytest.approx(window, abs=12)
