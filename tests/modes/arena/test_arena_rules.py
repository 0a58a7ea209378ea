"""The classic rules of the Arena, and its forecasts."""

from dataclasses import replace

import numpy as np
import oracle
import pytest
from helpers import ARENAS, BLUE, RED, after, blank, fixture, level, points, soup

from game import BadInput, Mutants
from game.engine import Box, Edge
from game.modes.arena.forecast import forecasts
from game.modes.arena.rules.arena import Arena, Launch
from game.plugins.ground import held
from game.rules import stamps
from game.rules.match import Side
from game.rules.stamps import BLOCK, BOMB, GLIDER, SPACESHIP


@pytest.fixture
def arena():
    return Arena.start(level(blank(30, 16)), seed=0)


def test_a_whole_arena_match_agrees_with_the_oracle():
    picture = soup(24, 16, "#" + "." * 12, seed=3)
    session = fixture("arena", level(picture), 5, ("scout", "scout")).session()
    match, moves = session.finish(), session.inputs
    world, ground, score, energy = oracle.parse(picture), {}, [0, 0], [150, 150]
    for generation in range(match.generation):
        for launch in (move for at, _, move in moves if at == generation):
            world |= dict.fromkeys(points(match.board.plane(launch.squares)), "RB"[launch.side])
            energy[launch.side] -= 10 * match.rules.prices[launch.stamp]
            assert min(energy) >= 0
        ground = oracle.claim(ground, world)
        world = oracle.step(world, edge="dead", size=(24, 16))
        energy = [min(300, tenths + 3) for tenths in energy]
        red, blue = oracle.tally(oracle.claim(ground, world))
        if generation % 10 == 9 and red != blue:
            score[blue > red] += 1
    assert (tuple(score), tuple(energy)) == (match.score, match.tenths)
    assert max(score) == 90 and len(moves) > 20
    assert oracle.squares_of(match.board) == world


def test_with_no_ground_held_time_runs_out_in_a_draw(arena):
    end = after(arena, 1801)
    assert (end.generation, end.score, end.leader, end.energy(RED)) == (1800, (0, 0), None, 30)
    with pytest.raises(BadInput, match="over"):
        end.act(Launch(RED, BLOCK, 0, 1, 1))


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        (29, 5, "off the board"),
        (0, -1, "off the board"),
        (19, 5, "rival's home"),
        (10, 13, "close to your own cells"),
        (16, 1, "close to your own cells"),
        (9, 2, "in the way"),
        (9, 13, None),
        (14, 1, None),
    ],
)
def test_where_one_may_build(arena, x, y, cause):
    arena = after(arena.act(Launch(RED, BLOCK, 0, 9, 1)), 10)
    move_error = arena.move_error(Launch(RED, BLOCK, 0, x, y))
    assert cause in move_error if cause else not move_error


def test_energy_and_the_second_between_stamps(arena):
    arena = arena.act(Launch(RED, GLIDER, 0, 1, 1))
    assert (arena.energy(RED), arena.energy(BLUE)) == (8, 15)
    assert "costs 10 energy, and you have 8" in arena.move_error(Launch(RED, BOMB, 0, 1, 9))
    block = Launch(RED, BLOCK, 0, 1, 12)
    assert "a second" in after(arena, 9).move_error(block)
    assert after(arena, 10).act(block).energy(RED) == 5


def test_bots_are_offered_exactly_the_legal_places():
    board = level(soup(24, 16, "RB#@" + "." * 14, seed=1))
    for side in Side:
        site = Arena.start(board, 0).build_area(side)
        legal = [
            [y, x] for y in range(16) for x in range(24) if not site.move_error(Box(x, y, 3, 2))
        ]
        assert np.argwhere(site.corners((2, 3))).tolist() == legal != []


def test_the_arena_maps_use_every_kind_of_terrain():
    assert len({map_.board().picture() for map_ in ARENAS}) == 10
    assert {glyph for map_ in ARENAS for glyph in map_.marks} == set("#@o")
    assert any(map_.edge is Edge.WRAP for map_ in ARENAS)
    assert any(map_.board().plugin("mutants") for map_ in ARENAS)


def test_the_same_moves_from_the_other_side_give_the_other_result():
    match = fixture("arena", ARENAS[1], 2, ("scout", "rookie")).session()
    for _ in range(300):
        match.advance()
    other = Arena.start(ARENAS[1], 2)
    for generation, _, move in match.inputs:
        x, y = 96 - move.box.right, 64 - move.box.bottom
        turned = Launch(move.side.rival, move.stamp, stamps.turned(move.pose, 2), x, y)
        other = after(other, generation - other.generation).act(turned)
    assert after(other, 300 - other.generation).course == tuple(
        pair[::-1] for pair in match.state.course
    )


def test_a_forecast_comes_true_and_knows_nothing_of_mutants():
    arena = Arena.start(level(blank(40, 20)), 0).act(Launch(BLUE, BOMB, 0, 28, 8))
    launch = Launch(RED, SPACESHIP, 0, 2, 7)
    *growing, forecast = forecasts(arena, launch)
    left, placed = after(arena, 60), after(arena.act(launch), 60)
    assert forecast.gain == placed.shares[0] - placed.shares[1] + left.shares[1]
    assert points(held(placed.board)["red"]) - points(forecast.path) <= points(
        arena.board.plane(launch.squares)
    )
    assert forecast.whole and not any(part.whole for part in growing)
    stormy = arena.board.using((*arena.board.plugins, Mutants(rate=5)))
    assert list(forecasts(replace(arena, board=stormy), launch))[-1].gain == forecast.gain
