"""What `game` exports, as a teacher or a script would use it."""

import io
import json
import subprocess
import sys
from itertools import islice

import numpy as np
import pytest
from PIL import Image

from game import (
    BadInput,
    Layer,
    Mutants,
    Plugin,
    Proposal,
    Teams,
    from_array,
    from_picture,
    from_text,
    load,
)

GLIDER = ".o.\n..o\nooo"


@pytest.mark.parametrize("kind", [bool, np.uint8, float, list])
def test_arrays_go_in_and_come_out(kind):
    array = np.random.default_rng(0).random((5, 70)) < 0.4
    given = array.tolist() if kind is list else array.astype(kind)
    out = from_array(given, edge="wrap").to_array()
    assert out.dtype == bool and (out == array).all()
    assert (from_array(given).to_array((-1, 0, 71, 5))[:, 1:] == array).all()


def test_an_array_that_comes_out_is_the_callers_own():
    board = from_picture(GLIDER, edge="dead")
    board.to_array()[:] = False
    assert board.picture() == GLIDER and from_picture(".").to_array().shape == (0, 0)


@pytest.mark.parametrize("suffix", [".rle", ".mc", ".cells", ".lif", ".txt", ".toml"])
def test_a_board_is_saved_and_loaded(tmp_path, suffix):
    from_picture(GLIDER).save(str(tmp_path / f"glider{suffix}"))
    assert str(load(tmp_path / f"glider{suffix}")) == GLIDER


def test_what_a_format_loses_is_a_warning_and_a_picture_spares_other_work(tmp_path):
    with pytest.warns(UserWarning, match="does not hold walls"):
        from_picture("o#").save(tmp_path / "a.rle")
    (tmp_path / "a.png").write_text("o!")
    with pytest.raises(BadInput, match="would be lost"):
        from_picture("o").save(tmp_path / "a.png")


def test_a_gif_a_notebook_and_a_census(tmp_path):
    board = from_picture(GLIDER + "\n.\n.\n.\n.........oo\n.........oo")
    board.save(tmp_path / "a.gif", generations=7)
    with Image.open(tmp_path / "a.gif") as gif, Image.open(io.BytesIO(board._repr_png_())) as png:
        assert gif.n_frames == 8 and 100 < max(png.size) <= 480
    assert board.census() == {"block": 1, "glider": 1}
    with pytest.raises(BadInput, match="only under rules with two states"):
        from_picture("o", rule="/2/3").census()


def test_a_board_too_large_to_print_says_what_it_is():
    assert str(from_text("o2000$2000bo!")) == "<Board B3/S23 infinite generation 0>"


@pytest.mark.parametrize("edge", ["infinite", "wrap"])
def test_planes_of_any_two_generations_compare_and_combine(edge):
    def squares(plane):
        return set(zip(*plane.squares().points(), strict=True))

    first = board = from_picture(GLIDER + "......\n.\n.\n.\n.", edge=edge)
    for _ in range(300):
        before, board = board, board.step()
        for a, b in ((board.cells, before.cells), (first.cells, board.cells)):
            ours = map(squares, (a - b, a | b, a & b, a ^ b))
            a, b = squares(a), squares(b)
            assert list(ours) == [a - b, a | b, a & b, a ^ b]
    assert first.cells == from_picture(GLIDER).cells == from_picture(GLIDER, edge="dead").cells
    assert first.cells != first.step().cells and len({first.cells, from_picture(GLIDER).cells}) == 1
    assert (
        len(from_picture("oooo", edge="dead").cells - from_picture("o\no", edge="dead").cells) == 3
    )


def test_a_picture_may_use_the_glyph_of_a_plugin_that_is_passed_in():
    class Mud(Plugin):
        name, layers = "mud", (Layer("mud", "%", (9, 9, 9)),)

        def forbid(self, board):
            return board["mud"]

    assert from_picture(".%\nooo", plugins=[Mud()]).step().picture() == "%\no\no"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: from_picture(np.ones((2, 2))), "use from_array"),
        (lambda: from_picture("o", plugins=[Teams]), "not the class Teams"),
        (lambda: from_picture("o", plugins=Teams()), "in a list"),
        (lambda: from_picture("o", rule=3), "a rule is text"),
        (lambda: from_picture("o", seed="a"), "a seed is a whole number"),
        (lambda: from_picture("o").after(-1), "from 0 up"),
        (lambda: from_picture("o").after(1.5), "whole number"),
        (lambda: from_picture("o").to_array((1, 2)), "four whole numbers"),
        (lambda: from_picture("o").save("a.doc"), "unknown extension"),
        (lambda: from_picture("o").save("missing/a.rle"), "missing"),
        (lambda: from_array("ooo"), "use from_picture"),
        (lambda: from_array([1, 0]), "rows and columns"),
        (lambda: from_array([[1], [1, 0]]), "not all of one length"),
        (lambda: from_array([[0, 255]]), "holds 255"),
        (lambda: from_array([[0.5]]), "holds 0.5"),
        (lambda: from_text(b"o!"), "takes text"),
        (lambda: load("missing.rle"), "missing.rle"),
        (lambda: load(None), "a path"),
    ],
)
def test_a_slip_is_bad_input_with_its_cause(call, cause):
    with pytest.raises(BadInput, match=cause):
        call()


def test_run_reads_standard_input():
    command = [sys.executable, "-m", "game", "run", "-", "-g", "1000000000", "--json"]
    done = subprocess.run(
        command, input="xq4_153".encode("utf-16"), capture_output=True, timeout=60
    )
    assert json.loads(done.stdout) == {"file": "-", "generation": 10**9, "population": 5}


def test_terrain_never_holds_a_cell_even_without_forbid():
    class Moss(Plugin):
        name, layers = "moss", (Layer("moss", "%", (9, 9, 9)),)

        def propose(self, board):
            return Proposal(births=board["moss"])

    board = from_picture("oo..%\noo..%", plugins=[Moss()]).step()
    assert (board.population, board.picture()) == (4, "oo..%\noo..%")


def test_boards_that_run_on_alike_are_equal():
    blinker = from_picture("ooo")
    assert blinker == from_text("3o!") == blinker.after(2) != blinker.step()
    assert len({*islice(blinker.generations(), 9)}) == 2
    others = [blinker.moved(1, 0), from_picture("RRR"), from_picture("ooo", edge="wrap"), "ooo"]
    assert all(blinker != other for other in [*others, from_picture("ooo", rule="HighLife")])
    by_chance = [from_picture("ooo", plugins=[Mutants()], seed=seed) for seed in (1, 1, 2)]
    assert by_chance[0] == by_chance[1] != by_chance[2]
    assert from_picture("o23", rule="WireWorld") != from_picture("o32", rule="WireWorld")


def test_cells_are_a_collection_and_a_board_is_an_array():
    board = from_picture(".o\no.").moved(-5, 2)
    assert list(board.cells) == [(-4, 2), (-5, 3)]
    assert (-4, 2) in board.cells and np.array([-5, 3]) in board.cells
    assert (2, -4) not in board.cells and "o" not in board.cells
    assert np.array(board).tolist() == [[False, True], [True, False]]
    assert np.array(from_picture("o23", rule="WireWorld"), float).tolist() == [[1, 2, 3]]


def test_load_takes_another_rule(tmp_path):
    from_picture("oo").save(path := tmp_path / "pair.rle")
    assert load(path, rule="Seeds").step().picture() == "oo\n..\noo"
    assert load(path, rule="B3/S23:T8,6").box == (0, 0, 8, 6)


@pytest.mark.parametrize("edge", ["infinite", "dead", "wrap"])
def test_a_board_turns_and_flips_as_its_array_does(edge):
    board = from_picture("Ro#\no..", edge=edge)
    assert (board.turned().picture(), board.flipped().picture()) == ("oR\n.o\n.#", "#oR\n..o")
    assert (np.array(board.turned(-1)) == np.rot90(np.array(board))).all()
    assert board.turned(2).turned(2) == board == board.flipped().flipped()


def test_boards_are_moved_and_combined_without_losing_a_cell():
    row = from_picture("oo..", edge="wrap")
    assert (row.moved(3, 0) | from_picture(".B")).picture() == "oB.o"
    assert (from_picture("o") | from_picture("#").moved(2, 0)).picture() == "o.#"
    with pytest.raises(BadInput, match="reaches outside"):
        from_picture("oo..", edge="dead").moved(3, 0)
    with pytest.raises(BadInput, match="B36/S23"):
        row | from_picture("o", rule="HighLife")


def test_the_census_says_how_many_cells_are_still_changing():
    census = (from_picture("oo\noo") | from_picture(".oo\noo.\n.o.").moved(90, 0)).census()
    assert (census, census.changing) == ({"block": 1}, 5)
    assert repr(census) == "{'block': 1} and 5 cells still changing"


@pytest.mark.parametrize("rule", ["B3/S23", "LifeHistory", "23/3/3"])
def test_a_small_pattern_is_moved_and_turned_however_far_out_it_is(rule):
    near, way = from_picture(".o.\n..o\nooo", rule=rule).step(), (10**15, -(10**13))
    far = near.moved(*way)
    assert (far.box, far.picture()) == (near.box.moved(*way), near.picture())
    assert far.moved(-way[0], -way[1]) == near
    assert (far.turned(), far.flipped()) == (near.turned().moved(*way), near.flipped().moved(*way))
    with pytest.raises(BadInput, match="must lie within"):
        far.moved(10**30, 0)


def test_a_glider_is_counted_after_a_trillion_generations():
    assert from_picture(".o.\n..o\nooo").after(10**12).census() == {"glider": 1}
