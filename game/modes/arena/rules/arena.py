"""An Arena match and its moves. It is scored by hills or, in the classic way, by all ground."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple, Self

import numpy as np

from game.engine import BadInput, Board, Box, Mask, Squares
from game.engine.keys import Ints
from game.formats.level import Level
from game.modes.arena.rules import hills
from game.modes.arena.rules.hills import Hills
from game.modes.arena.rules.rule_sets import ALL_STAMPS, CLASSIC, HILLS, SECOND, ArenaRules
from game.plugins.ground import Ground, granted, held
from game.plugins.player import Place
from game.rules.match import Maps, Match, Pair, Side, ahead, with_entry
from game.rules.stamps import StampKind, posed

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
        """The same as `squares.points()`, but much faster."""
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
        """The circle that it takes, which does not wrap round an edge."""
        rows, columns = np.ogrid[: board.height, : board.width]
        return np.asarray((columns - self.x) ** 2 + (rows - self.y) ** 2 <= radius * (radius + 1))


Move = Launch | Surge


class BuildArea(NamedTuple):
    """Where one side may build, as `[row, column]` masks."""

    zone: Mask
    """A stamp's box must touch this."""
    barred: Mask
    """The rival's home, which the box must stay out of."""
    taken: Mask
    """The cells and terrain, which the box must not contain."""

    def move_error(self, box: Box) -> str:
        if not Box(0, 0, *self.zone.shape[::-1]).holds(box):
            return "That is off the board."
        where = np.s_[box.y : box.bottom, box.x : box.right]
        if self.barred[where].any():
            return "You cannot build in your rival's home."
        if not self.zone[where].any():
            return "Build in your home, or close to your own cells."
        return "Something is in the way." if self.taken[where].any() else ""

    def corners(self, shape: tuple[int, ...]) -> Mask:
        """The top left squares at which `move_error` has nothing against a box of that shape."""
        return _touching(self.zone, shape) & ~_touching(self.barred | self.taken, shape)


def _touching(mask: Mask, shape: tuple[int, ...]) -> Mask:
    """For each top left square of a box that fits the board, whether the box meets `mask`."""
    rows, columns = (side - length + 1 for side, length in zip(mask.shape, shape, strict=True))
    tall = np.logical_or.reduce([mask[dy : dy + rows] for dy in range(shape[0])])
    return np.asarray(np.logical_or.reduce([tall[:, dx : dx + columns] for dx in range(shape[1])]))


@dataclass(frozen=True, eq=False)
class Arena(Match[Move]):
    mode, title = "arena", "Arena"
    scorings = MappingProxyType({"hills": HILLS, "classic": CLASSIC})
    maps = Maps(mode, title, (24, 16), (160, 120))

    rules: ArenaRules
    hills: Hills | None = None
    points: Pair = (0, 0)
    tenths: Pair = (0, 0)
    ready_at: Pair = (0, 0)
    """The generation from which each side may place again."""
    charge: Pair = (0, 0)
    used: frozenset[tuple[Side, StampKind]] = frozenset()
    holders: tuple[Side | None, ...] = (None,) * 3
    """The side that held each hill at the last count."""

    @classmethod
    def start(cls, level: Level, seed: int, rules: ArenaRules = CLASSIC) -> Self:
        level = cls.maps.map_of(level)
        board = replace(level.board(), seed=seed)
        board = board.using((*board.plugins, Ground()))
        places = Hills.on(board, rules.hills, rules.seconds) if rules.hills else None
        tenths = rules.start_energy * SECOND
        return cls(level, seed, rules, board, hills=places, tenths=(tenths, tenths))

    @staticmethod
    def parse(text: str) -> Move:
        if not (match := _MOVE.fullmatch(text)):
            raise BadInput("that is not an Arena move")
        side, x, y = Side[match[1].upper()], int(match[4]), int(match[5])
        if not match[2]:
            return Surge(side, x, y)
        return Launch(side, ALL_STAMPS[match[2]], int(match[3]), x, y)

    @cached_property
    def shares(self) -> Pair:
        red, blue = held(self.board).values()
        return len(red), len(blue)

    @cached_property
    def tallies(self) -> list[Pair]:
        """Each side's ground in each hill."""
        return hills.tallies(self.board, self.hills.at(self.second)) if self.hills else []

    @property
    def score(self) -> Pair:
        return self.points

    @property
    def second(self) -> int:
        return self.generation // SECOND

    @property
    def seconds_left(self) -> int:
        return self.rules.seconds - self.second

    @property
    def over(self) -> bool:
        return self.seconds_left <= 0 or (not self.hills and max(self.points) >= self.rules.target)

    @property
    def summary(self) -> str:
        leaders = [side for side in map(ahead, self.course) if side is not None]
        changes = sum(before is not after for before, after in pairwise(leaders))
        few = {0: "The lead never changed.", 1: "The lead changed once."}
        lead = few.get(changes, f"The lead changed {changes} times.")
        return (
            lead if self.hills or max(self.points) >= self.rules.target else f"Time ran out. {lead}"
        )

    def energy(self, side: Side) -> int:
        return self.tenths[side] // SECOND

    def surge_share(self, side: Side) -> float:
        """How far the side's surge is charged, from 0 to 1."""
        return self.charge[side] / self.hills.rules.full_charge if self.hills else 0

    def home(self, side: Side) -> Box:
        return home_of(side, self.board.box)

    def build_area(self, side: Side) -> BuildArea:
        board = self.board
        zone = board[side.team.name].spread(self.rules.reach).window(board.box).copy()
        barred = np.zeros_like(zone)
        own, rivals = self.home(side), self.home(side.rival)
        zone[:, own.x : own.right] = barred[:, rivals.x : rivals.right] = True
        return BuildArea(zone & ~barred, barred, (board.cells | board.forbidden).window(board.box))

    def side_of(self, move: Move) -> Side:
        return move.side

    def move_error(self, move: Move) -> str:
        if isinstance(move, Surge):
            if self.surge_share(move.side) < 1:
                return "The surge is not charged yet."
            return "" if self.board.box.holds(move.box) else "That is off the board."
        rack = {kind for side, kind in self.used if side is move.side} | {move.stamp}
        if len(rack) > self.rules.rack or move.stamp not in self.rules.prices:
            return f"The {move.stamp} is not in your rack."
        return self.build_area(move.side).move_error(move.box) or self.shortage(
            move.side, move.stamp
        )

    def shortage(self, side: Side, stamp: StampKind) -> str:
        """Why a side may not place that stamp anywhere just now."""
        if self.energy(side) < (price := self.rules.prices[stamp]):
            return f"The {stamp} costs {price} energy, and you have {self.energy(side)}."
        return "One stamp a second at most." if self.generation < self.ready_at[side] else ""

    def step(self) -> Self:
        if self.over:
            return self
        most = self.rules.most_energy * SECOND
        red, blue = (min(tenths + self.rules.income, most) for tenths in self.tenths)
        arena = replace(self, board=self.board.step(), tenths=(red, blue))
        if arena.generation % SECOND:
            return arena
        return arena._hills_counted(self.hills) if self.hills else arena._ground_counted()

    def _ground_counted(self) -> Self:
        points, scorer = self.points, ahead(self.shares)
        if scorer is not None:
            points = with_entry(points, scorer, points[scorer] + 1)
        return replace(self, points=points, course=(*self.course, self.shares))

    def _hills_counted(self, places: Hills) -> Self:
        board, ended = self.board, self.second - 1
        holders = tuple(map(ahead, hills.tallies(board, places.at(ended))))
        red, blue = (self.points[s] + places.worth(ended) * holders.count(s) for s in Side)
        charge = (
            places.charged(self.charge[0], blue - red),
            places.charged(self.charge[1], red - blue),
        )
        if places.at(self.second) is not places.at(ended):
            board, holders = hills.cleared(board, places.at(self.second)), (None,) * 3
        course = *self.course, (red, blue)
        return replace(
            self, board=board, points=(red, blue), course=course, charge=charge, holders=holders
        )

    def _after_move(self, move: Move) -> Self:
        return self._surged(move) if isinstance(move, Surge) else self._launched(move)

    def _launched(self, move: Launch) -> Self:
        side, price = move.side, self.rules.prices[move.stamp]
        return replace(
            self,
            board=self.board.act(Place(move.squares, side.team.glyph)),
            tenths=with_entry(self.tenths, side, self.tenths[side] - price * SECOND),
            ready_at=with_entry(self.ready_at, side, self.generation + self.rules.pause),
            used=self.used | {(side, move.stamp)},
        )

    def _surged(self, move: Surge) -> Self:
        assert self.hills
        board, side = self.board, move.side
        area = Squares.of_mask(move.area(board.box, self.hills.surge_radius))
        taken = board.plane(area) - board.forbidden
        board = board.act(Place((board.cells & taken).squares(), side.team.glyph))
        ground = {
            t: g | taken if t == side.team.name else g - taken for t, g in held(board).items()
        }
        return replace(self, board=granted(board, ground), charge=with_entry(self.charge, side, 0))


def home_of(side: Side, board: Box) -> Box:
    third = board.width // 3
    return Box(side * (board.width - third), 0, third, board.height)


def with_homes(arena: Arena) -> Board:
    """The board with each home as its side's ground, for a picture."""
    homes = {str(side): Squares.of_mask(arena.build_area(side.rival).barred) for side in Side}
    return granted(arena.board, {team: arena.board.plane(home) for team, home in homes.items()})
