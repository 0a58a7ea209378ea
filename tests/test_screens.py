"""The title, Clash, the browser and help, through the real loop."""

from importlib import import_module
from itertools import combinations
from pathlib import Path

import pygame
import pytest
from routes import visit

from game import modes
from game.modes.arena.controls import KeySet
from game.parts import controls
from game.plugins.teams import team_populations
from game.ui import intents
from game.ui.buttons import Pressable
from game.ui.devices import KEY_NAMES
from game.ui.intents import Intent


def test_the_title_board_lives(start):
    game = start()
    before = pygame.image.tobytes(pygame.display.get_surface(), "RGB")
    game.wait(0.3)
    assert pygame.image.tobytes(pygame.display.get_surface(), "RGB") != before


def test_a_wall_level_opens_paused_by_mouse_or_by_keyboard(start):
    game = start()
    game.click("Wall levels")
    game.click("maze.toml")
    assert (game.scene.state.level.name, game.session.running) == ("Maze", False)
    game.keys("ctrl+o down down right enter")
    assert game.scene.state.level.name == "Motorway"


def test_a_clash_by_mouse_to_the_result_and_a_rematch(start):
    game = start()
    game.click("Clash")
    game.click("limit", 0.1)
    game.click("open-field.toml")
    clash, first = game.scene, game.board.picture()
    red, blue = team_populations(game.board).values()
    assert red == blue > 500
    game.drag(game.at(48, 30))
    game.click("blue")
    game.drag(game.at(48, 30))
    assert "free squares" in game.complaint[1]
    assert clash.match.reserves == {"red": 35, "blue": 40}

    game.click("Speed", 0.99)
    game.click("Play")
    while not clash.match.ending:
        game.wait(0.01)
    assert game.screen == "Clash" and clash.match.tick <= 500
    game.wait(1.5)
    game.click("Rematch")
    assert game.board.generation == 0 and game.board.picture() != first
    assert clash.match.reserves == {"red": 40, "blue": 40}


@pytest.mark.parametrize(("turns", "teams"), [("right", 3), ("right right", 4)])
def test_more_teams_by_keyboard(start, turns, teams):
    game = start()
    game.keys(f"down down enter up {turns} down enter")
    assert len(set(team_populations(game.board).values())) == 1
    game.keys("x x 1 " + "ctrl+up " * 4 + "enter right enter ctrl+z")
    assert list(game.scene.match.reserves.values()) == [40, 40, 39, 40][:teams]


def test_a_long_drag_spends_what_is_left_from_where_it_began(start):
    game = start('mode = "clash"\nsize = [60, 9]\nboard = "R.B"')
    game.keys("1")
    game.drag(game.at(59, 5), game.at(0, 5))
    assert game.board.picture((0, 5, 60, 1)) == "." * 20 + "R" * 40
    game.keys("ctrl+z")
    assert game.board.picture((0, 5, 60, 1)) == "." * 60


def test_playing_keys_cannot_skip_the_result_and_wins_are_counted(start):
    game = start('mode = "clash"\nboard = "RR...B\\nRR...."')
    game.keys("n r enter space")
    assert (game.board.generation, game.session.running) == (1, False)
    game.wait(1.5)
    game.keys("escape r")
    assert game.board.generation == 0
    assert [team.name for team in game.scene.wins.elements()] == ["red"]


def test_the_share_bar_follows_the_populations(start):
    game = start('mode = "clash"\nboard = "RRR.B"')
    row = [pygame.display.get_surface().get_at((x, 52))[:3] for x in range(1280)]
    assert game.screen == "Clash"
    assert row.count((255, 84, 104)) / row.count((72, 170, 255)) == pytest.approx(3, abs=0.05)


def test_full_screen_and_back(start):
    game = start('board = "o"')
    game.keys("f11")
    game.wait()
    assert pygame.display.get_surface().get_flags() & pygame.FULLSCREEN
    game.keys("f11")
    game.wait()
    assert game.director.canvas.size == (1280, 800)


def test_every_key_exists_and_every_id_has_one_set_of_keys():
    modules = [
        intents,
        controls,
        *(
            import_module(f"game.modes.{path.parent.name}.controls")
            for path in Path(modes.__file__).parent.glob("*/controls.py")
        ),
    ]
    values = [value for module in modules for value in vars(module).values()]
    values += [*controls.PANS, *controls.PICKS]
    values += [
        one for keys in values if isinstance(keys, KeySet) for one in (*keys, *keys.directions)
    ]
    keys = {(one.id, one.keys) for one in values if isinstance(one, Intent)}
    assert len(dict(keys)) == len(keys) > 80
    assert {key.removeprefix("ctrl+") for _, names in keys for key in names.split()} <= KEY_NAMES


def check_keys(intents):
    """No key may have two meanings."""
    keys = [key for intent in intents for key in {k.replace("@", "") for k in intent.keys.split()}]
    assert len(set(keys)) == len(keys)


@pytest.mark.parametrize(
    "name", ["Sandbox", "Editor", "Puzzle", "Clash", "Duel", "Arena, a replay"]
)
def test_no_key_has_two_meanings(start, name):
    game = start()
    visit(game, name)
    check_keys(game.scene.bindings())


SIZES = [(800, 600), (1280, 800), (1920, 1080), (800, 1200)]


def check_layout(game):
    widgets = game.scene.form.widgets
    rects = [w.rect for w in widgets if w.focusable or isinstance(w, Pressable)]
    if not game.screen.endswith("Setup"):  # Their maps scroll.
        assert all(map(game.director.canvas.rect.contains, rects)), game.screen
    assert not any(a.colliderect(b) for a, b in combinations(rects, 2)), game.screen


@pytest.mark.parametrize("size", SIZES)
def test_controls_stay_in_the_window_and_apart(start, size):
    game = start()
    game.resize(size)
    seen = set()
    for keys in (
        *(
            "",
            "f1",
            "escape down down right enter",
            "tab right",
            "right",
            "escape ctrl+s",
            "escape escape",
        ),
        *("up up enter left enter", "up right right down enter"),
    ):
        game.keys(keys)
        seen.add(game.screen)
        check_layout(game)
    assert seen == {"Title", "Help", "Sandbox", "Save", "Menu", "ClashSetup", "Clash"}


@pytest.mark.parametrize("size", SIZES)
def test_the_pattern_screens_stay_in_the_window(start, size):
    game = start("#C Words.\n" * 99 + "o!")
    game.resize(size)
    for keys in ("ctrl+l", "escape ctrl+i", "escape f2", "escape ctrl+e left", "escape l u ctrl+a"):
        game.keys(keys)
        check_layout(game)
    assert game.widget("Cut")
