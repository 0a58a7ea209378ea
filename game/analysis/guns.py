"""Guns: groups of cells that come back after a period, and have added spaceships by then."""

from typing import NamedTuple

import numpy as np

from game.analysis import stationary
from game.analysis.groups import Groups, grouped, torus_of
from game.analysis.ships import Motion, SpaceshipCache
from game.engine import Board, Plane, Squares
from game.work import Work

_SHORTEST_PERIOD = 3
_CLUSTER = 8
"""Changing cells this close together are expected to come back together."""
_TRIES = 3
"""A cluster may come back sooner than the whole gun does, so it gets more than one try."""
_MARGIN = 4


class Gun(NamedTuple):
    visited: Groups
    """One group, of the squares that its cells visit."""
    period: int
    shot: Groups
    """The spaceships of one period."""
    motions: list[Motion]


def search(
    board: Board, wanted: Plane, spaceships: SpaceshipCache, max_period: int
) -> Work[list[Gun]]:
    """The guns that have `wanted` cells. Any spaceships that they have fired may be missing."""
    torus, guns = torus_of(board), []
    clusters = yield from grouped(wanted.squares(), _CLUSTER, torus)
    tries = np.full(clusters.count, _TRIES)
    now, visited = board, board.cells
    for period in range(1, max_period + 1):
        if not (tries.any() and now.cells):
            break
        yield
        now = now.step()
        visited |= now.cells
        if period < _SHORTEST_PERIOD or period % len(board.rule.phases):
            continue
        back = (tries > 0) & (clusters.where(~clusters.inside(now.cells)).sizes == 0)
        if not back.any():
            continue
        tries -= back
        wholes = yield from grouped(visited.squares(), stationary.INFLUENCE, torus)
        for number in np.flatnonzero(wholes.touching(board.plane(clusters.only(back).squares()))):
            whole = wholes.only(np.arange(wholes.count) == number)
            if gun := (yield from _tried(board, whole, period, spaceships)):
                guns.append(gun)
                tries[clusters.touching(board.plane(whole.squares()))] = 0
    return guns


def _tried(
    board: Board, whole: Groups, period: int, spaceships: SpaceshipCache
) -> Work[Gun | None]:
    """Run the cells alone for two periods, so that a ship which is eaten again does not count."""
    own = whole.where(whole.inside(board.cells))
    first = now = spaceships.alone(Squares.at(own.xs, own.ys))
    shots = []
    for _ in range(2):
        for _ in range(period):
            yield
            now = now.step()
        if first.cells - now.cells:
            return None
        ships = yield from grouped((now.cells - first.cells).squares(), stationary.INFLUENCE, None)
        motions = yield from spaceships.motions(ships, period, ships.count)
        if not (motions and all(motions)):
            return None
        shots.append((ships, [*filter(None, motions)]))
    (shot, flights), (twice, _) = shots
    if twice.count != 2 * shot.count:
        return None
    x, y, *size = first.box.grown(_MARGIN)
    near = (whole.xs >= x) & (whole.xs < x + size[0]) & (whole.ys >= y) & (whole.ys < y + size[1])
    return Gun(whole.where(near), period, shot, flights)
