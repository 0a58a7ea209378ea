"""The rules of the Arena. Stored replays depend on every number here."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from game.engine import BadInput, Board, Box, Mask, Squares
from game.formats.level import Level
from game.play.match import Match, Pair, Side, ahead, with_entry
from game.play.stamps import STAMPS, StampKind, posed
from game.plugins.ground import Ground, granted, held
from game.plugins.player import Place

SECOND = 10
"""Generations. Energy is counted in tenths, so that it grows by a whole number in each."""
TARGET, TIME_LIMIT = 90, 180
START_ENERGY, INCOME, MOST_ENERGY = 15, 3, 30
REACH = 4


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


@dataclass(frozen=True, eq=False)
class Arena(Match[Launch]):
    mode = "arena"
    smallest, largest = (24, 16), (160, 120)

    points: Pair = (0, 0)
    tenths: Pair = (START_ENERGY * SECOND,) * 2
    ready_at: Pair = (0, 0)
    """The generation from which each side may place again."""

    @classmethod
    def start(cls, level: Level, seed: int) -> Self:
        level = cls.map_of(level)
        board = replace(level.board(), seed=seed)
        return cls(level, seed, board.using((*board.plugins, Ground())))

    @staticmethod
    def parse(text: str) -> Launch:
        pattern = rf"(red|blue) ({'|'.join(STAMPS)}) ([0-7]) ([0-9]{{1,4}}) ([0-9]{{1,4}})"
        if not (match := re.fullmatch(pattern, text)):
            raise BadInput("that is not an Arena move")
        side, stamp, *numbers = match.groups()
        return Launch(Side[side.upper()], STAMPS[stamp], *map(int, numbers))

    @cached_property
    def shares(self) -> Pair:
        red, blue = held(self.board).values()
        return len(red), len(blue)

    @property
    def score(self) -> Pair:
        return self.points

    @property
    def over(self) -> bool:
        return max(self.points) >= TARGET or self.generation >= TIME_LIMIT * SECOND

    @property
    def summary(self) -> str:
        leaders = [side for side in map(ahead, self.course) if side is not None]
        changes = sum(before is not after for before, after in pairwise(leaders))
        few = {0: "The lead never changed.", 1: "The lead changed once."}
        lead = few.get(changes, f"The lead changed {changes} times.")
        return lead if max(self.points) >= TARGET else f"Time ran out. {lead}"

    def energy(self, side: Side) -> int:
        return self.tenths[side] // SECOND

    def home(self, side: Side) -> Box:
        return home_of(side, self.board.box)

    def site(self, side: Side) -> Site:
        board = self.board
        zone = board[side.team.name].spread(REACH).window(board.box).copy()
        barred = np.zeros_like(zone)
        own, rivals = self.home(side), self.home(side.rival)
        zone[:, own.x : own.right] = barred[:, rivals.x : rivals.right] = True
        return Site(zone & ~barred, barred, (board.cells | board.forbidden).window(board.box))

    def objection(self, move: Launch) -> str:
        return self.site(move.side).objection(move.box) or self.shortage(move.side, move.stamp)

    def shortage(self, side: Side, stamp: StampKind) -> str:
        """Why a side may not place that stamp anywhere just now."""
        if self.energy(side) < stamp.price:
            return f"A {stamp} costs {stamp.price} energy, and you have {self.energy(side)}."
        return "One stamp a second at most." if self.generation < self.ready_at[side] else ""

    def step(self) -> Self:
        if self.over:
            return self
        red, blue = (min(tenths + INCOME, MOST_ENERGY * SECOND) for tenths in self.tenths)
        arena = replace(self, board=self.board.step(), tenths=(red, blue))
        if arena.generation % SECOND:
            return arena
        points, scorer = self.points, ahead(arena.shares)
        if scorer is not None:
            points = with_entry(points, scorer, points[scorer] + 1)
        return replace(arena, points=points, course=(*self.course, arena.shares))

    def _made(self, move: Launch) -> Self:
        side = move.side
        return replace(
            self,
            board=self.board.act(Place(move.squares, side.team.glyph)),
            tenths=with_entry(self.tenths, side, self.tenths[side] - move.stamp.price * SECOND),
            ready_at=with_entry(self.ready_at, side, self.generation + SECOND),
        )


def home_of(side: Side, board: Box) -> Box:
    third = board.width // 3
    return Box(side * (board.width - third), 0, third, board.height)


def with_homes(arena: Arena) -> Board:
    """The board with each home as its side's ground, for a picture."""
    homes = {str(side): Squares.of_mask(arena.site(side.rival).barred) for side in Side}
    return granted(arena.board, {team: arena.board.plane(home) for team, home in homes.items()})


def _touching(mask: Mask, shape: tuple[int, ...]) -> Mask:
    """For each top left square of a box that fits the board, whether the box meets `mask`."""
    rows, columns = (side - length + 1 for side, length in zip(mask.shape, shape, strict=True))
    tall = np.logical_or.reduce([mask[dy : dy + rows] for dy in range(shape[0])])
    return np.asarray(np.logical_or.reduce([tall[:, dx : dx + columns] for dx in range(shape[1])]))
