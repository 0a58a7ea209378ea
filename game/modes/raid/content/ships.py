"""The ships, and the seeds that they plant."""

from game.flight.rules import launch
from game.flight.ships import Seed, ShipType, Stats
from game.modes.raid.content.enemies import PI_HEPTOMINO, R_PENTOMINO, REPLICATOR

COLONY = Seed(
    "colony",
    "Seed",
    "A seed turns all that is around it, and grows into a blue colony.",
    icon=(-1j, 0.62, 0.55 + 0.5j, 0.85j, -0.55 + 0.5j, -0.62),
    patterns=(PI_HEPTOMINO, REPLICATOR, R_PENTOMINO),
    radius=6,
)

RAIDER = ShipType(
    "raider", "Raider", "It fires one bolt a shot.", stats=Stats(), gun=launch, seed=COLONY
)
