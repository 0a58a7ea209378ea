"""Every figure that the pattern library states is confirmed by running the pattern."""

from itertools import islice

import pytest

from game.analysis.classics import speed
from game.engine import Box
from game.storage import assets

CLASSICS = assets.classics()


def of_kind(*kinds):
    chosen = [classic for classic in CLASSICS if classic.kind in kinds]
    return pytest.mark.parametrize("classic", chosen, ids=lambda classic: classic.name)


def seen(board, box):
    return board.cells.window(box).tobytes()


def test_every_kind_is_there_and_has_a_test():
    kinds = {"still life", "oscillator", "spaceship", "gun", "puffer", "methuselah", "machine"}
    assert {classic.kind for classic in CLASSICS} == kinds
    assert len({classic.name for classic in CLASSICS}) == len(CLASSICS) >= 40
    assert not any(classic.level.warnings for classic in CLASSICS)


@of_kind("still life", "oscillator", "spaceship")
def test_it_first_comes_back_after_its_period_and_that_far_away(classic):
    def placed(board):
        return board.picture(), board.box[:2]

    (shape, (x, y)), *later = map(placed, islice(classic.level.board().generations(), 60))
    period = next(n for n, (again, _) in enumerate(later, 1) if again == shape)
    assert period == classic.period
    assert later[period - 1][1] == (x + classic.moves[0], y + classic.moves[1])
    assert (period == 1 and not any(classic.moves)) == (classic.kind == "still life")
    assert any(classic.moves) == (classic.kind == "spaceship")


@of_kind("gun")
def test_a_gun_comes_back_with_one_more_glider(classic):
    start = classic.level.board()
    first, *later = islice(start.after(2 * classic.period).generations(), classic.period + 1)
    repeats = [n for n, b in enumerate(later, 1) if seen(b, start.box) == seen(first, start.box)]
    assert repeats == [classic.period]
    assert later[-1].population == first.population + 5


@of_kind("puffer")
def test_a_puffers_front_comes_back_further_on_and_it_leaves_more_behind(classic):
    (dx, dy), start = classic.moves, classic.level.board()
    laps = 4 if classic.period > 100 else 10

    def front(board):
        """What is near the place that the stated speed has taken the start to."""
        x, y = (step * board.generation // classic.period for step in (dx, dy))
        box = Box(start.box.x + x, start.box.y + y, *start.box.size)
        return board.cells.window(box.grown(40 if dy else 0))

    first, *later = islice(start.after(laps * classic.period).generations(), classic.period + 1)
    repeats = [n for n, board in enumerate(later, 1) if (front(board) == front(first)).all()]
    assert front(first).any()
    assert repeats == [classic.period]
    assert later[-1].population > first.population > start.population


@of_kind("methuselah")
def test_a_methuselah_settles_at_its_lifespan(classic):
    boards = list(islice(classic.level.board().after(classic.lifespan - 1).generations(), 83))

    def cells(n):
        return set(zip(*boards[n].cells.squares().points(), strict=True))

    def settled(n):
        """All that stays for good is in place, and the rest is as many cells as fly off."""
        return cells(n + 40) & cells(n + 80) <= cells(n) and len(cells(n)) == len(cells(n + 80))

    assert [settled(n) for n in range(3)] == [False, True, True]


@of_kind("machine")
def test_the_ant_builds_its_road(classic):
    board = classic.level.board().after(10_500)
    (x, y), (later_x, later_y) = (
        next(iter(zip(*ant.points(), strict=True)))
        for ant in (one.occupied - one.cells for one in (board, board.after(104)))
    )
    assert abs(later_x - x) == abs(later_y - y) == 2


@pytest.mark.parametrize(
    ("moves", "period", "words"),
    [
        ((1, -1), 4, "c/4 diagonal"),
        ((-6, 0), 12, "c/2 straight"),
        ((0, 2), 7, "2c/7 straight"),
        ((0, 1), 1, "c straight"),
        ((1, -2), 6, "(2,1)c/6 oblique"),
    ],
)
def test_speeds_are_written_as_life_players_write_them(moves, period, words):
    assert speed(moves, period) == words
