"""The data of a run: its state at one tick, and the moves that only Raid has."""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from game.engine import Board, Box, Chance
from game.engine.keys import Ints
from game.flight.events import Event
from game.flight.field import Field, Terrain
from game.flight.geometry import SQUARE, Point
from game.flight.patterns import Shape
from game.flight.ships import Bolt, Ship
from game.modes.raid.rules.rule_set import Enemy, PickupType, RuleSet
from game.modes.raid.rules.settings import RunSettings, Stage

DONE = 1000
"""A goal's progress is counted in thousandths."""


class Choose(NamedTuple):
    """The move that takes an upgrade."""

    place: int
    """Its position in the offer."""


@dataclass(frozen=True)
class Resign:
    """The move that ends the run, with the score as it stands."""


class SpawnedEnemy(NamedTuple):
    """An enemy that has been announced, or that has landed and still has its shape."""

    type: Enemy
    shape: Shape
    x: int
    y: int
    """With `x`, the top left square of its first generation."""
    lands: int = 0
    """A tick."""
    born: int = 0
    """The generation in which it landed."""
    boss_part: bool = False
    shots: tuple[int, ...] = ()
    """The squares of the gliders that it has already fired when it lands."""

    @property
    def box(self) -> Box:
        """Where it starts."""
        x, y, width, height = self.shape.bounds
        return Box(self.x + x, self.y + y, width, height)

    def cells(self, terrain: Terrain) -> Ints:
        xs, ys = self.shape.cells
        return np.append(terrain.indices(xs + self.x, ys + self.y), np.array(self.shots, np.int64))

    def body(self, terrain: Terrain, generation: int) -> Ints | None:
        """Where its cells should be, or None once it has left the field or has exploded."""
        if not (points := self.shape.body(generation - self.born)):
            return None
        indices = terrain.indices(points[0] + self.x, points[1] + self.y)
        return indices if len(indices) == len(points[0]) else None

    def centre(self, generation: int) -> Point:
        (width, height), (dx, dy) = self.shape.size, self.shape.moves
        travel = SQUARE * (generation - self.born) // (self.shape.pattern.period or 1)
        x, y = (2 * self.x + width) * SQUARE // 2, (2 * self.y + height) * SQUARE // 2
        return x + dx * travel, y + dy * travel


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
    beaten: tuple[SpawnedEnemy, ...] = ()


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
    offer: tuple[str, ...] = ()
    bolts: tuple[Bolt, ...] = ()
    arrivals: tuple[SpawnedEnemy, ...] = ()
    """The enemies that have been announced, and have not yet landed."""
    enemies: tuple[SpawnedEnemy, ...] = ()
    pickups: tuple[Pickup, ...] = ()
    events: tuple[Event, ...] = ()
    """What happened in the tick that led here."""

    @abstractmethod
    def emit(self, event: Event) -> None: ...

    @property
    def rules(self) -> RuleSet:
        return self.settings.rules

    @property
    def board(self) -> Board:
        return self.field.board

    @property
    def multiplier(self) -> int:
        return 1 + self.score.charge // self.rules.scoring.multiplier_step

    def chance(self, *key: int | str) -> Chance:
        """It depends on the wave and not the tick, so one seed gives every player the same run."""
        return Chance(self.settings.seed, self.wave, *key)

    def remove(self, enemy: SpawnedEnemy) -> None:
        """Stop following an enemy. Its cells stay on the field."""
        self.enemies = tuple(other for other in self.enemies if other is not enemy)
