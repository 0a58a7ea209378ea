"""A Clash, through the real loop."""

from functools import partial

import pygame
import pytest
from helpers import SIZES, check_layout
from routes import visit

from game.cli import main
from game.modes.clash.aim import AHEAD
from game.modes.clash.gains import WINDOW
from game.plugins.teams import team_populations
from game.storage import replays

BLOCKS = """mode = "clash"
size = [60, 40]
board = "RR3.BB$RR3.BB"
[plugins.mutants]
rate = 0"""


@pytest.fixture(autouse=True)
def settings(settings):
    """The person plays red here, as most of these boards are drawn for."""
    as_red = partial(settings, clash_red="human", clash_blue="rookie")
    as_red()
    return as_red


def test_a_drop_shows_what_it_has_added_and_the_board_shows_who_is_gaining(start, settings):
    settings(clash_blue="human")
    game = start(BLOCKS)
    game.drag(game.at(30, 20))
    session, effects, counts, fronts = game.session, game.scene._effects, [], []
    for _ in range(AHEAD):
        counts.append(len(session.state.board["red"]))
        assert not effects.callouts.texts
        session.advance()
        fronts += effects.gains.fronts
    assert {front.team.name for front in fronts} == {"red"} and fronts[0].box.grown(8).has((30, 20))
    red, blocks = len(session.state.board["red"]), 4
    assert effects.callouts.texts == [f"This drop: +{red - blocks}"] and red > 20
    assert effects.gains.trends == {"red": red - counts[-WINDOW], "blue": 0}


def test_a_clash_by_mouse_to_the_result_and_a_rematch(start):
    game = start()
    game.click("Clash")
    game.click("limit", 0.1)
    game.click("blue player", 0.05)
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
    assert game.scene.match.reserves == {"red": 40, "blue": 40}


@pytest.mark.parametrize(("turns", "teams"), [("right", 3), ("right right", 4)])
def test_more_teams_by_keyboard(start, settings, turns, teams):
    settings(clash_blue="human", clash_green="human")
    game = start()
    game.choose("Clash")
    game.tab_to("teams")
    game.keys(turns)
    game.choose("doughnut.toml")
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
    row = [game.surface.get_at((x, 52))[:3] for x in range(1280)]
    assert game.screen == "Clash"
    assert row.count((255, 84, 104)) / row.count((72, 170, 255)) == pytest.approx(3, abs=0.05)


def test_the_computer_spends_its_cells_and_keeps_its_colour_to_itself(start):
    game = start()
    visit(game, "Clash")
    calm = game.director.music.danger
    game.click("blue")
    assert "make it Human" in game.director.toast.message
    while game.session.state.tick < 40:
        game.wait(1)
    assert {move.team.name for *_, move in game.session.inputs} == {"blue"}
    assert game.scene.match.reserves["blue"] < 40 and game.scene.team.name == "red"
    assert game.director.music.danger > calm


def test_the_forecast_is_what_the_drop_then_does(start, settings):
    settings(clash_blue="human")
    game = start(BLOCKS)
    game.post(pygame.MOUSEMOTION, pos=game.at(30, 20))
    while not game.scene.aim.forecast:
        game.wait()
    gain = game.scene.aim.forecast.gain
    game.drag(game.at(30, 20))
    red, blue = team_populations(game.board.after(AHEAD)).values()
    assert gain == red - blue > 0


def test_a_pad_wins_saves_the_replay_and_takes_on_the_next_bot(start, settings):
    settings(clash_limit=5)
    game = start(BLOCKS)
    game.plug()
    game.pad("right")
    x, y = game.scene.view.square
    game.stick("left", 1, 0)
    game.wait(0.25)
    game.stick("left", 0, 0)
    assert game.scene.view.square == (x + 12, y)
    game.pad("rt rt y a x")
    assert (game.scene.hand.tool.id, game.scene.match.reserves["red"]) == ("block", 36)
    while game.screen == "Clash":
        game.wait(0.5)
    assert (game.screen, game.director.music) == ("Result", None)
    game.pad("rb rb a")
    assert main(["check", *map(str, replays.saved())]) == 0
    game.pad("lb a")
    game.pad("right")
    assert (game.screen, team_populations(game.board)) == ("Replay", {"red": 8, "blue": 4})
    game.pad("b lb a")
    assert game.scene.labels.names == ("You", "Scout")


def test_bots_alone_play_at_once_and_take_no_drops(start, settings):
    settings(clash_red="scout")
    game = start(BLOCKS)
    game.keys("5 x enter")
    game.drag(game.at(30, 20))
    assert game.session.running and not game.session.inputs


def test_four_teams_fit_the_smallest_window(start, settings):
    settings(clash_teams=4)
    game = start()
    game.resize(SIZES[0])
    for name in ("Setup, of a Clash", "Clash", "Result, of a Clash", "Replay, of a Clash"):
        visit(game, name)
        check_layout(game)
