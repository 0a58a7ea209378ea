from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import BadInput, Mutants, from_picture
from game.engine import Box, Edge, Squares
from game.formats import files, picture, runs, toml_level
from game.formats.level import Level

TWO_ROOMS = '''format = 1
name = "Two rooms"
edge = "wrap"
seed = 7
board = """
######
#.RR
#o.B@#
"""

[plugins.mutants]
rate = 0.25
'''
GLIDER = ".o.\n..o\nooo"


def facts(board):
    marks = {glyph: [list(axis) for axis in s.points()] for glyph, s in board.marks().items()}
    return marks, board.box, board.edge, board.rule, board.seed, repr(board.plugins)


def test_a_level_pads_short_rows_and_switches_plugins_on_by_glyph():
    board = files.parse(TWO_ROOMS).board()
    assert board.picture() == "######\n#.RR..\n#o.B@#"
    assert repr(board.plugins) == "(Mutants(rate=0.25), Player(), Teams(count=2), Walls())"
    assert (board.edge, board.seed, board.population) == (Edge.WRAP, 7, 4)


@pytest.mark.parametrize(("drawn", "count"), [("R", 2), ("B", 2), ("G", 3), ("RY", 4)])
def test_teams_go_up_to_the_last_colour_drawn(drawn, count):
    assert files.parse(f'board = "{drawn}"').board().plugin("teams").count == count


@pytest.mark.parametrize(
    "data",
    [
        TWO_ROOMS.encode("utf-8-sig"),
        TWO_ROOMS.encode("utf-16"),
        TWO_ROOMS.replace("\n", "\r\n").encode(),
        TWO_ROOMS.replace("\n", "  \n    ").encode(),
        TWO_ROOMS.replace("wrap", " Wrap").encode(),
    ],
)
def test_typed_levels_read_like_clean_ones(data, tmp_path):
    (tmp_path / "typed").write_bytes(data)
    assert facts(files.read(tmp_path / "typed").board()) == facts(files.parse(TWO_ROOMS).board())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("edge", "egde", "line 3, egde: unknown key 'egde'; did you mean 'edge'"),
        ("wrap", "warp", "line 3, edge: unknown edge 'warp'; did you mean 'wrap'"),
        ("#.RR", "#.R?", "line 7: '\\?' is not a glyph"),
        ("seed = 7", "seed = true", "line 4, seed: should be a whole number"),
        ("seed = 7", "seed = ", "not valid TOML.*line 4"),
        ("seed = 7", 'rule = "B9/S"', "line 4, rule: .*only 8"),
        ("seed = 7", 'mode = "race"', "line 4, mode: unknown mode"),
        ("seed = 7", "size = [0, 4]", "line 4, size: .*at least one square"),
        ("seed = 7", "size = [3, 3]", "line 4, size: .*outside the 3 x 3 board"),
        ("seed = 7", "size = [1]", "line 4, size: should be two whole numbers"),
        ("seed = 7", "origin = [0, 99999999999]", "line 4, origin: .*within"),
        ("format = 1", "format = 3\nnew = 1", "line 1, format: .*newer Cellfront"),
        ("0.25", "-1", "line 12, plugins.mutants.rate: rate must be a number from 0"),
        ("0.25", "nan", "line 12, plugins.mutants.rate"),
        ("0.25", '"often"', "line 12, plugins.mutants.rate"),
        ("rate", "rat", "line 12, .*did you mean 'rate'"),
        ("mutants", "mutant", "line 11, .*did you mean 'mutants'"),
        ("mutants]\nrate = 0.25", "teams]\ncount = 2.5", "line 12, .*whole number from 2 to 4"),
        ("mutants]\nrate = 0.25", "walls]\nenabled = false", "line 12, .*leaves out '#'"),
        ('board = """', 'about = """', "'board' is missing"),
        ("######\n#.RR\n#o.B@#", " ", "line 5, board: the picture is empty"),
    ],
)
def test_a_broken_level_names_its_line_and_cause(old, new, message):
    with pytest.raises(BadInput, match=message):
        files.parse(TWO_ROOMS.replace(old, new))


@pytest.mark.parametrize("largest_picture", [0, 10**6])
@given(
    rows=st.lists(st.text("....oRBGY#@", min_size=1, max_size=140), min_size=1, max_size=6),
    edge=st.sampled_from([edge.value for edge in Edge]),
    name=st.text(max_size=20),
    generations=st.integers(0, 3),
)
def test_levels_read_back_the_same(largest_picture, rows, edge, name, generations):
    plugins = [Mutants(rate=0.5)]
    board = from_picture("\n".join(rows), edge=edge, plugins=plugins, seed=-3).after(generations)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(toml_level, "LARGEST_PICTURE", largest_picture)
        patch.setattr(runs, "_PIECE", 128)
        level = files.parse(toml_level.write(Level({}, board.box, name=name), board))
    assert facts(level.board()) == facts(board)
    assert level.name == name


def test_a_plugin_that_is_on_by_default_stays_off_when_saved():
    board = from_picture("o").using([])
    assert files.parse(toml_level.write(Level.of(board), board)).board().plugins == ()


def test_a_sparse_plane_is_saved_in_a_few_bytes():
    board = from_picture("R").painted({"o": Squares.at([-(10**9)], [10**9])})
    text = toml_level.write(Level.of(board), board)
    assert len(text) < 300
    assert facts(files.parse(text).board()) == facts(board)


def test_text_in_no_format_gets_the_complaint_that_its_extension_suggests():
    assert files.parse(GLIDER, ".toml").board().population == 5
    with pytest.raises(BadInput, match="not valid TOML"):
        files.parse('board "o"', ".toml")


@pytest.mark.parametrize("size", [(20, 20), (3, 3), (900, 900)])
@pytest.mark.parametrize("indent", ["", "    "])
def test_a_picture_with_a_size_lies_at_the_top_left_of_that_board(size, indent):
    rows = "".join(f"{indent}{row}\n" for row in GLIDER.split())
    level = files.parse(f'size = {list(size)}\nboard = """\n{rows}"""')
    board = level.board()
    assert (board.box.size, board.picture(Box(0, 0, 3, 3)), level.warnings) == (size, GLIDER, ())


@pytest.mark.parametrize(
    "row", ["o." * 40, "RB" * 69, "oo." * 99, "oRB" * 99_999, "o" + "." * 99 + "o"], ids=len
)
def test_a_saved_board_with_one_row_is_not_taken_for_a_picture(row):
    board = replace(picture.read(row), box=Box(0, 0, 300_000, 2), edge=Edge.DEAD).board()
    text = toml_level.write(Level.of(board), board)
    level = files.parse(text)
    assert "$" not in text and not level.warnings
    assert facts(level.board()) == facts(board)


@pytest.mark.parametrize(
    ("old", "new", "line", "slip"),
    [
        ('"Two rooms"', "“Two rooms”", 2, "curly quotes"),
        ('"Two rooms"', "\u2018Two rooms\u2019", 2, "curly quotes"),
        ('"Two rooms"', '"Two rooms”', 2, "curly quotes"),
        ('= """', "= “““", 5, "curly quotes"),
        ('#\n"""', "#\n”””", 5, "never closed by three straight quotes"),
        ('"Two rooms"', "Two rooms", 2, "text needs quotes"),
        ('"Two rooms"', "2 rooms", 2, "text needs quotes"),
        ('"Two rooms"', "Conway\u2019s", 2, "text needs quotes"),
        ("seed = 7", "rule = 23/3", 4, "text needs quotes"),
        ("0.25", "{kind = reach}", 12, "text needs quotes"),
        ('"Two rooms"', '"Two rooms', 2, "closing quote is missing"),
        ('"Two rooms"', '"Two "big" rooms"', 2, "a quote inside text"),
        ('"Two rooms"', '"C:\\Users"', 2, "backslash"),
        ('= """', '= "', 5, "several lines goes between"),
        ('= """', "=", 5, "value is missing"),
        ("seed = 7", "seed: 7", 4, "= in place of :"),
        ("seed = 7", "seed 7", 4, "= is missing"),
        ("seed = 7", "seed\xa0= 7", 4, "no-break space"),
        ("seed = 7", "the seed = 7", 4, "no spaces"),
        ("seed = 7", "seed = 007", 4, "start with 0"),
        ("seed = 7", "seed = \u22127", 4, "minus sign"),
        ("seed = 7", "seed = 1,000", 4, "no commas"),
        ("seed = 7", "size = 20x20", 4, "like \\[64, 48\\]"),
        ("seed = 7", "size = [20 20]", 4, "like \\[64, 48\\]"),
        ("seed = 7", "// The seed", 4, "comment starts with #"),
        ("seed = 7", 'name = "Again"', 4, "given twice"),
        ("mutants]", "mutants", 11, "ends with \\]"),
        ("0.25", "0,25", 12, "fraction like 0.5"),
        ("0.25\n", ".25", 12, "fraction like 0.5"),
        ("rate = 0.25", "enabled = False", 12, "true or false"),
    ],
)
def test_a_slip_in_toml_is_named_with_its_line(old, new, line, slip):
    with pytest.raises(BadInput, match=f"not valid TOML: line {line}\\b.*{slip}"):
        files.parse(TWO_ROOMS.replace(old, new))


def test_an_apostrophe_inside_single_quotes_is_named():
    with pytest.raises(BadInput, match=r"line 1.*apostrophe"):
        files.parse("name = 'Bob's'\nboard = 'o'")
