"""Spaceships, found by letting each shape fly alone on an empty plane."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.analysis import stationary
from game.analysis.groups import Groups, grouped
from game.engine import CELL, Board, Edge, Mask, Plane, Rule, Squares
from game.work import Work

_LARGEST, _WIDEST = 2000, 4096
_LANE = 1 << 15
"""Shapes that are tried together lie this far apart."""
_FEW, _SHORTEST_TRIAL = 12, 16
_PRUNE_EVERY = 8
_MOST_REMEMBERED = 100_000
_NEVER = 2**31


class Motion(NamedTuple):
    period: int
    dx: int = 0
    dy: int = 0


class SpaceshipCache:
    """Remembers what each shape did under one rule, from one of its phases."""

    def __init__(self, rule: Rule, phase: int) -> None:
        self._rule, self._phase = rule, phase
        self._ships: dict[int, Motion] = {}
        self.single: set[int] = set()
        """The shapes that are known to be one ship, and not several."""
        self._tried: dict[int, int] = {}
        """For each other shape, the generations in which it did not come back."""

    def motions(
        self, groups: Groups, max_period: int, new_shapes: int
    ) -> Work[list[Motion | None]]:
        """How each group flies, if it does. Of new shapes, the `new_shapes` smallest are tried."""
        yield
        shapes = groups.shapes
        if new_shapes:
            yield from self._learn(groups, max_period, new_shapes)
        return list(map(self._ships.get, shapes))

    def members(self, ship: Groups) -> Work[Groups | None]:
        """The ships in one group that flies, if it is several that do not need each other."""
        (shape,) = ship.shapes
        left, top = ship.corners[:, 0].tolist()
        cells = Squares.at(ship.xs - left, ship.ys - top)
        board = self.alone(cells)
        period = self._ships[shape].period
        path = Squares.union(now.cells.squares() for now in islice(board.generations(), period + 1))
        visited = Plane.of(board.space.including(path), path)
        paths = yield from stationary.parts(board, visited, period)
        paths = paths.where(paths.inside(board.cells))
        # One may follow so closely in another's path that only their cells are apart.
        for parts in (paths.only(paths.sizes > 0), (yield from grouped(cells, 1, None))):
            if parts.count > 1 and all((yield from self.motions(parts, period, parts.count))):
                return replace(parts, xs=parts.xs + left, ys=parts.ys + top, torus=ship.torus)
        self.single.add(shape)
        return None

    def alone(self, cells: Squares) -> Board:
        """On an empty plane."""
        board = Board.blank(0, 0, Edge.INFINITE, self._rule).painted({CELL: cells})
        return replace(board, generation=self._phase)

    def _learn(self, groups: Groups, max_period: int, new_shapes: int) -> Work[None]:
        if len(self._tried) > _MOST_REMEMBERED:
            self._tried.clear()
        yield
        fit = (groups.far_corners - groups.corners).max(axis=0) < _WIDEST
        by_size = np.argsort(groups.sizes, kind="stable")
        order = by_size[(fit & (groups.sizes <= _LARGEST))[by_size]].tolist()
        examples = {groups.shapes[n]: n for n in order}

        def untried(generations: int) -> list[int]:
            new = (shape for shape in examples if self._tried.get(shape, 0) < generations)
            return [examples[shape] for shape in new if shape not in self._ships]

        yield
        if len(untried(max_period)) > _FEW:
            max_period = max(min(max_period, _SHORTEST_TRIAL), max_period // 4)
        if chosen := untried(max_period)[:new_shapes]:
            yield from self._try(groups.only(np.isin(np.arange(groups.count), chosen)), max_period)

    def _try(self, groups: Groups, max_period: int) -> Work[None]:
        left, top = groups.corners[:, groups.owners]
        # Off the tiles' borders, so that a small shape takes only one.
        xs, ys = groups.xs - left + 24, groups.ys - top + 24 + groups.owners * _LANE
        start = now = Groups(xs, ys, groups.owners, groups.count)
        phases = [np.array(start.shapes, np.uint64)]
        flying: Mask = np.ones(start.count, np.bool_)
        tried, beat = np.full(start.count, max_period), len(self._rule.phases)
        for period in range(1, max_period + 1):
            if period % _PRUNE_EVERY == 1:
                cells = now.where(flying[now.owners]).squares()
                board = self.alone(cells)
            yield
            board = board.step()
            now = _by_lane(board.cells.squares(), start.count)
            phases.append(np.array(now.shapes, np.uint64))
            same = flying & (phases[-1] == phases[0]) & (period % beat == 0)
            for n in np.flatnonzero(same).tolist():
                if any(step := (now.corners - start.corners)[:, n].tolist()):
                    self._ships |= {int(one[n]): Motion(period, *step) for one in phases[::beat]}
            # A shape that has turned into something else that repeats will never be back.
            stuck = phases[-1] == phases[max(0, period - 2)]
            over = same | stuck | (now.sizes == 0) | (now.sizes > 6 * start.sizes + 40)
            tried[flying & over] = _NEVER
            flying &= ~over
            if not flying.any():
                break
        self._tried |= zip(start.shapes, tried.tolist(), strict=True)


def _by_lane(cells: Squares, count: int) -> Groups:
    xs, ys = cells.points()
    return Groups(xs, ys, (ys + _LANE // 2) // _LANE, count)
