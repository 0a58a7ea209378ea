"""A version of Dogfight's rules, as data. Times are ticks, and distances are squares."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.flight.patterns import Pattern
from game.flight.ships import ShipType, Upgrade


@dataclass(frozen=True, eq=False)
class RuleSet:
    """Chance draws from `cards` and `bombs` by position, so their orders are rules too."""

    id: int
    ship: ShipType
    cards: Mapping[str, Upgrade]
    offered: int
    first_energy: int
    life_interval: int
    """From one generation to the next."""

    worths: tuple[int, ...]
    """For each round, the number by which its points are multiplied."""
    briefing: int
    round_time: int
    finale: int
    """The time at the end of a round in which points count double."""
    overtime: int
    """The longest that a level match goes on, until one side leads."""
    celebration: int

    hill_side: int
    hill_stay: int
    hill_notice: int
    placing_tries: int
    bombs: tuple[Pattern, ...]
    bomb_interval: int
    bomb_warning: int

    down_points: int
    hull: int
    """The hits by bolts that down a ship."""
    hit_reach: int
    """In units of position, from a ship's middle."""
    hit_grace: int
    """After a hit, further bolts pass by for this long."""
    mend_time: int
    """A hull is whole again this long after its last hit."""
    fuse: int
    """The generations for which a square is shown as a danger before it can down a ship."""
    out_time: int
    safe_time: int
    start_clearing: int
    """A ship that comes back clears the rival's cells this far around."""
