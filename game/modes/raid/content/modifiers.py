"""The hardships that the levels of threat add, and the twists of the daily run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.flight.geometry import SECOND
from game.modes.raid.rules.rule_set import Difficulty, Modifier, RuleSet


def _changed(rules: RuleSet, part: str, **values: object) -> RuleSet:
    return replace(rules, **{part: getattr(rules, part)._replace(**values)})


def _scaled(rules: RuleSet, **percents: int) -> RuleSet:
    stats = rules.ship.stats
    scaled = {name: getattr(stats, name) * percent // 100 for name, percent in percents.items()}
    return replace(rules, ship=replace(rules.ship, stats=replace(stats, **scaled)))


def _harder(rules: RuleSet, lives: int = 0, speed: int = 0, pace: int = 0) -> RuleSet:
    difficulties = {
        name: Difficulty(one.lives + lives, one.speed + speed, one.pace + pace)
        for name, one in rules.difficulties.items()
    }
    return replace(rules, difficulties=difficulties)


def _starting_with(*upgrades: str) -> Callable[[RuleSet], RuleSet]:
    return partial(_changed, part="run", first_upgrades=upgrades)


HARDSHIPS = (
    Modifier("Crowds", "A fifth more enemies come.", partial(_harder, pace=20)),
    Modifier(
        "Thick hides",
        "Nests and bosses take a fifth more to turn.",
        partial(_changed, part="run", strength_percent=120),
    ),
    Modifier("Drought", "Energy comes back a tenth slower.", partial(_scaled, energy_a_second=90)),
    Modifier(
        "Short notice",
        "Enemies land sooner after their warning.",
        partial(_changed, part="spawning", warning=56),
    ),
    Modifier(
        "Lean harvests",
        "A harvest gives a fifth fewer bolts.",
        partial(_scaled, ammunition_a_cell=80),
    ),
    Modifier(
        "Hornets",
        "Charged gliders join every stop.",
        partial(_changed, part="route", extra_enemies=("hornet",)),
    ),
    Modifier("Quickening", "Life runs a twentieth faster.", partial(_harder, speed=5)),
    Modifier(
        "Slim pickings",
        "An offer has only two cards.",
        partial(_changed, part="run", offered_upgrades=2),
    ),
    Modifier(
        "No respite",
        "Enemies come ever faster after one minute in a wave.",
        partial(_changed, part="spawning", overtime=60 * SECOND),
    ),
    Modifier(
        "Last legs",
        "Even the first hit in a wave costs a ship.",
        partial(_changed, part="run", guards=0),
    ),
)

TWISTS = (
    Modifier("Plague", "Charge spreads to the cells that it turns.", _starting_with("contagion")),
    Modifier("Broadside", "Every pattern is planted three abreast.", _starting_with("volley")),
    Modifier("Mirror", "Every pattern is planted behind you too.", _starting_with("twin")),
    Modifier("Fireworks", "Enemies that you turn go off.", _starting_with("martyr", "martyr")),
    Modifier("Storm", "Life is faster, and its cells earn double.", _starting_with("overclock")),
    Modifier("Long reach", "Charge reaches further, for red too.", _starting_with("arc", "arc")),
    Modifier(
        "Rush hour",
        "A third more enemies come, and you have two more ships.",
        partial(_harder, lives=2, pace=33),
    ),
    Modifier(
        "Plenty",
        "Energy comes back twice as fast, and harvests give half the bolts.",
        partial(_scaled, energy_a_second=200, ammunition_a_cell=50),
    ),
)
