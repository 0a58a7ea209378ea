"""Every version of Raid's rules. Replays name them, so a released one never changes."""

from typing import Any

from game.modes.raid.content import enemies, goals, pickups, ships, upgrades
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

RULE_SETS = {rules.id: rules for rules in (RULES_1,)}
CURRENT_RULES = RULE_SETS[max(RULE_SETS)]
"""New runs are flown under these."""

NEW_WAVE, NEW_PART = Wave(enemies=("glider", "spaceship", "bomb")), Part("gun", (2, 2))
"""What the editor adds to a level."""
