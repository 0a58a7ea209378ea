"""HashLife and trees, against the packed engine and against known populations."""

from dataclasses import replace
from itertools import islice
from operator import and_, or_, sub, xor

import numpy as np
import pytest
from helpers import soup
from hypothesis import given, settings
from hypothesis import strategies as st

from game import BadInput, Mutants, from_picture, from_text, load
from game.engine import Box, Rule, Squares, hashlife, jump
from game.engine.hashlife import HashLife
from game.engine.tree import Tree
from game.storage import assets

GLIDER = from_picture(".o.\n..o\nooo")
ACORN = from_picture(".o.....\n...o...\noo..ooo")
GUN = next(one for one in assets.classics() if "Gosper" in one.name).level.board()
RULES = "B3/S23", "B36/S125", "B1/S012345678", "B/S", "B2-a/S12", "B2/S34H", "B13/S13V"
RULES += "B013/S2", "B02-a/S18", "B38/S0", "345/2/4", "12/34/11H", "WireWorld"
corners = st.tuples(*[st.sampled_from([0, -1, 7, -33, 10**9])] * 2)


def placed(width, seed, corner, rule="B3/S23"):
    glyphs = "o2333"[: 1 if Rule.parse(rule).states == 2 else None]
    return from_picture(soup(width, 21, glyphs, seed), rule=rule).moved(*corner)


def stepped(board, generations):
    return next(islice(board.generations(), generations, None))


@pytest.mark.parametrize("rule", RULES)
@settings(max_examples=6)
@given(seed=st.integers(0, 99), corner=corners, strides=st.lists(st.integers(1, 33), max_size=3))
def test_it_gives_what_single_steps_give(rule, seed, corner, strides):
    board = placed(30, seed, corner, rule)
    life = HashLife(board.rule.phases, [board.cells, *board.digits])
    for stride in strides:
        while not life.advance(stride):
            pass
    expected = stepped(board, sum(strides))
    assert life.trees() == [expected.cells, *expected.digits]


@pytest.mark.parametrize("rule", RULES)
def test_leaps_without_plugins_give_what_single_steps_give(rule, monkeypatch):
    monkeypatch.setattr(jump, "_TRIAL_SHARE", 0)
    board = placed(60, 1, (7, -33), rule).step()
    assert board.after(43) == stepped(board, 43)


@pytest.mark.parametrize(
    ("board", "period"),
    [
        (from_picture(".....\n.ooo.\n.....", edge="dead"), 2),
        (from_picture(".R.....\n..B....\nRRB....\n.......\n.......\n.......", edge="wrap"), 168),
        (from_picture("o....\n.oo..\n.....", edge="wrap", rule="B0/S"), 2),
        (from_picture("oooooooooo......#"), 15),
    ],
    ids=["blinker", "glider on a torus", "B0", "walls on the plane"],
)
def test_a_board_that_repeats_is_not_run_again(board, period):
    far = board.after(10**12 + 5)
    assert far.generation == 10**12 + 5
    assert far.picture() == stepped(board, 2 * period + (10**12 + 5) % period).picture()


def test_a_board_with_mutants_is_never_taken_to_repeat():
    board = from_picture(
        "....\n....", edge="dead", rule="B/S012345678", plugins=[Mutants(rate=0.01)]
    )
    assert board.after(600).picture() == stepped(board, 600).picture() != board.after(48).picture()


@settings(max_examples=60)
@given(
    seed=st.integers(0, 99),
    corner=corners,
    shrink=st.sampled_from([1, 2, 4, 8, 16, 64, 128, 2**40]),
    window=st.tuples(
        st.integers(-12, 9), st.integers(-12, 9), st.integers(0, 30), st.integers(0, 30)
    ),
    merge=st.booleans(),
)
def test_a_tree_counts_measures_and_draws_like_its_plane(seed, corner, shrink, window, merge):
    board = placed(150, seed, corner)
    tree = Tree.of_plane(board.cells)
    assert (tree.count, tree.bounds(), tree) == (board.population, board.box, board.cells)
    assert tree != board.step().cells
    x, y, width, height = (shrink * value for value in window)
    box = Box(x + corner[0] // shrink * shrink, y + corner[1] // shrink * shrink, width, height)
    raised = board.cells.squares().moved(0, -(shrink > 1))
    expected = from_picture(".").painted({"o": raised}).cells.window(box, shrink, merge=merge)
    assert np.array_equal(tree.window(box, shrink, merge=merge), expected)


@settings(max_examples=25)
@given(
    seed=st.integers(0, 99),
    corner=corners,
    box=st.tuples(*[st.integers(-20, 20)] * 2, *[st.integers(0, 70)] * 2),
)
def test_trees_combine_as_sets_do(seed, corner, box):
    first, second = placed(50, seed, corner).cells, placed(30, seed + 1, (0, 0)).cells
    for combine in (and_, or_, xor, sub):
        assert set(combine(*map(Tree.of_plane, (first, second)))) == combine({*first}, {*second})
    box = Box(box[0] + corner[0], box[1] + corner[1], *box[2:])
    assert set(Tree.of_plane(first).within(box)) == set(filter(box.has, first))


def test_the_gun_and_the_acorn_at_a_billion():
    """The populations are those that Golly gives."""
    gun, acorn = GUN.after(2**30), ACORN.after(2**30)
    assert (gun.generation, gun.population, acorn.population) == (2**30, 178_957_021, 633)
    assert gun.picture(GUN.box) == GUN.after(2**30 % 30 + 30).picture(GUN.box)
    assert gun.step().after(29).population == gun.population + 5


def test_a_glider_flies_beyond_what_can_be_unpacked_but_not_for_ever(tmp_path):
    far = GLIDER.after(4 * 10**15)
    assert (far.box, far.picture()) == ((10**15, 10**15, 3, 3), GLIDER.picture())
    for name in ("far.mc", "far.rle", "far.lif", "far.toml"):
        far.save(tmp_path / name)
        assert load(tmp_path / name).cells == far.cells != far.step().cells
    with pytest.raises(BadInput, match=r"too vast to unpack.*macrocell"):
        GUN.after(2**40).save(tmp_path / "vast.rle")
    with pytest.raises(BadInput, match="further than"):
        GLIDER.after(10**30)


def test_a_population_is_exact_beyond_64_bits():
    nodes = "".join(f"{n + 3} {n} {n} {n} {n}\n" for n in range(1, 41))
    blocks = from_text("[M2]\n$$.**$.**$\n" + nodes)
    assert blocks.after(1000).population == 4 * 4**40


def test_a_tree_that_fits_is_a_plane_like_any_other():
    board = GUN.after(300_000)
    assert isinstance(board.cells, Tree)
    edited = board.painted({"o": Squares.at([-50], [0])})
    assert len(edited.cells - board.cells) == 1 and edited.step().cells == board.step().cells


def as_tree(board):
    return replace(board, cells=Tree.of_plane(board.cells))


def test_a_full_memory_is_emptied_and_the_run_goes_on(monkeypatch):
    monkeypatch.setattr(Tree, "vast", True)
    monkeypatch.setattr(jump, "MEMORY", 1500 * hashlife.BYTES_A_FUTURE)
    sizes, advance = [], HashLife.advance
    monkeypatch.setattr(
        HashLife, "advance", lambda *own: sizes.append(own[0].size) or advance(*own)
    )
    assert as_tree(ACORN).after(1000).cells == stepped(ACORN, 1000).cells
    assert max(sizes) <= 1500 and min(np.diff(sizes)) < 0


def test_a_pattern_that_fills_the_memory_by_itself_says_so(monkeypatch):
    monkeypatch.setattr(Tree, "vast", True)
    monkeypatch.setattr(jump, "MEMORY", 100 * hashlife.BYTES_A_FUTURE)
    with pytest.raises(BadInput, match="needs more than HashLife's"):
        as_tree(from_picture(soup(300, 300, "o", 1))).after(50)


def test_changing_engines_again_and_again_changes_nothing(monkeypatch):
    for name in ("_SHORTEST_TRIAL", "_FIRST_REST", "_SECONDS_A_CELL", "_SECONDS_A_LEAF"):
        monkeypatch.setattr(jump, name, 0)
    monkeypatch.setattr(jump, "_FIRST_TRIAL", 1e-9)
    monkeypatch.setattr(jump, "_TRIAL_SHARE", 9)
    board, engines = from_picture(soup(90, 90, "o", 2)), []
    way = jump.Jump(board)
    while way.generation < 301:
        way.advance(301)
        engines.append(type(way._runner))
    assert len(set(engines)) == 2 and way.board.cells == stepped(board, 301).cells


def test_what_rules_it_out_is_named():
    boards = (
        from_picture("o", edge="wrap"),
        from_picture("o", rule="Majority"),
        from_picture("R#", plugins=[Mutants()]),
        GLIDER,
    )
    reasons = ["a bounded board", "a Larger than Life rule", "mutants, teams, walls", ""]
    assert list(map(jump.hashlife_blocker, boards)) == reasons
