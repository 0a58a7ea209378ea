"""The quick count that refuses a long text before it is read."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import BadInput, from_picture
from game.engine import Squares
from game.formats import files, limits, runs, tables
from game.formats.level import Level

HEADER = "x = 0, y = 0\n"
FIVE_CELLS = {
    "rle": "#C 9o\nx = 3, y = 3\nbo$\n#C 2000000000o!\n2bo$3o! 99o",
    "headless": "#C 9o\nbo$2bo$3o!",
    "history": "x = 5, y = 1, rule = LifeHistory\n2pA.3A!",
    "cells": "!OOO\n.O.\n  !OOO 2000000000O\n..O\nOOO\n",
    "1.05": "#Life 1.05\n#D ***\n#P 9999 9999\n.*\n..*\n#P 0 1\n***\n",
    "level": "name = 'ooo'\nsize = [9, 9]\nboard = '''\n.o$2.R$3#\n'''\nabout = 'ooo'\n",
}


@pytest.fixture(autouse=True, scope="module")
def every_text_is_long():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "LONG_TEXT", 1)
        yield


@pytest.fixture
def unread(monkeypatch):
    monkeypatch.setattr(runs, "decode", lambda *_: pytest.fail("the text was read"))


@pytest.mark.parametrize("kind", FIVE_CELLS)
def test_a_pattern_at_the_limit_is_read_whatever_its_comments_say(monkeypatch, kind):
    monkeypatch.setattr(runs, "MAX_SQUARES", 5)
    assert sum(map(len, files.parse(FIVE_CELLS[kind]).marks.values())) == 5


@pytest.mark.parametrize("kind", FIVE_CELLS)
def test_one_square_more_is_refused_unread(monkeypatch, unread, kind):
    monkeypatch.setattr(runs, "MAX_SQUARES", 4)
    with pytest.raises(BadInput, match="fills more than 4 squares"):
        files.parse(FIVE_CELLS[kind])


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(1, 10**7), st.sampled_from("bo$")), max_size=30))
def test_the_count_is_the_sum_of_the_runs(tokens):
    text = "o" + "".join(f"{n if n > 1 else ''}{symbol}\n" for n, symbol in tokens)
    cells = 1 + sum(n for n, symbol in tokens if symbol == "o")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "MAX_SQUARES", cells)
        limits.check(text, "o")
        patch.setattr(runs, "MAX_SQUARES", cells - 1)
        with pytest.raises(BadInput, match="fills more"):
            limits.check(text, "o")


@pytest.mark.parametrize("body", ["o9000000000$o!", "o$4000000000bo4000000000bo$o!"])
def test_a_cell_too_far_out_is_refused_unread(unread, body):
    with pytest.raises(BadInput, match="within 4,000,000,000"):
        files.parse(HEADER + body)


@pytest.mark.parametrize("suffix", [".rle", ".lif", ".toml"])
def test_a_pattern_may_span_the_whole_plane(suffix):
    far = Squares.at([-4 * 10**9, 4 * 10**9, 4 * 10**9], [-4 * 10**9, 0, 4 * 10**9])
    board = from_picture(".").painted({"o": far})
    text = files.FORMATS[suffix].write(Level.of(board), board)
    assert files.parse(text).marks["o"].equals(far)


def test_many_runs_are_refused_only_if_thinly_spread(monkeypatch):
    monkeypatch.setattr(limits, "MAX_THIN_RUNS", 10)
    assert files.parse(HEADER + "ob" * 11).board().population == 11
    assert files.parse(HEADER + "o99999999b" * 10).board().population == 10
    with pytest.raises(BadInput, match="more than 10 runs, thinly spread"):
        files.parse(HEADER + "o99999999b" * 11)


def test_a_board_quoted_in_a_levels_words_is_not_counted():
    words = "board = '''2000000000o'''"
    text = f'comments = """\n{words}"""\n' + tables.dumps({"board": "ooo"})
    assert files.parse(text).comments == words
