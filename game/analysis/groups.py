"""Squares sorted into groups of those that lie close together, in whole-array operations."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from game.engine import Board, Edge, Mask, Plane, Squares
from game.engine.keys import Ints
from game.work import Work

Torus = tuple[int, int] | None
_FAR = 2**62


@dataclass(frozen=True, eq=False)
class Groups:
    """Each square, and the number of its group. One that lies across a wrapped edge is whole."""

    xs: Ints
    ys: Ints
    owners: Ints
    count: int
    torus: Torus = None

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.owners, minlength=self.count)

    @cached_property
    def corners(self) -> Ints:
        """The least x and y of each group, as two rows."""
        return np.array([self.least(self.xs), self.least(self.ys)])

    @cached_property
    def far_corners(self) -> Ints:
        return -np.array([self.least(-self.xs), self.least(-self.ys)])

    @cached_property
    def shapes(self) -> list[int]:
        """For each group, a number that depends on its shape and not on its place."""
        left, top = self.corners[:, self.owners]
        mixed = ((self.xs - left + 1 << 32) + self.ys - top).astype(np.uint64)
        for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 0x9E3779B97F4A7C15):
            mixed *= np.uint64(factor)
            mixed ^= mixed >> np.uint64(29)
        sums = np.zeros(self.count, np.uint64)
        np.add.at(sums, self.owners, mixed)
        return list(sums.tolist())

    def least(self, values: Ints) -> Ints:
        """Of a value for each square, the least in each group."""
        least = np.full(self.count, _FAR)
        np.minimum.at(least, self.owners, values)
        return least

    def places(self) -> tuple[Ints, Ints]:
        """The squares as the board knows them."""
        if self.torus:
            return self.xs % self.torus[0], self.ys % self.torus[1]
        return self.xs, self.ys

    def squares(self) -> Squares:
        return Squares.at(*self.places())

    def inside(self, plane: Plane) -> Mask:
        """For each square, whether the plane has it."""
        return plane.squares().holds(*self.places())

    def touching(self, plane: Plane) -> Mask:
        """For each group, whether the plane has any of it."""
        return self.where(self.inside(plane)).sizes > 0

    def where(self, squares: Mask) -> Groups:
        """Only those squares. The groups keep their numbers."""
        return replace(self, xs=self.xs[squares], ys=self.ys[squares], owners=self.owners[squares])

    def only(self, groups: Mask) -> Groups:
        """Only those groups, numbered afresh."""
        kept = self.where(groups[self.owners])
        return replace(kept, owners=(np.cumsum(groups) - 1)[kept.owners], count=int(groups.sum()))


def torus_of(board: Board) -> Torus:
    return board.box.size if board.edge is Edge.WRAP else None


def joined(parts: list[Groups], torus: Torus) -> Groups:
    firsts = np.cumsum([0, *(part.count for part in parts)])
    columns = [(p.xs, p.ys, p.owners + first) for p, first in zip(parts, firsts, strict=False)]
    xs, ys, owners = map(np.concatenate, zip([np.zeros(0, np.int64)] * 3, *columns, strict=True))
    return Groups(xs, ys, owners, int(firsts[-1]), torus)


def grouped(squares: Squares, reach: int, torus: Torus) -> Work[Groups]:
    """Squares within `reach` king's moves of each other are in the same group."""
    xs, ys = squares.points()
    originals = np.arange(len(xs))
    wide_xs, wide_ys = xs, ys
    if torus:  # Those near the first edges are seen again beyond the far ones.
        near = np.flatnonzero(wide_xs < reach)
        wide_xs, wide_ys = np.append(xs, xs[near] + torus[0]), np.append(ys, ys[near])
        originals = np.append(originals, near)
        near = np.flatnonzero(wide_ys < reach)
        wide_xs = np.append(wide_xs, wide_xs[near])
        wide_ys = np.append(wide_ys, wide_ys[near] + torus[1])
        originals = np.append(originals, originals[near])
    yield
    firsts, seconds = yield from _links(wide_xs, wide_ys, reach)
    roots = yield from _roots(len(xs), originals[firsts], originals[seconds])
    numbers = np.cumsum(roots == np.arange(len(xs))) - 1
    groups = Groups(xs, ys, numbers[roots], int(numbers.max(initial=-1)) + 1, torus)
    if not torus:
        return groups
    yield
    return replace(groups, xs=_unwrapped(groups, 0, torus[0]), ys=_unwrapped(groups, 1, torus[1]))


def _links(xs: Ints, ys: Ints, reach: int) -> Work[tuple[Ints, Ints]]:
    """Enough pairs to join all neighbours: in each row in reach, the first and the last square."""
    xs, ys = _closed_up(xs, reach), _closed_up(ys, reach)
    stride = int(xs.max(initial=0)) + 2 * reach + 1
    order = np.argsort(ys * stride + xs, kind="stable")
    keys = (ys * stride + xs)[order]
    firsts = [np.flatnonzero(np.diff(keys) <= reach)]
    seconds = [firsts[0] + 1]
    for down in range(1, reach + 1):
        yield
        starts = np.searchsorted(keys, keys + (down * stride - reach))
        stops = np.searchsorted(keys, keys + (down * stride + reach), side="right")
        some, several = np.flatnonzero(stops > starts), np.flatnonzero(stops > starts + 1)
        firsts += [some, several]
        seconds += [starts[some], stops[several] - 1]
    return order[np.concatenate(firsts)], order[np.concatenate(seconds)]


def _closed_up(values: Ints, reach: int) -> Ints:
    """From 0 up. Vast gaps are narrowed to just beyond reach, so that keys cannot overflow."""
    values = values - values.min(initial=_FAR)
    if values.max(initial=0) >= 2**30:
        distinct, places = np.unique(values, return_inverse=True)
        values = np.cumsum(np.minimum(np.diff(distinct, prepend=0), reach + 1))[places]
    return values


def _roots(count: int, firsts: Ints, seconds: Ints) -> Work[Ints]:
    """For each of `count` things, the lowest that it is linked to, however indirectly."""
    roots = np.arange(count)
    while len(firsts):
        yield
        np.minimum.at(roots, np.maximum(firsts, seconds), np.minimum(firsts, seconds))
        while not np.array_equal(roots, further := roots[roots]):
            roots = further
        firsts, seconds = roots[firsts], roots[seconds]
        apart = np.flatnonzero(firsts != seconds)
        firsts, seconds = firsts[apart], seconds[apart]
    return roots


def _unwrapped(groups: Groups, axis: int, side: int) -> Ints:
    """Coordinates in which each group begins after the widest gap that it has."""
    values = (groups.xs, groups.ys)[axis]
    wide = 2 * (groups.far_corners[axis] - groups.corners[axis]) > side
    if not wide.any():
        return values
    keys = np.sort((groups.owners * side + values)[wide[groups.owners]])
    owners, places = np.divmod(keys, side)
    lasts = np.diff(owners, append=-1) != 0
    nexts = np.where(lasts, groups.corners[axis][owners] + side, np.roll(places, -1))
    widest = np.full(groups.count, -1)
    np.maximum.at(widest, owners, (nexts - places) * side + places)
    before_gap = wide[groups.owners] & (values <= widest[groups.owners] % side)
    return np.where(before_gap, values + side, values)
