"""Every version of Raid's rules. Replays name them, so a released one never changes."""

from dataclasses import replace
from typing import Any

from game.flight.geometry import SECOND
from game.modes.raid.content import (
    bosses,
    enemies,
    goals,
    life_goals,
    modifiers,
    pickups,
    regions,
    ships,
    upgrades,
    workshop,
)
from game.modes.raid.rules.rule_set import (
    Difficulty,
    EndlessRules,
    RuleSet,
    RunRules,
    ScoreRules,
    SpawnRules,
)
from game.modes.raid.rules.script import Part, Wave


def pool(*records: Any) -> dict[str, Any]:
    return {record.id: record for record in records}


RULES_1 = RuleSet(
    id=1,
    ship=ships.RAIDER,
    upgrades=pool(*upgrades.FIRST_SET),
    enemies=pool(*enemies.FIRST_SET),
    goals=pool(goals.TURN, goals.CLEAR, goals.HOLD, goals.GATHER, goals.BOSS),
    pickups=pool(pickups.RELOAD, pickups.SEED, pickups.MULTIPLIER, pickups.NOVA),
    difficulties={
        "easy": Difficulty(lives=5, speed=75, pace=80),
        "normal": Difficulty(lives=3, speed=100, pace=100),
        "hard": Difficulty(lives=3, speed=125, pace=125),
    },
    run=RunRules(),
    spawning=SpawnRules(camping_bombs=("pi", "replicator", "bomb")),
    scoring=ScoreRules(),
    endless=EndlessRules(
        enemies=(
            *("glider", "spaceship", "bomb", "flock", "pentadecathlon", "heavyweight", "fleet"),
            *("minefield", "acorn", "pulsar", "minelayer", "replicator", "weekender", "gun"),
            *("galaxy", "schick", "puffer", "rake"),
        )
    ),
)

RULES_2 = replace(
    RULES_1,
    id=2,
    ship=ships.SOWER,
    upgrades=pool(*upgrades.SECOND_SET),
    enemies=pool(*enemies.SECOND_SET),
    goals=pool(goals.TURN, goals.CLEAR, goals.HOLD, goals.GATHER, *life_goals.GOALS, *bosses.GOALS),
    pickups=pool(pickups.RELOAD, pickups.ENERGY, pickups.MULTIPLIER, pickups.NOVA),
    difficulties={
        "easy": Difficulty(lives=6, speed=75, pace=80),
        "normal": Difficulty(lives=4, speed=100, pace=100),
        "hard": Difficulty(lives=3, speed=125, pace=125),
    },
    spawning=RULES_1.spawning._replace(overtime=70 * SECOND, overtime_power=2),
    run=RunRules(most_lives=7, first_energy=300, most_seeds=5, garden=True, guards=1),
    scoring=ScoreRules(
        wholes_a_reward=1,
        energy_a_reward=15,
        bonus_a_life=10_000,
        par=75 * SECOND,
        bonus_a_second=100,
        drain_divisor=5,
        charge_a_cell=6,
        charge_a_worth=8,
        charge_a_graze=250,
        charge_a_plant=125,
        charge_a_direct_hit=1000,
    ),
    endless=EndlessRules(
        enemies=(
            *("glider", "spaceship", "bomb", "flock", "pentadecathlon", "hornet", "heavyweight"),
            *("fleet", "minefield", "acorn", "lancer", "pulsar", "minelayer", "replicator"),
            *("flood", "weekender", "gun", "firebomb", "galaxy", "schick", "puffer", "rake"),
        )
    ),
    ships=pool(*ships.SECOND_SET),
    route=regions.ROUTE,
    hardships=modifiers.HARDSHIPS,
    twists=modifiers.TWISTS,
    seed_of_design=workshop.seed_of,
)

RULE_SETS = {rules.id: rules for rules in (RULES_1, RULES_2)}
CURRENT_RULES = RULE_SETS[max(RULE_SETS)]
"""New runs are flown under these."""

NEW_WAVE, NEW_PART = Wave(enemies=("glider", "spaceship", "bomb")), Part("gun", (2, 2))
"""What the editor adds to a level."""
