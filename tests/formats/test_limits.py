"""Each limit on a pattern: what is just within it opens, and what is past it is refused."""

from contextlib import nullcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import BadInput, from_picture
from game.engine import Squares, progress, tree
from game.formats import decoding, files, macrocell, runs
from game.formats.level import Level

HEADER = "x = 0, y = 0\n"
FIVE_CELLS = {
    "rle": "#C 9o\nx = 3, y = 3\nbo$\n#C 2000000000o!\n2bo$3o! 99o",
    "headless": "#C 9o\nbo$2bo$3o!",
    "history": "x = 5, y = 1, rule = LifeHistory\n2A.3A!",
    "cells": "!OOO\n.O.\n  !OOO 2000000000O\n..O\nOOO\n",
    "1.05": "#Life 1.05\n#D ***\n#P 9999 9999\n.*\n..*\n#P 0 1\n***\n",
    "level": "name = 'ooo'\nsize = [9, 9]\nboard = '''\n.o$2.R$3#\n'''\nabout = 'ooo'\n",
}


@pytest.mark.parametrize("kind", FIVE_CELLS)
def test_a_pattern_at_the_limit_is_read_whatever_its_comments_say(monkeypatch, kind):
    monkeypatch.setattr(runs, "MAX_SQUARES", 5)
    assert sum(map(len, files.parse(FIVE_CELLS[kind]).marks.values())) == 5


@pytest.mark.parametrize("kind", FIVE_CELLS)
def test_one_square_more_is_refused(monkeypatch, kind):
    monkeypatch.setattr(runs, "MAX_SQUARES", 4)
    with pytest.raises(BadInput, match="fills more than 4 squares"):
        files.parse(FIVE_CELLS[kind])


@pytest.mark.parametrize(
    ("head", "filler", "message"),
    [
        (HEADER + "2000000000o", "bo$", "fills more than"),
        (HEADER + "6000000001bo", "bo$", "within 6,000,000,000"),
        (HEADER + "9000000000b", "b$", "within 6,000,000,000"),
        (HEADER, "o99999999b", "thinly spread"),
    ],
)
def test_a_reader_stops_where_it_passes_a_limit(monkeypatch, head, filler, message):
    monkeypatch.setattr(runs, "_PIECE", 128)
    monkeypatch.setattr(runs, "MAX_THIN", 10)
    shares = []
    with progress.watched(shares.append), pytest.raises(BadInput, match=message):
        files.parse(head + filler * 50_000)
    assert max(shares) < 0.01


def test_a_file_may_hold_only_so_many_bytes(monkeypatch, tmp_path):
    monkeypatch.setattr(decoding, "MAX_BYTES", 2**20)
    path = tmp_path / "long.rle"
    path.write_bytes(b"o!".ljust(2**20))
    assert files.read(path).board().population == 1
    path.write_bytes(b"o!".ljust(2**20 + 1))
    with pytest.raises(BadInput, match="holds more than 1 MiB"):
        files.read(path)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "o6000000001$o!",
        HEADER + "o$3000000000bo3000000000bo$o!",
        "#Life 1.05\n#P 0 4000000001\n*\n",
        "size = [1, 1]\nboard = '''o2000000000.o'''\norigin = [4000000000, 0]\n",
        f"origin = [{10**30}, 0]\nsize = [1, 1]\nboard = '''o'''\n",
    ],
)
def test_a_cell_too_far_out_is_refused(text):
    with pytest.raises(BadInput, match=r"within [46],000,000,000"):
        files.parse(text)


@pytest.mark.parametrize(
    ("text", "extent"),
    [
        ("#CXRLE Pos=-9000000001,0\n" + HEADER + "bo$o!", (-9000000001, 0, 2, 2)),
        ("#Life 1.06\n0 0\n9000000001 0\n", (0, 0, 9000000002, 1)),
        ("#Life 1.06\n0 -10000000000", (0, -(10**10), 1, 1)),
    ],
)
def test_a_few_cells_may_lie_much_further_out(text, extent):
    assert files.parse(text).board().box == extent


@pytest.mark.parametrize("tail", ["9000000000b!", "9000000000$!"])
def test_empty_squares_too_far_out_are_refused(tail):
    with pytest.raises(BadInput, match="within 6,000,000,000"):
        files.parse(HEADER + "o" + tail)


def test_a_level_keeps_a_pattern_that_has_travelled_past_the_limit():
    far = Squares.at([-45 * 10**8, 45 * 10**8], [0, 0])
    board = from_picture(".").painted({"o": far})
    assert files.parse(files.FORMATS[".toml"].write(Level.of(board), board)).marks["o"].equals(far)


def test_comments_and_leading_zeros_are_not_far_coordinates():
    text = "#Life 1.06\n#D 9999999999 ways\n000000000007 -04000000000\n"
    assert files.parse(text).extent == (7, -4 * 10**9, 1, 1)


@settings(max_examples=150)
@given(
    gaps=st.lists(st.tuples(st.sampled_from([1, 10**9 - 1, 2 * 10**9]), st.sampled_from("b$"))),
    piece=st.sampled_from([1, 16, 99]),
)
def test_exactly_the_cells_that_are_too_far_out_are_refused(gaps, piece):
    x = y = farthest = 0
    for length, symbol in gaps:
        x, y = (x + 1 + length, y) if symbol == "b" else (0, y + length)
        farthest = max(farthest, x, y)
    text = "o" + "".join(f"{length}{symbol}o" for length, symbol in gaps)
    refusal = pytest.raises(BadInput, match="within") if farthest > 6 * 10**9 else nullcontext()
    with pytest.MonkeyPatch.context() as patch, refusal:
        patch.setattr(runs, "_PIECE", piece)
        files.parse(HEADER + text)


def macrocell_of_one_leaf(x, y):
    """Its root is 2^34 a side, and the leaf's top left is at (x, y + 1)."""
    lines = ["[M2]", "*$"]
    for depth in range(4, 35):
        column, row = ((value + 2**33) >> depth - 1 & 1 for value in (x, y))
        quarters = [depth - 3 if n == 2 * row + column else 0 for n in range(4)]
        lines.append(" ".join(map(str, [depth, *quarters])))
    return "\n".join(lines)


@pytest.mark.parametrize(("dx", "dy"), [(-1, 0), (1, 0), (0, -1), (0, 1)])
def test_a_macrocell_is_unpacked_up_to_the_limit_and_stays_a_tree_beyond(dx, dy):
    for far, stays in ((4 * 10**9, False), (2**33, True)):
        x, y = (far * way - 8 * (way > 0) for way in (dx, dy))
        level = files.parse(macrocell_of_one_leaf(x, y))
        assert (level.extent, bool(level.trees)) == ((x, y + 1, 1, 1), stays)


@pytest.mark.parametrize(("limit", "most"), [("MAX_TEXT", 18), ("MAX_LINES", 3)])
def test_a_macrocell_file_has_its_own_limits(monkeypatch, limit, most):
    text = "[M2]\n*$\n4 1 1 0 0\n"
    monkeypatch.setattr(macrocell, limit, most)
    assert files.parse(text).board().population == 2
    with pytest.raises(BadInput, match="a macrocell file may hold"):
        files.parse(text + "\n")


def test_a_tree_with_an_empty_leaf_does_not_look_cut_off():
    level = files.parse("[M2]\n.$\n*$\n4 1 2 0 0\n")
    assert (level.board().population, level.warnings) == (1, ())


def test_a_node_counts_each_time_that_it_is_used(monkeypatch):
    monkeypatch.setattr(tree, "MAX_SQUARES", 15)
    text = "[M2]\n*$\n\n 4 1 1 1 0\n**$\n4 3 3 3 0\n5 2 4 4 "
    assert files.parse(text + "0").board().population == 15
    with pytest.raises(BadInput, match="too vast to unpack, with 18 cells"):
        files.parse(text + "2").unpacked()


@pytest.mark.parametrize("suffix", [".rle", ".lif", ".toml"])
def test_a_pattern_may_span_the_whole_plane(suffix):
    far = Squares.at([-4 * 10**9, 4 * 10**9, 4 * 10**9], [-4 * 10**9, 0, 4 * 10**9])
    board = from_picture(".").painted({"o": far})
    text = files.FORMATS[suffix].write(Level.of(board), board)
    assert files.parse(text).marks["o"].equals(far)


def test_many_runs_are_refused_only_if_thinly_spread(monkeypatch):
    monkeypatch.setattr(runs, "MAX_THIN", 10)
    assert files.parse(HEADER + "ob" * 11).board().population == 11
    assert files.parse(HEADER + "o99999999b" * 10).board().population == 10
    with pytest.raises(BadInput, match="more than 10 runs, thinly spread"):
        files.parse(HEADER + "o99999999b" * 11)
