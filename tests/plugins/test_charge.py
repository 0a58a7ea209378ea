"""Charge and grates, against a square-by-square model of what the manual says."""

import random

import oracle
import pytest

from game import from_picture, from_text
from game.formats import toml_level
from game.formats.level import Level
from game.plugins.charge import Charge
from game.plugins.teams import Teams

CHARGED = dict(zip("RBGY", "rugy", strict=True))
SIZE = 17, 13


def near(square, others, reach, wraps):
    def apart(a, b, length):
        return min(abs(a - b), length - abs(a - b)) if wraps else abs(a - b)

    return [one for one in others if max(map(apart, square, one, SIZE)) <= reach]


def step(world, levels, generation, edge, reach, length, passed):
    """`levels` has the charge of each charged cell, from 1 to 8."""
    after, wraps, inherited = oracle.step(world, edge=edge, size=SIZE, teams=4), edge == "wrap", {}
    for square, glyph in after.items():
        parents = [square] if square in world else near(square, levels, 1, wraps)
        level = max((levels.get(one, 0) for one in parents if world[one] == glyph), default=0)
        if (level := level - (generation % (length // 8) == 0)) > 0:
            inherited[square] = level
    levels, turned = {}, {}
    for square, glyph in after.items():
        teams = {after[one] for one in near(square, inherited, reach, wraps)}
        if square in inherited:
            levels[square] = inherited[square] - (len(teams) > 1)
        elif glyph in CHARGED and len(teams) == 1 and glyph not in teams:
            turned[square], levels[square] = teams.pop(), passed
    return after | turned, {square: level for square, level in levels.items() if level}


def soup(seed, glyphs):
    rng = random.Random(seed)
    return "\n".join("".join(rng.choices(glyphs, k=SIZE[0])) for _ in range(SIZE[1]))


@pytest.mark.parametrize("edge", ["dead", "live", "wrap"])
@pytest.mark.parametrize(("reach", "passed"), [(1, 0), (2, 0), (2, 3), (3, 8)])
def test_it_agrees_with_the_model(edge, reach, passed):
    picture = soup(reach + passed, "." * 40 + "RRRRRBBBBBGYo#rug")
    board = from_picture(
        picture, edge=edge, plugins=[Teams(count=4), Charge(reach=reach, length=16, passed=passed)]
    )
    plain = {charged: glyph for glyph, charged in CHARGED.items()}
    drawn = oracle.parse(picture)
    world = {square: plain.get(glyph, glyph) for square, glyph in drawn.items()}
    levels, conversions = {square: 8 for square in drawn if drawn[square] in plain}, 0
    for generation in range(1, 25):
        world, levels = step(world, levels, generation, edge, reach, 16, passed)
        board = board.step()
        expected = {at: CHARGED[one] if at in levels else one for at, one in world.items()}
        assert oracle.squares_of(board) == expected
        conversions += len(board["turned by charge"])
    assert conversions


@pytest.mark.parametrize("edge", ["dead", "wrap", "infinite"])
def test_neither_charge_nor_a_grate_decides_who_lives(edge):
    picture = soup(5, "......HHHRBru")
    bare = picture.translate(str.maketrans("HRBru", ".oooo"))
    boards = [from_picture(one, edge=edge).after(30) for one in (picture, bare)]
    assert boards[0].cells == boards[1].cells and boards[0].population


def test_a_charged_glider_turns_a_block_that_it_passes_until_its_charge_is_spent():
    picture = ".u.\n..u\nuuu" + "\n" * 10 + "...................RR\n...................RR"
    fresh, spent = (
        from_picture(picture, edge="infinite", plugins=[Charge(reach=5, length=n)])
        for n in (256, 8)
    )
    assert oracle.tally(oracle.squares_of(spent.after(300))) == (4, 5)
    assert oracle.tally(oracle.squares_of(fresh.after(300))) == (0, 9)


def test_half_spent_charge_and_a_grate_under_a_cell_survive_a_save():
    board = from_picture(soup(2, "....HHHHRBru"), plugins=[Charge(length=32)]).after(9)
    assert board["grate"] & board.cells and board["charge spent 2"]
    again = from_text(toml_level.write(Level.of(board), board))
    assert again.after(30).picture() == board.after(30).picture()
