"""A Duel and the list of replays, through the real loop."""

import pytest
from helpers import BLUE, DUEL, RED, SIZES, check_layout

from game.storage import paths

BRIGHT_BLUE, GROUND = (72, 170, 255), (13, 17, 31)
BLINKER = '''mode = "duel"
board = """
RR......
RR......
........
....BBB.
........
RR......
RR......
"""'''


@pytest.fixture
def duel(start, settings):
    def duel(red="human", blue="human", text=BLINKER):
        settings(duel_red=red, duel_blue=blue)
        return start(text)

    return duel


def test_every_square_previews_the_move_until_it_is_taken_back(duel):
    game = duel()
    passing = [game.colour(5, y) for y in range(1, 5)]
    assert passing == [GROUND, BRIGHT_BLUE, BRIGHT_BLUE, BRIGHT_BLUE]
    assert game.colour(4, 3) not in (GROUND, BRIGHT_BLUE)
    game.drag(game.at(4, 3))
    assert BRIGHT_BLUE not in [game.colour(5, y) for y in range(1, 5)]
    game.click("Take back")
    assert [game.colour(5, y) for y in range(1, 5)] == passing
    assert game.session.inputs == []


def test_a_win_by_mouse(duel):
    game = duel(blue="master")
    game.drag(game.at(4, 3))
    game.click("Confirm")
    game.wait(1.3)
    assert game.screen == "Result"
    game.click("Watch replay")
    game.wait(3, frames=3)
    assert (game.session.state.over, game.session.state.leader) == (True, RED)
    game.keys("escape")
    game.click("Rematch")
    assert (game.scene.match.generation, game.scene.labels.caption) == (0, "Wins: 1 to 0")


def test_a_birth_and_a_pass_by_keyboard(duel):
    game = duel()
    game.keys("space")
    assert "Choose a cell" in game.complaint[1]
    game.keys("up up up enter space")
    assert "two of your own" in game.complaint[1]
    game.keys("down down down enter")
    assert "Only your own" in game.complaint[1]
    game.keys("ctrl+left ctrl+up enter ctrl+down ctrl+down enter space")
    assert [str(move) for *_, move in game.session.inputs] == ["birth 4,0 0,0 0,6"]
    assert game.scene.match.mover is BLUE
    game.keys("p backspace space")
    assert game.scene.match.generation == 1
    game.keys("p space")
    assert (game.scene.match.generation, len(game.session.inputs)) == (2, 1)


def test_the_computer_shows_its_move_before_it_is_played(duel):
    game = duel("tactician", "human")
    game.drag(game.at(0, 0))
    assert game.complaint[1] == "It is not your turn."
    while not game.scene.match.moved:
        game.wait(0.2)
    assert game.scene.draft.marked.whole and game.scene.match.generation == 0
    game.wait(1)
    assert game.scene.match.generation == 1


def test_a_damaged_replay_is_listed_with_its_cause_beside_a_good_one(start):
    paths.replays().mkdir(parents=True)
    (paths.replays() / "good.replay").write_text(DUEL)
    (paths.replays() / "cut.replay").write_text(DUEL[:300])
    game = start()
    game.click("Replays")
    game.click("cut.replay")
    assert "cut.replay: this replay is damaged" in game.director.toast.message
    game.click("good.replay")
    game.keys("right right")
    assert (game.screen, game.session.state.generation) == ("Replay", 2)
    assert (paths.replays() / "cut.replay").read_text() == DUEL[:300]


@pytest.mark.parametrize("size", SIZES)
def test_controls_stay_in_the_window_and_apart(duel, size):
    game = duel()
    game.resize(size)
    check_layout(game)
