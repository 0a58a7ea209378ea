"""What a side can do, and where."""

import re
from typing import NamedTuple

import numpy as np

from game.engine import BadInput, Box, Mask, Squares
from game.engine.keys import Ints
from game.modes.arena.rules.rule_sets import ALL_STAMPS
from game.play.match import Side
from game.play.stamps import StampKind, posed

_MOVE = re.compile(
    rf"(red|blue) (?:surge|({'|'.join(ALL_STAMPS)}) ([0-7])) ([0-9]{{1,4}}) ([0-9]{{1,4}})"
)


class Launch(NamedTuple):
    """A stamp, placed by the top left square of its box."""

    side: Side
    stamp: StampKind
    pose: int
    x: int
    y: int

    def __str__(self) -> str:
        return " ".join(map(str, self))

    @property
    def mask(self) -> Mask:
        return posed(self.stamp, self.pose).mask

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.mask.shape[1], self.mask.shape[0])

    @property
    def squares(self) -> Squares:
        return Squares.of_mask(self.mask, self.x, self.y)

    def points(self) -> tuple[Ints, Ints]:
        """Those of `squares`, much sooner."""
        ys, xs = np.nonzero(self.mask)
        return xs + self.x, ys + self.y


class Surge(NamedTuple):
    """All the cells and ground around a square go over to the side."""

    side: Side
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.side} surge {self.x} {self.y}"

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, 1, 1)

    def area(self, board: Box, radius: int) -> Mask:
        """It does not wrap."""
        rows, columns = np.ogrid[: board.height, : board.width]
        return np.asarray((columns - self.x) ** 2 + (rows - self.y) ** 2 <= radius * (radius + 1))


Move = Launch | Surge


class Site(NamedTuple):
    """Where one side may build, as `[row, column]` masks."""

    zone: Mask
    """A stamp's box must touch this,"""
    barred: Mask
    """stay out of the rival's home,"""
    taken: Mask
    """and hold no cell or terrain."""

    def objection(self, box: Box) -> str:
        if not Box(0, 0, *self.zone.shape[::-1]).holds(box):
            return "That is off the board."
        where = np.s_[box.y : box.bottom, box.x : box.right]
        if self.barred[where].any():
            return "You cannot build in your rival's home."
        if not self.zone[where].any():
            return "Build in your home, or close to your own cells."
        return "Something is in the way." if self.taken[where].any() else ""

    def corners(self, shape: tuple[int, ...]) -> Mask:
        """The top left squares at which `objection` has nothing against a box of that shape."""
        return _touching(self.zone, shape) & ~_touching(self.barred | self.taken, shape)


def parse(text: str) -> Move:
    if not (match := _MOVE.fullmatch(text)):
        raise BadInput("that is not an Arena move")
    side, x, y = Side[match[1].upper()], int(match[4]), int(match[5])
    return (
        Launch(side, ALL_STAMPS[match[2]], int(match[3]), x, y) if match[2] else Surge(side, x, y)
    )


def _touching(mask: Mask, shape: tuple[int, ...]) -> Mask:
    """For each top left square of a box that fits the board, whether the box meets `mask`."""
    rows, columns = (side - length + 1 for side, length in zip(mask.shape, shape, strict=True))
    tall = np.logical_or.reduce([mask[dy : dy + rows] for dy in range(shape[0])])
    return np.asarray(np.logical_or.reduce([tall[:, dx : dx + columns] for dx in range(shape[1])]))
