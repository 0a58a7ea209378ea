"""Telling objects apart, and noticing the end, against published results and plain searches."""

import random
from collections import Counter
from dataclasses import replace
from itertools import islice

import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Mutants, Plugin, from_picture
from game.analysis import endings, lens
from game.analysis.endings import EndDetector
from game.analysis.groups import grouped
from game.analysis.survey import Effort, ObjectType, Surveyor
from game.engine import Box, Edge, Squares
from game.formats import files
from game.rules.shapes import Stamp
from game.storage import assets
from game.work import Task

GLIDER, BLOCK = "bo$2bo$3o", "2o$2o"
COMMONEST = """block, blinker, beehive, glider, loaf, boat, ship, tub, pond, long boat, toad,
ship-tie, beacon, barge, half-bakery, mango, eater 1, lightweight spaceship, long barge,
aircraft carrier, pulsar, paperclip, middleweight spaceship, long ship, integral sign, shillelagh,
boat-tie, snake, big s, bi-pond, heavyweight spaceship, pentadecathlon"""


def board_of(cells, rule="B3/S23"):
    return files.parse(f"x = 0, y = 0, rule = {rule}\n{cells}!").board()


def drawn(picture, **options):
    return from_picture(picture.replace(" ", "\n"), **options)


def beside(board, cells, x, y):
    return board.painted({"o": board_of(cells).cells.squares().moved(x, y)})


def survey(board):
    return Task(Surveyor(assets.object_names().result).survey(board, Effort(48, 4000))).result


def settle(board, cap=2000):
    watch = EndDetector.of(board)
    for later in islice(board.generations(), 1, cap + 1):
        watch.see(later)
        if watch.think():
            break
    settled = watch.conclude()
    return settled and (settled.board.generation, settled.period)


def first_repeat(board):
    seen = {}
    while (first := seen.setdefault(board.picture(), board.generation)) == board.generation:
        board = board.step()
    return first, board.generation - first


@settings(max_examples=60)
@given(
    st.sets(st.tuples(st.integers(0, 17), st.integers(0, 11)), max_size=40),
    st.sampled_from([1, 2, 4]),
    st.sampled_from([None, (18, 12)]),
)
def test_groups_are_what_a_flood_fill_finds(points, reach, torus):
    def near(a, b):
        gaps = [abs(p - q) for p, q in zip(a, b, strict=True)]
        sides = torus or (99, 99)
        return all(min(gap, side - gap) <= reach for gap, side in zip(gaps, sides, strict=True))

    expected = []
    for point in points:
        linked = [group for group in expected if any(near(point, other) for other in group)]
        expected = [g for g in expected if g not in linked] + [{point}.union(*linked)]
    xs, ys = zip(*points, strict=True) if points else ((), ())
    groups = Task(grouped(Squares.at(xs, ys), reach, torus)).result
    found = [set() for _ in range(groups.count)]
    for x, y, owner in zip(*groups.places(), groups.owners, strict=True):
        found[owner].add((x, y))
    assert sorted(map(sorted, found)) == sorted(map(sorted, expected))


@pytest.mark.slow
def test_every_named_object_counts_once_in_every_phase_and_orientation():
    of_life = [c for c in assets.classics() if c.rule == "B3/S23"]
    levels = {c.name: (c.level, c.period) for c in of_life if c.kind in set(ObjectType) - {"gun"}}
    levels |= {name: (files.parse(cells), 1) for name, cells in assets._table("objects").items()}
    parts, expected = [], Counter()
    for row, (name, (level, period)) in enumerate(levels.items()):
        for phase in islice(level.board().generations(), 0, period, 1 + period // 16 * 4):
            stamp = Stamp.of(phase.marks(), phase.box)
            for pose in range(8) if period <= 4 else [phase.generation % 8]:
                posed = (stamp.flipped() if pose > 3 else stamp).turned(pose)
                parts.append(posed.squares.moved(64 * expected[name.lower()] + 9, 64 * row + 9))
                expected[name.lower()] += 1
    assert set(expected) >= set(map(str.strip, COMMONEST.split(",")))
    assert survey(drawn(".").painted({"o": Squares.union(parts)})).census == expected


@pytest.mark.parametrize(
    ("board", "census"),
    [
        (board_of("bo$3o").after(20), {"blinker": 4}),
        (board_of("2ob2o$2ob2o"), {"block": 2}),
        (board_of("2o$2o2b3o"), {"block": 1, "blinker": 1}),
        (board_of("2o$2o2$4o$o2bo"), {"block on table": 1}),
        (board_of("3ob" * 70), {"blinker": 70}),
        (beside(board_of(GLIDER), GLIDER, 4, -3), {"glider": 2}),
        (beside(board_of(GLIDER), GLIDER, 3, 4), {"glider": 2}),
        (beside(board_of(GLIDER), BLOCK, 10**9, -(10**9)), {"glider": 1, "block": 1}),
        (board_of("2o$o$bo$2bo$3bo$2b2o"), {"still life of 8 cells": 1}),
        (board_of("bo$o$o$bo", "B2/S"), {"spaceship of period 1": 1}),
        (board_of(BLOCK, "B36/S23"), {"block": 1}),
        (board_of("o", "B3/S0"), {"still life of 1 cell": 1}),
        (drawn("### ooo ###"), {}),
        (drawn("@o@ ###  .#.").painted({"#": Squares.at([1], [-1])}), {"still life of 1 cell": 1}),
        (drawn("o..o .... .... o..o", edge="wrap"), {"block": 1}),
        (
            drawn(
                "o.....oo ........ ........ ........ ........ ........ .......o o.......",
                edge="wrap",
            ),
            {"glider": 1},
        ),
    ],
)
def test_what_is_counted(board, census):
    found = survey(board)
    assert found.census == census
    # Whatever counts as one object must really come back by itself, as it says.
    for number, one in enumerate(found.objects):
        own = board.plane(found.groups.where(found.groups.owners == number).squares())
        alone = board.keeping(board.cells & own)
        period, dx, dy = one.motion
        width, height = board.box.size if board.bounded else (2**40, 2**40)
        xs, ys = alone.cells.squares().points()
        moved = Squares.at((xs + dx) % width, (ys + dy) % height) if board.bounded else None
        assert (
            alone.after(period).cells.squares().equals(moved or alone.cells.squares().moved(dx, dy))
        )


@pytest.mark.parametrize("seed", range(4))
def test_all_of_a_settled_soup_is_objects_that_stand_alone(seed):
    rng = random.Random(seed)
    rows = ("".join(rng.choices(".o#@", (60, 35, 1, seed % 2), k=32)) for _ in range(24))
    board = from_picture("\n".join(rows), edge=("dead", "wrap", "live", "dead")[seed])
    at, period = settle(board, 20_000)
    assert (at, period) == first_repeat(board)
    found = survey(board := board.after(at))
    assert found.objects and not found.changing
    assert found.groups.inside(board.cells).sum() == board.population


@pytest.mark.parametrize(
    ("cells", "generation", "census"),
    [
        ("b2o$2o$bo", 1103, "8 block 6 glider 4 beehive 4 blinker 1 boat 1 loaf 1 ship"),
        ("ob2o$3o$bo", 148, "3 block 2 glider 1 ship"),
        ("3o$obo$obo", 173, "6 block 5 blinker 2 pond"),
        ("3o2$bo$bo$bo", 243, "4 beehive 4 blinker 2 boat"),
        ("6bo$2o$bo3b3o", 130, ""),
    ],
)
def test_published_endings(cells, generation, census):
    board = board_of(cells)
    assert settle(board)[0] == generation
    counts = survey(board.after(generation)).census
    assert " ".join(f"{count} {name}" for name, count in counts.items()) == census


def test_a_glider_circling_a_torus(monkeypatch):
    monkeypatch.setattr(endings, "_RECENT", 64)
    monkeypatch.setattr(endings, "_MILESTONE", 16)
    board = beside(board_of(GLIDER, "B3/S23:T21,20"), "2o", 12, 2)
    assert settle(board) == first_repeat(board) == (1, 4 * 21 * 20)


def test_spaceships_count_as_settled_only_if_they_will_meet_nothing():
    glider = board_of(GLIDER)
    assert settle(glider) == (0, 4)
    assert settle(beside(glider, BLOCK, 60, 30)) == (0, 4)
    assert settle(beside(glider, BLOCK, 60, 60), cap=200) is None
    assert settle(beside(glider, BLOCK, 60, 60))[0] > 200
    assert settle(glider.using(drawn("#").plugins).painted({"#": Squares.at(60, 60)}), 200) is None
    assert settle(beside(glider, "3o$o$bo", 200, 200), cap=200) is None


def test_a_gun_never_settles_unless_its_gliders_are_eaten():
    gun = next(c for c in assets.classics() if c.name == "Gosper glider gun").level.board()
    assert settle(gun, cap=150) is None
    closed = beside(gun, "2o$obo$2bo$2b2o", 29, 15)
    assert settle(closed) == first_repeat(closed)


def test_colours_must_settle_too():
    for edge in ("dead", "infinite"):
        board = drawn("..... ..... .RBR. ..... .....", edge=edge)
        assert settle(board) == first_repeat(board)
    glider = drawn(".R. ..B RRB")
    at, _ = settle(glider)
    assert glider.after(at).picture() == glider.after(at + 4).picture()
    assert glider.after(at - 1).picture() != glider.after(at + 3).picture()


class Stranger(Plugin):
    name = "stranger"


@pytest.mark.parametrize("edge", ["wrap", "infinite"])
def test_chance_and_unknown_plugins_rule_out_an_ending(edge):
    def block(plugin):
        return drawn("oo.. oo.. .... ....", edge=edge, plugins=[plugin])

    assert settle(block(Mutants(rate=1e-6)), cap=100) is None
    assert settle(block(Stranger()), cap=100) is None
    assert settle(block(Mutants(rate=0))) == (0, 1)


def focused(board, view):
    glass = lens.Lens(assets.object_names())
    while not glass.work(board, view, 1):
        pass
    return glass


@pytest.mark.parametrize("most_words", [0, 10**6])
def test_the_lens_carries_an_old_survey_forward(monkeypatch, most_words):
    monkeypatch.setattr(lens, "_MOST_WORDS", most_words)
    board = beside(beside(board_of(GLIDER), BLOCK, 20, 0), "3o", 30, 0)
    glass, later = focused(board, Box(0, 0, 40, 9)), board.after(101)
    cells_by_type = glass.cells_by_type(later)
    assert [len(cells_by_type[kind]) for kind in ObjectType] == [4, 3, 5, 0]
    assert glass.object_at(later, (26, 26))[0].name == "glider"
    assert glass.object_at(later, (1, 1)) is None


@pytest.mark.parametrize("edge", ["dead", "live", "wrap"])
def test_on_a_large_board_the_lens_sees_the_view_as_it_would_on_a_small_one(monkeypatch, edge):
    rng = random.Random(edge)
    rows = ("".join(rng.choices(".o#", (60, 35, 1), k=90)) for _ in range(80))
    board, view = from_picture("\n".join(rows), edge=edge).after(400), Box(-5, -5, 35, 35)
    whole = focused(board, view).cells_by_type(board)
    monkeypatch.setattr(lens, "_MOST_WORDS", 0)
    part = focused(board, view).cells_by_type(board)
    # What grows along a live edge is one long object, which reaches out of the view.
    inner = Box(6, 0, 20, 24) if edge == "dead" else Box(4, 4, 22, 22)
    assert any(part[kind].window(inner).any() for kind in ObjectType)
    assert not part[ObjectType.STILL] - board.step().cells
    for kind in ObjectType:
        assert (whole[kind].window(inner) == part[kind].window(inner)).all()
        assert not part[kind].window(Box(45, 45, 30, 20)).any()


def test_the_oracle_agrees_about_a_ship_in_another_rule():
    (found,) = survey(board_of("bo$o$o$bo", "B2/S")).objects
    world = oracle.parse(".o o. o. .o")
    assert oracle.step(world, (2,), ()) == {(x + found.motion.dx, y): "o" for x, y in world}


def test_a_long_stream_of_gliders_is_not_followed_square_by_square():
    gun = next(one for one in assets.classics() if "Gosper" in one.name).level.board()
    surveyor = Surveyor(assets.object_names().result)
    surveys = [surveyor.survey(gun.after(n), Effort(30, 48)) for n in (3000, 12_000)]
    short, long = (sum(1 for _ in survey) for survey in surveys)
    assert long < 1.2 * short
    assert assets.surveyed(gun.after(3000), Effort(30, 48)).census["glider"] == 3000 // 30


@pytest.mark.parametrize("edge", ["infinite", "wrap"])
@pytest.mark.parametrize(("name", "period"), [("Gosper", 30), ("Twin bees gun", 46)])
def test_a_gun_is_a_gun_in_any_phase(name, period, edge):
    level = next(one for one in assets.classics() if name in one.name).level
    start = replace(level.resized(200, 200), edge=Edge(edge)).board()
    for generation in (0, 7, 19, 107):
        found = survey(start.after(generation))
        assert not found.changing
        assert found.census.keys() - {"glider"} == {f"glider gun of period {period}"}
        assert sum(one.kind is ObjectType.GUN for one in found.objects) == 1


def test_what_only_looks_like_a_gun_for_a_while_is_none():
    """A Herschel throws a glider, and a gun whose stream is eaten is an oscillator."""
    gun = next(one for one in assets.classics() if "Gosper" in one.name).level.board()
    closed = (gun | from_picture("oo..\no.o.\n..o.\n..oo").moved(34, 20)).after(300)
    assert survey(closed).census == {"oscillator of period 30": 1}
    assert not any("gun" in name for name in survey(from_picture("o..\nooo\no.o\n..o")).census)
