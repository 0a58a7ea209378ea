"""The moves of a run, and the parts of its state."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from game.engine import Box
from game.engine.keys import Ints
from game.flight.geometry import SECOND, SQUARE, Point
from game.flight.ships import ShipInput
from game.modes.raid.rules.shapes import Shape
from game.modes.raid.rules.terrain import Terrain

BOLT = 60
"""In the units of ammunition."""
MOST_AMMUNITION = 30 * BOLT
MOST_SEEDS = 3


@dataclass(frozen=True)
class Resign:
    """Ends the run, with the score as it stands."""


class Choose(NamedTuple):
    place: int
    """In the offer."""


@dataclass
class Ship:
    """Times are ticks of the run."""

    x: int
    y: int
    input: ShipInput
    seeds: int = 1
    ammunition: int = MOST_AMMUNITION
    safe_until: int = 0
    camp: tuple[Point, int] = (0, 0), 0
    """Where it has stayed, and since when."""
    fires_at: int = 0
    plants_at: int = 0
    dashes_at: int = 0
    grazes_at: int = 0
    dash_ends: int = 0
    dash_heading: int = 0
    overflow: int = 0

    @property
    def at(self) -> Point:
        return self.x, self.y


class Bolt(NamedTuple):
    x: int
    y: int
    angle: int
    ends: int
    radius: int
    bursts: int = 1
    bounces: int = 0
    armed_at: int = 0


class SpawnedEnemy(NamedTuple):
    """An enemy that is announced, or that has landed and is still what it was."""

    shape: Shape
    x: int
    y: int
    """The top left square of its first generation."""
    lands: int
    """A tick."""
    born: int = 0
    """A generation."""
    boss_part: bool = False
    """Whether it is a part of the boss."""
    shots: tuple[int, ...] = ()
    """The squares of the gliders that are already in the air when it lands."""

    @property
    def box(self) -> Box:
        """Where it starts."""
        x, y, width, height = self.shape.bounds
        return Box(self.x + x, self.y + y, width, height)

    def cells(self, terrain: Terrain) -> Ints:
        xs, ys = self.shape.cells
        return np.append(terrain.indices(xs + self.x, ys + self.y), np.array(self.shots, np.int64))

    def body(self, terrain: Terrain, generation: int) -> Ints | None:
        """None once it has left the field, or outgrown its name."""
        if not (points := self.shape.body(generation - self.born)):
            return None
        indices = terrain.indices(points[0] + self.x, points[1] + self.y)
        return indices if len(indices) == len(points[0]) else None

    def centre(self, generation: int) -> Point:
        (width, height), (dx, dy) = self.shape.size, self.shape.moves
        travel = SQUARE * (generation - self.born) // (self.shape.enemy.period or 1)
        x, y = (2 * self.x + width) * SQUARE // 2, (2 * self.y + height) * SQUARE // 2
        return x + dx * travel, y + dy * travel


class PickupType(Enum):
    BOLTS = auto()
    SEED = auto()
    MULTIPLIER = auto()
    NOVA = auto()


class Pickup(NamedTuple):
    gift: PickupType
    at: Point
    ends: int


class EventType(Enum):
    SHOT = auto()
    DRY = auto()
    SPENT = auto()
    BURST = auto()
    WHOLE = auto()
    HARVEST = auto()
    GRAZE = auto()
    DASH = auto()
    PLANT = auto()
    ANNOUNCED = auto()
    LANDED = auto()
    PICK_UP = auto()
    SHIELDED = auto()
    SHIP_LOST = auto()
    SHIP_WON = auto()
    BREACH = auto()
    BOSS = auto()
    PART_BEATEN = auto()
    WAVE_BEGUN = auto()
    WAVE_WON = auto()


class Event(NamedTuple):
    """For the screen to show and sound. The rules never read one."""

    what: EventType
    at: Point
    amount: int = 0
    """Points, a radius or a count."""
    about: object = None


POINTS_A_CELL = 10
TOP_MULTIPLIER = 9
STEP = 2000
"""The charge between one multiplier and the next."""
_IN_THE_FIGHT = 4 * SECOND


@dataclass
class Score:
    points: int = 0
    charge: int = 0
    last_turn: int = 0
    turned: int = 0
    wholes: int = 0
    harvested: int = 0
    grazes: int = 0
    planted: int = 0
    dashes: int = 0
    lost: int = 0

    @property
    def multiplier(self) -> int:
        return 1 + self.charge // STEP

    def earn(self, points: int) -> int:
        """Returns what that came to."""
        self.points += points * self.multiplier
        return points * self.multiplier

    def feed(self, charge: int, tick: int) -> None:
        """Only soon after turning something, or one could charge up on a harmless block."""
        if tick - self.last_turn < _IN_THE_FIGHT:
            self.charge = min(self.charge + charge, TOP_MULTIPLIER * STEP - 1)

    def drain(self) -> None:
        """The higher it is, the harder it is to keep."""
        self.charge = max(0, self.charge - (self.multiplier**2 + 3) // 4)


class Phase(Enum):
    BRIEFING = auto()
    """Ships may fly, and Life has not started."""
    FIGHT = auto()
    CLEARED = auto()
    CHOOSING = auto()
    WON = auto()
    LOST = auto()


@dataclass
class Progress:
    """Times are ticks of the run."""

    phase: Phase = Phase.BRIEFING
    since: int = 0
    """When the phase began."""
    turned: int = 0
    gathered: int = 0
    breaches: int = 0
    most_red: int = 0
    share: int = 0
    """Of the goal, in thousandths."""
    arrived: int = 0
    last_arrival: int = 0
    last_pick_up: int = 0
    life_owed: int = 0
    """Towards the next generation."""
    life_stopped_until: int = 0
    boss_phase: int = 1
    beaten: tuple[SpawnedEnemy, ...] = ()
