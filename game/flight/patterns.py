"""Life patterns, and their cells in each pose and at each age, which are found by running them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from game.engine import CELL, LIFE, Board, Box, Mask, Rule, Squares
from game.engine.keys import Ints
from game.formats import rle

POSES = 8
"""A pose is 0 to 3 quarter turns clockwise, plus 4 if the pattern is then flipped."""
_MARGIN = 36
_PERIODS = 3

Points = tuple[Ints, Ints]


@dataclass(frozen=True, eq=False)
class Pattern:
    name: str
    cells: str
    """In RLE."""
    period: int = 0
    """It is 0 for a bomb, which never repeats."""
    moves: tuple[int, int] = (0, 0)
    """The squares that it travels in a period."""
    lifetime: int = 32
    """The generations for which a bomb still counts as one object."""

    @cached_property
    def squares(self) -> Squares:
        return rle.read(self.cells).marks[CELL]

    @cached_property
    def size(self) -> tuple[int, int]:
        return _size(self.squares.points())


@dataclass(frozen=True, eq=False)
class Shape:
    """A pattern in a pose, under a rule. Squares count from the top left of its first phase."""

    pattern: Pattern
    pose: int
    rule: Rule

    @cached_property
    def cells(self) -> Points:
        return self._posed(*self.pattern.squares.points())

    @cached_property
    def size(self) -> tuple[int, int]:
        return _size(self.cells)

    @cached_property
    def moves(self) -> tuple[int, int]:
        xs, ys = self._posed(*np.array([(0, 0), self.pattern.moves]).T)
        return int(xs[1] - xs[0]), int(ys[1] - ys[0])

    @cached_property
    def bounds(self) -> Box:
        """The box around all its phases, or around a bomb's first."""
        xs, ys = np.hstack(self._bodies if self.pattern.period else [self.cells])
        x, y = int(xs.min()), int(ys.min())
        return Box(x, y, int(xs.max()) + 1 - x, int(ys.max()) + 1 - y)

    def body(self, age: int) -> Points | None:
        """Its cells at that age if nothing has touched it, without its smoke and gliders."""
        if not self.pattern.period:
            return self._bodies[age] if age < self.pattern.lifetime else None
        laps, phase = divmod(age, self.pattern.period)
        xs, ys = self._bodies[phase]
        return xs + laps * self.moves[0], ys + laps * self.moves[1]

    @cached_property
    def _bodies(self) -> list[Points]:
        return [self._posed(*body) for body in _bodies(self.pattern, self.rule)]

    def _posed(self, xs: Ints, ys: Ints) -> Points:
        return posed(xs, ys, self.pattern.size, self.pose)


shape = lru_cache(maxsize=1024)(Shape)


def posed(xs: Ints, ys: Ints, size: tuple[int, int], pose: int) -> Points:
    width, height = size
    for _ in range(pose % 4):
        xs, ys, width, height = height - 1 - ys, xs, height, width
    return (width - 1 - xs if pose >= 4 else xs), ys


@lru_cache(maxsize=256)
def behaves(pattern: Pattern, rule: Rule) -> bool:
    """Whether it runs under that rule as it does in Life. A bomb need only grow."""
    if not pattern.period:
        run = _run(pattern, rule)
        return bool(run[-1].sum() > run[0].sum())
    return rule == LIFE or np.array_equal(_run(pattern, rule), _run(pattern, LIFE))


def _size(points: Points) -> tuple[int, int]:
    return int(points[0].max()) + 1, int(points[1].max()) + 1


def _run(pattern: Pattern, rule: Rule) -> list[Mask]:
    width, height = (side - 1 + 2 * _MARGIN for side in pattern.size)
    board = Board.blank(width, height, rule=rule)
    board = board.painted({CELL: pattern.squares.moved(_MARGIN, _MARGIN)})
    boards = islice(board.generations(), _PERIODS * pattern.period or pattern.lifetime)
    return [one.cells.window(one.box) for one in boards]


@lru_cache(maxsize=256)
def _bodies(pattern: Pattern, rule: Rule) -> list[Points]:
    run = _run(pattern, rule)
    if period := pattern.period:
        dx, dy = pattern.moves
        # The body is the cells that come back in every period.
        laps = [
            np.roll(run[lap * period :][:period], (-lap * dy, -lap * dx), (1, 2))
            for lap in range(_PERIODS)
        ]
        lasting = np.logical_and.reduce(laps)
        if not (dx or dy):  # A gun's newest glider comes back too, so cut off what is outside.
            width, height = pattern.size
            near = np.zeros_like(run[0])
            near[_MARGIN - 3 : _MARGIN + height + 3, _MARGIN - 3 : _MARGIN + width + 3] = True
            lasting &= near
        run = list(lasting)
    return [(xs - _MARGIN, ys - _MARGIN) for ys, xs in map(np.nonzero, run)]
