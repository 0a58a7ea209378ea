"""The engine and the plugins, against the oracle and against well-known patterns."""

from hashlib import shake_128
from itertools import islice, permutations

import numpy as np
import oracle
import pytest
from helpers import EDGES, blank, soup
from hypothesis import given, settings
from hypothesis import strategies as st

from game import BadInput, Layer, Mutants, Plugin, Proposal, Teams, from_picture
from game.engine import Board, Box, Chance, Edge, Rule, Squares, kernel, leap, space, tiles
from game.engine.scatter import Scatter
from game.plugins.ground import Ground
from game.plugins.player import Place, Player, Remove
from game.plugins.walls import Walls

GLIDER = ".o.\n..o\nooo"
counts = st.frozensets(st.integers(0, 8))
rules = st.just(Rule.parse("Life")) | st.builds(Rule, counts, counts)


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("width", [1, 2, 62, 63, 64, 65, 129])
@settings(max_examples=12)
@given(
    height=st.integers(1, 7),
    rule=rules,
    teams=st.sampled_from([0, 2, 3, 4]),
    terrain=st.sampled_from(["", "#", "@", "#@"]),
    rate=st.sampled_from([0, 0.5, 3]),
    seed=st.integers(0, 999),
)
def test_every_combination_matches_the_oracle(
    edge, width, height, rule, teams, terrain, rate, seed
):
    picture = soup(width, height, "oo" + oracle.TEAMS[:teams] * 2 + terrain, seed)
    plugins = ([Teams(count=teams)] if teams else []) + ([Mutants(rate=rate)] if rate else [])
    board = from_picture(picture, rule=str(rule), edge=edge, plugins=plugins, seed=seed)
    world = oracle.parse(picture)
    for after in islice(board.generations(), 1, 5):
        xs, ys = after["mutant"].squares().points() if rate else ([], [])
        mutants = dict.fromkeys(zip(xs, ys, strict=True), "o")
        assert not mutants.keys() & world.keys()
        counts = oracle.shown(rule.births, rule.survivals, after.generation - 1)
        world = oracle.step(world, *counts, edge, (width, height), teams)
        world |= mutants
        assert oracle.squares_of(after) == world
        assert after.population == sum(glyph in oracle.ALIVE for glyph in world.values())


@pytest.mark.parametrize("edge", EDGES)
def test_strips_join_without_seams(edge, monkeypatch):
    monkeypatch.setattr(kernel, "STRIP", 16)
    picture = soup(70, 70, "RBGYo", 1)
    world = oracle.step(oracle.parse(picture), edge=edge, size=(70, 70), teams=4)
    assert oracle.squares_of(from_picture(picture, edge=edge).step()) == world


def stepped(board, generations):
    return next(islice(board.generations(), generations, None))


def contents(board):
    planes = {"": board.cells, **board.planes}
    return {name: np.transpose(p.squares().points()).tolist() for name, p in planes.items()}


@pytest.mark.parametrize("glyphs", ["o", "RB#", "RBGYo#@"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S125", "B2/S", "B1/S012345678", "B013/S2"])
def test_leaping_over_generations_gives_what_single_steps_give(rule, glyphs, monkeypatch):
    monkeypatch.setattr(leap, "_MOST_AT_ONCE", 8)
    plugins = [Ground()] * ("R" in glyphs)
    board = from_picture(soup(100, 52, glyphs, 2), rule=rule, plugins=plugins)
    leapt = board.after(59)
    assert (leapt.generation, contents(leapt)) == (59, contents(stepped(board, 59)))


@pytest.mark.parametrize("corner", [(0, 0), (-47, 40), (7, -9), (-(10**9), 10**9)])
def test_a_glider_wakes_the_block_that_it_hits(corner):
    start = from_picture(GLIDER).painted({"o": Squares.at([60, 61] * 2, [59, 59, 60, 60])})
    board = from_picture(".").painted({"o": start.cells.squares().moved(*corner)})
    assert contents(board.after(280)) == contents(stepped(board, 280))
    assert board.after(280).population != board.population


def test_a_quiet_plane_takes_no_time():
    board = from_picture("ooo...oo\n......oo")
    assert board.after(10**15 + 1).picture() == board.step().picture()


def test_a_plugin_that_is_not_local_sees_every_generation():
    board = from_picture(soup(20, 20, "o", 4), plugins=[Mutants(rate=1)])
    assert contents(board.after(40)) == contents(stepped(board, 40))


def test_a_subclass_with_hooks_of_its_own_is_not_taken_for_local():
    class Plague(Teams):
        def propose(self, board):
            return Proposal(deaths=board.cells) if board.generation == 10 else None

    assert from_picture("RR\nRR", plugins=[Plague()]).after(40).population == 0


def test_a_leap_is_right_as_far_out_as_squares_can_be():
    board = from_picture(".").painted({"o": Squares.at(np.arange(3) - 6 * 10**9, [0] * 3)})
    assert board.after(64).box == board.box
    with pytest.raises(BadInput, match="must lie within"):
        board.cells.squares().moved(-1, 0)


@pytest.mark.parametrize("terrain", ["", "#", "#@"])
@pytest.mark.parametrize("edge", EDGES)
def test_two_teams_without_plain_cells_match_the_oracle(edge, terrain):
    picture = soup(64, 9, "RRBB" + terrain, 6)
    world = oracle.step(oracle.parse(picture), edge=edge, size=(64, 9), teams=2)
    assert oracle.squares_of(from_picture(picture, edge=edge).step()) == world


class TestThinPatterns:
    @pytest.fixture
    def thin(self, monkeypatch):
        """Clumps far apart, some astride a word's end, on a plane that counts as vast."""
        monkeypatch.setattr(tiles, "_VAST", 0)
        monkeypatch.setattr(tiles, "_THIN", 0)
        marks = from_picture(soup(6, 4, "RBo#", 8)).marks()
        places = [(-3, -2), (10_000, 62), (-70_003, 999), (59, 500)]
        spread = {g: Squares.union(s.moved(*at) for at in places) for g, s in marks.items()}
        board = from_picture(".", plugins=[Teams(), Walls()]).painted(spread)
        assert isinstance(board.space, Scatter)
        return board

    def test_they_run_as_the_oracle_says(self, thin):
        def glyphs(board):
            points = {g: np.transpose(s.points()).tolist() for g, s in board.marks().items()}
            return {(x, y): glyph for glyph in points for x, y in points[glyph]}

        world = glyphs(thin)
        for board in islice(thin.generations(), 1, 70):
            world = oracle.step(world, edge="infinite", teams=2)
            assert glyphs(board) == world

    def test_mutants_land_where_they_would_on_tiles(self, thin, monkeypatch):
        plugins = [*thin.plugins, Mutants(rate=9)]
        scattered = thin.using(plugins).after(66)
        monkeypatch.setattr(tiles, "_VAST", 10**6)
        tiled = from_picture(".", plugins=plugins).painted(thin.marks())
        assert contents(scattered) == contents(tiled.after(66))

    @pytest.mark.parametrize("shrink", [1, 4, 256])
    @pytest.mark.parametrize("merge", [True, False])
    def test_they_look_as_they_would_on_tiles(self, thin, shrink, merge):
        views = thin.cells, thin.cells.into(tiles.with_margin(thin.space, [thin.cells.words]))
        scattered, tiled = (
            v.window(Box(-256, -256, 512, 1024), shrink, merge=merge) for v in views
        )
        assert scattered.any()
        assert np.array_equal(scattered, tiled)

    def test_a_lone_cell_costs_a_few_words(self):
        line = np.arange(5000) * 1000
        board = from_picture(".", rule="B1/S").painted({"o": Squares.at(line, line)})
        assert len(board.cells.words) < 4 * 5000
        assert board.step().population == 8 * 5000

    def test_they_leap_as_they_step(self, thin):
        assert contents(thin.after(70)) == contents(stepped(thin, 70))

    def test_the_room_of_the_dead_is_given_up_at_once(self):
        line = np.arange(5000) * 1000
        dead = from_picture(".").painted({"o": Squares.at(line, line)}).step()
        assert (len(dead.cells.words), dead.step().picture()) == (1, "")

    def test_past_the_memory_limit_a_step_is_refused(self, monkeypatch):
        monkeypatch.setattr(space, "MAX_WORDS", 2000)
        for run in (stepped, Board.after):
            with pytest.raises(BadInput, match="memory limit"):
                run(from_picture("oo", rule="B2/S").painted({"o": Squares.at(3, 1)}), 2000)


def test_the_r_pentomino_has_116_cells_at_generation_1103():
    assert from_picture(".oo\noo.\n.o.").after(1103).population == 116


def test_the_acorn_has_633_cells_at_generation_5206():
    assert from_picture(".o.....\n...o...\noo..ooo").after(5206).population == 633


def test_the_diehard_vanishes_at_generation_130():
    last = from_picture("......o.\noo......\n.o...ooo").after(129)
    assert (last.population, last.step().population, last.step().picture()) == (2, 0, "")


@pytest.mark.parametrize(("dx", "dy"), [(1, 1), (1, -1), (-1, 1), (-1, -1)])
def test_a_glider_crosses_tiles_in_every_direction_and_leaves_none_behind(dx, dy):
    picture = "\n".join(row[::dx] for row in GLIDER.split()[::dy])
    board = from_picture(picture).after(4 * 320)
    assert board.box == Box(320 * dx, 320 * dy, 3, 3)
    assert board.picture() == picture
    assert board.cells.words.nbytes < 4000


def test_growth_at_the_speed_of_light_is_never_cut_off():
    board = from_picture("o", rule="B12345678/S012345678").after(150)
    assert board.population == 301 * 301


def test_two_gliders_a_million_squares_apart_cost_what_two_gliders_cost():
    glider = from_picture(GLIDER).cells.squares()
    board = from_picture(GLIDER).painted({"o": glider.moved(-1_000_000, -1_000_000)}).after(8)
    assert board.cells.words.nbytes < 8000
    assert board.picture((-999_998, -999_998, 3, 3)) == board.picture((2, 2, 3, 3)) == GLIDER
    with pytest.raises(BadInput, match="too many for a picture"):
        board.picture()


def test_a_window_may_reach_past_a_bounded_board():
    assert from_picture("o#", edge="wrap").picture((-1, -1, 4, 2)) == "....\n.o#."


@pytest.mark.parametrize("edge", EDGES)
def test_antilife_runs_as_life_does(edge):
    picture = soup(20, 20, "o", 5)
    anti = from_picture(picture, rule="B0123478/S01234678", edge=edge)
    assert anti.after(31).picture() == from_picture(picture, edge=edge).after(31).picture()


@pytest.mark.parametrize("text", ["B36/S23", "b63/s32", "S23/B36", "23/36", " B36 / S23", "B36S23"])
def test_rules_have_one_canonical_form(text):
    assert str(Rule.parse(text)) == "B36/S23"


@pytest.mark.parametrize("text", ["", "B9/S23", "B3", "B1a/S12", "23/3/1", "B5/S23V", "B٣/S23"])
def test_other_rules_are_refused(text):
    with pytest.raises(BadInput):
        Rule.parse(text)


@pytest.mark.parametrize(("count", "colour"), [(3, "o"), (4, "Y")])
def test_three_different_parents_give_the_fourth_colour_only_with_four_teams(count, colour):
    board = from_picture("RBG", plugins=[Teams(count=count)])
    assert board.step().picture() == f"{colour}\nB\n{colour}"


def test_the_order_of_plugins_makes_no_difference():
    start = from_picture(soup(30, 20, "RRBBoo#@", 3), edge="wrap")
    plugins = [Walls(), Teams(), Mutants(rate=1), Player()]
    assert len({start.using(order).after(12).picture() for order in permutations(plugins)}) == 1


def test_switching_plugins_during_play():
    board = from_picture("RR#\nRB@", edge="dead")
    assert board.using([Walls()]).picture() == "oo#\noo@"
    assert board.using([Teams()]).picture() == "RR.\nRB."


def test_terrain_that_moves_onto_a_cell_removes_it():
    class Ice(Plugin):
        name = "ice"
        layers = (Layer("ice", "%", (0, 0, 255)),)

        def forbid(self, board):
            return board["ice"]

        def label(self, board, change):
            return {"ice": board["ice"].spread()}

    board = from_picture(".oo\n.oo", edge="dead", plugins=[Ice()])
    board = board.painted({"%": Squares.at([0], [0])}).step()
    assert (board.picture(), board.population) == ("%%o\n%%o", 2)


class TestMutants:
    KEEP_ALL = "B/S012345678"

    @pytest.mark.parametrize("rate", [0.1, 1, 2.5])
    @pytest.mark.parametrize("edge", ["dead", "infinite"])
    def test_rate_is_the_mean_even_among_walls(self, rate, edge):
        picture = soup(90, 90, "#", 1)[:-1] + "o"
        board = from_picture(picture, rule=self.KEEP_ALL, edge=edge, plugins=[Mutants(rate=rate)])
        assert board.after(600).population - 1 == pytest.approx(600 * rate, abs=25)

    def test_they_depend_only_on_seed_generation_and_board(self):
        def run(seed):
            plugins = [Mutants(rate=1)]
            return from_picture(
                blank(9, 9), rule=self.KEEP_ALL, edge="dead", plugins=plugins, seed=seed
            )

        assert run(1).after(20).picture() == run(1).after(7).after(13).picture()
        assert run(1).after(20).picture() != run(2).after(20).picture()

    def test_where_they_land_is_part_of_the_level_format(self):
        """A saved level must play the same in every release."""
        rank = int.from_bytes(shake_128(b"7/0/mutants/2").digest(8), "little") % 700
        board = from_picture(blank(100, 7), edge="dead", plugins=[Mutants(rate=1)], seed=7)
        assert oracle.squares_of(board.step()) == {(rank % 100, rank // 100): "o"}

    def test_on_the_infinite_plane_they_land_near_cells(self):
        board = from_picture("o", rule=self.KEEP_ALL, plugins=[Mutants(rate=500)]).step()
        assert (board.box, board.population) == (Box(-4, -4, 9, 9), 81)
        assert from_picture(".", plugins=[Mutants(rate=5)]).after(3).population == 0

    def test_the_choice_ignores_how_the_board_is_packed(self):
        picture = soup(150, 100, "o", 5)
        grid, tiles = (from_picture(picture, edge=edge).cells for edge in ("dead", "infinite"))
        picks = [plane.sample(9, Chance(1)).squares().points() for plane in (grid, tiles)]
        assert np.array_equal(*picks)


class TestPlayer:
    ROW = Squares.at(range(4), [0] * 4)

    @pytest.mark.parametrize("edge", EDGES)
    def test_cells_never_go_on_walls_or_rocks(self, edge):
        board = from_picture(".#@B", edge=edge)
        assert board.act(Place(self.ROW, "R")).picture((0, 0, 4, 1)) == "R#@R"
        assert board.act(Remove(self.ROW)).picture((0, 0, 4, 1)) == ".#@."

    def test_nothing_is_placed_with_the_plugin_off(self):
        with pytest.raises(BadInput):
            Board.blank(4, 1).act(Place(self.ROW))


points = st.sets(st.tuples(st.integers(-200, 200), st.integers(-200, 200)), min_size=1)


@given(points, st.integers(-130, 130), st.integers(-130, 130))
def test_squares_move_like_points(points, dx, dy):
    moved = Squares.at(*zip(*points, strict=True)).moved(dx, dy)
    xs, ys = moved.points()
    assert set(zip(xs, ys, strict=True)) == {(x + dx, y + dy) for x, y in points}
    assert moved.bounds() == (xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1)


@pytest.mark.parametrize("edge", [Edge.DEAD, Edge.INFINITE])
@given(points, st.sampled_from([1, 2, 4, 8, 16, 64, 128]), st.integers(-3, 1))
def test_a_shrunk_window_keeps_lone_cells(edge, points, shrink, corner):
    board = Board.blank(150, 150, edge).painted({"o": Squares.at(*zip(*points, strict=True))})
    side = 384 // shrink
    expected = np.zeros((side, side), bool)
    for x, y in oracle.squares_of(board):
        column, row = x // shrink - corner, y // shrink - corner
        if 0 <= column < side and 0 <= row < side:
            expected[row, column] = True
    box = Box(corner * shrink, corner * shrink, 384, 384)
    assert np.array_equal(board.cells.window(box, shrink), expected)
