"""Whatever the game writes, it reads back the same, and runs on as if it had never stopped."""

import warnings
from dataclasses import replace

import pytest
from helpers import EDGES, soup
from hypothesis import given, settings
from hypothesis import strategies as st

from game import BadInput, Mutants, Teams, from_picture, load
from game.engine import Rule
from game.formats import files
from game.formats.level import Level
from game.plugins.ground import Ground
from game.plugins.history import BOUNDARY

RULES = "Life", "B36/S23", "B2-a/S12", "B2/S34H", "B013/S2", "345/2/4", "WireWorld", "LifeHistory"
RULES += "Langtons-Ant", "R2,C4,M1,S4..9,B5..7,NC"
PLUGINS = {"teams": Teams(count=4), "mutants": Mutants(rate=1), "ground": Ground()}
GLIDER = from_picture(".o.\n..o\nooo")


def contents(board, *, placed=True):
    corner = (0, 0) if placed else (-board.box.x, -board.box.y)
    marks = {key: one.moved(*corner).points() for key, one in board.marks().items()}
    return str(board.rule), board.edge, {key: [*map(list, xy)] for key, xy in marks.items()}


@st.composite
def boards(draw):
    rule, edge, seed = (
        draw(st.sampled_from(RULES)),
        draw(st.sampled_from(EDGES)),
        draw(st.integers(0, 99)),
    )
    glyphs = draw(st.sampled_from(["o", "o", "RB", "oRBGY#@"])) + BOUNDARY * ("History" in rule)
    plugins = [PLUGINS[name] for name in sorted(draw(st.sets(st.sampled_from([*PLUGINS]))))]
    board = from_picture(
        soup(14, 9, glyphs, seed), rule=rule, edge=edge, plugins=plugins, seed=seed
    )
    if not board.bounded:
        far = draw(st.tuples(*[st.sampled_from([0, -70, 10**9, -5 * 10**9])] * 2))
        empty = from_picture(".", rule=rule, plugins=board.plugins, seed=seed)
        board = empty.painted({key: one.moved(*far) for key, one in board.marks().items()})
    return board.after(draw(st.integers(0, 5)))


@pytest.mark.parametrize("suffix", files.FORMATS)
@settings(max_examples=40)
@given(board=boards())
def test_a_board_comes_back_whole_unless_its_format_names_a_loss(suffix, board):
    kind = files.FORMATS[suffix]
    level = files.parse(kind.write(Level.of(board), board), suffix=suffix)
    again = level.saved_board()
    assert suffix != ".toml" or not kind.losses(board)
    if kind.losses(board):
        return
    placed = suffix not in (".txt", ".cells") and not board.bounded
    assert contents(again, placed=placed) == contents(board, placed=placed)
    if suffix in (".toml", ".rle", ".mc"):
        assert again.generation == board.generation
    assert contents(again.after(3), placed=placed) == contents(board.after(3), placed=placed)


@pytest.mark.parametrize("suffix", [".rle", ".mc", ".lif", ".toml"])
@pytest.mark.parametrize("generations", [2 * 10**10, 10**18])
def test_a_glider_comes_back_from_far_away(suffix, generations, tmp_path):
    far = GLIDER.after(generations)
    far.save(tmp_path / f"far{suffix}")
    again = load(tmp_path / f"far{suffix}")
    assert (again.box, again.picture()) == (far.box, far.picture())


def test_saving_and_going_on_gives_the_mutants_of_never_stopping(tmp_path):
    board = from_picture(soup(60, 40, "o", 1), edge="dead", plugins=[Mutants(rate=1)], seed=4)
    board.after(50).save(tmp_path / "half.toml")
    assert load(tmp_path / "half.toml").after(50).picture() == board.after(100).picture()


def test_a_format_without_a_generation_says_when_a_b0_rule_needs_it(tmp_path):
    board = replace(GLIDER, rule=Rule.parse("B013/S2"))
    with warnings.catch_warnings(action="error"):
        board.after(2).save(tmp_path / "even.lif")
    with pytest.warns(match="the generation"):
        board.step().save(tmp_path / "odd.lif")


def test_control_characters_survive_in_a_level():
    level = replace(Level.of(GLIDER), name="a\x1bb", about="\x1b[1m\x7f")
    again = files.parse(files.FORMATS[".toml"].write(level, GLIDER))
    assert (again.name, again.about) == (level.name, level.about)


def test_a_read_only_file_is_not_replaced(tmp_path):
    (path := tmp_path / "kept.rle").write_text("o!")
    path.chmod(0o444)
    with pytest.raises((BadInput, PermissionError), match="read-only"):
        GLIDER.save(path)
    assert path.read_text() == "o!"
