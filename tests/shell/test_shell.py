"""The title, the window and the layout, through the real loop."""

import pygame
import pytest
from helpers import SIZES, check_layout
from routes import visit

from game.shell import director
from game.ui.buttons import Card


def test_the_title_has_five_ways_in_and_each_picture_lives(start):
    game = start()
    game.wait(0.1, frames=5)
    cards = [widget for widget in game.scene.form.widgets if isinstance(widget, Card)]
    ways = ["raid", "red against blue", "puzzles", "wall levels", "sandbox"]
    assert [card.id for card in cards] == ways
    window = game.surface
    places = [window.subsurface(game.director.canvas.pixels(card.rect)) for card in cards]
    before = [pygame.image.tobytes(place, "RGB") for place in places]
    for place, picture in zip(places, before, strict=True):  # They share each frame's time.
        frames = (game.wait(0.05) or pygame.image.tobytes(place, "RGB") for _ in range(300))
        assert any(frame != picture for frame in frames)


def test_a_wall_level_opens_paused_by_mouse_or_by_keyboard(start):
    game = start()
    game.click("Wall levels")
    game.click("maze.toml")
    game.click("Sandbox")
    assert (game.scene.state.level.name, game.session.running) == ("Maze", False)
    game.keys("ctrl+o down down right enter")
    game.choose("Sandbox")
    assert game.scene.state.level.name == "Motorway"


@pytest.mark.parametrize("calm", [False, True])
def test_one_screen_dies_away_over_the_next_unless_motion_is_reduced(start, monkeypatch, calm):
    monkeypatch.setattr(director, "TRANSITION_SECONDS", 0.2)
    game, pictures = start(), set()
    game.director.settings.reduced_motion = calm
    game.keys("f1")
    for _ in range(5):
        pictures.add(pygame.image.tobytes(game.surface, "RGB"))
        game.wait(0.08)
    assert len(pictures) == (1 if calm else 4)


def test_full_screen_and_back(start):
    game = start('board = "o"')
    game.keys("f11")
    game.wait()
    assert game.surface.get_size() == pygame.display.get_desktop_sizes()[0]
    game.keys("f11")
    game.wait()
    assert game.director.canvas.size == (1280, 800)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.slow
def test_controls_stay_in_the_window_and_apart(start, size):
    game = start()
    game.resize(size)
    for name in (
        *("Title", "Help", "Save", "Menu", "Setup, of a Clash", "Clash"),
        *("Flight", "Upgrade", "Route", "Ending", "RaidSetup", "Replay, of a raid"),
        *("Hangar", "Guide", "Workshop"),
    ):
        visit(game, name)
        check_layout(game)
    visit(game, "Sandbox")
    for keys in ("", "tab right", "right"):
        game.keys(keys)
        check_layout(game)


@pytest.mark.parametrize("size", SIZES)
def test_the_pattern_screens_stay_in_the_window(start, size):
    game = start("#C Words.\n" * 99 + "o!")
    game.resize(size)
    for keys in ("ctrl+l", "escape ctrl+i", "escape f2", "escape ctrl+e left", "escape l u ctrl+a"):
        game.keys(keys)
        check_layout(game)
    assert game.widget("Cut")
