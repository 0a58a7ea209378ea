"""A Clash, through the real loop."""

import pygame
import pytest

from game.plugins.teams import team_populations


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
    game.choose("Clash")
    game.keys(f"up {turns} down enter")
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
