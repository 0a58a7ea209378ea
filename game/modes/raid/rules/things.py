"""The moves that a player makes, the things that are on the field, and what happens to them."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from game.engine import Box
from game.engine.keys import Ints
from game.modes.raid.rules.geometry import FULL_TURN, SQUARE, Point
from game.modes.raid.rules.shapes import Shape
from game.modes.raid.rules.terrain import Terrain

FULL_THROTTLE = 4
BOLT = 60
"""In the units of ammunition."""
MOST_AMMUNITION = 30 * BOLT
MOST_SEEDS = 3


class Steer(NamedTuple):
    """The state of one player's controls, which holds until the next."""

    seat: int
    heading: int = 0
    throttle: int = 0
    aim: int = 3 * FULL_TURN // 4
    fire: bool = False
    dash: bool = False
    plant: bool = False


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
    steer: Steer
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


class Foe(NamedTuple):
    """An enemy that is announced, or that has landed and is still what it was."""

    shape: Shape
    x: int
    y: int
    """The top left square of its first generation."""
    lands: int
    """A tick."""
    born: int = 0
    """A generation."""
    vital: bool = False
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


class Gift(Enum):
    BOLTS = auto()
    SEED = auto()
    MULTIPLIER = auto()
    NOVA = auto()


class PickUp(NamedTuple):
    gift: Gift
    at: Point
    ends: int


class Happening(Enum):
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

    what: Happening
    at: Point
    amount: int = 0
    """Points, a radius or a count."""
    about: object = None
