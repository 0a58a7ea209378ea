"""The sandbox, through the real loop."""

import oracle
import pygame
import pytest

from game.engine import Edge
from game.storage import library, paths, unsaved
from game.view import look
from game.view.look import Look

EMPTY = 'size = [40, 30]\nboard = ""'
GLIDER = 'size = [40, 30]\nboard = ".o$2.o$3o"'
CELL, GROUND = Look().cell, Look().background


def cells(game):
    return oracle.squares_of(game.board)


def test_a_click_toggles_a_cell(start):
    game = start(EMPTY)
    game.drag(game.at(5, 7))
    assert cells(game) == {(5, 7): "o"}
    assert min(game.colour(5, 7)) > 200 and game.colour(20, 20) == GROUND
    game.drag(game.at(5, 7))
    assert cells(game) == {} and game.colour(5, 7) == GROUND


def test_a_stroke_has_no_gaps_never_undoes_itself_and_is_one_step(start):
    game = start(EMPTY)
    game.drag(game.at(2, 2))
    game.drag(game.at(2, 2), game.at(12, 2), game.at(2, 2))
    assert cells(game) == {(x, 2): "o" for x in range(2, 13)}
    game.drag(game.at(4, 2), game.at(30, 2), button=3)
    assert game.board.population == 2
    populations = []
    for chord in ("ctrl+z", "ctrl+z", "ctrl+y"):
        game.keys(chord)
        populations.append(game.board.population)
    assert populations == [11, 1, 11]


def test_every_brush_by_mouse(start):
    game = start(EMPTY)
    for x, brush in enumerate(["Cell", "Red", "Blue", "Green", "Yellow", "Wall", "Rock", "Erase"]):
        game.click(brush)
        game.drag(game.at(x, 0), game.at(9, 0))
    assert game.board.picture((0, 0, 10, 1)) == "oRBGY#@..."
    red, _, blue = game.colour(1, 0)
    assert red > 200 > blue


def test_drawing_by_keyboard(start):
    game = start(EMPTY)
    game.keys("enter right right 6 shift+down shift+down 2 left enter ctrl+left enter delete")
    assert cells(game) == {(20, 15): "o", (21, 17): "R"} | {(22, y): "#" for y in (15, 16, 17)}


def test_a_stamp_shows_a_ghost_and_turns(start):
    game = start(EMPTY)
    game.click("Glider")
    game.wheel(game.at(10, 10), -1)
    corner = game.scene.view.camera.rect(game.board.box._replace(x=9, y=9, width=1, height=1))
    assert game.surface.get_at(corner.midtop)[:3] == (255, 208, 84)
    game.drag(game.at(10, 10))
    game.keys("f")
    game.drag(game.at(20, 10))
    assert game.board.picture((9, 9, 3, 3)) == "o..\no.o\noo."
    assert game.board.picture((19, 9, 3, 3)) == "..o\no.o\n.oo"


def test_time(start):
    game = start(GLIDER)
    game.wait(1)
    assert game.board.generation == 0
    game.keys("space")
    game.wait(1.05, frames=20)
    assert game.board.generation == 10
    game.keys("- - - - -")
    game.wait(2, frames=20)
    assert game.board.generation == 12
    speed = game.widget("Speed")
    assert speed.show(speed.get()) == "1/s · 1000 ms"
    game.keys("n")
    game.wait(2)
    assert game.board.generation == 13
    game.click("Reset")
    assert (game.board.generation, game.board.picture((0, 0, 3, 3))) == (0, ".o.\n..o\nooo")


def test_drawing_while_running(start):
    game = start(EMPTY)
    game.keys("space")
    game.wait(0.35)
    game.drag(game.at(5, 5), game.at(7, 5))
    before = game.board.generation
    game.wait(0.1)
    assert game.board.generation == before + 1 > 1
    assert cells(game) == {(6, y): "o" for y in (4, 5, 6)}


def test_fill_and_clear(start):
    game = start(EMPTY)
    game.click("Random fill")
    assert game.board.population == pytest.approx(360, abs=100)
    game.click("Density", 1 - 1e-3)
    game.keys("g")
    assert game.board.population == 1200
    game.click("Clear")
    assert game.board.population == 0


def test_tracks_cover_skipped_generations_fade_and_stay_on_their_squares(start):
    game = start(GLIDER)
    game.keys(" ".join("n" * 24))
    old, recent = game.colour(1, 2), game.colour(4, 5)
    assert sum(GROUND) < sum(old) < sum(recent) < sum(CELL)
    game.wheel(game.at(0, 0), 1)
    game.drag(game.at(9, 9), game.at(14, 12), button=2)
    assert (game.colour(1, 2), game.colour(4, 5)) == (old, recent)
    game.keys(" ".join("n" * 48))
    assert game.colour(1, 2) == GROUND
    game.keys("t " + " ".join("n" * 50))
    assert game.colour(14, 15) != GROUND
    game.keys("t")
    assert game.colour(14, 15) == GROUND


def test_the_lamp_shows_that_tracks_are_on(start):
    game = start(EMPTY)
    bulb = game.widget("Tracks").rect.move(15, 0).midleft
    greens = []
    for _ in range(3):
        game.click("Tracks")
        greens.append(game.surface.get_at(bulb).g > 200)
    assert greens == [True, False, True]


def test_a_mutant_is_marked(start):
    game = start(EMPTY + "\n[plugins.mutants]\nrate = 1")
    game.keys("n")
    (square,) = cells(game)
    red, green, blue = game.colour(*square)
    assert min(red, blue) > green + 50 and game.scene.view.rings


def test_size_edge_and_rule_change_in_the_game(start):
    game = start(GLIDER)
    game.enter("Width", "4096")
    game.enter("Height", "10")
    game.click("More Height")
    game.click("Edge", 0.6)
    game.click("Named rule", 0.9)
    board = game.board
    assert (board.box.size, board.edge, str(board.rule)) == ((4096, 16), Edge.WRAP, "B34/S23")
    assert board.population == 5
    game.enter("Rule", "23/36")
    game.click("Born", 0.28)
    assert str(game.board.rule) == "B036/S23"
    game.click("Edge", 0.9)
    assert game.board.edge is Edge.INFINITE


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("width", "0", "from 3 to 8192"),
        ("width", "12.5", "whole number"),
        ("height", "", "whole number"),
        ("height", "1e999", "whole number"),
        ("rule", "B9/S", "only 8"),
    ],
)
def test_a_bad_value_gets_a_message_and_changes_nothing(start, field, text, message):
    game = start(GLIDER)
    before = game.board
    game.enter(field, text)
    assert game.complaint[0] == field and message in game.complaint[1]
    game.keys("c escape")
    assert game.board is before and game.scene.form.focus is game.scene.view


def test_the_panel_by_keyboard_switches_plugins_during_play(start):
    game = start('board = """\nRR#\nRB#\n"""')
    game.keys("space tab right down enter")
    assert game.board.picture() == "oo#\noo#"
    game.keys("enter")
    game.tab_to("mutants rate")
    game.type("2")
    game.keys("enter")
    assert game.board.picture() == "RR#\nRB#"
    assert game.board.plugin("mutants").rate == 2 and game.session.running


def test_view_controls(start):
    game = start(GLIDER)
    fitted = game.at(0, 0), game.at(1, 0)
    game.keys("i d s")
    assert game.at(1, 0)[0] - game.at(0, 0)[0] > fitted[1][0] - fitted[0][0]
    game.click("Move")
    x, y = game.at(20, 15)
    game.drag((x, y), (x + 30, y - 20))
    assert game.at(20, 15) == (x + 30, y - 20) and game.board.population == 5
    game.click("Fit")
    assert (game.at(0, 0), game.at(1, 0)) == fitted


def test_settings_are_remembered(start):
    game = start(GLIDER)
    game.click("Tab", 0.6)
    game.click("Background", 0.95)
    game.keys("plus t")
    game = start(GLIDER)
    assert game.colour(20, 20) == look.BACKGROUNDS["Paper"]
    assert (game.session.speed, game.director.settings.tracks) == (15, "permanent")


def test_save_asks_before_replacing_and_the_browser_opens_it(start):
    game = start(GLIDER)
    game.keys("ctrl+s")
    game.type("Árvíz <b>/..")
    game.keys("enter c ctrl+s enter")
    assert game.screen == "Menu"
    game.keys("enter escape ctrl+o enter")
    assert (game.scene.state.level.name, game.board.population) == ("Árvíz <b>/..", 5)
    game.keys("c")
    game.click("Tab", 0.9)
    game.click("Save")
    game.click("Save")
    game.click("Replace it")
    assert game.screen == "Sandbox"
    assert [entry.contents.board().population for entry in library.own()] == [0]


def test_a_save_that_fails_says_so_and_can_be_tried_again(start, home):
    home.mkdir(parents=True)
    paths.own_levels().write_text("a file where the folder should be")
    game = start(GLIDER)
    game.keys("ctrl+s enter")
    assert game.screen == "Save" and "Not saved" in game.director.toast.message


def test_dropping_files(start, tmp_path):
    game = start(GLIDER)
    before = game.board
    (tmp_path / "bad.toml").write_text('board = """\noo\no?\n"""')
    (tmp_path / "good.rle").write_text("x = 3, y = 1\n3o!")
    game.post(pygame.DROPFILE, file=str(tmp_path / "bad.toml"))
    game.wait()
    assert "bad.toml: line 3" in game.director.toast.message and game.board is before
    game.post(pygame.DROPFILE, file=str(tmp_path / "good.rle"))
    game.wait()
    assert (game.board.picture(), game.board.edge) == ("ooo", Edge.INFINITE)
    game.keys("ctrl+z")
    assert game.board is before


def test_neither_escape_nor_quitting_loses_work(start):
    game = start(EMPTY)
    game.keys("enter escape")
    game.click("Title menu")
    game.click("Sandbox")
    assert cells(game) == {(20, 15): "o"}
    game.keys("ctrl+q")
    assert game.director.finished
    game = start()
    game.keys("enter")
    assert cells(game) == {(20, 15): "o"}


def test_every_board_left_behind_is_kept(start):
    game = start(EMPTY)
    for count in range(1, 11):
        game.drag(game.at(1, 1), game.at(count, 1))
        game.click("Menu")
        game.click("New empty board")
    kept = [entry.contents.board().population for entry in unsaved.shelf()]
    assert kept == list(range(10, 0, -1))


def test_space_plays_after_a_value_is_entered(start):
    game = start(GLIDER)
    game.enter("Rule", "highlife")
    assert game.scene.form.focus is game.scene.view and str(game.board.rule) == "B36/S23"
    game.tab_to("Width")
    game.keys("space")
    game.type(" ")
    assert game.session.running and game.field("Width").text == "40"


@pytest.mark.parametrize(
    ("board", "keys", "credit"),
    [
        ("ooo", "g", ""),
        ("ooo", "c", ""),
        ("ooo", "g ctrl+z", "Row, by A"),
        ("oo#", "g", "Row, by A"),
        ("oo#", "c c", ""),
        ("ooo", "ctrl+s enter g", "Row"),
    ],
)
def test_a_name_goes_with_the_last_of_its_pattern(start, board, keys, credit):
    game = start(f'name = "Row"\nauthor = "A"\nboard = "{board}"')
    game.keys(keys)
    assert game.scene.state.level.credit == credit
