"""The six bosses, and the goals that came with them."""

from dataclasses import replace

import pytest
from flying import BLOCK, CALM, EAST, put, run, sowing, told

from game.flight.field import BLUE, DEAD, RED
from game.flight.geometry import SECOND
from game.flight.rules import burst
from game.modes.raid import flights
from game.modes.raid.rules import machines
from game.modes.raid.rules.events import EnemyAnnounced, ZoneLost
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import KEY, script_of
from game.modes.raid.rules.settings import RunKind
from game.modes.raid.rules.state import DONE


def landed(boss):
    """Without its escorts, and with a ship that nothing can hit and no bomb falls on."""
    level = flights.bosses()[boss]
    script = script_of(level)
    wave = script.waves[0]._replace(pace=0, gentle=True, speed=30)
    level = replace(level, sections={KEY: script._replace(waves=(wave,))})
    raid = run(Raid.start(flights.planned(RunKind.MISSION, level, 1, "normal")), 155)
    raid.ships[0].safe_until = 10**6
    return raid


def damage(raid):
    return sum(part.damage for part in raid.machines)


def shoot(raid):
    burst(raid, raid.ships[0], raid.machines[0].centre(raid.board.generation), 4)
    return run(raid, 2)


def beat(raid, part):
    machines.hurt(raid, part, part.strength)
    return run(raid, 2)


@pytest.mark.parametrize("boss", flights.bosses())
def test_debris_cannot_break_a_boss_and_each_phase_follows_the_last(boss):
    raid = landed(boss)
    (x, y), terrain = raid.machines[0].centre(raid.board.generation), raid.field.terrain
    raid.field = raid.field.painted(RED, terrain.disc(x, y, 9)[::3])
    raid = run(raid, 10)
    body = raid.machines[0].placed.body(terrain, raid.board.generation)
    assert not raid.field.has(DEAD, body) and not damage(raid)
    for phase in range(1, raid.stage.wave.phases + 1):
        assert raid.progress.boss_phase == phase
        while raid.machines:
            raid.progress.shielded = False
            machines.hurt(raid, raid.machines[0], 10**5)
        raid = run(raid, 155)
    assert raid.won and phase > 1


@pytest.mark.parametrize(
    ("boss", "hurt"), [("hydra", True), ("prism", False), ("flagship", False), ("rival", False)]
)
def test_only_some_are_hurt_by_bolts(boss, hurt):
    assert bool(damage(shoot(landed(boss)))) is hurt


@pytest.mark.parametrize(("boss", "seconds"), [("fortress", 9), ("flagship", 6), ("rival", 3)])
def test_attacks_are_announced(boss, seconds):
    assert told(run(landed(boss), seconds * SECOND), EnemyAnnounced)


def test_the_prism_is_hurt_when_a_turned_glider_comes_home():
    raid = run(landed("prism"), 10 * SECOND)
    stream = raid.progress.stream
    last = next(
        cells for cells in reversed(stream.path[:-20]) if (raid.field.kinds[cells] == RED).all()
    )
    raid.field = raid.field.painted(BLUE, last)
    assert damage(run(raid, 30)) == 0 and damage(run(raid, 2 * SECOND)) == 100


def test_a_head_of_the_hydra_grows_back_weaker_while_another_lives():
    raid = landed("hydra")
    strength = raid.machines[0].strength
    raid = run(beat(raid, raid.machines[0]), 11 * SECOND)
    assert len(raid.machines) == 1
    assert sorted(one.strength for one in run(raid, 4 * SECOND).machines) == [
        strength // 2,
        strength,
    ]


def test_the_flood_cannot_be_hurt_until_it_has_been_burnt_away():
    raid = run(landed("flood"), 75)
    assert len(raid.field.find(RED)) > 250 and not damage(shoot(raid))
    raid.field = raid.field.painted(DEAD, raid.field.find(RED))
    assert damage(shoot(run(raid, 4)))


def test_the_rival_turns_blue_back():
    raid = landed("rival")
    raid = run(put(raid, "BB BB", 24, 14), 50)
    assert not raid.field.find(BLUE).size


def test_the_convoy_crosses_and_red_beside_it_wears_it_down():
    wave = CALM + 'goal = "escort"'
    raid = run(sowing(wave), 4 * SECOND)
    assert raid.progress.zone_damage == 0 and raid.board["blue"].bounds().x in range(14, 18)
    assert run(put(raid, BLOCK, 20, 12), SECOND).progress.zone_damage
    assert run(raid, 15 * SECOND).won


def test_on_a_route_a_zone_that_falls_costs_a_ship_and_not_the_run():
    raid = run(Raid.start(flights.planned(RunKind.RUN, None, 1, "normal")), 100)
    raid.stage = raid.stage._replace(wave=raid.stage.wave._replace(goal="hold", zone=(2, 2, 9, 9)))
    raid.progress.zone_damage = 600
    after = run(raid, 1)
    assert told(after, ZoneLost) and (after.lives, after.progress.zone_damage) == (
        raid.lives - 1,
        0,
    )


def test_a_race_is_won_at_its_last_beacon_and_a_surge_lies_in_the_way():
    raid = run(sowing(CALM.replace("9999", "3") + 'goal = "outrun"'), 2)
    assert [one.type.id for one in raid.arrivals] == ["surge"]
    for done in range(3):
        assert raid.progress.share == DONE * done // 3
        raid.ships[0].at = raid.pickups[0].at
        raid = run(raid, 2)
    assert raid.progress.share == DONE


def test_a_flood_must_be_burnt_before_the_next_comes():
    raid = run(sowing(CALM.replace("9999", "2") + 'goal = "purge"'), 160)
    assert len(raid.field.find(RED)) > 100 and (raid.progress.steps, raid.arrivals) == (1, ())
    raid.field = raid.field.painted(BLUE, raid.field.find(RED))
    assert len(run(raid, 2).arrivals) == 2


@pytest.mark.parametrize(("blocks", "grows"), [(1, False), (2, True)])
def test_a_garden_counts_only_while_it_is_large_enough(blocks, grows):
    raid = sowing(CALM.replace("9999", "8") + 'goal = "garden"')
    assert bool(run(put(raid, "BB BB .. .. " * blocks, 4, 4), 20).progress.share) is grows


def test_the_first_hit_of_a_wave_costs_the_multiplier_and_the_second_a_ship():
    raid = sowing()
    raid.progress.guards, raid.score.charge = 1, 5000
    raid = run(put(raid, BLOCK, 36, 20), 12, EAST)
    assert (raid.lives, raid.multiplier) == (4, 1)
    raid = run(raid, 3 * SECOND)
    assert run(put(raid, BLOCK, 36, 20), 1).lives == 3
