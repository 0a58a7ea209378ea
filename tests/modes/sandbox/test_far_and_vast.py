"""HashLife, other rules and the tools for building, through the game's real loop."""

import pytest
from monkey import Monkey
from PIL import Image

from game import from_picture, from_text, load
from game.engine import Box, Edge
from game.formats import files
from game.session import strides
from game.storage import assets
from game.ui import clipboard

GUN = next(one for one in assets.classics() if "Gosper" in one.name).cells
GLIDER = "bo$2bo$3o!"
FAR_GLIDER = f"#CXRLE Pos={10**12},{-(10**11)}\nx = 3, y = 3\n{GLIDER}"
BLOCKS = "[M2]\n$$.**$.**$\n" + "".join(f"{n + 3} {n} {n} {n} {n}\n" for n in range(1, 21))


def go_to(game, text):
    game.keys("j")
    game.type(text)
    game.keys("enter")
    game.until(lambda: not game.session.seeker)


def test_a_gun_goes_to_a_billion_and_back_a_step_and_is_drawn_there(start):
    game = start(GUN)
    go_to(game, "2^30")
    assert (game.board.generation, game.board.population) == (2**30, 178_957_021)
    game.keys("v")
    far = game.board.box.right // 2
    assert game.scene.view.camera.visible(None).holds(game.board.box)
    assert game.colour(far, far) != game.colour(far, 0)
    game.keys("b")
    game.until(lambda: not game.session.seeker)
    assert game.board.cells == from_text(GUN).after(2**30 - 1).cells
    game.keys("n")
    game.until(lambda: game.board.generation == 2**30)
    game.keys("home")
    assert game.board.population == 36 and game.scene.view.camera.zoom > 4


def test_speeds_double_up_to_a_billion_a_step(start):
    game = start(GUN)
    game.keys(" ".join(["plus"] * 50) + " y space")
    speed = game.widget("Speed")
    assert speed.show(speed.get()) == "2^30 a step"
    game.until(lambda: game.board.generation >= 3 * 2**30)
    game.keys("space")
    assert game.board.cells == from_text(GUN).after(game.board.generation).cells
    assert game.scene.view.camera.visible(None).holds(game.board.box)
    assert game.director.settings.speed == 0


def test_a_jump_makes_the_edits_that_lie_on_its_way(start):
    game = start(GLIDER)
    game.keys("n n n n")
    for x, y in ((9, 9), (10, 9), (9, 10), (10, 10)):
        game.drag(game.at(x, y))
    expected = game.board.after(50_000 - 4)
    game.keys("b b")
    go_to(game, "5e4")
    assert game.board.cells == expected.cells != from_text(GLIDER).after(50_000).cells


def test_a_long_jump_shows_how_far_it_has_come_and_can_be_given_up(start):
    game = start("x = 1, y = 1, rule = B2/S\n2o$o2bo!")
    game.keys("j")
    game.type("10^12")
    game.keys("enter")
    game.until(lambda: game.board.generation > 0)
    assert 0 < game.session.seeker.task.share < 1
    game.keys("escape")
    assert not game.session.seeker
    assert game.board.cells == game.session.state.start.after(game.board.generation).cells


def test_a_bounded_board_that_repeats_goes_to_a_trillion_and_back_a_step(start):
    game = start('board = ".....\\n.ooo.\\n....."')
    go_to(game, "10^12")
    assert (game.board.generation, game.board.cells.bounds()) == (10**12, (1, 1, 3, 1))
    game.keys("b")
    game.until(lambda: not game.session.seeker)
    assert (game.board.generation, game.board.cells.bounds()) == (10**12 - 1, (2, 0, 1, 3))


def test_with_walls_it_says_why_not_and_runs_as_ever(start):
    game = start("oo.#\noo..")
    game.keys(" ".join(["plus"] * 12) + " space")
    game.wait(frames=3)
    assert "HashLife cannot run with walls" in game.director.toast.message
    assert game.board.generation > 3


def test_what_a_vast_pattern_cannot_do_says_why_and_it_saves_as_a_macrocell(start, tmp_path):
    game = start(BLOCKS)
    before = game.board
    assert before.population == 4**21
    for keys in ("l", "ctrl+c"):
        game.director.toast.message = ""
        game.keys("1 " + keys)
        said = game.director.toast.message or game.complaint[1]
        assert "too vast" in said and game.board is before
    game.keys("ctrl+e enter")
    assert load(tmp_path / "pattern.mc").cells == before.cells
    game.keys("c")
    assert not game.board.population


def test_a_pattern_too_vast_to_unpack_can_be_edited(start):
    game = start(BLOCKS)
    camera, selection = game.scene.view.camera, game.scene.workbench.selection
    camera.x, camera.y, camera.zoom = 0, 0, 16
    game.drag(game.at(5, 0), game.at(5, 2))
    game.until(lambda: game.board.population == 4**21 + 3)
    game.keys("k")
    game.drag(game.at(0, 0), game.at(7, 7))
    game.keys("ctrl+n")
    game.until(lambda: game.board.cells.has((4, 1)))
    selection._box = Box(0, -(2**23), 2**23, 2**24)
    game.keys("ctrl+u delete")
    game.until(lambda: game.board.population < 4**21)
    assert game.board.vast and game.board.population == 4**21 // 2 + 3


def test_far_out_a_brush_is_refused_but_a_selection_is_copied_and_cleared(start):
    game = start(FAR_GLIDER)
    before, (x, y, *_) = game.board, game.board.box
    game.drag(game.at(x - 2, y))
    assert "within 6,000,000,000" in game.complaint[1] and game.board is before
    game.keys("k")
    game.drag(game.at(x - 1, y - 1), game.at(x + 3, y + 1))
    game.keys("ctrl+x")
    assert game.director.copied[1].board().picture() == "o.\n.o"
    assert (game.board.box, game.board.picture()) == ((x, y + 2, 3, 1), "ooo")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "text", [BLOCKS, FAR_GLIDER, "x = 1, y = 1, rule = WireWorld\nBA9C!"], ids=range(3)
)
def test_random_input_breaks_nothing(start, tmp_path, text, seed):
    game = start(text)
    game.resize((800, 600))
    Monkey(game, seed, tmp_path).play(150)
    assert game.director.stack


def test_wires_have_brushes_and_colours_and_survive_undo_and_rewind(start):
    game = start('rule = "WireWorld"\nboard = ".......\\n2o.....\\n......."')
    game.click("state 3")
    game.drag(game.at(2, 1), game.at(6, 1))
    game.keys("n n")
    assert game.board.picture((0, 1, 7, 1)) == "332o333"
    assert len({game.colour(x, 1) for x in (1, 2, 3)} | {game.colour(6, 0)}) == 4
    game.enter("rule", "Life")
    assert game.board.population == 1 and "Wire" not in [t.name for t in game.scene.view.hand.tools]
    game.keys("ctrl+z b")
    game.until(lambda: not game.session.seeker)
    assert game.board.picture((0, 1, 7, 1)) == "32o3333"
    game.keys("l")
    assert "two states" in game.director.toast.message and not game.scene.lens_controls.tinting


@pytest.mark.slow
def test_the_view_follows_a_glider_until_the_player_looks_away(start):
    game = start(GLIDER)
    camera, zoom = game.scene.view.camera, game.scene.view.camera.zoom
    game.keys("y y")
    go_to(game, "4000")
    assert camera.visible(None).holds(game.board.box) and camera.zoom == zoom
    game.keys("w")
    go_to(game, "8000")
    assert not camera.visible(None).overlap(game.board.box).area


@pytest.mark.parametrize("workbench", ["Sandbox", "Editor"])
def test_a_stamp_can_be_held_beyond_the_end_of_the_plane(start, workbench):
    game = start()
    game.click(workbench)
    game.session.edit(game.session.state.reshaped(20, 20, Edge.INFINITE))
    game.scene.workbench.copy_paste.hold(files.parse("#Life 1.06\n-2500000000 0\n2500000000 0"))
    game.director.toast.show("")
    view = game.scene.view
    view.camera.zoom = 2.0**-30
    game.wheel(view.camera.viewport.move(5, 5).topleft, 0)
    assert view.pointing and not game.director.toast.message
    game.drag(view.camera.viewport.move(5, 5).topleft)
    assert "within 6,000,000,000" in game.complaint[1] and not game.board.population


def test_a_stamp_goes_through_its_phases_and_back(start):
    game = start('board = "."')
    game.click("Glider")
    hand = game.scene.view.hand
    first = from_picture(".").painted(hand.tool.stamp.marks)
    game.keys("x x x z")
    assert from_picture(".").painted(hand.tool.stamp.marks).picture() == first.after(2).picture()
    game.keys("x x")
    assert not hand.tool.earlier


@pytest.mark.parametrize(("x", "outcome"), [(12, "Survives"), (11, "Is changed"), (25, "")])
def test_the_forecast_tells_where_an_eater_eats(start, monkeypatch, x, outcome):
    game = start(GLIDER)
    monkeypatch.setattr(clipboard, "get", lambda: "2o$obo$2bo$2b2o!")
    game.keys("ctrl+v")
    game.wheel(game.at(x, 12), 0)
    forecast = game.scene._forecast
    game.until(lambda: forecast._task and forecast._task.done)
    assert forecast._task.result.outcome == outcome
    assert bool(forecast._task.result.prevented) == bool(outcome)
    game.drag(game.at(x, 12))
    assert (game.board.after(120).picture() == "oo..\no.o.\n..o.\n..oo") == (outcome == "Survives")


def test_an_apgcode_is_copied_and_pasted(start, monkeypatch):
    held = []
    monkeypatch.setattr(clipboard, "put", lambda text: held.append(text) or True)
    monkeypatch.setattr(clipboard, "get", lambda: held[-1])
    game = start(GLIDER)
    game.keys("ctrl+k ctrl+v")
    assert held == ["xq4_153"] and len(game.scene.view.hand.tool.stamp.squares) == 5


def test_a_gif_has_the_speed_length_and_frame_that_were_chosen(start, tmp_path):
    game = start(GLIDER)
    game.keys("ctrl+e left")
    game.click("speed", 0.1)
    game.click("frame", 0.9)
    game.enter("generations", "200")
    game.until(lambda: game.screen == "Sandbox" or game.click("export"))
    with Image.open(tmp_path / "pattern.gif") as gif:
        assert (gif.n_frames, gif.info["duration"]) == (201, 250) and max(gif.size) < 16 * 16


def test_a_board_that_is_slow_to_step_is_run_in_the_background(start, monkeypatch):
    monkeypatch.setattr(strides, "_QUICK_DENSE_BYTES", 0)
    game = start(".o....\n..o...\nooo..#")
    first = game.board
    game.keys("n")
    game.until(lambda: game.board.generation == 1)
    game.keys("space")
    game.until(lambda: game.board.generation > 5)
    game.keys("space b")
    game.until(lambda: not game.session.seeker)
    assert game.board.picture() == first.after(game.board.generation).picture()
