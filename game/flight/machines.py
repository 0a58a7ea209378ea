"""Patterns on the field, and the housings that hold some of them.

Inside a housing, the next generation is the pattern's own, in its team's colour. Whatever runs
into the housing is absorbed, so debris cannot break the pattern.
"""

from typing import NamedTuple

import numpy as np

from game.engine import Box
from game.engine.keys import Ints
from game.flight.field import DEAD, RIVALS, Field, Terrain
from game.flight.geometry import SQUARE, Point
from game.flight.patterns import Shape

_CLUMP = 7
"""With a cell that reaches a housing go all within this many squares: the rest of its pattern."""
_RECHARGE_INTERVAL = 16


class Placed(NamedTuple):
    """A shape, the top left square of its first generation, and when that generation was."""

    shape: Shape
    x: int
    y: int
    born: int = 0

    @staticmethod
    def around(shape: Shape, at: Point, born: int = 0) -> "Placed":
        """With its middle on a position."""
        width, height = shape.size
        return Placed(shape, at[0] // SQUARE - width // 2, at[1] // SQUARE - height // 2, born)

    @property
    def box(self) -> Box:
        """Where it starts."""
        x, y, width, height = self.shape.bounds
        return Box(self.x + x, self.y + y, width, height)

    def cells(self, terrain: Terrain) -> Ints:
        """Those of its first generation."""
        xs, ys = self.shape.cells
        return terrain.indices(xs + self.x, ys + self.y)

    def body(self, terrain: Terrain, generation: int) -> Ints | None:
        """Where its cells should be, or None once it has left the field or has exploded."""
        if not (points := self.shape.body(generation - self.born)):
            return None
        indices = terrain.indices(points[0] + self.x, points[1] + self.y)
        return indices if len(indices) == len(points[0]) else None

    def housing(self, terrain: Terrain, generation: int) -> tuple[Box, Ints]:
        """The box in which it is held, and its cells there."""
        box, (xs, ys) = self.shape.housing(generation - self.born)
        cells = terrain.indices(xs + self.x, ys + self.y)
        return box.moved(self.x, self.y), cells

    def is_clear(self, terrain: Terrain, generation: int) -> bool:
        """Whether all its body is on the field, and in no wall."""
        body = self.body(terrain, generation)
        return body is not None and not terrain.walls.take(body).any()

    def centre(self, generation: int) -> Point:
        (width, height), (dx, dy) = self.shape.size, self.shape.moves
        travel = SQUARE * (generation - self.born) // (self.shape.pattern.period or 1)
        x, y = (2 * self.x + width) * SQUARE // 2, (2 * self.y + height) * SQUARE // 2
        return x + dx * travel, y + dy * travel


class Planting(NamedTuple):
    """A pattern that works for a ship. Times are generations."""

    placed: Placed
    owner: int
    """A seat."""
    charge: int
    held_until: int
    """It is the generation of its birth if it is not held."""
    wall: tuple[int, ...] = ()
    """The squares that it has built, if it is a piece of wall."""
    wrecked: int | None = None
    """When a traveller lost its shape, and so came to rest."""
    turned: int = 0
    """The cells that are credited to it."""
    cost: int = 0
    """The energy that was paid for it, until it has scored a direct hit."""

    @property
    def name(self) -> str:
        return self.placed.shape.pattern.name

    def centre(self, generation: int) -> Point:
        return self.placed.centre(generation if self.wrecked is None else self.wrecked)


class Intake(NamedTuple):
    """The rival's cells that a housing absorbed in one generation."""

    cells: Ints = np.arange(0)
    charged: int = 0
    """How many of them were charged."""


def hold(field: Field, placed: Placed, team: int, charge: int) -> tuple[Field, Intake]:
    """Restore a held pattern after a generation, and absorb what has entered it or turned it."""
    terrain, generation, rival = field.terrain, field.board.generation, RIVALS[team]
    box, own = placed.housing(terrain, generation)
    others = field.kinds.copy()
    others[own] = DEAD
    inside, intake = terrain.area(box), Intake()
    strays, wrong = inside[others.take(inside) != DEAD], own[field.kinds.take(own) != team]
    if len(strays) or len(wrong):
        # Its own team's cells outside are left alone: they may be its smoke or its gliders.
        others[others == team] = DEAD
        contacts = np.append(strays[others.take(strays) != DEAD], field.find(rival, wrong))
        eaten = np.zeros_like(others, np.bool_)
        for contact in (*contacts[:1], *contacts[-1:]):
            eaten[terrain.disc(*terrain.position(contact), _CLUMP)] = True
        eaten &= others != DEAD
        eaten[strays] = True
        rivals = field.find(rival, np.flatnonzero(eaten))
        intake = Intake(rivals, int(field.charged[rivals].sum()))
        field = field.painted(DEAD, np.flatnonzero(eaten)).painted(team, wrong)
    if charge and (len(wrong) or generation % _RECHARGE_INTERVAL == 0):
        field = field.with_charge(own, charge)
    return field, intake
