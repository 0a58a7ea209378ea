"""Patterns as web pages, spreadsheets, chat programs and old collections deliver them."""

import re
from pathlib import Path

import pytest

from game import BadInput, from_picture
from game.engine.rule import NAMED_RULES
from game.formats import files

GLIDER = ".o.\n..o\nooo"
CASES = Path(__file__).parent / "cases"
# Its rows are longer than a line, so that a line need not end one.
WIDE = "2ob" * 23 + "\n" + "2ob" * 6 + "2o$" + "2ob" * 16 + "\n" + "2ob" * 13 + "2o!"


def facts(text):
    level = files.parse(text)
    board = level.board()
    return board.picture(), board.box, str(board.rule), board.edge, level.name, level.warnings


@pytest.mark.parametrize(
    ("name", "start", "after_four", "warning"),
    [
        ("one-line-wide-no-rule.rle", 120, 120, ""),
        ("one-line-wide.rle", 120, 120, ""),
        ("named-rule.rle", 6, 15, ""),
        ("double-header.rle", 5, 5, ""),
        ("overhang.rle", 4, 4, "cells outside its 6 x 6 grid are left out"),
        ("headless-history.rle", 5, 5, ""),
    ],
)
def test_sample_files(name, start, after_four, warning):
    level = files.read(CASES / name)
    assert (level.board().population, level.board().after(4).population) == (start, after_four)
    assert warning in level.caution and bool(warning) == bool(level.warnings)


@pytest.mark.parametrize(
    "comments", ["", "#N Blocks\n#O A. N.\n#C 30 of them! " + "More. " * 60 + "\n"]
)
@pytest.mark.parametrize(
    "header",
    [
        "x = 89, y = 2",
        "x=89,y=2,",
        "X = 89 Y = 2 RULE = DAY AND NIGHT",
        "x = 89; y = 2; rule = B36/S23",
        "x = 89, y = 2, rule = 23/36",
        "x = 89, y = 2, rule = b3",
        "x = 89, y = 2, rule = s23 b36",
        "x = 89, y = 2, rule = B36 / S23",
        "x = 89, y = 2, rule = B3/S23:T100, 10",
        "x = 89, y = 2, rule = Two by two, fps = 8",
        "x = 89, y = 2,\nrule = HighLife",
        "x = 2, y = 2, rule = Seeds\nx = 89, y = 2, rule = HighLife",
        "#CXRLE Pos=-5,7\nx = 89, y = 2",
    ],
)
def test_folded_lines_read_as_the_lines_did(comments, header):
    clean = facts(f"{comments}{header}\n{WIDE}")
    assert clean[0].count("o") == 120
    for space in (" ", "  ", "\t", "\xa0"):
        head, cells = (part.replace("\n", space) for part in (header, WIDE))
        assert facts(comments.replace("\n", space) + head + space + cells) == clean
        assert facts(comments.replace("\n", space) + head + space + WIDE) == clean
        assert facts(comments + head + space + cells) == clean
        assert facts(comments + head + space + WIDE) == clean


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3, rule = LifeHistory .A $2.A$3A!",
        "x = 3, y = 3 b o $ 2b o $ 3o !",
        "x = 3, y = 3 (A glider)\nbo$2bo$3o!",
        "x = 9, y = 9\n#C Stale.\n\nx = 1, y = 1\nx = 3, y = 3\nbo$2bo$3o!",
        "#C Not x = 1, y = 1, rule = Seeds o!\nx = 3, y = 3\nbo$2bo$3o!",
        "#C Not x = 1, y = 1, rule = Seeds o!\nbo$2bo$3o!",
        "#C A glider.\n$.A$2.A$\n3A!",
    ],
)
def test_more_spellings_of_a_glider(text):
    level = files.parse(text)
    assert (level.board().picture(), str(level.rule), level.warnings) == (GLIDER, "B3/S23", ())


def test_a_second_header_without_a_rule_keeps_the_first_ones():
    assert str(files.parse("x = 2, y = 2, rule = B36/S23\nx = 1, y = 1\no!").rule) == "B36/S23"


def test_a_picture_above_a_comment_is_not_one_row_of_rle():
    assert files.parse("oo\noo\n! A block").board().picture() == "oo\noo"


@pytest.mark.parametrize(
    ("text", "picture", "warning"),
    [
        ("BAD$2BC$AEC!", GLIDER, "read as LifeHistory"),
        ("x = 5, y = 1, rule = B3/S23:P3,2\n5o!", "ooo\n...", "outside its 3 x 2 grid .*: 2"),
        ("x = 4, y = 1, rule = Immigration:T2,1\nA2.B!", "R.", "outside its 2 x 1 grid .*: 1"),
        ("#CXRLE Pos=-2,0\nx = 2, y = 1, rule = Life:P2,1\n2o!", "o.", "outside"),
        ("#Life 1.06\n#R B3/S23:P2,1\n0 0\n9 9", ".o", "outside"),
        ("[M2]\n#R B3/S23:P2,1\n*$", "..", "outside"),
    ],
)
def test_what_is_guessed_or_left_out_is_told(text, picture, warning):
    level = files.parse(text)
    assert level.board().picture() == picture
    assert len(level.warnings) == 1 and re.search(warning, level.caution)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 3, y = 3bo$2bo$3o!", "line 1: the header runs into the cells"),
        ("x = 2, y = 2, rule = B3/S232o$2o!", "line 1: the header runs into the cells"),
        ("x = 9, y = 2 2o?o 3o$o!", "line 1: '\\?' is not a cell state"),
        ("x = 1, y = 1\nx = 3, y = 3\n3Q!", "line 3: 'Q'"),
    ],
)
def test_what_cannot_be_told_apart_is_refused_with_its_cause(text, message):
    with pytest.raises(BadInput, match=message):
        files.parse(text)


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        *NAMED_RULES.items(),
        ("HIGH LIFE", "B36/S23"),
        ("DAY AND NIGHT", "B3678/S34678"),
        ("Day & Night", "B3678/S34678"),
        ("life_without_death", "B3/S012345678"),
        ("Conway's Life", "B3/S23"),
        ("2x2", "B36/S125"),
    ],
)
def test_a_rule_may_be_named_wherever_it_may_be_spelt(name, rule):
    for text in (
        f"x = 1, y = 1, rule = {name}\no!",
        f"x = 1, y = 1, rule = {name} o!",
        f"x = 1, y = 1, rule = {name}:T9,9\no!",
        f"x = 1, y = 1, rule = {name}History\nC!",
        f"#r {name}\nx = 1, y = 1\no!",
        f"#Life 1.05\n#R {name}\n#P 0 0\n*",
        f"#Life 1.06\n#R {name}:P9,9\n0 0",
        f"[M2]\n#R {name}\n*$",
        f'rule = "{name}"\nboard = "o"',
    ):
        board = files.parse(text).board()
        assert (str(board.rule), board.population) == (rule, 1), text
    assert str(from_picture("o", rule=name).rule) == rule
