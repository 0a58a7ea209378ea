"""Still lifes and oscillators, found by running the real board, with its walls and its edge."""

from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from game.analysis.groups import Groups, Torus, grouped, torus_of
from game.engine import Board, Plane
from game.engine.keys import Ints
from game.work import Work

INFLUENCE = 2
"""Cells further apart than this have no neighbour in common, and so no effect on each other."""
_SHORT = 2
_MOST_TURNS = 61
_MOST_SPREADS = 24
"""Spreading a plane is the quickest way along a short chain of cells, but not along a long one."""


def repeating(board: Board, wanted: Plane, periods: range) -> Work[list[tuple[int, Plane]]]:
    """The parts of the board that have `wanted` cells and come back, undisturbed, in a period.

    Each comes with that period, as every square that it visits.
    """
    found, torus = [], torus_of(board)
    start = visited = board.cells
    ever_changed = Plane(board.space)
    for period in range(1, periods.stop):
        if not wanted:
            break
        yield
        board = board.step()
        space = visited.space.joined(board.space)
        planes = start, visited, wanted, ever_changed, board.cells
        start, visited, wanted, ever_changed, cells = (plane.into(space) for plane in planes)
        changed = start ^ cells
        ever_changed |= changed
        if period in periods and period % len(board.rule.phases) == 0:
            # A long period is worth following only where something has moved.
            signs = wanted & ever_changed if period > _SHORT else wanted
            calm = yield from _beyond(changed, visited, signs, torus)
            if claimed := calm & wanted:
                part = calm - (yield from _beyond(claimed, calm, calm, torus))
                found.append((period, part))
                wanted -= part
        visited |= cells
    return found


def parts(board: Board, visited: Plane, period: int) -> Work[Groups]:
    """The squares of something that repeats, in as many groups as could each do so alone."""
    phases = [now.cells.into(visited.space) for now in _run(board, visited, period)]
    torus = torus_of(board)
    wholes = yield from grouped(visited.squares(), INFLUENCE, torus)
    glued = visited
    while True:
        pieces = yield from grouped(glued.squares(), 1, torus)
        pieces = pieces.where(pieces.inside(visited))
        # A piece's turn is its place in its whole, so pieces far apart are tried together.
        turns = _places(pieces.least(wholes.owners))
        crowded = np.bincount(wholes.owners[turns[pieces.owners] > 0], minlength=wholes.count) > 0
        turns %= _MOST_TURNS
        glue = Plane(visited.space)
        for turn in range(turns.max(initial=-1) + 1):
            tried = pieces.where((turns[pieces.owners] == turn) & crowded[wholes.owners])
            alone = Plane.of(visited.space, tried.squares())
            for now, then in pairwise(phases) if alone else ():
                yield
                instead = board.keeping(now & alone).step().cells.into(visited.space)
                glue |= (instead ^ (then & alone)) & alone.spread()
        if not glue - glued:
            return pieces.only(pieces.sizes > 0)
        glued |= glue  # Where a piece alone goes wrong, it leans on all that touch that square.


def own_periods(board: Board, visited: Plane, period: int, groups: Groups) -> Work[Ints]:
    periods = np.full(groups.count, period)
    first, *later = _run(board, visited, period // 2)
    for shorter, now in reversed(list(enumerate(later, 1))):
        if period % shorter == 0:
            yield
            periods[~groups.touching(first.cells ^ now.cells.into(first.space))] = shorter
    return periods


def _run(board: Board, visited: Plane, generations: int) -> Iterator[Board]:
    start = board.keeping(board.cells.into(visited.space) & visited)
    return islice(start.generations(), generations + 1)


def _beyond(source: Plane, squares: Plane, wanted: Plane, torus: Torus) -> Work[Plane]:
    """Those of `squares` that nothing links to `source`; or none, once no wanted one is left."""
    for _ in range(_MOST_SPREADS):
        if not (source := source.spread(INFLUENCE) & squares):
            return squares
        squares -= source
        if not squares & wanted:
            return Plane(squares.space)
        yield
    groups = yield from grouped((squares | source).squares(), INFLUENCE, torus)
    apart = Plane.of(squares.space, groups.only(~groups.touching(source)).squares())
    return apart if apart & wanted else Plane(squares.space)


def _places(values: Ints) -> Ints:
    """For each value, how many equal ones come before it."""
    order = np.argsort(values, kind="stable")
    places = np.empty_like(order)
    places[order] = np.arange(len(values)) - np.searchsorted(values[order], values[order])
    return places
