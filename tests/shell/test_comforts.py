"""Small things that a new player would otherwise trip over."""

from dataclasses import replace
from itertools import count

import pygame
import pytest
from routes import visit

from game import from_picture, work
from game.formats.level import Level
from game.shell.help import guides, picture
from game.storage import library, paths, replays
from game.ui import keyboard
from game.ui.canvas import Canvas

BOARD = 'size = [400, 400]\nboard = "o"'


@pytest.mark.parametrize(("hungarian", "outcome"), [(True, (15, "Cell")), (False, (10, "Blue"))])
def test_shift_and_three_is_plus_only_in_hungary(start, monkeypatch, hungarian, outcome):
    game = start(BOARD)
    if hungarian:
        monkeypatch.setattr(keyboard, "is_hungarian", lambda: True)
    game.keys("shift+3")
    assert (game.session.speed, game.scene.view.hand.tool.name) == outcome


def test_enter_only_brings_back_a_cursor_that_is_out_of_sight(start):
    game = start(BOARD)
    game.keys("right i i i i " + "d " * 30 + "enter")
    assert game.board.population == 1
    game.keys("enter")
    assert game.board.population == 2


def test_a_puzzle_reached_by_keys_shows_a_cursor_in_its_build_area(start):
    game = start()
    game.choose("Puzzles")
    game.keys("down down right right enter")
    assert game.scene.view.by_keyboard
    game.keys("enter")
    assert len(game.scene.attempt.pieces) == 1


def test_a_double_click_opens_one_screen(start):
    game = start()
    at = game.widget("Puzzles").rect.center
    for pause, screen in ((0, "Chapters"), (0.2, "Chapters"), (0.5, "Puzzle")):
        game.wait(pause)
        game.drag(at)
        assert game.screen == screen


def test_a_level_is_deleted_only_after_asking(start):
    game = start(BOARD)
    game.keys("ctrl+s enter ctrl+o delete enter")
    assert len(library.own()) == 1
    game.keys("delete down enter")
    assert (game.screen, library.own()) == ("Browser", [])
    game.keys("delete")
    assert game.screen == "Browser"


def test_a_replay_is_deleted_by_mouse(start):
    game = start()
    visit(game, "Result")
    game.click("Save replay")
    visit(game, "Replays")
    card = game.widget(".replay").rect
    game.drag((card.right - 40, card.top + 24))
    game.click("Delete it")
    assert (game.screen, replays.saved()) == ("Replays", [])


def test_the_folder_button_names_the_folder_that_it_uses(start, tmp_path):
    (tmp_path / "inner").mkdir()
    game = start()
    visit(game, "Files, for a folder")
    game.type("inner")
    game.keys("enter")
    assert game.widget("Use inner")
    game.keys("backspace")
    assert game.widget(f"Use {tmp_path.name}")


def test_a_large_level_is_read_only_when_it_is_opened(start, monkeypatch):
    game = start(BOARD)
    game.keys("ctrl+s enter")
    monkeypatch.setattr(library, "_LARGE", 100_000)
    read, load = [], library.load
    monkeypatch.setattr(library, "load", lambda path, **k: read.append(path) or load(path, **k))
    for screen in ("Setup", "Setup, of a Clash", "Browser"):
        visit(game, screen)
    assert library.own()[0].path not in read
    game.keys("enter")
    assert (game.screen, game.scene.state.level.name) == ("Sandbox", "My level 1")


def test_each_mode_in_the_help_has_a_picture_of_its_own():
    canvas, pictures = Canvas(pygame.Surface((800, 600), depth=32)), set()
    for guide in guides():
        picture(guide).draw(canvas, pygame.Rect(0, 0, 120, 120))
        pictures.add(pygame.image.tobytes(canvas.surface, "RGB"))
    assert len(pictures) == len(guides()) == 13


def test_an_empty_list_of_replays_leads_to_a_match(start):
    game = start()
    visit(game, "Replays")
    game.click("Play Duel")
    assert (game.screen, game.scene.help_page) == ("Setup", "duel")


@pytest.mark.parametrize("mode", ["Arena", "Duel", "Clash"])
def test_many_levels_are_read_over_many_frames(start, monkeypatch, mode):
    board = from_picture(("." * 24 + "\n") * 16, edge="dead")
    for number in range(12):
        library.save(replace(Level.of(board), name=f"Mine {number}"), board)
    game, read, load = start(), [], library.load
    monkeypatch.setattr(library, "load", lambda path, **k: read.append(path) or load(path, **k))
    monkeypatch.setattr(work, "perf_counter", count().__next__)  # Every piece of work is slow.
    game.director.settings.modes["duel"].lesson = False
    game.click(mode)
    assert sum(path.parent == paths.own_levels() for path in read) < 3
    game.wait(frames=13)
    assert all(game.widget(f"mine-{number}.toml") for number in range(12))


@pytest.mark.parametrize("mode", ["dogfight", "arena", "duel", "clash"])
def test_a_lone_player_is_blue(start, mode):
    game = start()
    game.director.open(library.maps(mode)[0])
    assert (game.scene.labels.you, game.scene.labels.names[:2]) == (1, ("Rookie", "You"))
