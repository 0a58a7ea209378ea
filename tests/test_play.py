"""The sandbox and Clash as states, and the levels that come with the game."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from game import BadInput, Mutants, Teams, from_picture
from game.engine import Box, Edge, Rule, Squares
from game.formats import files
from game.formats.level import Level
from game.modes.clash.rules import STORM, Clash, Drop, Ending, Terms, suits
from game.play.sandbox import Sandbox
from game.play.shapes import line
from game.plugins.teams import team_populations
from game.session import history
from game.session.history import History
from game.storage import assets, library

RED, BLUE = Teams.layers[:2]
MAPS = {entry.contents.name: entry.contents for entry in library.shipped("clash")}
LEVELS = {entry.contents.name: entry.contents for entry in library.shipped()}
ROW = line((0, 0), (3, 0))


def level(picture, edge="dead", **options):
    return Level.of(from_picture(picture.replace(" ", "\n"), edge=edge, **options))


def sandbox(picture, **options):
    return Sandbox.of(level(picture, **options))


def finished(match):
    while not match.ending:
        match = match.step()
    return match


class TestSandbox:
    def test_reset_keeps_early_edits_and_later_settings(self):
        state = sandbox("....").draw(ROW, "o").step().draw(ROW, "#").under(Rule.parse("B2/S"))
        assert (state.reset().board.picture(), str(state.reset().board.rule)) == ("oooo", "B2/S")

    def test_a_brush_switches_its_plugin_on(self):
        board = sandbox("....").draw(ROW, "G").board
        assert team_populations(board) == {"red": 0, "blue": 0, "green": 4}

    @pytest.mark.parametrize(("glyph", "left"), [("R", "..#@"), ("#", "oR.@"), (".", "....")])
    def test_erasing_removes_what_the_brush_draws(self, glyph, left):
        assert sandbox("oR#@").erase(ROW, glyph).board.picture() == left

    def test_without_player_cells_only_terrain_can_be_drawn(self):
        state = sandbox("o...").switched("player_cells", on=False)
        with pytest.raises(BadInput, match="switched off"):
            state.draw(ROW, "o")
        assert state.erase(ROW).draw(line((1, 0), (2, 0)), "#").board.picture() == "o##."

    def test_clear_takes_the_cells_and_then_the_walls(self):
        once = sandbox("oo# oo@").step().cleared()
        assert (once.board.picture(), once.board.generation) == ("..#\n..@", 0)
        assert once.cleared().board.picture() == "...\n..."

    @pytest.mark.parametrize("edge", list(Edge))
    def test_fill_has_the_density_and_spares_the_walls(self, edge):
        board = sandbox("#").reshaped(200, 100, edge).filled(0.3, seed=1).board
        assert board.population == pytest.approx(6000, abs=250)
        assert len(board["wall"]) == 1

    @pytest.mark.parametrize("name", ["walls", "teams"])
    def test_a_plugin_comes_back_with_what_it_had(self, name):
        off = sandbox("RR.# GB.#").switched(name, on=False).step().reshaped(6, 2, Edge.WRAP)
        assert off.board.plugin(name) is None
        on = off.switched(name, on=True)
        assert on.board.picture() == on.reset().board.picture() == ".RR.#.\n.GB.#."

    def test_shrinking_slides_to_keep_what_it_can(self):
        assert sandbox("oo...... oo......").reshaped(3, 3, Edge.DEAD).board.population == 4

    def test_a_glider_that_has_flown_off_is_caught_by_new_edges(self):
        state = sandbox(".o. ..o ooo", edge="infinite")
        state = replace(state, board=state.board.after(4000)).reshaped(10, 10, Edge.WRAP)
        assert (state.board.population, state.board.generation) == (5, 4000)
        assert state.reset().board.population == 5


def test_history_drops_its_oldest_states_when_heavy(monkeypatch):
    boards = list(islice(from_picture("ooo", edge="wrap").generations(), 10))
    monkeypatch.setattr(history, "MAX_BYTES", 3 * boards[0].cells.words.nbytes)
    past = History(boards[0], lambda board: [board])
    for board in boards[1:]:
        past.do(board)
    assert [board.generation for board in past.past] == [6, 7, 8]


@pytest.mark.parametrize("end", [(9, 0), (-7, 3), (2, -30), (5, 5), (0, 0)])
def test_strokes_have_no_gaps(end):
    points = set(zip(*line((0, 0), end).points(), strict=True))
    assert {(0, 0), end} <= points
    axis = abs(end[1]) > abs(end[0])
    ordered = np.array(sorted(points, key=lambda point: point[axis]))
    assert len(points) == abs(end[axis]) + 1
    assert np.abs(np.diff(ordered, axis=0)).max(initial=0) <= 1


class TestClash:
    @pytest.mark.parametrize("teams", [2, 3, 4])
    def test_starts_are_equal_and_stay_so_without_mutants(self, teams):
        maps = [level for level in MAPS.values() if suits(level, teams)]
        assert len(maps) >= 3
        for level in maps:
            board = Clash.start(Terms(level, teams), seed=5).board
            calm = board.using(p for p in board.plugins if p.name != "mutants")
            for state in (board, calm.after(40)):
                counts = list(team_populations(state).values())
                assert counts == [counts[0]] * teams and counts[0] > 0

    def test_lopsided_walls_make_no_fair_map(self):
        assert suits(level("#... ...#"), 2)
        assert not suits(level("#... ...."), 2)

    def test_a_seed_decides_the_match_and_the_storm_breaks_the_tie(self):
        terms = Terms(MAPS["Open field"], limit=300)
        results = [finished(Clash.start(terms, seed)) for seed in (1, 1, 2)]
        assert results[0].populations == results[1].populations != results[2].populations
        assert all(result.leader for result in results)

    def calm(self, picture, **terms):
        return Clash.start(Terms(level(picture, plugins=[Mutants(rate=0)]), **terms), seed=1)

    def test_the_last_colour_alive_wins(self):
        match = finished(self.calm("RR...B RR...."))
        assert (match.ending, match.leader, match.board.generation) == (Ending.LAST_ALIVE, RED, 1)

    def test_a_repeating_board_has_settled(self):
        match = finished(self.calm("....... RRR..BB .....BB"))
        assert (match.ending, match.leader, match.board.generation) == (Ending.SETTLED, BLUE, 2)

    def test_a_state_is_the_same_whatever_became_of_its_successors(self):
        first = self.calm("......... RRR...BBB .........")
        second = first.step()
        ends = [finished(state) for state in (first, second, first)]
        assert [(end.ending, end.tick, end.period) for end in ends] == [(Ending.SETTLED, 2, 2)] * 3
        assert (first.ending, second.ending) == (None, None)
        with pytest.raises(TypeError):
            first.reserves["red"] = 0

    def test_equal_numbers_at_the_limit_draw(self):
        match = finished(self.calm("......... RRR...BBB .........", limit=1))
        assert (match.ending, match.leader) == (Ending.LIMIT, None)

    def test_nothing_settles_while_mutants_fall(self):
        sealed = level("RR#BB#. RR#BB#.")
        match = finished(Clash.start(Terms(sealed), seed=1))
        assert match.ending is Ending.SETTLED and match.board.generation > STORM

    def test_drops_are_limited_and_only_on_free_squares(self):
        match = self.calm("....#B RR....", reserve=5).act(Drop(RED, ROW))
        assert (match.reserves, match.populations["red"]) == ({"red": 1, "blue": 5}, 6)
        assert match.act(Drop(BLUE, line((0, 1), (3, 1)))).board.picture() == "RRRR#B\nRRBB.."
        assert match.act(Drop(BLUE, line((0, 1), (3, 1)))).reserves["blue"] == 3
        with pytest.raises(BadInput, match="only 1 cell left"):
            match.act(Drop(RED, line((2, 1), (3, 1))))
        for x in (0, 4, 5, 6):
            with pytest.raises(BadInput, match="free squares"):
                match.act(Drop(BLUE, Squares.at([x], [0])))


class TestShippedLevels:
    def test_there_are_at_least_eight_and_each_has_walls_a_goal_and_lasting_life(self):
        assert len(LEVELS) >= 8
        for name, level in LEVELS.items():
            board = level.board()
            assert level.about and board["wall"] and board.after(300).population, name

    def test_the_bounce_course_runs_for_ever(self):
        board = LEVELS["Bounce course"].board().after(700)
        assert board.picture() == board.after(30).picture()
        assert board.cells.window(Box(70, 30, 29, 30)).any(), "gliders reach the last leg"

    def test_the_carousel_comes_round(self):
        board = LEVELS["Carousel"].board()
        assert board.picture() == board.after(336).picture() != board.after(168).picture()


@pytest.mark.parametrize(
    ("name", "period", "shift"),
    [("Glider", 4, (1, 1)), ("Spaceship", 4, (2, 0)), ("Block", 1, (0, 0)), ("Pulsar", 3, (0, 0))],
)
def test_stamps_are_what_they_say(name, period, shift):
    squares = assets.stamps()[name].at((0, 0))
    after = from_picture(".").painted({"o": squares}).after(period).cells.squares()
    assert np.array_equal(after.points(), squares.moved(*shift).points())


@pytest.mark.parametrize("edge", ["dead", "infinite"])
def test_held_ground_comes_back_with_its_plugin(edge):
    state = Sandbox.of(files.parse(f'edge = "{edge}"\nboard = "R..R"')).switched(
        "held_ground", on=True
    )
    again = state.step().switched("held_ground", on=False).switched("held_ground", on=True)
    assert len(again.board["red_ground"]) == 2
