"""Patterns as web pages, spreadsheets, chat programs and old collections deliver them."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from game import BadInput, from_picture
from game.engine import Rule
from game.engine.notation import NAMED_RULES
from game.formats import files
from game.formats.level import Level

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
        ("spreadsheet.tsv", 5, 5, ""),
        ("hash-picture.txt", 0, 0, "'#' is a wall; to get cells, write 'o'"),
        ("bell-picture.txt", 9, 9, ""),
        ("backticks.txt", 5, 5, ""),
        ("size-and-picture.toml", 5, 5, ""),
        ("antilife.rle", 5, 5, ""),
        ("history-marks.rle", 5, 5, ""),
        ("rule-order.rle", 5, 5, ""),
        ("bell-count-of-one.txt", 5, 5, ""),
        ("titled-sheet.csv", 5, 5, ""),
        ("indented.txt", 5, 5, ""),
        ("table.md", 5, 5, ""),
        ("spaced-picture.toml", 5, 5, ""),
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
        "> x = 3, y = 3, rule = Life > bo$2bo$ > 3o!",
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
        (" #\n  #\n###", GLIDER.replace("o", "#"), "'#' is a wall"),
        (",#,\n,,#\n#,#,#", GLIDER.replace("o", "#"), "'#' is a wall"),
        ("@@", "@@", "'@' is a rock"),
        ("oo\too", "oo......oo", "tabs are read as up to eight"),
        ("```\n3o!\n```\nand\n```\no!\n```", "ooo", "more than one pattern"),
        ("size = [4, 2]\nboard = '''\n2o\n.o\n'''", "oo.o\n....", "read as one row"),
        ("x = 2, y = 1, rule = B3/S23Super\nHpA!", "o", "shown as plain marks"),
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
        ("0,1,0\n0,0,2\n1,1,1", "line 2: '2' is not a glyph"),
        ("0,1,0\n0,0,on\n1,1,1", "line 2: 'on' is not one square"),
        ("\tX\t\n\t\tXX\nX\tX\tX", "line 2: 'XX' is not one square"),
        (",0,\n,,0\n0,0,0", "line 1: '0' is not a glyph; did you mean 'o'"),
        ("#DIV/0!,1,0\n0,0,1\n1,1,1", "line 1: '#DIV/0!' is not one square"),
        ("0,1,0\nQuarterly glider,,\n0,0,1", "line 2: 'Quarterly glider' is not one square"),
        ("!A\n.O.\n.1.O", "line 3: '1' is not a glyph"),
        ("!A\n.O.\n..0\nOOO", "line 3: '0' is not a glyph; did you mean 'o'"),
        (".o.\n.1o\nooo", "line 2: '1' is not a glyph"),
        (".o,\n..o\nooo", "line 1: ',' is not a glyph; did you mean '.'"),
        ("Look:\n\n```\n.o.\n..?\nooo\n```", "line 5: '\\?' is not a glyph"),
        ("!A\n1k1h@!\n2000000000O", "fills more than"),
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
        *[f"x = 1, y = 1, rule = {name}History\nC!"] * (Rule.parse(rule).states == 2),
        f"#r {name}\nx = 1, y = 1\no!",
        f"#Life 1.05\n#R {name}\n#P 0 0\n*",
        f"#Life 1.06\n#R {name}:P9,9\n0 0",
        f"[M2]\n#R {name}\n*$",
        f'rule = "{name}"\nboard = "o"',
    ):
        board = files.parse(text).board()
        assert (str(board.rule), board.population) == (rule, 1), text
    assert str(from_picture("o", rule=name).rule) == rule


@pytest.mark.parametrize("separator", ["\t", ",", ";", ", "])
@pytest.mark.parametrize("cell", ["1", "X", "x", "o", '"1"', "1.0", "1.00E+00", "TRUE"])
@pytest.mark.parametrize("empty", ["", "0", ".", " ", '""', "0.0", "FALSE"])
def test_a_spreadsheet_has_a_square_in_each_field(separator, cell, empty):
    picture = ".o..\n..o.\n....\nooo.\n...o"
    rows = [separator.join(cell if g == "o" else empty for g in row) for row in picture.split()]
    for text in (
        "\n".join(rows),
        "\r\n".join([*rows, "", ""]),
        "\n".join(row.rstrip(separator) for row in rows),
        "\n".join([f"sep={separator}", *rows]),
        "\n".join(["!Name: a, b; c", *rows]),
    ):
        level = files.parse(text)
        assert (level.board().picture(), level.warnings) == (picture, ()), text


@pytest.mark.parametrize(
    ("text", "picture"),
    [
        ("010\n001\n111", GLIDER),
        ("0 1 0\n0 0 1\n1 1 1", GLIDER),
        (" 1\n  1\n111", GLIDER),
        ("\t o\n\t  o\t\n\to", ".o.\n..o\no.."),
        ("X\tX\nX\tX", "oo\noo"),
        ("R,,B\n#,@,", "R.B\n#@."),
        ("\to o\n\to o", "oo\noo"),
        ("! Bell's\n10k5h@!\n.O\n2.O\n3O", GLIDER),
        ("5k@!\n.O\n\n3O10.O", ".o............\n..............\nooo..........o"),
        ("! No moves\n.O\n2.O\n3O\n", GLIDER),
    ],
)
def test_other_kinds_of_picture(text, picture):
    level = files.parse(text)
    assert (level.board().picture(), level.warnings) == (picture, ())


def each_line(form):
    return lambda text: "\n".join(map(form.format, text.split("\n")))


@pytest.mark.parametrize(
    "text",
    [
        GLIDER,
        "ooo\no..",
        " o\n  o\nooo",
        "bo$2bo$3o!",
        "#N Glider\nx = 3, y = 3, rule = HighLife\nbo$2bo$3o!",
        "!Name: Glider\n.O\n..O\nOOO",
        "#Life 1.06\n0 0\n1 1",
        "[M2]\n*$",
        "0,1\n1,1",
        'name = "A"\nboard = """\n#o\n"""',
    ],
)
@pytest.mark.parametrize(
    "quoted",
    [
        "`{}`".format,
        "``{}``\n".format,
        "```{}```".format,
        "```\n{}\n```".format,
        "```\n{}\n".format,
        "~~~ text\n{}\n~~~\n".format,
        "# Look\n\nEach `o` is a cell:\n\n```rle\n{}\n```\n\nThanks!".format,
        "```sh\ncellfront run it\n```\n```\n{}\n```".format,
        "1. **`{}`**.".format,
        "An `o` is a cell in `{}`".format,
        "Try `{}` at home.".format,
        each_line("`{}`"),
        each_line("> {}"),
        each_line(">> {}"),
        each_line("> > {}"),
        lambda text: "Ann wrote:\n" + each_line("> {}")(f"```\n{text}\n```") + "\n\nNice.",
    ],
)
def test_markdown_quoting_makes_no_difference(text, quoted):
    assert facts(quoted(text)) == facts(text)


@pytest.mark.parametrize("suffix", [".rle", ".lif", ".cells", ".toml"])
def test_quoting_in_a_files_own_comments_is_left_alone(suffix):
    board = from_picture(GLIDER)
    comments = "See `3o!` and\n```\noo\n```\n> ooo"
    level = files.parse(
        files.FORMATS[suffix].write(replace(Level.of(board), comments=comments), board)
    )
    assert (level.board().picture(), level.comments, level.warnings) == (GLIDER, comments, ())


def test_a_well_known_name_is_a_rule():
    assert files.read(CASES / "drylife.rle").board().step().population == 8


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("S23", "B/S23"),
        ("S23/3", "B3/S23"),
        ("3/S23", "B3/S23"),
        ("B3/S23:T12,11+0", "B3/S23"),
        ("History", "B3/S23"),
    ],
)
def test_spellings_that_golly_takes(typed, usual):
    assert str(files.parse(f"x = 1, y = 1, rule = {typed}\no!").rule) == usual


def test_of_two_positions_the_later_counts():
    text = "#CXRLE Pos=1,2\n#CXRLE Pos=30,40\nx = 1, y = 1\no!"
    assert files.parse(text).board().box == (30, 40, 1, 1)
