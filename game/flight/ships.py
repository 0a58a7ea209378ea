"""The data of flight: the records that describe a ship, its state, and the world around it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, TypeVar

from game.flight.events import Event
from game.flight.field import RIVALS, Field
from game.flight.geometry import FULL_TURN, SECOND, SQUARE, Point
from game.flight.patterns import Pattern

FULL_THROTTLE = 4
BOLT = 60
"""Units of ammunition in one bolt."""

T = TypeVar("T")
Hooks = Mapping[type[Event], Callable[[Any, "Ship", Any, int], None]]
"""For each type of event, a function of the world, the ship, the event and the record's rank."""


@dataclass(frozen=True)
class Stats:
    """A ship's numbers. Times are ticks, speeds are units a tick, and radii are squares.

    Released rule sets rely on these defaults. A new stat needs one that changes nothing.
    """

    speed: int = 22 * SQUARE // SECOND
    hull: int = 100  # Half the width that walls stop, in units.
    core: int = 64  # Half the width that the rival's cells can hit, in units.
    graze_radius: int = 2
    graze_delay: int = SECOND

    dash_speed: int = 245
    dash_ticks: int = 10
    dash_grace: int = 8  # It stays safe for this long afterwards.
    dash_delay: int = 90

    magazine: int = 30 * BOLT
    trickle_limit: int = 3 * BOLT  # Below this, a unit comes back in every tick.
    harvest_radius: int = 2
    ammunition_a_cell: int = BOLT // 2

    shot_cost: int = BOLT
    shot_delay: int = 12
    shot_percent: int = 100  # Scales both the cost and the delay.
    bolt_hops: int = 2  # In a tick. A hop is under a square, so that no wall is too thin.
    bolt_hop: int = 192
    bolt_ticks: int = 22
    bolt_radius: int = 3
    bursts: int = 1
    burst_delay: int = 2
    bounces: int = 0
    homing: int = 0  # Whether bolts bend towards the rival's cells.
    homing_radius: int = 2
    homing_turn: int = 3

    most_seeds: int = 3
    throw: int = 12  # In squares.
    plant_delay: int = SECOND
    extra_seed_radius: int = 0

    def plus(self, changes: Mapping[str, int], times: int) -> Stats:
        sums = {name: getattr(self, name) + times * change for name, change in changes.items()}
        return replace(self, **sums)


@dataclass(frozen=True, eq=False)
class Seed:
    """What a ship plants."""

    id: str
    name: str
    text: str
    icon: tuple[complex, ...]
    """The corners of a polygon that reaches about 1 from its middle."""
    patterns: tuple[Pattern, ...]
    """It grows into the first of these that behaves under the board's rule."""
    radius: int
    """It turns the rival's cells this far around."""
    hooks: Hooks = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class ShipType:
    id: str
    name: str
    text: str
    stats: Stats
    gun: Callable[[Any, Ship], None]
    """Launches the bolts of one shot."""
    seed: Seed
    hooks: Hooks = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Upgrade:
    id: str
    name: str
    texts: tuple[str, ...]
    """What each rank does. It has as many ranks as texts."""
    icon: str
    """A square picture in level glyphs, with spaces between its rows."""
    stats: Mapping[str, int] = field(default_factory=dict)
    """What each rank adds to the `Stats` with those names."""
    hooks: Hooks = field(default_factory=dict)
    when_taken: Callable[[Any], None] = lambda world: None


class ShipInput(NamedTuple):
    """The state of one player's controls. It holds until their next input."""

    seat: int
    heading: int = 0
    throttle: int = 0
    aim: int = 3 * FULL_TURN // 4
    fire: bool = False
    dash: bool = False
    plant: bool = False


@dataclass
class Ship:
    """Times are the world's ticks."""

    type: ShipType
    team: int
    rival: int
    seat: int
    at: Point
    input: ShipInput
    stats: Stats
    """Those of its type, with its upgrades added."""
    upgrades: tuple[tuple[Upgrade, int], ...]
    """Each with its rank. Their hooks run in this order."""
    ammunition: int
    seeds: int = 0
    safe_until: int = 0
    fires_at: int = 0
    plants_at: int = 0
    dashes_at: int = 0
    grazes_at: int = 0
    dash_ends: int = 0
    dash_heading: int = 0
    counters: Mapping[str, int] = field(default_factory=dict)
    """What its hooks remember. Earlier states share the mapping, so a hook must replace it."""

    @staticmethod
    def new(
        kind: ShipType, team: int, seat: int, at: Point, ranks: Iterable[tuple[Upgrade, int]] = ()
    ) -> Ship:
        stats, upgrades = kind.stats, tuple(ranks)
        for upgrade, rank in upgrades:
            stats = stats.plus(upgrade.stats, rank)
        rival, controls = RIVALS[team], ShipInput(seat)
        return Ship(kind, team, rival, seat, at, controls, stats, upgrades, stats.magazine)

    def reload(self, ammunition: int) -> None:
        self.ammunition = min(self.stats.magazine, self.ammunition + ammunition)

    def add_seeds(self, count: int) -> None:
        self.seeds = min(self.stats.most_seeds, self.seeds + count)


class Bolt(NamedTuple):
    owner: int
    """The seat of the ship that fired it."""
    at: Point
    angle: int
    radius: int
    ends: int
    bursts: int
    bounces: int
    armed_at: int = 0


class World(Protocol):
    """The part of a game's state that flight changes. Hand it a copy, with copies of the ships."""

    tick: int
    field: Field
    ships: list[Ship]
    """By seat."""
    bolts: tuple[Bolt, ...]

    def emit(self, event: Event) -> None:
        """Keep an event for the screen, apply the game's own rules to it, and run its hooks."""


def copy(value: T) -> T:
    """A shallow copy of a dataclass. The standard library's would take a tenth of a tick."""
    new = object.__new__(type(value))
    new.__dict__ = value.__dict__.copy()
    return new
