"""Each upgrade that acts on Life, and each ship, does what its card says."""

import pytest
from flying import BLOCK, CALM, EAST, WEST, plant, put, run, sowing, tally, told

from game.flight.events import Plant
from game.flight.field import BLUE, RED
from game.flight.geometry import SECOND
from game.flight.ships import BOLT
from game.modes.raid.content import CURRENT_RULES, RULES_1
from game.modes.raid.rules.raid import begin_wave
from game.modes.raid.rules.state import Garden, Phase

CHARGED = "uu uu"
NEW = [one.id for one in CURRENT_RULES.upgrades.values() if not one.seed]
NEW = [name for name in NEW if name not in RULES_1.upgrades or name in ("shock", "escort")]


def charged(raid):
    return int(raid.field.charged.sum())


def drained(raid):
    raid.ships[0].energy, raid.ships[0].ammunition = 0, 5 * BOLT
    return raid


def turning(raid):
    """A charged block turns half of a red one in the next generation."""
    return put(put(raid, CHARGED, 4, 2), BLOCK, 7, 2)


def shot_glider(raid, ticks=12):
    wave = CALM + 'parts = [{put = "glider", at = [42, 19]}]'
    raid = run(sowing(wave, *raid.ranks.elements()), SECOND)
    raid.ships[0].counters = {"martyr": 3}
    return run(run(raid, 1, aim=EAST, fire=True), ticks)


def planted(raid):
    return len(plant(raid, "torpedo").plantings)


def energy(raid):
    return run(drained(raid), SECOND).ships[0].energy


def escort(raid):
    raid.ships[0].counters = {"escort": 3}
    return planted(raid)


def dawn(raid):
    raid.garden = Garden("2o$2o")
    begin_wave(raid, raid.stage)
    raid.progress.phase = Phase.FIGHT
    return charged(run(raid, 4))


def drill(raid):
    wave = CALM + 'parts = [{put = "nest", at = [52, 16], strength = 900}]'
    raid = run(sowing(wave, *raid.ranks.elements()), 70)
    return run(put(raid, CHARGED, 55, 13), 12).machines[0].damage


def thunder(raid):
    raid.ships[0].counters = {"thunder": 49}
    return -tally(run(put(turning(raid), BLOCK, 13, 5), 2))[0]


MORE_WITH = {
    "shock": lambda raid: -tally(plant(put(raid, BLOCK, 39, 23), "torpedo"))[0],
    "escort": escort,
    "arc": lambda raid: -tally(run(put(put(raid, CHARGED, 4, 4), BLOCK, 8, 4), 2))[0],
    "capacitor": lambda raid: charged(run(put(raid, CHARGED, 4, 4), 2 * 270)),
    "contagion": lambda raid: charged(run(put(put(raid, CHARGED, 4, 4), BLOCK, 7, 4), 2)),
    "fuse": lambda raid: -tally(run(put(put(raid, CHARGED, 4, 4), BLOCK, 9, 4), 2))[0],
    "sling": lambda raid: told(plant(raid, "grenade"), Plant)[0].at[0],
    "roots": lambda raid: raid.ships[0].energy,
    "sunlight": energy,
    "compost": lambda raid: energy(put(raid, "BB BB", 32, 20)),
    "thumb": energy,
    "twin": planted,
    "volley": planted,
    "turncoat": lambda raid: charged(shot_glider(raid)),
    "about": lambda raid: -shot_glider(raid, 60).board["blue"].bounds().y,
    "martyr": lambda raid: len(shot_glider(raid).plantings),
    "rounds": lambda raid: charged(run(put(raid, BLOCK, 40, 20), 8, aim=EAST, fire=True)),
    "wake": lambda raid: charged(run(raid, 4, EAST, dash=True)),
    "dynamo": lambda raid: charged(run(put(raid, "BB BB", 36, 26), 8, EAST, dash=True)),
    "conductor": lambda raid: charged(run(put(raid, "#.BB #.BB", 4, 4), 34)),
    "halo": lambda raid: charged(run(put(raid, "BB BB", 40, 20), 18)),
    "mutagen": lambda raid: len(run(put(raid, BLOCK, 8, 8), 242).plantings),
    "trail": lambda raid: len(run(plant(run(raid, 60, WEST), "torpedo"), 100).plantings),
    "orchard": lambda raid: energy(put(raid, "BB.BB BB.BB", 4, 4)),
    "feedback": lambda raid: energy(turning(raid)),
    "arsenal": lambda raid: run(drained(turning(raid)), 2).ships[0].ammunition,
    "thunder": thunder,
    "bloom": lambda raid: run(turning(raid), 2).score.charge,
    "overclock": lambda raid: run(turning(raid), 2).score.points,
    "winter": lambda raid: -run(raid, SECOND).board.generation,
    "reaper": lambda raid: len(run(put(raid, "BBBBB " * 5, 30, 18), 1).plantings),
    "static": lambda raid: len(run(put(raid, BLOCK, 36, 21), 14, EAST).plantings),
    "will": lambda raid: len(run(put(raid, BLOCK, 32, 20), 1).plantings),
    "dawn": dawn,
    "drill": drill,
}


@pytest.mark.parametrize("upgrade", NEW)
def test_every_upgrade_does_what_its_card_says(upgrade):
    def measured(*upgrades):
        raid = sowing(CALM, *upgrades)
        raid.ships[0].counters = {"reaper": 20}
        return MORE_WITH[upgrade](raid)

    assert measured(upgrade) > measured()


def test_the_hermit_cannot_fire_and_is_offered_no_card_for_a_gun():
    raid = sowing(CALM.replace("9999", "1") * 2, ship="hermit")
    assert not run(raid, 20, aim=EAST, fire=True).bolts
    offered = set()
    for seed in range(12):
        raid = sowing(CALM.replace("9999", "1") * 2, ship="hermit", seed=seed)
        offered |= {*run(turning(raid), 3 * SECOND).offer}
    assert len(offered) > 15 and not any(raid.rules.upgrades[one].needs_gun for one in offered)


def test_the_masons_dash_lays_a_wall():
    assert run(sowing(ship="mason"), 5, EAST, dash=True).board.picture().count("#") == 11


def test_the_forager_brings_mutants_and_lives_on_what_they_leave():
    raid = run(drained(sowing(ship="forager")), 4 * SECOND)
    (pickup,), before = raid.pickups, raid.ships[0].energy
    raid.ships[0].at = pickup.at
    assert run(raid, 1).ships[0].energy >= before + 150


def test_the_harpoons_bolt_goes_through_three_targets():
    raid = sowing(ship="harpoon")
    raid.ships[0].at = 300, raid.ships[0].at[1]
    for x in (15, 30, 45, 58):
        put(raid, BLOCK, x, 20)
    raid = run(run(raid, 1, aim=EAST, fire=True), 45)
    assert (len(raid.field.find(BLUE)), len(raid.field.find(RED))) == (12, 4)


def test_the_sapper_gains_energy_from_a_near_miss():
    raid = run(put(drained(sowing(ship="sapper")), BLOCK, 36, 21), 20, EAST)
    assert (raid.score.grazes, raid.ships[0].energy) == (1, 15 + 80)
