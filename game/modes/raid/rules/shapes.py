"""An enemy's cells in each pose and at each age, found by running it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import islice

import numpy as np

from game.engine import CELL, LIFE, Board, Box, Mask, Rule
from game.engine.keys import Ints
from game.formats import rle
from game.modes.raid.rules.enemies import Enemy

POSES = 8
"""A pose is 0 to 3 quarter turns clockwise, plus 4 if the shape is then flipped."""
_BOMB_LIFE = 32
"""The generations for which a bomb is still one thing."""
_MARGIN = 36
_PERIODS = 3

Points = tuple[Ints, Ints]


@dataclass(frozen=True, eq=False)
class Shape:
    """Squares count from the top left of its first generation."""

    enemy: Enemy
    pose: int
    rule: Rule

    @cached_property
    def cells(self) -> Points:
        return self._posed(*_first(self.enemy))

    @cached_property
    def size(self) -> tuple[int, int]:
        return int(self.cells[0].max()) + 1, int(self.cells[1].max()) + 1

    @cached_property
    def moves(self) -> tuple[int, int]:
        """In a period."""
        xs, ys = self._posed(*np.array([(0, 0), self.enemy.moves]).T)
        return int(xs[1] - xs[0]), int(ys[1] - ys[0])

    @cached_property
    def bounds(self) -> Box:
        """Around all its phases; for a bomb, around its first."""
        xs, ys = np.hstack(self._bodies if self.enemy.period else [self.cells])
        x, y = int(xs.min()), int(ys.min())
        return Box(x, y, int(xs.max()) + 1 - x, int(ys.max()) + 1 - y)

    def body(self, age: int) -> Points | None:
        """The cells that it has at that age if nothing has touched it, less smoke and shots."""
        if not self.enemy.period:
            return self._bodies[age] if age < _BOMB_LIFE else None
        laps, phase = divmod(age, self.enemy.period)
        xs, ys = self._bodies[phase]
        return xs + laps * self.moves[0], ys + laps * self.moves[1]

    @cached_property
    def _bodies(self) -> list[Points]:
        return [self._posed(*body) for body in _bodies(self.enemy, self.rule)]

    def _posed(self, xs: Ints, ys: Ints) -> Points:
        width, height = (int(side.max()) + 1 for side in _first(self.enemy))
        return posed(xs, ys, (width, height), self.pose)


shape = lru_cache(maxsize=1024)(Shape)


def posed(xs: Ints, ys: Ints, size: tuple[int, int], pose: int) -> Points:
    width, height = size
    for _ in range(pose % 4):
        xs, ys, width, height = height - 1 - ys, xs, height, width
    return (width - 1 - xs if pose >= 4 else xs), ys


@lru_cache(maxsize=256)
def behaves(enemy: Enemy, rule: Rule) -> bool:
    """Whether it is what its name says under that rule."""
    if not enemy.period:
        run = _run(enemy, rule)
        return bool(run[-1].sum() > run[0].sum())
    return rule == LIFE or np.array_equal(_run(enemy, rule), _run(enemy, LIFE))


@cache
def _first(enemy: Enemy) -> Points:
    return rle.read(enemy.cells).marks[CELL].points()


def _run(enemy: Enemy, rule: Rule) -> list[Mask]:
    xs, ys = _first(enemy)
    board = Board.blank(int(xs.max()) + 2 * _MARGIN, int(ys.max()) + 2 * _MARGIN, rule=rule)
    board = board.painted({CELL: rle.read(enemy.cells).marks[CELL].moved(_MARGIN, _MARGIN)})
    boards = islice(board.generations(), _PERIODS * enemy.period or _BOMB_LIFE)
    return [one.cells.window(one.box) for one in boards]


@lru_cache(maxsize=256)
def _bodies(enemy: Enemy, rule: Rule) -> list[Points]:
    run = _run(enemy, rule)
    if period := enemy.period:
        dx, dy = enemy.moves
        # What is there again in every period is the thing itself.
        laps = [
            np.roll(run[lap * period :][:period], (-lap * dy, -lap * dx), (1, 2))
            for lap in range(_PERIODS)
        ]
        lasting = np.logical_and.reduce(laps)
        if not (dx or dy):  # But for a gun's newest glider, which is on its way out.
            width, height = (int(side.max()) + 1 for side in _first(enemy))
            near = np.zeros_like(run[0])
            near[_MARGIN - 3 : _MARGIN + height + 3, _MARGIN - 3 : _MARGIN + width + 3] = True
            lasting &= near
        run = list(lasting)
    return [(xs - _MARGIN, ys - _MARGIN) for ys, xs in map(np.nonzero, run)]
