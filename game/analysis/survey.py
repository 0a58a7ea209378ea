"""Everything that is on a board at one generation: its objects, and what is still changing."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.analysis import guns, stationary
from game.analysis.classics import Names
from game.analysis.groups import Groups, grouped, joined, torus_of
from game.analysis.ships import Motion, SpaceshipCache
from game.engine import CELL, BadInput, Board, Mask, Plane, Squares
from game.plugins.charge import Charge
from game.plugins.grates import Grates
from game.plugins.ground import Ground
from game.plugins.mutants import Mutants
from game.plugins.player import Player
from game.plugins.teams import Teams
from game.rules.shapes import Stamp
from game.work import Work

_IGNORED_PLUGINS = (Teams.name, Ground.name, Player.name, Mutants.name, Charge.name, Grates.name)
"""The plugins that have no say in what an object does when it is left alone."""
_COMMON_PERIODS = range(1, 3)
_SMALLEST_PAIR = 6
_SCATTERED = 1000
"""Ships in loose pieces are looked for only when at most this many cells are unexplained."""
_MOST_FOR_GUNS = 5000
"""The same for guns."""


class ObjectType(StrEnum):
    STILL = "still life"
    OSCILLATOR = "oscillator"
    SHIP = "spaceship"
    GUN = "gun"


class FoundObject(NamedTuple):
    name: str
    motion: Motion
    kind: ObjectType


class Effort(NamedTuple):
    max_period: int
    """The longest period that is found."""
    new_shapes: int
    """How many shapes never seen before are tried as spaceships."""


GLANCE, QUICK, THOROUGH = Effort(16, 0), Effort(64, 48), Effort(256, 4000)


@dataclass(frozen=True, eq=False)
class Survey:
    board: Board
    objects: list[FoundObject]
    groups: Groups
    """For each object, the squares that it visits; for a spaceship, those that it is on."""
    changing: int
    """The cells that belong to no object."""

    @cached_property
    def census(self) -> dict[str, int]:
        """The commonest first."""
        counts = Counter(found.name for found in self.objects)
        return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))

    @cached_property
    def stationary_squares(self) -> dict[ObjectType, Squares]:
        """The squares that the still lifes, the oscillators and the guns visit."""
        kinds = np.array([one.kind for one in self.objects], np.str_)
        stationary = ObjectType.STILL, ObjectType.OSCILLATOR, ObjectType.GUN
        owners = self.groups.owners
        return {kind: self.groups.where((kinds == kind)[owners]).squares() for kind in stationary}

    @cached_property
    def moving(self) -> Mask:
        return np.asarray(self.speeds.any(axis=0))

    @cached_property
    def speeds(self) -> NDArray[np.float64]:
        """In squares a generation: a row for x and one for y."""
        period, *step = np.array([found.motion for found in self.objects]).reshape(-1, 3).T
        return np.asarray(np.divide(step, period))

    def picture(self, name: str) -> Stamp:
        number = next(n for n, found in enumerate(self.objects) if found.name == name)
        one = self.groups.where(self.groups.owners == number)
        one = one.where(one.inside(self.board.cells))
        cells = Squares.at(one.xs, one.ys)
        return Stamp.of({CELL: cells}, cells.bounds())

    def at(self, generation: int) -> Groups:
        """`groups`, with the spaceships about where they are by then."""
        flown = np.rint(self.speeds * (generation - self.board.generation))
        dx, dy = flown.astype(np.int64)[:, self.groups.owners]
        return replace(self.groups, xs=self.groups.xs + dx, ys=self.groups.ys + dy)


def survey_error(board: Board) -> str:
    """Why it cannot be surveyed; empty if it can."""
    if board.rule.radius > 1:
        return "objects are not told apart under Larger than Life rules"
    if board.rule.digits:
        return f"objects are told apart only under rules with two states, and {board.rule} has more"
    return "the pattern is too vast, or too far out, to take apart" if board.vast else ""


def type_of(motion: Motion) -> ObjectType:
    if motion.dx or motion.dy:
        return ObjectType.SHIP
    return ObjectType.STILL if motion.period == 1 else ObjectType.OSCILLATOR


class _Matches(NamedTuple):
    groups: Groups
    motions: list[Motion]
    gun: guns.Gun | None = None
    """If it is one gun."""

    def only(self, kept: Mask) -> _Matches:
        return _Matches(self.groups.only(kept), list(compress(self.motions, kept)), self.gun)


class Surveyor:
    """Gets quicker as it goes, because it remembers the shapes that it has tried."""

    def __init__(self, names: Names, *, finds_guns: bool = True) -> None:
        """Without `finds_guns` it is quicker, and counts a gun's moving parts as changing."""
        self._names, self._finds_guns = names, finds_guns
        self._spaceships = lru_cache(maxsize=2)(SpaceshipCache)

    def survey(self, whole: Board, effort: Effort) -> Work[Survey]:
        if why := survey_error(whole):
            raise BadInput(why)
        board = whole.without(*_IGNORED_PLUGINS)
        spaceships = self._spaceships(board.rule, board.generation % len(board.rule.phases))
        search = _Search(board, spaceships, effort)
        yield from search.run(with_guns=self._finds_guns)
        groups = joined([find.groups for find in search.finds], torus_of(board))
        motions = [motion for find in search.finds for motion in find.motions]
        yield
        cells = groups.where(groups.inside(board.cells))
        yield
        objects = list(map(self._named, cells.shapes, cells.sizes.tolist(), motions))
        for number, gun in enumerate(find.gun for find in search.finds for _ in find.motions):
            if gun:
                objects[number] = self._named_gun(gun)
        return Survey(whole, objects, groups, len(search.left))

    def _named(self, shape: int, size: int, motion: Motion) -> FoundObject:
        kind = type_of(motion)
        if kind is not ObjectType.STILL:
            unnamed = f"{kind} of period {motion.period}"
        else:
            unnamed = "still life of 1 cell" if size == 1 else f"still life of {size} cells"
        key = shape, motion.period, kind is ObjectType.SHIP
        return FoundObject(self._names.get(key) or unnamed, motion, kind)

    def _named_gun(self, gun: guns.Gun) -> FoundObject:
        ships = zip(gun.shot.shapes, gun.motions, strict=True)
        first, *others = {self._names.get((shape, one.period, True)) for shape, one in ships}
        name = f"{first if first and not others else ObjectType.SHIP} gun of period {gun.period}"
        return FoundObject(name, Motion(gun.period), ObjectType.GUN)


class _Search:
    """Cheap guesses first. A later find takes over from the earlier ones that are part of it."""

    def __init__(self, board: Board, spaceships: SpaceshipCache, effort: Effort) -> None:
        self._board, self._spaceships, self._effort = board, spaceships, effort
        self.finds: list[_Matches] = []
        self.left = board.cells
        """The cells that are not yet explained."""
        self._flying = Plane(board.space)

    def run(self, *, with_guns: bool) -> Work[None]:
        board = self._board
        yield from self._stationary(board, _COMMON_PERIODS)
        yield from self._ships(self.left, reach=2)
        if self._flying:  # A passing ship hides what it comes close to.
            yield from self._stationary(board.keeping(board.cells - self._flying), _COMMON_PERIODS)
        yield from self._stationary(board, range(_COMMON_PERIODS.stop, self._effort.max_period + 1))
        if with_guns:
            # A gun is best tried without its stream, but it may have ships inside it too.
            yield from self._guns(board.keeping(board.cells - self._flying))
            if self._flying:
                yield from self._guns(board)
        if len(self.left) <= _SCATTERED:
            yield from self._ships(self.left | self._flying, reach=4)
            yield from self._ships(self._around(self.left, 64), reach=12)

    def _around(self, cells: Plane, distance: int) -> Plane:
        """The board's cells in the box around those, and that far beyond it."""
        box = cells.squares().bounds().grown(distance)
        return self._board.plane(self._board.cells.squares().within(box))

    def _stationary(self, board: Board, periods: range) -> Work[None]:
        for period, visited in (yield from stationary.repeating(board, self.left, periods)):
            groups = yield from stationary.parts(board, visited, period)
            groups = groups.only(groups.touching(board.cells))
            own = yield from stationary.own_periods(board, visited, period, groups)
            yield from self._add(_Matches(groups, list(map(Motion, own.tolist()))))

    def _guns(self, board: Board) -> Work[None]:
        if not 0 < len(self.left) <= _MOST_FOR_GUNS:
            return
        longest = self._effort.max_period
        for gun in (yield from guns.search(board, self.left, self._spaceships, longest)):
            own = gun.visited.where(~gun.visited.inside(self._flying))
            yield from self._add(_Matches(own, [Motion(gun.period)], gun))

    def _ships(self, cells: Plane, reach: int) -> Work[None]:
        if not self.left:
            return
        groups = yield from grouped(cells.squares(), reach, torus_of(self._board))
        groups = groups.only(groups.touching(self.left))
        find = yield from self._flights(groups)
        if find.motions:
            self._flying |= yield from self._add(find)
            yield from self._split(find)

    def _flights(self, groups: Groups) -> Work[_Matches]:
        motions = yield from self._spaceships.motions(groups, *self._effort)
        flying = np.array([motion is not None for motion in motions], np.bool_)
        return _Matches(groups.only(flying), [motion for motion in motions if motion])

    def _split(self, find: _Matches) -> Work[None]:
        """Ships that fly side by side, and do not need each other, count apart."""
        for number in np.flatnonzero(find.groups.sizes >= _SMALLEST_PAIR):
            if find.groups.shapes[number] in self._spaceships.single:
                continue
            ship = find.groups.only(np.arange(find.groups.count) == number)
            if members := (yield from self._spaceships.members(ship)):
                yield from self._add((yield from self._flights(members)))

    def _add(self, find: _Matches) -> Work[Plane]:
        yield
        cells = self._board.plane(find.groups.squares()) & self._board.cells
        if cells - self.left:
            self.finds = [old.only(~old.groups.touching(cells)) for old in self.finds]
        self.finds.append(find)
        self.left -= cells
        return cells
