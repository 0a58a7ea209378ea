"""The editor, through the real loop, and its shapes."""

import random

import pytest
from helpers import TYPED, points, soup
from routes import visit

from game import from_picture
from game.cli import main
from game.editor import drafts
from game.editor.shapes import flooded
from game.formats import files
from game.storage import library, paths, unsaved


@pytest.fixture
def editor(start):
    game = start()
    game.click("Editor")
    return game


def choose(game, label, value):
    widget = game.widget(label)
    game.click(label, ([*map(widget.show, widget.values)].index(value) + 0.5) / len(widget.values))


def corner(game, width=8, height=5):
    return game.board.picture((0, 0, width, height)).split()


def saved_text(name):
    return library.path_for(name).read_text("utf-8")


@pytest.mark.parametrize("seed", range(8))
def test_a_fill_reaches_what_a_walk_would(seed):
    rows = soup(23, 14, "###o....", seed).split()
    board, rng = from_picture("\n".join(rows), edge="dead"), random.Random(seed)
    start = rng.randrange(23), rng.randrange(14)
    reached, todo = set(), [start]
    while todo:
        x, y = todo.pop()
        inside = 0 <= x < 23 and 0 <= y < 14 and (x, y) not in reached
        if inside and rows[y][x] == rows[start[1]][start[0]]:
            reached.add((x, y))
            todo += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    assert points(board.plane(flooded(board, board.box, start, through_cells=False))) == reached


def test_rectangle_fill_line_and_undo_by_mouse(editor):
    choose(editor, "Shape", "Outline")
    editor.drag(editor.at(4, 3), editor.at(2, 2), editor.at(0, 0))
    editor.click("Rock")
    choose(editor, "Shape", "Fill")
    editor.drag(editor.at(2, 1))
    choose(editor, "Shape", "Line")
    editor.keys("2")
    editor.drag(editor.at(5, 0))
    editor.drag(editor.at(7, 2))
    drawn = ["#####R..", "#@@@#.R.", "#@@@#..R", "#####...", "........"]
    assert corner(editor) == drawn
    editor.keys("ctrl+z ctrl+z")
    assert corner(editor)[1] == "#...#..."
    editor.keys("ctrl+y ctrl+y")
    assert corner(editor) == drawn


def test_a_box_by_keyboard_and_esc_gives_up_a_corner(editor):
    editor.keys("l l l " + "ctrl+up ctrl+left " * 4 + "enter escape right enter right down enter")
    assert (editor.screen, corner(editor, 4, 3)) == ("Editor", [".##.", ".##.", "...."])


@pytest.mark.parametrize(
    ("presses", "red", "blue"),
    [
        (1, {(1, 2)}, {(30, 2)}),
        (2, {(1, 2), (1, 21)}, set()),
        (3, {(1, 2)}, {(30, 21)}),
        (4, {(1, 2), (1, 21)}, {(30, 2), (30, 21)}),
    ],
)
def test_mirrors_give_the_far_side_to_the_rival(editor, presses, red, blue):
    editor.keys("2 " + "m " * presses)
    editor.drag(editor.at(1, 2))
    assert (points(editor.board["red"]), points(editor.board["blue"])) == (red, blue)
    editor.keys("ctrl+z")
    assert not editor.board.population


def test_a_puzzle_is_built_solved_saved_checked_and_played(editor, capsys):
    name = "../<b>Árvíztűrő ライフ"
    choose(editor, "Shape", "Solid")
    editor.click("area +")
    editor.drag(editor.at(1, 1), editor.at(8, 8))
    editor.keys("f5")
    assert "the target A, which is not marked" in editor.director.toast.message
    editor.click("area A")
    editor.drag(editor.at(15, 15), editor.at(18, 18))
    editor.enter("Name", name)
    editor.enter("Hint", "Down and right.")
    choose(editor, "Tab", "Puzzle")
    editor.enter("Generations", "70")
    editor.click("Test")
    editor.drag(editor.at(4, 4))
    editor.keys("n " * 70 + "f5")
    editor.keys("ctrl+s enter")

    (entry,) = library.own()
    assert entry.path.parent == paths.own_levels() and entry.contents.name == name
    for line in ('hint = "Down and right."', "par = 1", 'solution = ["glider 3,3"]', ".++++++++."):
        assert line in saved_text(name)
    assert main(["check", str(paths.own_levels())]) == 0
    visit(editor, "Browser")
    editor.click(entry.path.name)
    assert editor.screen == "Puzzle"


def test_resizing_carries_the_areas_and_a_spoilt_solution_is_not_saved(start):
    game = start(TYPED.replace('"fill"', '"convert"').replace(', team = "red"', ""))
    assert game.screen == "Editor" and "needs a team" in game.director.toast.message
    game.keys("ctrl+o")
    game.scene.form.focus_on(game.widget("5-twins.toml"))
    game.keys("enter")
    choose(game, "Tab", "Board")
    game.enter("Width", "15")
    game.keys("ctrl+s enter")
    assert 'solution = ["cell 7,4"]' in saved_text("Twins")
    game.drag(game.at(5, 2))
    game.keys("ctrl+s enter")
    assert game.screen == "Menu" and "solution" in saved_text("Twins")
    game.click("Replace it")
    assert "solution" not in saved_text("Twins")
    assert "without a solution" in game.director.toast.message
    assert (paths.shipped("levels") / "puzzles/1-rules/5-twins.toml").read_text().count("4,4") == 1


def test_goals_are_added_changed_and_removed(editor):
    choose(editor, "Tab", "Puzzle")
    for label in ("Make this a puzzle", "Add a goal", "Remove Goal 1"):
        editor.click(label)
    editor.tab_to("Goal 1")
    editor.keys("left left left")
    editor.enter("Goal 1 period", "3")
    editor.keys("ctrl+s enter")
    assert 'goals = [{kind = "oscillate", period = 3}]' in saved_text("My level 1")


@pytest.mark.parametrize(
    ("turns", "screen"), list(enumerate(["Sandbox", "Clash", "Arena", "Duel"]))
)
def test_every_mode_is_tested_and_left_again(editor, turns, screen):
    editor.drag(editor.at(3, 3))
    for _ in range(turns):
        editor.click("Mode", 0.9)
    editor.keys("f5")
    assert editor.screen == screen and editor.board["wall"]
    editor.keys("escape down enter")
    assert editor.screen == "Editor" and editor.board.population == 0


def test_it_asks_before_discarding_and_quitting_loses_nothing(editor, start):
    editor.drag(editor.at(3, 3))
    for answer, walls in (("Keep editing", 1), ("Discard the changes", 0)):
        for label in ("Menu", "New level", answer):
            editor.click(label)
        assert len(editor.board.forbidden) == walls
    editor.click("area +")
    editor.drag(editor.at(3, 3))
    start()
    assert unsaved.shelf()[0].contents.puzzle.areas["+"].bounds() == (3, 3, 1, 1)


@pytest.mark.parametrize("keys", ["ctrl+s enter", "ctrl+q"])
def test_text_that_is_still_being_typed_is_kept(editor, start, keys):
    editor.drag(editor.at(3, 3))
    editor.click("about")
    editor.type("Half a thought")
    editor.keys(keys)
    start()
    assert [*library.own(), *unsaved.shelf()][0].contents.about == "Half a thought"


def test_a_level_keeps_its_author_and_comments(editor):
    editor.scene.load(drafts.opened(files.parse('author = "A"\ncomments = "B"\nboard = "#.."')))
    editor.keys("ctrl+s enter")
    assert (library.own()[0].contents.author, library.own()[0].contents.comments) == ("A", "B")


def test_a_pattern_named_like_an_area_is_still_a_pattern(editor):
    editor.scene.workbench.copy_paste.hold(files.parse("#N Build\nx = 3, y = 1\n3o!"))
    editor.drag(editor.at(5, 5))
    assert (editor.board.population, editor.scene.state.level.puzzle) == (3, None)


def test_a_test_that_is_started_again_still_leads_back(editor):
    editor.scene.load(drafts.opened(library.maps("duel")[0]))
    editor.keys("f5 escape")
    editor.click("Start again")
    editor.keys("f5")
    assert editor.screen == "Editor"
