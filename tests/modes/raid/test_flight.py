"""The ship: flying, firing, harvesting and being hit."""

from math import dist

import oracle
import pytest
from flying import (
    BLOCK,
    EAST,
    GLIDER,
    NORTH,
    QUIET,
    SOUTH,
    WEST,
    fighting,
    put,
    run,
    square,
    tally,
    told,
)

from game.flight.events import DryFire, Shot, WallHit
from game.flight.geometry import SECOND, SQUARE
from game.flight.ships import BOLT, ShipInput
from game.modes.raid.content import RULES_1
from game.modes.raid.view.scenery import Foresight

WALL = "# " * 40


@pytest.mark.parametrize("heading", [EAST, 32, 100, NORTH])
def test_it_answers_in_the_next_tick_and_is_as_fast_every_way(heading):
    raid = fighting()
    start = raid.ships[0].at
    assert 0 < dist(start, run(raid, 1, heading).ships[0].at) < SQUARE / 2
    assert dist(start, run(raid, 30, heading).ships[0].at) / SQUARE == pytest.approx(11, 0.02)


def test_a_state_never_changes():
    raid = put(fighting(), BLOCK, 38, 20)
    before = repr(raid.ships), repr(raid.score), repr(raid.progress), raid.board.picture()
    assert run(raid, 60, EAST, aim=EAST, fire=True).score.harvested
    assert (repr(raid.ships), repr(raid.score), repr(raid.progress), raid.board.picture()) == before


@pytest.mark.parametrize("dash", [False, True])
def test_it_slides_along_a_thin_wall_and_never_through(dash):
    x, y = square(run(put(fighting(), WALL, 35, 0), 45, 32, dash=dash).ships[0])
    assert x == 34 and y > 30


def test_it_slips_round_a_corner_that_it_only_clips():
    raid = put(fighting(), "# # #", 35, 17)
    x, y = raid.ships[0].at
    raid.ships[0].at = x, y - SQUARE // 3
    assert square(run(raid, 30, EAST).ships[0])[0] > 40


@pytest.mark.parametrize(("edge", "column"), [("dead", 63), ("wrap", 11)])
def test_the_edge_stops_it_unless_it_wraps(edge, column):
    raid = run(fighting(top=f'edge = "{edge}"'), 118, EAST)
    assert square(raid.ships[0]) == (column, 20)


def test_a_bolt_changes_colours_and_never_who_lives():
    raid = put(fighting(), GLIDER, 42, 18)
    shot, left = run(run(raid, 1, aim=EAST, fire=True), 39), run(raid, 40)
    assert shot.board.picture() == left.board.picture().replace("R", "B")
    assert (shot.score.points, tally(shot)) == (50, (0, 5))


def test_a_wall_is_cover():
    raid = run(put(put(fighting(), WALL, 38, 0), BLOCK, 44, 20), 40, aim=EAST, fire=True)
    assert tally(raid) == (4, 0) and told(raid, WallHit)


def test_blue_is_harmless_and_reloads():
    raid = put(fighting(), "BB BB", 36, 20)
    raid.ships[0].ammunition = 5 * BOLT
    raid = run(raid, 30, EAST)
    assert (raid.lives, tally(raid), raid.ships[0].ammunition) == (3, (0, 0), 7 * BOLT)


def test_without_a_harvest_the_gun_runs_dry_but_never_for_good():
    raid = run(fighting(QUIET + "gentle = true"), 4 * SECOND, fire=True)
    assert len(told(raid, Shot)) < 18 and told(raid, DryFire)
    assert run(raid, 5 * SECOND).ships[0].ammunition == 3 * BOLT


def test_red_costs_a_ship_and_the_multiplier_and_clears_the_air():
    raid = put(put(put(fighting(), BLOCK, 36, 20), BLOCK, 42, 20), BLOCK, 60, 2)
    raid.score.charge = 3 * RULES_1.scoring.multiplier_step
    raid = run(raid, 12, EAST)
    assert (raid.lives, raid.multiplier, tally(raid)) == (2, 1, (4, 0))
    assert run(put(raid, BLOCK, 36, 20), 2 * SECOND).lives == 2


def test_the_next_square_is_only_a_near_miss():
    raid = run(put(fighting(), BLOCK, 36, 21), 30, EAST)
    assert (raid.lives, raid.score.grazes) == (3, 1) and raid.score.charge


def test_a_dash_goes_through_red_and_must_recover():
    raid = run(put(fighting(), BLOCK, 35, 20), 60, EAST, dash=True)
    assert (raid.lives, raid.score.dashes, tally(raid)) == (3, 1, (4, 0))


def test_a_seed_turns_what_is_around_it_and_grows():
    raid = run(put(fighting(), BLOCK, 38, 20), 1, aim=EAST, plant=True)
    assert (tally(raid), raid.ships[0].energy) == ((0, 4 + 7), 0)
    raid = run(raid, 80, WEST, aim=EAST, plant=True)
    assert tally(raid)[1] > 20 and raid.score.planted == 1


def test_the_births_that_are_shown_are_the_ones_that_come():
    raid = put(fighting(), ".RR RR. .R.", 34, 19)
    terrain, world = raid.field.terrain, oracle.squares_of(raid.board)
    now = {place for place, glyph in world.items() if glyph == "R"}
    foresight = Foresight()
    for _ in range(3):
        foresight.update(raid.field)
    births = [*foresight.births(terrain.disc(*raid.ships[0].at, 9))]
    assert len(births) == 3
    for born in births:
        world = oracle.step(world)
        assert {divmod(n, 64)[::-1] for n in born.tolist()} == set(world) - now != set()


def test_the_multiplier_is_fed_only_in_a_fight():
    raid = run(fighting(QUIET + "gentle = true"), 4 * SECOND)
    assert run(put(raid, "BB BB", 36, 20), 12, EAST).score.charge == 0
    raid = run(put(raid, BLOCK, 42, 20), 10, aim=EAST, fire=True)
    assert run(raid, 8, EAST).score.charge > 0


def test_two_ships_fly_apart_and_share_their_lives():
    raid = fighting(players=2)
    raid = run(put(raid, BLOCK, 35, 24).act(ShipInput(1, SOUTH, 4)), 20, NORTH)
    assert [*map(square, raid.ships)] == [(29, 13), (35, 27)] and raid.lives == 5 - 1


def fired(*pictures, ticks=30):
    """The red cells that one shot to the east leaves."""

    def left(raid):
        for picture in pictures:
            put(raid, *picture)
        return tally(run(run(raid, 1, aim=EAST, fire=True), ticks))[0]

    return left


def ram(raid):
    return tally(run(put(raid, BLOCK, 36, 20), 10, EAST, dash=True))[0]


def stasis(raid):
    return run(raid, 28, EAST, dash=True).board.generation


def burner(raid):
    return run(raid, 30, WEST).ships[0].at[0]


def magnet(raid):
    return tally(run(put(raid, "BB BB", 35, 20), 1))[1]


def skimmer(raid):
    raid.ships[0].ammunition = 4 * BOLT
    return -run(put(raid, BLOCK, 36, 21), 30, EAST).ships[0].ammunition


def overflow(raid):
    raid = put(put(raid, BLOCK, 32, 5), "BBBBB BBBBB BBBBB BBBBB", 30, 18)
    return tally(run(raid, 20))[0]


def shield(raid):
    return run(put(raid, BLOCK, 32, 20), 1).score.lost


def shock(raid):
    return tally(run(put(raid, BLOCK, 44, 11), 1, aim=EAST, plant=True))[0]


def escort(raid):
    return -tally(run(raid, 1, aim=EAST, plant=True))[1]


def rapid(raid):
    return -len(told(run(raid, 60, fire=True), Shot))


def chain(raid):
    wave = QUIET + 'parts = [{put = "glider", at = [42, 19]}]'
    landed = run(fighting(wave, *raid.ranks.elements()), SECOND)
    return fired((BLOCK, 43, 26), ticks=10)(landed)


LESS_WITH = {
    "fan": fired((BLOCK, 46, 23)),
    "pierce": fired((BLOCK, 38, 20), (BLOCK, 50, 20)),
    "ricochet": fired((WALL, 38, 0), (BLOCK, 24, 20)),
    "heavy": fired((BLOCK, 40, 20), (BLOCK, 44, 20)),
    "seeker": fired((BLOCK, 50, 23)),
    "tail": fired((BLOCK, 22, 20)),
} | {
    trial.__name__: trial
    for trial in (
        rapid,
        chain,
        ram,
        stasis,
        burner,
        magnet,
        skimmer,
        overflow,
        shield,
        shock,
        escort,
    )
}


@pytest.mark.parametrize("upgrade", RULES_1.upgrades)
def test_every_upgrade_does_what_its_card_says(upgrade):
    measure = LESS_WITH[upgrade]
    assert measure(fighting(QUIET, upgrade)) < measure(fighting())
