"""The sandbox's tools under rules whose boards hold more than their live cells show."""

import pytest

from game import from_text
from game.engine import Box
from game.rules import regions
from game.storage import assets
from game.ui import clipboard

MARKED = "x = 5, y = 4, rule = LifeHistory\n.A$2.C$3A2B$2.3D!"
BLINKING = "x = 4, y = 3, rule = B026/S1\n2obo$b2o$o2bo!"
ANTILIFE = "x = 3, y = 3, rule = B0123478/S01234678\nbo$2bo$3o!"
ALL = pytest.mark.parametrize("text", [MARKED, BLINKING, ANTILIFE], ids=["history", "b0", "anti"])


def contents(board):
    """Everything on it, wherever it lies."""
    stamp = regions.contents(board, regions.extent(board))
    return {key: [axis.tolist() for axis in part.points()] for key, part in stamp.marks.items()}


def arrive(game, generation):
    game.session.seek(generation)
    game.until(lambda: not game.session.seeker)


@ALL
def test_rewinding_and_the_autosave_bring_back_the_same_board(start, text):
    game = start(text)
    game.keys("n n n")
    game.drag(game.at(8, 8), game.at(10, 8))
    edited = game.board
    for generation in (2, 45, 8, 7):
        arrive(game, generation)
        expected = from_text(text).after(2) if generation == 2 else edited.after(generation - 3)
        assert contents(game.board) == contents(expected)
    game = start()
    game.keys("enter n")
    assert contents(game.board) == contents(edited.after(5))
    game.keys("home")
    assert contents(game.board) == contents(from_text(text))


@ALL
@pytest.mark.parametrize("through_text", [False, True])
@pytest.mark.parametrize("copied_at", [0, 3])
def test_a_copy_runs_on_as_the_original_does(start, monkeypatch, text, through_text, copied_at):
    held = []
    monkeypatch.setattr(clipboard, "put", lambda text: held.append(text) or True)
    monkeypatch.setattr(clipboard, "get", lambda: held[-1] + "\n" * through_text)
    game = start(text)
    game.keys("n " * copied_at + "ctrl+c c ctrl+v")
    game.drag(game.at(1, 1))
    reached = 4 + copied_at + copied_at % len(game.board.rule.phases)
    assert contents(game.board.after(4)) == contents(from_text(text).after(reached))


def test_marks_move_with_a_selection_and_go_with_it(start):
    game = start(MARKED)
    game.keys("ctrl+a")
    game.drag(game.at(0, 0), game.at(7, 0))
    assert contents(game.board) == contents(from_text(MARKED))
    assert regions.extent(game.board) == Box(7, 0, 5, 4)
    game.keys("delete")
    assert not game.board.marks()


def test_the_rule_field_takes_lifehistory(start):
    game = start("bo$2bo$3o!")
    game.enter("rule", "LifeHistory")
    assert game.board.step()["envelope"].count == 2


@pytest.mark.parametrize("rule", ["LifeHistory", "B0123478/S01234678"])
@pytest.mark.parametrize("grid", ["", ":T64,64"])
def test_the_census_and_the_ending_are_those_of_life(start, rule, grid):
    def outcome(rule):
        game = start(f"x = 0, y = 0, rule = {rule}{grid}\n8$20b2o$20b2o8$8b3o$9bo!")
        game.keys("l u")
        arrive(game, 61)
        endings, lens = game.scene.time_travel.endings, game.scene.lens_controls.lens
        game.until(lambda: endings.of(game.scene.state))
        game.until(lambda: lens.survey and lens.survey.board is game.board)
        return lens.survey.census, endings.text(game.scene.state)

    # A bounded board must repeat whole, and its envelope is complete a generation later.
    settled_at = 10 if grid and rule == "LifeHistory" else 9
    expected = {"blinker": 4, "block": 1}, f"Settled at generation {settled_at}, with period 2"
    assert outcome(rule) == expected


def test_a_vast_history_can_be_drawn_on_copied_from_and_kept(start):
    gun = next(one for one in assets.classics() if "Gosper" in one.name).cells
    game = start(f"x = 0, y = 0, rule = LifeHistory\n{gun}")
    arrive(game, 2**19)
    before = game.board
    game.drag(game.at(20, -5))
    assert before.vast and game.board.vast
    assert "envelope" in regions.contents(game.board, Box(0, 0, 40, 10)).marks
    game = start()
    game.keys("enter")
    assert game.board.population == before.population + 1
    assert game.board["envelope"] == before["envelope"]
    arrive(game, 2**30)
    game.enter("rule", "HighLife")
    assert str(game.board.rule) == "B36/S23"


def test_every_state_survives_turning_flipping_cutting_and_pasting(start, monkeypatch):
    held = []
    monkeypatch.setattr(clipboard, "put", lambda text: held.append(text) or True)
    monkeypatch.setattr(clipboard, "get", lambda: held[-1] + "\n")

    def drawn(rows):
        return contents(from_text(f"x = 0, y = 0, rule = LifeHistory\n{rows}!"))

    game = start("x = 3, y = 2, rule = LifeHistory\nABC$DEF!")
    game.keys("ctrl+a r")
    assert contents(game.board) == drawn("DA$EB$FC")
    game.keys("f")
    assert contents(game.board) == drawn("AD$BE$CF")
    game.keys("ctrl+x")
    assert not game.board.marks()
    game.keys("ctrl+v r")
    game.drag(game.at(1, 1))
    assert contents(game.board) == drawn("CBA$FED")
