"""Where a stamp will fly, and where the gliders of a machine will go."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice, takewhile
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from game.engine import CELL, Board, Mask, Plane, Squares
from game.engine.squares import NOWHERE
from game.formats.puzzle import PieceKind, Placement
from game.modes.puzzle.rules.attempt import Attempt
from game.modes.puzzle.rules.pieces import (
    GUN_PERIOD,
    Course,
    Point,
    posed_course,
    posed_point,
    squares_of,
    stamp_of,
)
from game.play.foresight import without_chance
from game.plugins.teams import team_layers
from game.plugins.walls import Walls
from game.work import Work

_GLIDER_MIDDLE = 1.25, 1.75
"""A point in an unturned glider's box, on the line about which it sways as it flies."""


class Lane(NamedTuple):
    """A straight stretch that gliders fly."""

    start: Point
    course: Course
    length: int
    team: str = ""

    def point(self, distance: float) -> Point:
        return self.start[0] + self.course[0] * distance, self.start[1] + self.course[1] * distance


class Forecast(NamedTuple):
    path: Plane
    """Every square that will hold a cell."""
    lanes: Sequence[Lane] = ()
    streams: Sequence[Lane] = ()
    """The parts of the lanes on which gliders still fly at the end."""
    remains: Squares = NOWHERE
    """New cells that will have come to stay."""


def flight(attempt: Attempt, stamp: Placement) -> Work[Forecast]:
    """A stamp alone among the walls and rocks, until it meets a cell."""
    board = without_chance(attempt.board)
    obstacles = attempt.untouched.cells.spread()
    walls = board.using(plugin for plugin in board.plugins if plugin.name == Walls.name)
    alone = walls.keeping(Plane(board.space)).painted({CELL: squares_of(stamp)})
    clear = takewhile(lambda later: not later.cells & obstacles, alone.generations())
    path = alone.cells
    for stretch in _stretches(islice(clear, attempt.puzzle.generations + 1)):
        path = reduce(or_, (later.cells for later in stretch), path)
        yield
    return Forecast(path)


def machine(attempt: Attempt) -> Work[Forecast]:
    """All that is on the board, running together."""
    board = last = without_chance(attempt.board)
    path, corners = board.cells, np.zeros((4, board.box.height, board.box.width), np.bool_)
    teams = {layer.name: board[layer.name] for layer in team_layers(board)}
    latest = deque([corners], maxlen=2)  # Two, as the last stretch may be short.
    for stretch in _stretches(islice(board.generations(), attempt.puzzle.generations + 1)):
        path = reduce(or_, (later.cells for later in stretch), path)
        teams = {n: reduce(or_, (later[n] for later in stretch), teams[n]) for n in teams}
        latest.append(_gliders(np.array([later.cells.window(board.box) for later in stretch])))
        corners, last = corners | latest[-1], stretch[-1]
        yield
    still = reduce(and_, (later.cells for later in islice(last.generations(), GUN_PERIOD)))
    visited = {team: plane.window(board.box) for team, plane in teams.items()}

    def lanes_of(corners: Mask) -> list[Lane]:
        lanes = (lane for pose in range(4) for lane in _lanes(corners[pose], pose))
        return [lane._replace(team=_team(lane, visited)) for lane in lanes]

    streams = lanes_of(reduce(or_, latest))
    return Forecast(path, lanes_of(corners), streams, (still - board.cells).squares())


def _stretches(boards: Iterator[Board]) -> Iterator[list[Board]]:
    """A gun's period at a time, until one begins as the last did and so has nothing new."""
    before = None
    while stretch := list(islice(boards, GUN_PERIOD)):
        if before is not None and not before ^ stretch[0].cells:
            return
        before = stretch[0].cells
        yield stretch


def _gliders(history: Mask) -> Mask:
    """As `[pose, row, column]`, the corners at which a lone glider stands in any generation."""
    _, height, width = history.shape
    padded = np.pad(history, ((0, 0), (1, 3), (1, 3)))
    rows = reduce(np.add, (padded.view(np.uint8)[:, n : n + height] for n in range(5)))
    five = reduce(np.add, (rows[:, :, n : n + width] for n in range(5))) == 5

    def found(pose: int) -> Mask:
        cells = np.argwhere(stamp_of(PieceKind.GLIDER, pose).mask) + 1
        moved = (padded[:, y : y + height, x : x + width] for y, x in cells.tolist())
        return np.asarray(reduce(and_, moved, five).any(axis=0))

    return np.array([found(pose) for pose in range(4)])


def _lanes(corners: Mask, pose: int) -> Iterator[Lane]:
    """The unbroken diagonals among those corners."""
    dx, dy = course = posed_course((1, 1), pose)
    middle_x, middle_y = posed_point(_GLIDER_MIDDLE, (3, 3), pose)
    ys, xs = np.nonzero(corners)
    order = np.lexsort((xs * dx, xs * dy - ys * dx))
    xs, ys = xs[order], ys[order]
    breaks = np.flatnonzero((np.diff(xs) != dx) | (np.diff(ys) != dy)) + 1
    for run in np.split(np.column_stack([xs, ys]), breaks):
        if len(run) > 2:  # Fewer are a chance shape in some wreck.
            x, y = run[0].tolist()
            yield Lane((x + middle_x, y + middle_y), course, len(run) - 1)


def _team(lane: Lane, visited: dict[str, Mask]) -> str:
    """The one whose cells cover most of a lane, if any does."""
    along = np.outer(lane.course, np.arange(lane.length + 1))
    xs, ys = (along + np.reshape(lane.start, (2, 1))).astype(int)
    shares = {"": 0.5} | {team: mask[ys, xs].mean() for team, mask in visited.items()}
    return max(shares, key=shares.__getitem__)
