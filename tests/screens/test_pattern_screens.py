"""Patterns in the game: the clipboard, the selection, the library, files and exports."""

import random
import threading

import numpy as np
import oracle
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from game.engine import Box, Edge, Squares, progress
from game.formats import files
from game.rules.shapes import Stamp
from game.storage import replays
from game.ui import clipboard, theme

GLIDER = "#N Glider\n#O A. N.\n#C It flies.\nx = 3, y = 3\nbo$2bo$3o!"
ROOM = 'size = [20, 12]\nboard = "$.RR#$.o"'
EMPTY_ROOM = 'size = [20, 12]\nboard = "."'
CORNER = {(1, 1): "R", (2, 1): "R", (3, 1): "#", (1, 2): "o"}


def world(game):
    return oracle.squares_of(game.board)


def moved(squares, dx, dy):
    return {(x + dx, y + dy): glyph for (x, y), glyph in squares.items()}


def paste(game, text):
    assert clipboard.put(text)
    game.keys("ctrl+v")


@pytest.fixture
def selected(start):
    game = start(ROOM)
    game.keys("k")
    game.drag(game.at(3, 2), game.at(1, 1))
    return game


@given(
    st.lists(st.lists(st.booleans(), min_size=70, max_size=70), min_size=1, max_size=3),
    st.integers(-5, 5),
    st.tuples(*[st.integers(0, 72)] * 4),
)
def test_stamps_are_cut_turned_and_flipped_as_arrays_are(rows, quarters, corners):
    mask = np.array(rows * 3)
    x, y, width, height = corners[0], corners[1] % 4, corners[2] + 1, corners[3] + 1
    stamp = Stamp.of({"o": Squares.of_mask(mask, -40, -2)}, Box(x - 40, y - 2, width, height))
    part = np.pad(mask, (0, 150))[y : y + height, x : x + width]
    assert np.array_equal(stamp.turned(quarters).flipped().mask, np.rot90(part, -quarters)[:, ::-1])


def test_a_pasted_pattern_is_a_stamp_in_the_colour_last_used(start):
    game = start(EMPTY_ROOM)
    game.keys("3")
    paste(game, GLIDER)
    assert (game.board.population, game.scene.view.hand.tool.name) == (0, "Glider")
    game.drag(game.at(5, 5))
    assert world(game) == oracle.parse(".B. ..B BBB", 4, 4)


def test_pasting_on_the_title_opens_the_pattern_with_its_words(start):
    game = start()
    paste(game, GLIDER)
    assert (game.screen, game.board.edge, game.board.population) == ("Sandbox", Edge.INFINITE, 5)
    assert game.scene.state.level.credit == "Glider, by A. N."
    game.keys("f2")
    assert game.screen == "About"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear reader,", "The clipboard: this is in no pattern format"),
        (" ", "has no text"),
        ("x = 0, y = 0\n!", "no cells"),
        ("x = 1, y = 1, rule = W30\no!", "one-dimensional"),
        ("x = 3, y = 3\nbo$2bo", "looks cut off"),
    ],
)
def test_a_doubtful_paste_says_why(start, text, message):
    game = start(ROOM)
    paste(game, text)
    assert message in game.director.toast.message
    assert world(game) == CORNER


def test_a_pattern_too_large_for_the_board_offers_the_plane_each_time(start):
    game = start(ROOM)
    paste(game, "2000o999999$o!")
    game.click("Keep this board")
    game.drag(game.at(9, 9))
    assert game.screen == "Menu"
    game.click("Use the infinite plane")
    middle = game.scene.view.camera.viewport.center
    game.post(pygame.MOUSEMOTION, pos=middle)
    game.wait()
    game.drag(middle)
    assert (game.board.edge, game.board.population) == (Edge.INFINITE, 2004)


def test_a_large_stamp_shows_where_it_will_land(start):
    game = start('size = [60, 60]\nboard = "."')
    paste(game, "40o$" * 39 + "39o!")
    game.post(pygame.MOUSEMOTION, pos=game.at(30, 30))
    game.wait()
    assert game.colour(10, 10) == game.colour(48, 49) == theme.FOCUS
    assert theme.FOCUS not in (game.colour(9, 10), game.colour(49, 49))


def test_a_stamp_over_the_edge_says_what_fell_off(start):
    game = start(EMPTY_ROOM)
    paste(game, GLIDER)
    game.drag(game.at(5, 11))
    assert "3 of its cells fell off" in game.director.toast.message


@pytest.mark.parametrize(
    ("rule", "choice", "after"),
    [
        ("B36/S23", "Switch to B36/S23", ("B36/S23", Edge.DEAD, 0)),
        ("B36/S23", "Keep B3/S23", ("B3/S23", Edge.DEAD, 0)),
        ("B3/S23:T9,9", "Open it on its own", ("B3/S23", Edge.WRAP, 3)),
    ],
)
def test_a_pattern_from_another_universe_asks(start, rule, choice, after):
    game = start(EMPTY_ROOM)
    paste(game, f"x = 3, y = 1, rule = {rule}\n3o!")
    game.click(choice)
    assert (str(game.board.rule), game.board.edge, game.board.population) == after


def test_copy_gives_rle_and_the_game_itself_gets_colours_and_walls_back(selected):
    selected.keys("ctrl+x")
    assert clipboard.get() == "x = 2, y = 2, rule = B3/S23\n2o$o!\n"
    assert world(selected) == {}
    selected.keys("ctrl+v")
    selected.drag(selected.at(12, 7))
    assert world(selected) == moved(CORNER, 10, 5)


def test_without_a_clipboard_the_game_still_copies_for_itself(selected, monkeypatch):
    monkeypatch.setattr(clipboard, "get", lambda: None)
    monkeypatch.setattr(clipboard, "put", lambda text: False)
    selected.keys("ctrl+v")
    assert "clipboard is out of reach" in selected.director.toast.message
    selected.keys("ctrl+c ctrl+v")
    assert selected.scene.view.hand.tool.stamp.size == (3, 2)


def test_a_selection_moves_as_one_step_and_stays_on_the_board(selected):
    selected.drag(selected.at(1, 1), selected.at(5, 5), selected.at(19, 11))
    assert world(selected) == moved(CORNER, 16, 9)
    selected.keys("ctrl+z")
    assert world(selected) == CORNER


def test_a_selection_passes_over_other_cells_without_taking_them(start):
    game = start('size = [20, 12]\nboard = "$.##5.o"')
    game.keys("k")
    game.drag(game.at(1, 1), game.at(2, 2))
    game.drag(game.at(1, 1), game.at(8, 1))
    game.drag(game.at(8, 1), game.at(8, 5))
    assert world(game) == {(8, 1): "o", (8, 5): "#", (9, 5): "#"}


def test_a_selection_is_turned_flipped_and_cleared_by_its_buttons(selected):
    selected.click("Tab", 0.9)  # The Board tab has a Clear of its own.
    strip = {w.label: w for w in reversed(selected.scene.form.widgets)}
    for label, picture in (("Turn", "oR\n.R\n.#"), ("Flip", "Ro\nR.\n#."), ("Clear", "..\n..\n..")):
        selected.drag(strip[label].rect.center)
        assert selected.board.picture(selected.scene.workbench.selection.box) == picture
    assert world(selected) == {}


def test_a_turn_that_would_not_fit_is_refused(start):
    game = start(ROOM)
    game.keys("k")
    game.drag(game.at(0, 0), game.at(19, 3))
    game.keys("r")
    assert "would not fit" in game.director.toast.message
    assert world(game) == CORNER


def test_selecting_by_keyboard_alone(start):
    game = start(ROOM)
    game.keys("k ctrl+left ctrl+left ctrl+up shift+right f9 shift+right shift+down shift+down")
    assert game.scene.workbench.selection.box == Box(0, 0, 3, 3)
    game.keys("enter shift+down shift+down")
    assert world(game) == {(3, 1): "#", (1, 3): "R", (2, 3): "R", (1, 4): "o"}
    game.keys("delete escape")
    assert (world(game), game.scene.workbench.selection.box, game.screen) == (
        {(3, 1): "#"},
        None,
        "Sandbox",
    )


def test_the_editor_pastes_through_its_mirror(start):
    game = start()
    game.click("Editor")
    game.keys("m")
    paste(game, "R#")
    game.drag(game.at(3, 3))
    assert sorted(world(game).values()) == ["#", "#", "B", "R"]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("GLIDER gun", ["Gosper glider gun", "Simkin glider gun", "Twin bees gun", "Space rake"]),
        ("period 3", ["Pulsar"]),
        ("P3", ["Pulsar"]),
        ("(((", []),
    ],
)
def test_the_library_is_searched_by_name_first(start, query, names):
    game = start(ROOM)
    game.keys("ctrl+l")
    game.type(query)
    assert [row.name for row in game.scene.listing.rows][:4] == names


def test_the_library_previews_and_hands_over_a_stamp(start):
    game = start(EMPTY_ROOM)
    game.click("Library")
    game.type("oscillators")
    game.keys("down")
    game.wait(1, frames=8)
    assert game.scene.picker.preview.board.generation > 1
    game.keys("enter")
    game.drag(game.at(5, 5))
    assert world(game) == oracle.parse(".ooo ooo.", 3, 4)


def test_the_file_browser_goes_through_folders_and_remembers(start, tmp_path):
    (tmp_path / "found").mkdir()
    (tmp_path / "found" / "a.html").write_text("<html>")
    (tmp_path / "found" / "b.lif").write_text(GLIDER)
    game = start()
    game.click("Open a file")
    game.type("FOU")
    game.keys("enter")
    assert [row.name for row in game.scene.listing.rows] == ["a.html", "b.lif"]
    game.keys("enter")
    assert game.screen == "Files" and "a.html: this is a web page" in game.director.toast.message
    game = start(ROOM)
    game.keys("ctrl+i down enter")
    assert (game.screen, game.board.population) == ("Sandbox", 5)


def test_a_pasted_path_opens_its_file(start, tmp_path):
    (tmp_path / "g.rle").write_text(GLIDER)
    game = start()
    game.keys("ctrl+i")
    paste(game, f"{tmp_path}/gone.rle\n")
    game.keys("enter")
    assert "gone.rle: No such file" in game.director.toast.message
    game.keys("ctrl+a")
    paste(game, f'"{tmp_path}/g.rle"')
    game.keys("enter")
    assert game.board.population == 5


def test_a_file_whose_grid_is_too_large_offers_the_plane(start, tmp_path):
    (tmp_path / "wide.rle").write_text("x = 9, y = 1, rule = B3/S23:T400000,400000\n9o")
    game = start()
    game.post(pygame.DROPFILE, file=str(tmp_path / "wide.rle"))
    game.wait()
    game.click("Use the infinite plane")
    assert (game.board.edge, game.board.population) == (Edge.INFINITE, 9)
    assert "looks cut off" in game.director.toast.message


def test_a_long_load_shows_its_progress_and_can_be_cancelled(start, monkeypatch):
    halfway, stopped = threading.Event(), threading.Event()

    def endless(path, games):
        try:
            while True:
                progress.report(1, 2)
                halfway.set()
                threading.Event().wait(0.01)
        finally:
            stopped.set()

    monkeypatch.setattr(replays, "load_level_or_replay", endless)
    game = start(ROOM)
    game.patient = False
    game.post(pygame.DROPFILE, file="long.rle")
    game.wait()
    assert halfway.wait(30)
    game.wait()
    assert (game.screen, game.scene.task.share) == ("Waiting", 0.5)
    game.keys("escape")
    assert stopped.wait(30)
    assert (game.screen, world(game)) == ("Sandbox", CORNER)


@pytest.mark.parametrize(
    ("steps", "suffix"), [*enumerate([".rle", ".mc", ".cells", ".lif", ".toml"])]
)
def test_exports_read_back(start, tmp_path, steps, suffix):
    rng = random.Random(steps)
    game = start("\n".join("".join(rng.choices("o.", k=9)) for _ in range(9)))
    game.keys("ctrl+e" + " right" * steps + " down")
    game.type("../My soup")
    game.keys("enter")
    assert game.screen == "Sandbox"
    assert files.read(tmp_path / f"my-soup{suffix}").board().picture() == game.board.picture()


@pytest.mark.slow
def test_a_selection_is_exported_as_images_and_never_over_a_file_unasked(selected, tmp_path):
    (tmp_path / "pattern.png").write_text("mine")
    selected.keys("ctrl+e left left enter enter")
    assert (selected.screen, (tmp_path / "pattern.png").read_text()) == ("Export", "mine")
    selected.keys("enter")
    selected.click("Replace it")
    selected.keys("ctrl+e left enter")
    with Image.open(tmp_path / "pattern.png") as png, Image.open(tmp_path / "pattern.gif") as gif:
        assert png.size == gif.size == (48, 32)
        assert gif.is_animated


def test_an_export_that_fails_says_so_and_stays_open(start, tmp_path):
    (tmp_path / "glider.rle").mkdir()
    game = start(GLIDER)
    game.keys("ctrl+e enter")
    game.click("Replace it")
    assert game.screen == "Export" and "Not exported" in game.director.toast.message


@pytest.mark.parametrize("keys", ["", "v", "l u n b", "ctrl+a ctrl+c"])
def test_a_file_with_no_cells_opens_on_the_plane_and_can_be_drawn_on(start, tmp_path, keys):
    (tmp_path / "none.rle").write_text("x = 0, y = 0\n!")
    game = start()
    game.post(pygame.DROPFILE, file=str(tmp_path / "none.rle"))
    game.wait()
    assert (game.screen, game.board.edge, game.board.population) == ("Sandbox", Edge.INFINITE, 0)
    game.keys(f"{keys} 1")
    game.drag(game.at(2, 2), game.at(2, 2))
    assert game.board.population == 1
