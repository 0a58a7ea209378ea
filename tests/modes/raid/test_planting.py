"""Planting: what each pattern is, where it lands, and what its charge does."""

import oracle
import pytest
from flying import (
    BLOCK,
    CALM,
    EAST,
    NORTH,
    SOUTH,
    WEST,
    plant,
    put,
    run,
    sowing,
    square,
    tally,
    told,
)

from game.engine import LIFE
from game.flight import planting
from game.flight.content import seeds
from game.flight.courses import course
from game.flight.events import ChargeTurned, WallHit
from game.flight.field import BLUE
from game.flight.geometry import SECOND, middle
from game.flight.machines import Placed
from game.flight.moves import Choose
from game.flight.patterns import shape
from game.flight.ships import ShipInput
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.rules.events import MachineHit

SEEDS = {seed.id: seed for seed in (seeds.TORPEDO, *seeds.TO_FIND)}
GRATE = "H " * 40
NEST = CALM + 'parts = [{put = "nest", at = [52, 16], strength = 140}]'


def alive(raid):
    return {at for at, glyph in oracle.squares_of(raid.board).items() if glyph not in "#H"}


def with_seed(name, waves=CALM, **more):
    raid = sowing(waves, *{name} - {"torpedo", "grenade"}, **more)
    raid.ships[0].at = middle(14), middle(20)
    return raid


@pytest.mark.parametrize("name", sorted({*SEEDS} - {"wall", "hive"}))
def test_what_is_planted_is_real_life_whether_it_is_held_or_not(name):
    raid = plant(with_seed(name), name)
    raid.ships[0].at = middle(1), middle(1)  # Out of its way.
    first, world = raid.board.generation, dict.fromkeys(alive(raid), "B")
    assert len(world) == len(shape(SEEDS[name].patterns[0], 0, LIFE).cells[0])
    raid = run(raid, 32)
    for _ in range(raid.board.generation - first):
        world = oracle.step(world, edge="dead", size=(64, 40))
    assert alive(raid) == set(world)


def test_every_enemy_in_the_zoo_can_be_planted():
    zoo = {one.pattern.cells for one in CURRENT_RULES.enemies.values() if one.worth}
    assert zoo <= {seed.patterns[0].cells for seed in SEEDS.values()}


def test_a_pattern_costs_energy_which_comes_back():
    raid = sowing()
    raid.ships[0].energy = 120
    raid = plant(raid, "torpedo")
    assert raid.ships[0].energy < 25 and plant(run(raid, 20), "torpedo").score.planted == 1
    assert plant(run(raid, 80), "torpedo").score.planted == 2


def test_a_torpedo_crosses_a_grate_that_stops_bolts_and_ships_and_gets_the_credit():
    def field():
        return put(put(with_seed("torpedo"), GRATE, 30, 0), BLOCK, 40, 20)

    shot = run(field(), 2 * SECOND, EAST, aim=EAST, fire=True)
    assert (tally(shot)[0], square(shot.ships[0])[0]) == (4, 29) and told(shot, WallHit)
    raid = run(plant(field(), "torpedo"), 80)
    assert tally(raid)[0] == 0 and told(raid, ChargeTurned)
    assert raid.score.by_life == 4 and raid.score.by_pattern == {"Spaceship": 4}


@pytest.mark.parametrize("aim", [EAST, SOUTH, WEST, NORTH])
@pytest.mark.parametrize("lean", [-6, 6])
@pytest.mark.parametrize("shift", [0, 1])
def test_a_torpedo_bounces_to_the_side_of_the_aim_and_where_its_ghost_says(aim, lean, shift):
    raid = sowing()
    ship, terrain = raid.ships[0], raid.field.terrain
    ship.at = middle((32, 48, 32, 16)[aim // 64 - 3] + shift), middle(20 + shift)
    ship.input = ShipInput(0, aim=(aim + lean) % 256)
    at, posed = planting.aimed(raid.field, ship)
    ghost = course(terrain, Placed.around(posed, at))
    board = plant(raid, "torpedo", ship.input.aim).board.after(72)
    before, after = (one.cells.bounds() for one in (board, board.after(4)))
    way = complex(after.x - before.x, after.y - before.y) / 1j ** (aim // 64)
    assert (board.population, way) == (5, complex(-1, lean / 6))
    glider = middle(before.x + 1), middle(before.y + 1)
    assert terrain.squared_distances(glider, ghost).min() <= 4


@pytest.mark.parametrize(
    ("name", "x", "direct"), [("torpedo", 50, True), ("grenade", 33, True), ("grenade", 46, False)]
)
def test_a_direct_hit_gives_energy_back_and_feeds_the_multiplier_once(name, x, direct):
    raid = plant(put(with_seed(name), ".RR. R..R .RR.", x, 19), name)
    raid.ships[0].energy = 0
    raid = run(raid, 3 * SECOND)
    assert raid.score.by_life and raid.score.direct_hits == direct == bool(raid.score.charge)
    assert raid.ships[0].energy == 3 * 66 + direct * SEEDS[name].cost * 0.4


def test_torpedoes_that_are_launched_without_a_pause_do_not_wreck_each_other():
    raid = run(with_seed("torpedo", CALM.replace("30", "15")), 200, aim=EAST, plant=True)
    assert raid.score.planted == raid.board.census()["lightweight spaceship"] >= 3


def test_charged_cells_are_not_harvested_until_their_charge_is_spent():
    raid = plant(with_seed("mine"), "mine", throw=5)
    raid = run(raid, 13, EAST)
    assert raid.score.harvested == 0 and run(raid, 9 * SECOND).score.harvested == 6


def test_a_held_ward_swallows_what_would_break_it():
    raid = plant(with_seed("ward"), "ward")
    raid = run(put(raid, ".r..r r.... r...r rrrr.", 48, 18), 80)
    assert len(alive(raid)) in (48, 56, 72) and "r" not in raid.board.picture().lower()


def test_a_wall_stands_for_a_while():
    raid = run(plant(with_seed("wall"), "wall"), 9 * SECOND)
    assert raid.board.picture().count("#") == 11
    assert "#" not in run(raid, 2 * SECOND).board.picture()


@pytest.mark.parametrize(("name", "gain"), [("well", 60), ("fence", 0)])
def test_a_well_gives_energy(name, gain):
    raid = plant(with_seed(name), name)
    raid.ships[0].energy = 0
    assert run(raid, 2 * SECOND).ships[0].energy == 2 * 66 + gain


def test_a_hive_launches_torpedoes():
    raid = run(plant(put(with_seed("hive"), BLOCK, 52, 20), "hive"), 2 * SECOND)
    assert raid.score.by_pattern == {"Spaceship": 4}


def test_charged_red_shrugs_off_bolts_eats_the_garden_and_is_drained_by_a_dash():
    assert run(put(put(sowing(), "rr rr", 40, 20), "BB BB", 40, 17), 2).field.find(BLUE).size == 2
    raid = run(put(sowing(), "rr rr", 40, 20), 30, aim=EAST, fire=True)
    assert not raid.field.find(BLUE).size and raid.field.charged.sum() == 4
    assert not run(raid, 10, EAST, dash=True).field.charged.any()


def test_a_dash_charges_the_blue_that_it_passes():
    assert run(put(sowing(), "BB BB", 36, 23), 10, EAST, dash=True).field.charged.sum() == 4


def test_a_nest_takes_two_torpedoes_and_then_works_for_blue():
    raid = run(with_seed("torpedo", NEST), 70)
    raid = run(plant(raid, "torpedo"), 2 * SECOND)
    (hit,), (nest,) = told(raid, MachineHit), raid.machines
    assert 9 * 8 <= hit.damage == nest.damage < 140
    raid = run(plant(raid, "torpedo"), 2 * SECOND)
    assert not raid.machines and "Octagon" in raid.score.zoo
    assert "u" in raid.board.picture((52, 16, 8, 8))


def test_a_pattern_that_stands_beside_a_nest_hurts_it_only_once():
    raid = run(with_seed("mine", NEST.replace("140", "900")), 70)
    (nest,) = run(put(raid, "uu uu", 55, 13), 2 * SECOND).machines
    assert nest.damage == 4 * 8


def test_the_garden_and_its_machines_last_into_the_next_wave():
    raid = with_seed("fence", CALM.replace("9999", "4") + CALM)
    raid = plant(put(put(raid, "BB BB", 50, 5), BLOCK, 14, 10), "fence")
    raid = run(run(raid, 3 * SECOND, aim=NORTH, fire=True).act(Choose(1)), 1)
    assert raid.wave == 1 and [one.name for one in raid.plantings] == ["Pentadecathlon"]
    assert {(50, 5), (14, 10)} <= alive(raid)
