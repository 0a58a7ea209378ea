"""A board that can be edited, and the strokes and stamps that edit it."""

from dataclasses import replace

import numpy as np
import pytest

from game import BadInput, from_picture
from game.engine import Edge, Rule
from game.formats import files
from game.formats.level import Level
from game.plugins.teams import team_populations
from game.rules.sandbox import Sandbox
from game.rules.shapes import line
from game.storage import assets

ROW = line((0, 0), (3, 0))


def level(picture, edge="dead", **options):
    return Level.of(from_picture(picture.replace(" ", "\n"), edge=edge, **options))


def sandbox(picture, **options):
    return Sandbox.of(level(picture, **options))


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
        state = sandbox("o...").with_plugin_switched("player_cells", on=False)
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
        off = (
            sandbox("RR.# GB.#")
            .with_plugin_switched(name, on=False)
            .step()
            .reshaped(6, 2, Edge.WRAP)
        )
        assert off.board.plugin(name) is None
        on = off.with_plugin_switched(name, on=True)
        assert on.board.picture() == on.reset().board.picture() == ".RR.#.\n.GB.#."

    def test_shrinking_slides_to_keep_what_it_can(self):
        assert sandbox("oo...... oo......").reshaped(3, 3, Edge.DEAD).board.population == 4

    def test_a_glider_that_has_flown_off_is_caught_by_new_edges(self):
        state = sandbox(".o. ..o ooo", edge="infinite")
        state = replace(state, board=state.board.after(4000)).reshaped(10, 10, Edge.WRAP)
        assert (state.board.population, state.board.generation) == (5, 4000)
        assert state.reset().board.population == 5


@pytest.mark.parametrize("end", [(9, 0), (-7, 3), (2, -30), (5, 5), (0, 0)])
def test_strokes_have_no_gaps(end):
    points = set(zip(*line((0, 0), end).points(), strict=True))
    assert {(0, 0), end} <= points
    axis = abs(end[1]) > abs(end[0])
    ordered = np.array(sorted(points, key=lambda point: point[axis]))
    assert len(points) == abs(end[axis]) + 1
    assert np.abs(np.diff(ordered, axis=0)).max(initial=0) <= 1


@pytest.mark.parametrize(
    ("name", "period", "shift"),
    [("Glider", 4, (1, 1)), ("Spaceship", 4, (2, 0)), ("Block", 1, (0, 0)), ("Pulsar", 3, (0, 0))],
)
def test_stamps_are_what_they_say(name, period, shift):
    squares = assets.stamps()[name.lower()].at((0, 0))
    after = from_picture(".").painted({"o": squares}).after(period).cells.squares()
    assert np.array_equal(after.points(), squares.moved(*shift).points())


@pytest.mark.parametrize("edge", ["dead", "infinite"])
def test_held_ground_comes_back_with_its_plugin(edge):
    state = Sandbox.of(files.parse(f'edge = "{edge}"\nboard = "R..R"')).with_plugin_switched(
        "held_ground", on=True
    )
    again = (
        state.step()
        .with_plugin_switched("held_ground", on=False)
        .with_plugin_switched("held_ground", on=True)
    )
    assert len(again.board["red_ground"]) == 2
