"""The strokes and stamps that a player draws with, and where they land on a board."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from game.engine import CELL, LIFE, Board, Box, Edge, Marks, Mask, Plane, Rule, Squares
from game.engine.keys import Ints
from game.formats.level import Level

Square = tuple[int, int]
_LONGEST_STROKE = 2**13


def line(start: Square, end: Square) -> Squares:
    """The squares from `start` to `end`, without gaps. Only a vast leap is thinned out."""
    length = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    xs, ys = np.rint(np.linspace(start, end, min(length, _LONGEST_STROKE) + 1)).T
    return Squares.at(xs, ys)


def nearest(squares: Squares, to: Square, count: int) -> Squares:
    xs, ys = squares.points()
    kept = np.argsort(np.hypot(xs - to[0], ys - to[1]), kind="stable")[:count]
    return Squares.at(xs[kept], ys[kept])


@dataclass(frozen=True, eq=False)
class Stamp:
    """Marks in a box of that size at the origin. A vast one takes no more than its marks do."""

    marks: Marks
    size: tuple[int, int]
    phase: int | None = None
    """Which of its rule's `phases` it was taken in, if it came from a pattern."""

    @staticmethod
    def of(marks: Marks, box: Box, phase: int | None = None) -> Stamp:
        """The part of `marks` that is in `box`."""
        parts = {glyph: squares.within(box) for glyph, squares in marks.items()}
        return Stamp(
            {g: part.moved(-box.x, -box.y) for g, part in parts.items() if part}, box.size, phase
        )

    @staticmethod
    def of_mask(mask: Mask) -> Stamp:
        return Stamp({CELL: Squares.of_mask(mask)}, (mask.shape[1], mask.shape[0]))

    @cached_property
    def squares(self) -> Squares:
        return Squares.union(self.marks.values())

    @cached_property
    def plane(self) -> Plane:
        return Plane.alone(self.squares)

    @cached_property
    def mask(self) -> Mask:
        return self.plane.window(Box(0, 0, *self.size)).copy()

    def drawable(self) -> Stamp:
        """Itself, with its plane made now, so that the frame which first draws it need not."""
        _ = self.plane
        return self

    def turned(self, steps: int = 1, rule: Rule = LIFE) -> Stamp:
        """Turned clockwise so that it runs as before: by quarters, or on hexagons by sixths."""
        hexagonal = rule.hexagonal
        if not (steps := steps % (6 if hexagonal else 4)):
            return self
        width, height = self.size
        if hexagonal:
            once = self._mapped(lambda x, y: (x - y, x), self.size).cropped()
        else:
            once = self._mapped(lambda x, y: (height - 1 - y, x), (height, width))
        return once.turned(steps - 1, rule)

    def flipped(self, rule: Rule = LIFE) -> Stamp:
        """Left for right. On hexagons, each row lies half a square left of the one above it."""
        if rule.hexagonal:
            return self._mapped(lambda x, y: (y - x, y), self.size).cropped()
        return self._mapped(lambda x, y: (self.size[0] - 1 - x, y), self.size)

    def cropped(self) -> Stamp:
        """In the smallest box around its marks."""
        return Stamp.of(self.marks, self.squares.bounds(), self.phase) if self.marks else self

    def stepped(self, rule: Rule) -> Stamp:
        """A generation later, left to itself."""
        board = self.alone(rule).step()
        marks, phase = board.marks(), board.generation % len(rule.phases)
        return Stamp.of(marks, Squares.union(marks.values()).bounds(), phase)

    def in_phase_with(self, board: Board) -> Stamp:
        """Under most B0 rules, cells mean one thing in even generations and another in odd ones."""
        fits = self.phase is None or (board.generation - self.phase) % len(board.rule.phases) == 0
        return self if fits else self.stepped(board.rule)

    def alone(self, rule: Rule) -> Board:
        return Level(
            self.marks, Box(0, 0, *self.size), rule=rule, generation=self.phase or 0
        ).saved_board()

    def equals(self, other: Stamp) -> bool:
        same = self.marks.keys() == other.marks.keys()
        return same and all(part.equals(other.marks[glyph]) for glyph, part in self.marks.items())

    def box_at(self, centre: Square) -> Box:
        return Box(*centre, 1, 1).resized(*self.size)

    def at(self, centre: Square) -> Squares:
        return self.squares.moved(*self.box_at(centre)[:2])

    def _mapped(self, move: Callable[[Ints, Ints], tuple[Ints, Ints]], size: Square) -> Stamp:
        marks = {key: Squares.at(*move(*part.points())) for key, part in self.marks.items()}
        return replace(self, marks=marks, size=size)


def wrapped(board: Board, squares: Squares) -> Squares:
    """`squares`, carried round a wrapped edge."""
    if board.edge is not Edge.WRAP:
        return squares
    xs, ys = squares.points()
    return Squares.at(xs % board.box.width, ys % board.box.height)


def on_board(board: Board, square: tuple[int, int]) -> bool:
    return not board.bounded or board.box.has(square)


def glyph_at(board: Board, square: tuple[int, int]) -> str:
    return board.picture((*square, 1, 1))
