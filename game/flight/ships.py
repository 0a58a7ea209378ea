"""The data of flight: the records that describe a ship, its state, and the world around it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, TypeVar

from game.engine import Rule
from game.flight.events import Event
from game.flight.field import RIVALS, Field
from game.flight.geometry import FULL_TURN, SECOND, SQUARE, Point
from game.flight.machines import Planting
from game.flight.patterns import Pattern, behaves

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
    thrifty: int = 0  # Whether it harvests only while it has room for another bolt.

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
    turns_plain: int = 0  # Whether bolts stop at the cells of no team, and turn them too.
    homing: int = 0  # Whether bolts bend towards the rival's cells.
    homing_radius: int = 2
    homing_turn: int = 3

    most_energy: int = 3
    energy_a_second: int = 0
    energy_a_cell: int = 0  # For each that is harvested.
    seed_percent: int = 100  # Scales what a seed costs.
    throw: int = 12  # In squares.
    shortest_throw: int = 12
    plant_delay: int = SECOND
    extra_seed_radius: int = 0
    hold_percent: int = 100  # Scales how long a planting is held.
    refund_percent: int = 0  # Of a seed's cost, for a direct hit.
    drill_percent: int = 100  # Scales what its team's charge does to a machine.

    charge_reach: int = 0  # The next three set the charge plugin. With no reach it is off.
    charge_length: int = 256
    charge_passed: int = 0
    dash_charge_radius: int = 0  # A dash charges its team's cells, and drains the rival's.
    dash_charge: int = 4
    life_percent: int = 100  # Scales the speed of Life.
    least_mutants: int = 0  # In a thousand generations.
    pickup_percent: int = 100  # Scales the time from one pick-up to the next.

    def plus(self, changes: Mapping[str, int], times: int) -> Stats:
        sums = {name: getattr(self, name) + times * change for name, change in changes.items()}
        return replace(self, **sums)


@dataclass(frozen=True, eq=False)
class Seed:
    """What a ship plants."""

    id: str
    name: str
    text: str
    patterns: tuple[Pattern, ...]
    """It grows into the first of these that behaves under the board's rule."""
    cost: int = 1
    """In energy."""
    charge: int = 0
    """In levels. A charged pattern first clears its own team's cells out of its way."""
    held: int = 0
    """The generations for which nothing can break it."""
    throw_percent: int = 100
    radius: int = 0
    """It turns the rival's cells this far around as it lands."""
    wall: bool = False
    """Whether it is built of walls and not of cells. It stands for as long as it is held."""
    hooks: Hooks = field(default_factory=dict)

    def pattern(self, rule: Rule) -> Pattern:
        working = (one for one in self.patterns if self.wall or behaves(one, rule))
        return next(working, self.patterns[0])


@dataclass(frozen=True, eq=False)
class ShipType:
    id: str
    name: str
    text: str
    stats: Stats
    gun: Callable[[Any, Ship], None] | None
    """Launches the bolts of one shot."""
    seeds: tuple[Seed, ...]
    hooks: Hooks = field(default_factory=dict)
    parts: tuple[str, ...] = ()
    """A sentence each on its gun, its dash and its own rule."""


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
    seed: Seed | None = None
    """One more for the ship to carry."""
    needs_gun: bool = False
    demo: str = "fire"
    """What its card shows: "fire", "dash", "fly", or the id of a seed to plant."""


class ShipInput(NamedTuple):
    """The state of one player's controls. It holds until their next input."""

    seat: int
    heading: int = 0
    throttle: int = 0
    aim: int = 3 * FULL_TURN // 4
    fire: bool = False
    dash: bool = False
    plant: bool = False
    slot: int = 0
    """Which of its seeds it plants."""
    throw: int = 0
    """How many squares away it aims a seed. With 0, that is as far as it can."""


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
    seeds: tuple[Seed, ...]
    energy: int = 0
    """It pays for seeds."""
    safe_until: int = 0
    out_until: int = 0
    """Until then it is not on the field."""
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
        seeds = *kind.seeds, *(upgrade.seed for upgrade, _ in upgrades if upgrade.seed)
        return Ship(kind, team, rival, seat, at, controls, stats, upgrades, stats.magazine, seeds)

    @property
    def seed(self) -> Seed:
        return self.seeds[self.input.slot % len(self.seeds)]

    def cost(self, seed: Seed) -> int:
        return min(self.stats.most_energy, seed.cost * self.stats.seed_percent // 100)

    def reload(self, ammunition: int) -> None:
        self.ammunition = min(self.stats.magazine, self.ammunition + ammunition)

    def add_energy(self, energy: int) -> None:
        self.energy = min(self.stats.most_energy, self.energy + energy)

    def count(self, name: str, amount: int, limit: int) -> bool:
        """Add to one of its counters, and say whether that reached the limit and began again."""
        total = self.counters.get(name, 0) + amount
        self.counters = {**self.counters, name: total * (total < limit)}
        return total >= limit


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
    plantings: tuple[Planting, ...]

    def emit(self, event: Event) -> None:
        """Keep an event for the screen, apply the game's own rules to it, and run its hooks."""


def copy(value: T) -> T:
    """A shallow copy of a dataclass. The standard library's would take a tenth of a tick."""
    new = object.__new__(type(value))
    new.__dict__ = value.__dict__.copy()
    return new
