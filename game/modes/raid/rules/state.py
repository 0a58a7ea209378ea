"""The data of a run: its state at one tick."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from game.engine import Board, Box, Chance
from game.engine.keys import Ints
from game.flight.events import Event
from game.flight.field import Field, Terrain
from game.flight.geometry import Point
from game.flight.machines import Placed, Planting
from game.flight.patterns import Shape
from game.flight.ships import Bolt, Ship
from game.modes.raid.rules.rule_set import Enemy, PickupType, RuleSet
from game.modes.raid.rules.settings import RunSettings
from game.modes.raid.rules.stage import Stage

DONE = 1000
"""A goal's progress is counted in thousandths."""


class SpawnedEnemy(NamedTuple):
    """An enemy that has been announced, or that has landed and still has its shape."""

    type: Enemy
    placed: Placed
    lands: int = 0
    """A tick."""
    boss_part: bool = False
    shots: tuple[int, ...] = ()
    """Further squares that it lands with: the gliders that it has already fired, or a flood."""
    charge: int = 0
    strength: int = 0
    """If not 0, it is held until it has taken this much damage."""
    damage: int = 0

    @property
    def shape(self) -> Shape:
        return self.placed.shape

    @property
    def box(self) -> Box:
        return self.placed.box

    def cells(self, terrain: Terrain) -> Ints:
        return np.append(self.placed.cells(terrain), np.array(self.shots, np.int64))

    def centre(self, generation: int) -> Point:
        return self.placed.centre(generation)


class Stream(NamedTuple):
    """The course of a gun's gliders, outside its housing."""

    lane: Ints
    path: tuple[Ints, ...]
    """The cells of one glider in each generation, until it comes home."""
    first: int
    """The gun's age when its first glider comes out."""
    turned: frozenset[int] = frozenset()
    """The numbers of the gliders that are blue."""


class Pickup(NamedTuple):
    type: PickupType
    at: Point
    ends: int


@dataclass
class Score:
    """The points, and the tally that the ending shows. Replays store these fields by name."""

    points: int = 0
    charge: int = 0
    """What the multiplier is made of."""
    last_turn: int = 0
    """The tick in which a ship last turned a cell."""
    turned: int = 0
    wholes: int = 0
    harvested: int = 0
    grazes: int = 0
    planted: int = 0
    dashes: int = 0
    lost: int = 0
    by_life: int = 0
    """How many of the turned cells blue Life has turned."""
    by_pattern: dict[str, int] = field(default_factory=dict)
    """Of those, how many each pattern has. Earlier states share it, so it must be replaced."""
    best_planting: int = 0
    """The most cells that one planted pattern has turned."""
    best_multiplier: int = 1
    picked_up: int = 0
    direct_hits: int = 0
    zoo: tuple[str, ...] = ()
    """The names of the patterns that have been turned whole."""


class Garden(NamedTuple):
    """What lasts from one wave to the next."""

    cells: str = ""
    """In run-length text."""
    machines: tuple[tuple[str, int, int, int, int, int, int], ...] = ()
    """Of each held planting: its pattern's name, pose, x, y, age, generations left and owner."""


class Phase(Enum):
    BRIEFING = auto()  # Ships may fly, but Life has not started.
    FIGHT = auto()
    CLEARED = auto()
    CHOOSING = auto()
    WON = auto()
    LOST = auto()


@dataclass
class Progress:
    """How far the present wave has come. Times are ticks of the run."""

    phase: Phase = Phase.BRIEFING
    since: int = 0  # When the phase began.
    share: int = 0  # Of the goal, up to `DONE`.
    turned: int = 0
    gathered: int = 0
    zone_damage: int = 0
    most_red: int = 0
    arrived: int = 0
    last_arrival: int = 0
    last_pickup: int = 0
    life_owed: int = 0  # How far the next generation has come.
    life_stopped_until: int = 0
    camps: tuple[tuple[Point, int], ...] = ()  # Where each ship has stayed, and since when.
    boss_phase: int = 1
    beaten: tuple[SpawnedEnemy, ...] = ()  # Each with the tick of its defeat as `lands`.
    wrecks: tuple[tuple[Enemy, Point], ...] = ()  # The last few enemies to lose their shape.
    last_attack: int = 0
    guards: int = 0  # The hits that this wave still forgives.
    steps: int = 0  # What a goal counts for itself.
    stream: Stream | None = None
    shielded: bool = False  # Whether held enemies take no damage just now.


@dataclass
class RaidState(ABC):
    """What the rules and the hooks of content read and change. It is flight's `World`."""

    settings: RunSettings
    stage: Stage
    field: Field
    ships: list[Ship]
    lives: int
    ranks: Counter[str]
    """Of the upgrades that the players share, by id."""
    progress: Progress
    score: Score
    tick: int = 0
    wave: int = 0
    """How many waves came before this one."""
    shields: int = 0
    lanes: tuple[int, ...] = (0,)
    """That of each wave so far, and of the next once it is settled."""
    picks: int = 0
    """How many cards are still to be taken."""
    offer: tuple[str, ...] = ()
    bolts: tuple[Bolt, ...] = ()
    arrivals: tuple[SpawnedEnemy, ...] = ()
    """The enemies that have been announced, and have not yet landed."""
    enemies: tuple[SpawnedEnemy, ...] = ()
    pickups: tuple[Pickup, ...] = ()
    plantings: tuple[Planting, ...] = ()
    garden: Garden = Garden()  # noqa: RUF009
    """It is set between two waves, and waits through a detour."""
    events: tuple[Event, ...] = ()
    """What happened in the tick that led here."""

    @abstractmethod
    def emit(self, event: Event) -> None: ...

    @property
    def rules(self) -> RuleSet:
        return self.stage.rules

    @property
    def board(self) -> Board:
        return self.field.board

    @property
    def multiplier(self) -> int:
        return 1 + self.score.charge // self.rules.scoring.multiplier_step

    def chance(self, *key: int | str) -> Chance:
        """It depends on the wave and not the tick, so one seed gives every player the same run."""
        return Chance(self.settings.seed, self.wave, *key)

    @property
    def spare_hits(self) -> int:
        """Those that would cost no ship."""
        return self.shields + self.progress.guards

    @property
    def route(self) -> list[Stage]:
        """The stages so far, with this one."""
        lanes = enumerate(self.lanes[: self.wave + 1])
        return [stage for number, lane in lanes if (stage := self.settings.stage(number, lane))]

    @property
    def ways(self) -> list[Stage]:
        """The stages that may follow this one."""
        stages = (self.settings.stage(self.wave + 1, lane) for lane in self.stage.exits)
        return [stage for stage in stages if stage]

    @property
    def choices(self) -> int:
        """Among how many cards, or else ways on, the players must choose just now."""
        undecided = self.progress.phase is Phase.CHOOSING and len(self.lanes) == self.wave + 1
        return (len(self.offer) or len(self.stage.exits) * undecided) * (self.lives > 0)

    @property
    def machines(self) -> list[SpawnedEnemy]:
        """The enemies that are held."""
        return [enemy for enemy in self.enemies if enemy.strength]

    def update(self, old: SpawnedEnemy, new: SpawnedEnemy) -> None:
        self.enemies = tuple(new if other is old else other for other in self.enemies)

    def remove(self, enemy: SpawnedEnemy) -> None:
        """Stop following an enemy. Its cells stay on the field."""
        self.enemies = tuple(other for other in self.enemies if other is not enemy)
