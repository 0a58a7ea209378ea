"""What mutants leave behind."""

from cmath import rect as polar
from dataclasses import replace
from functools import partial
from math import tau

from game.flight.geometry import Point
from game.flight.rules import burst
from game.flight.ships import Ship
from game.modes.raid.rules import scoring
from game.modes.raid.rules.rule_set import PickupType
from game.modes.raid.rules.state import RaidState


def _raise_multiplier(raid: RaidState, ship: Ship, at: Point) -> None:
    scoring.charge(raid, raid.rules.scoring.multiplier_step, always=True)


RELOAD = PickupType(
    "reload",
    "Full reload",
    colour=(190, 240, 255),
    icon=(0.3 - 1j, -0.6 + 0.2j, -0.1 + 0.2j, -0.3 + 1j, 0.6 - 0.2j, 0.1 - 0.2j),
    effect=lambda raid, ship, at: ship.reload(ship.stats.magazine),
)
SEED = PickupType(
    "seed",
    "Seed",
    colour=(96, 240, 180),
    icon=(-1j, 0.62, 0.55 + 0.5j, 0.85j, -0.55 + 0.5j, -0.62),
    effect=lambda raid, ship, at: ship.add_energy(1),
)
ENERGY = replace(
    SEED,
    id="energy",
    name="Full energy",
    effect=lambda raid, ship, at: ship.add_energy(ship.stats.most_energy),
)
MULTIPLIER = PickupType(
    "multiplier",
    "Multiplier",
    colour=(255, 208, 84),
    icon=tuple(p * 1j**n for n in range(4) for p in (0.3, 0.85 + 0.55j, 0.55 + 0.85j)),
    effect=_raise_multiplier,
)
NOVA = PickupType(
    "nova",
    "Nova",
    colour=(222, 120, 255),
    icon=tuple(polar(1.1 - 0.6 * (n % 2), n * tau / 16) for n in range(16)),
    effect=partial(burst, radius=16),
)
