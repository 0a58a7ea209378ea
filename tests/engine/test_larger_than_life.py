"""Larger than Life, against plain counting and against Golly."""

import shutil
import subprocess

import numpy as np
import pytest
from helpers import EDGES, soup

from game import BadInput, from_array, from_picture, load
from game.engine import Rule

SHAPES = {
    "M": lambda dx, dy, radius: True,
    "N": lambda dx, dy, radius: abs(dx) + abs(dy) <= radius,
    "C": lambda dx, dy, radius: np.hypot(dx, dy) < radius + 0.5,
}


def cropped(states):
    rows, columns = np.nonzero(states)
    return states[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1].tolist()


def random_case(shape, radius, seed):
    chance = np.random.default_rng(seed)
    span = range(-radius, radius + 1)
    around = [(dx, dy) for dx in span for dy in span if SHAPES[shape](dx, dy, radius)]
    low, high, states, middle = len(around) // 8, len(around) // 3, 2 + seed % 3, seed % 2
    rule = f"R{radius},C{states},M{middle},S{low}..{high},B{low // 2 + 1}..{high},N{shape}"
    return rule, around, (chance.random((30, 270)) < 0.3).astype(np.uint8)


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize(("shape", "radius"), [("M", 2), ("N", 11), ("C", 9)])
def test_it_gives_what_counting_each_neighbour_gives(edge, shape, radius):
    text, around, states = random_case(shape, radius, radius + EDGES.index(edge))
    board, rule = from_array(states, rule=text, edge=edge), Rule.parse(text)
    states = np.pad(states, 3 * radius * (edge == "infinite"))
    beyond = {"mode": "wrap"} if edge == "wrap" else {"constant_values": edge == "live"}
    for _ in range(3):
        wide = np.pad(states == 1, radius, **beyond).astype(int)
        counts = sum(np.roll(wide, way, (0, 1)) for way in around)[radius:-radius, radius:-radius]
        counts -= (states == 1) * ("M0" in text)
        born = (states == 0) & (counts >= rule.born[0]) & (counts <= rule.born[1])
        kept = (states == 1) & (counts >= rule.survives[0]) & (counts <= rule.survives[1])
        states = np.where(born | kept, 1, (states + (states > 0)) % rule.states)
        board = board.step()
        assert cropped(board.to_array(states=True)) == cropped(states)


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly is not installed")
@pytest.mark.parametrize("edge", ["infinite", "wrap", "dead"])
@pytest.mark.parametrize("shape", SHAPES)
def test_it_agrees_with_golly(edge, shape):
    rule, _, states = random_case(shape, 4, ord(shape) + len(edge))
    board = from_array(states, rule=rule, edge=edge)
    board.save("start.rle")
    flags = "-a", "Larger than Life", "-m", "33", "-q", "-q", "-o", "end.rle"
    subprocess.run(["bgolly", *flags, "start.rle"], check=True, capture_output=True)
    ours, theirs = board.after(33), load("end.rle")
    assert cropped(ours.to_array(states=True)) == cropped(theirs.to_array(states=True))


def test_a_lone_cell_reaches_as_far_as_the_range():
    board = from_picture("o", rule="R200,C0,M1,S1..1,B1..1,NM").step()
    assert (board.box, board.population) == ((-200, -200, 401, 401), 401**2)


@pytest.mark.parametrize("edge", EDGES)
def test_with_range_1_it_is_life_with_its_teams_and_walls(edge):
    picture = soup(40, 12, "RRBBo#@", 1)
    life, wide = (from_picture(picture, rule=one, edge=edge) for one in ("Life", "1,3,3,3,4"))
    assert wide.after(40).picture() == life.after(40).picture()


@pytest.mark.parametrize("typed", ["5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm", "Bosco's rule"])
def test_spellings(typed):
    assert str(Rule.parse(typed)) == "R5,C0,M1,S34..58,B34..45,NM"
    assert str(Rule.parse("R5,C2,S33-57,B34")) == "R5,C0,M0,S33..57,B34..34,NM"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("R501,C0,M1,S1..1,B1..1,NM", "from 1 to 500"),
        ("R1,C0,M1,S1..10,B1..1,NM", "has only 9"),
        ("R2,C0,M1,S1..1,B0..1,NM", "fills empty space"),
        ("R2,C2,S2-3,5,B3,N+", "several ranges or another neighbourhood"),
    ],
)
def test_what_is_refused_is_named(text, cause):
    with pytest.raises(BadInput, match=cause):
        Rule.parse(text)
