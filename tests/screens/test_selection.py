"""Turning and flipping keep a pattern's behaviour and its place."""

import pytest

from game import from_picture
from game.engine import Box
from game.rules.shapes import Stamp
from game.ui import clipboard

SOUP = "oo.o.\n.ooo.\no..oo\n.o.o."


def populations(board):
    return [board.after(n).population for n in range(24)]


def select(game, box):
    game.keys("k")
    game.drag(game.at(box.x, box.y), game.at(box.right - 1, box.bottom - 1))
    assert game.scene.workbench.selection.box == box


@pytest.mark.parametrize("rule", ["B2/S34H", "B245/S3H", "B3/S23", "B2-a/S12", "B13/S012V"])
@pytest.mark.parametrize("keys", ["r", "r r", "f", "r f"])
def test_a_selection_runs_as_before(start, rule, keys):
    game = start(f'rule = "{rule}"\nedge = "infinite"\nboard = """\n{SOUP}\n"""')
    before = game.board
    game.keys(f"ctrl+a {keys}")
    assert game.board.picture() != before.picture()
    assert populations(game.board) == populations(before)


def test_a_stamp_on_hexagons_runs_as_before_by_key_and_by_wheel(start):
    game = start('rule = "B2/S34H"\nedge = "infinite"\nboard = "."')
    board, hand = from_picture(SOUP, rule="B2/S34H"), game.scene.view.hand
    hand.hold("Soup", Stamp.of(board.marks(), board.box))
    game.scene.rebuild()
    pictures = {board.picture()}
    for change in (lambda: game.keys("r"), lambda: game.wheel(game.at(0, 0), -1)) * 3:
        change()
        pictures.add(hand.tool.stamp.alone(board.rule).picture())
        assert populations(hand.tool.stamp.alone(board.rule)) == populations(board)
    assert len(pictures) == 6


@pytest.mark.parametrize(("rule", "turns"), [("B3/S23", 4), ("B2/S34H", 6)])
@pytest.mark.parametrize("box", [Box(0, 0, 5, 1), Box(4, 7, 5, 2), Box(2, 3, 6, 3)])
def test_a_whole_turn_brings_a_selection_back_even_in_a_corner(start, rule, turns, box):
    game = start(f'rule = "{rule}"\nsize = [9, 9]\nboard = ""')
    game.drag(game.at(box.x, box.y), game.at(box.x + 4, box.y))
    before = game.board.picture()
    select(game, box)
    for _ in range(turns):
        game.keys("r")
        assert game.board.population == 5
    assert game.board.picture() == before


def rows(game, box=(0, 0, 12, 3)):
    return game.board.picture(box).split()


@pytest.mark.parametrize("edge", ["dead", "infinite"])
def test_fill_step_and_clear_keep_to_one_side_of_the_selection(start, settings, edge):
    settings(density=100)
    game = start(f'edge = "{edge}"\nboard = """\n.R.#..o...o.\n.R....o...o.\n.R....o...o.\n"""')
    game.keys("n n")
    select(game, Box(0, 0, 7, 3))
    game.keys("ctrl+n")
    assert rows(game) == ["...#......o.", "RRR..oo...o.", "..........o."]
    game.keys("ctrl+z escape")
    select(game, Box(0, 0, 5, 3))
    game.keys("ctrl+u ctrl+n")
    assert rows(game) == [".R.#........", ".R...ooo.ooo", ".R.........."]
    game.keys("c")
    assert (rows(game)[0], game.board.population) == (".R.#........", 3)
    game.click("side", 0.2)
    game.keys("g")
    assert rows(game) == ["RRB#B.......", "RRBBB.......", "RRBBB......."]
    game.keys("delete ctrl+u g")
    assert game.board.population == game.scene.state.frame.area - 15
    assert (rows(game)[1][:6].count("."), game.board.generation) == (5, 2)


@pytest.mark.parametrize(
    ("presses", "expected"), [(0, "ooooo#oo"), (1, "oooo.ooo"), (2, "ooo.o#oo")]
)
def test_a_paste_adds_overwrites_or_flips(start, monkeypatch, presses, expected):
    game = start('board = "ooooo#oo"')
    monkeypatch.setattr(clipboard, "get", lambda: "obo!")
    game.keys("ctrl+v" + " ctrl+p" * presses)
    game.drag(game.at(4, 0))
    assert game.board.picture() == expected
    game.keys("ctrl+z")
    assert game.board.picture() == "ooooo#oo"


def test_xor_takes_away_what_it_has_added_even_across_a_wrapped_edge(start, monkeypatch):
    game = start(f'edge = "wrap"\nboard = """\n{SOUP}\n"""')
    monkeypatch.setattr(clipboard, "get", lambda: "bo$2bo$3o!")
    game.keys("ctrl+v")
    game.click("paste mode", 0.9)
    for same in (False, True):
        game.drag(game.at(0, 0))
        assert (game.board.picture() == SOUP) == same


def test_undo_keeps_the_selection_and_takes_it_back_with_what_it_moved(start, settings):
    settings(density=100)
    game = start('board = """\noo..........\n............\n...........o\n"""')
    select(game, Box(0, 0, 3, 2))
    game.keys("g ctrl+z g")
    assert rows(game) == ["ooo.........", "ooo.........", "...........o"]
    game.drag(game.at(1, 0), game.at(3, 0), game.at(5, 0))
    for keys, x in (("ctrl+z", 0), ("ctrl+y", 4)):
        game.keys(keys)
        assert game.scene.workbench.selection.box == Box(x, 0, 3, 2)
        assert rows(game)[0].index("ooo") == x


def test_undoing_a_fill_keeps_its_selection_and_not_that_of_an_earlier_move(start):
    game = start('board = """\noo..........\n............\n...........o\n"""')
    select(game, Box(0, 0, 3, 2))
    game.drag(game.at(1, 0), game.at(2, 0))
    select(game, Box(6, 0, 3, 2))
    game.keys("g ctrl+z")
    assert game.scene.workbench.selection.box == Box(6, 0, 3, 2)


def test_a_copied_selection_overwrites_with_its_empty_margin(start):
    game = start('board = "o....ooooooo"')
    select(game, Box(0, 0, 3, 1))
    game.keys("ctrl+c ctrl+v ctrl+p")
    game.drag(game.at(8, 0))
    assert game.board.picture() == "o....ooo..oo"


def test_a_fill_outside_that_has_no_room_says_so(start):
    game = start('board = "o.."')
    select(game, Box(0, 0, 3, 1))
    game.keys("ctrl+u g")
    assert "all are selected" in game.director.toast.message
