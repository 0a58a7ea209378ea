"""Life patterns, and their cells in each pose and at each age, which are found by running them."""

from collections.abc import Iterator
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
    front: tuple[int, int] = (0, 0)
    """The way that it faces, if it does not travel: that of a gun's stream, for example."""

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
        return self._turned(self.pattern.moves)

    @cached_property
    def facing(self) -> tuple[int, int]:
        """One of the eight directions, or (0, 0) if it has no front."""
        dx, dy = self.moves if any(self.moves) else self._turned(self.pattern.front)
        return (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)

    @cached_property
    def mirrored(self) -> "Shape":
        """The other pose that faces the same way."""
        poses = (shape(self.pattern, pose, self.rule) for pose in range(POSES) if pose != self.pose)
        return next(one for one in poses if one.facing == self.facing)

    @cached_property
    def bounds(self) -> Box:
        """The box around all its phases, or around a bomb's first."""
        xs, ys = np.hstack(self._bodies if self.pattern.period else [self.cells])
        return _box((xs, ys))

    def body(self, age: int) -> Points | None:
        """Its cells at that age if nothing has touched it, without its smoke and gliders."""
        if not self.pattern.period:
            return self._bodies[age] if age < self.pattern.lifetime else None
        laps, phase = divmod(age, self.pattern.period)
        xs, ys = self._bodies[phase]
        return xs + laps * self.moves[0], ys + laps * self.moves[1]

    def housing(self, age: int) -> tuple[Box, Points]:
        """The box in which it is held, and all its cells in that, with its smoke and gliders."""
        period = self.pattern.period
        laps = max(0, age // period - _PERIODS + 1)
        box, (xs, ys) = self._housings[age - laps * period]
        dx, dy = laps * self.moves[0], laps * self.moves[1]
        return box.moved(dx, dy), (xs + dx, ys + dy)

    @cached_property
    def _housings(self) -> list[tuple[Box, Points]]:
        housings = []
        for age, mask in enumerate(_run(self.pattern, self.rule)):
            body = self.body(age)
            box = _box(body).grown(2) if body and any(self.moves) else self.bounds.grown(1)
            ys, xs = np.nonzero(mask)
            xs, ys = self._posed(xs - _MARGIN, ys - _MARGIN)
            inside = (xs >= box.x) & (xs < box.right) & (ys >= box.y) & (ys < box.bottom)
            housings.append((box, (xs[inside], ys[inside])))
        return housings

    @cached_property
    def _bodies(self) -> list[Points]:
        return [self._posed(*body) for body in _bodies(self.pattern, self.rule)]

    def _posed(self, xs: Ints, ys: Ints) -> Points:
        return posed(xs, ys, self.pattern.size, self.pose)

    def _turned(self, vector: tuple[int, int]) -> tuple[int, int]:
        xs, ys = self._posed(*np.array([(0, 0), vector]).T)
        return int(xs[1] - xs[0]), int(ys[1] - ys[0])


shape = lru_cache(maxsize=1024)(Shape)


@lru_cache(maxsize=4096)
def facing(pattern: Pattern, rule: Rule, dx: int, dy: int) -> Shape:
    """In the pose that is nearest to that direction, and flipped if that lies to its left."""

    def fit(one: Shape) -> tuple[int, bool]:
        x, y = one.facing
        return x * dx + y * dy, (one.pose >= POSES // 2) == (x * dy < y * dx)

    return max((shape(pattern, pose, rule) for pose in range(POSES)), key=fit)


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
    pairs = zip(_boards(pattern, rule), _boards(pattern, LIFE), strict=True)
    return rule == LIFE or all(one.cells == usual.cells for one, usual in pairs)


def _size(points: Points) -> tuple[int, int]:
    return int(points[0].max()) + 1, int(points[1].max()) + 1


def _box(points: Points) -> Box:
    x, y = (int(along.min()) for along in points)
    return Box(x, y, int(points[0].max()) + 1 - x, int(points[1].max()) + 1 - y)


def _boards(pattern: Pattern, rule: Rule) -> Iterator[Board]:
    width, height = (side - 1 + 2 * _MARGIN for side in pattern.size)
    board = Board.blank(width, height, rule=rule)
    board = board.painted({CELL: pattern.squares.moved(_MARGIN, _MARGIN)})
    yield from islice(board.generations(), _PERIODS * pattern.period or pattern.lifetime)


@lru_cache(maxsize=64)
def _run(pattern: Pattern, rule: Rule) -> list[Mask]:
    return [one.cells.window(one.box) for one in _boards(pattern, rule)]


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
