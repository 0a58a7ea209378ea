"""Predictions that help the player: flight paths, glider lanes, and the fate of a square."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice, takewhile
from math import dist, floor
from operator import and_, or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine import CELL, EMPTY, Board, Kind, Mask, Plane, Squares
from game.engine.squares import NOWHERE
from game.formats.puzzle import PieceKind, Placement
from game.modes.puzzle.rules.attempt import Attempt
from game.modes.puzzle.rules.pieces import (
    GUN_PERIOD,
    Direction,
    Point,
    box_of,
    port_of,
    pose_for,
    posed_direction,
    posed_point,
    squares_of,
    stamp_of,
)
from game.plugins.teams import team_layers
from game.plugins.walls import Walls
from game.rules.lookahead import without_chance
from game.rules.shapes import Square, glyph_at
from game.work import Work

_GLIDER_MIDDLE = 1.25, 1.75
"""A point in an unturned glider's box, on the line about which it sways as it flies."""
_SNAP_DISTANCE = 4
"""How near to a lane the player must point, in squares."""
_BLIND_ZONE = 4
"""Within this many squares of a piece, a glider cannot be told apart from the piece."""


class Lane(NamedTuple):
    """A straight stretch that gliders fly."""

    start: Point
    direction: Direction
    length: int
    team: str = ""

    def point(self, distance: float) -> Point:
        return self.start[0] + self.direction[0] * distance, self.start[1] + self.direction[
            1
        ] * distance


class Forecast(NamedTuple):
    path: Plane
    """Every square that will hold a cell."""
    lanes: Sequence[Lane] = ()
    streams: Sequence[Lane] = ()
    """The parts of the lanes on which gliders still fly at the end."""
    remains: Squares = NOWHERE
    """New cells that will have come to stay."""


def flight(attempt: Attempt, stamp: Placement) -> Work[Forecast]:
    """Fly a stamp alone among the walls and rocks, until it would meet a cell."""
    board = without_chance(attempt.board)
    obstacles = attempt.level_board.cells.spread()
    walls = board.using(plugin for plugin in board.plugins if plugin.name == Walls.name)
    alone = walls.keeping(Plane(board.space)).painted({CELL: squares_of(stamp)})
    clear = takewhile(lambda later: not later.cells & obstacles, alone.generations())
    path = alone.cells
    for stretch in _stretches(islice(clear, attempt.puzzle.generations + 1)):
        path = reduce(or_, (later.cells for later in stretch), path)
        yield
    return Forecast(path)


def machine(attempt: Attempt) -> Work[Forecast]:
    """Run everything on the board together, and find the lanes that its gliders fly."""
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
    """Split the boards into stretches of a gun's period, and stop when a stretch repeats."""
    before = None
    while stretch := list(islice(boards, GUN_PERIOD)):
        if before is not None and not before ^ stretch[0].cells:
            return
        before = stretch[0].cells
        yield stretch


def _gliders(history: Mask) -> Mask:
    """Mark the top left corner of every lone glider in any generation, as `[pose, row, column]`."""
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
    """Each unbroken diagonal of glider corners is a lane."""
    dx, dy = direction = posed_direction((1, 1), pose)
    middle_x, middle_y = posed_point(_GLIDER_MIDDLE, (3, 3), pose)
    ys, xs = np.nonzero(corners)
    order = np.lexsort((xs * dx, xs * dy - ys * dx))
    xs, ys = xs[order], ys[order]
    breaks = np.flatnonzero((np.diff(xs) != dx) | (np.diff(ys) != dy)) + 1
    for run in np.split(np.column_stack([xs, ys]), breaks):
        if len(run) > 2:  # A shorter run is only debris that looks like a glider.
            x, y = run[0].tolist()
            yield Lane((x + middle_x, y + middle_y), direction, len(run) - 1)


def _team(lane: Lane, visited: dict[str, Mask]) -> str:
    """The team whose cells have covered most of a lane, or an empty string."""
    along = np.outer(lane.direction, np.arange(lane.length + 1))
    xs, ys = (along + np.reshape(lane.start, (2, 1))).astype(int)
    shares = {"": 0.5} | {team: mask[ys, xs].mean() for team, mask in visited.items()}
    return max(shares, key=shares.__getitem__)


def snapped(
    attempt: Attempt, lanes: Sequence[Lane], kind: PieceKind, square: Square, *, flipped: bool
) -> Placement | None:
    """Snap a reflector or an eater to the nearest lane, since it must be on that exact line.

    A position where the piece may be placed is preferred to a nearer one where it may not.
    """
    pointer = square[0] + 0.5, square[1] + 0.5
    spots = ((dist(at, pointer), at, lane) for lane in lanes for at in _points(lane))
    near = sorted(spot for spot in spots if spot[0] <= _SNAP_DISTANCE)
    caught = (
        (_catching(lane, at, kind, pose_for(kind, lane.direction, flipped=flipped)), lane)
        for _, at, lane in near
    )
    pieces = [piece for piece, lane in caught if not _covers_source(attempt, piece, lane)]
    return next(filter(attempt.allows, pieces), pieces[0]) if pieces else None


def _points(lane: Lane) -> Iterator[Point]:
    return map(lane.point, range(lane.length + _BLIND_ZONE + 1))


def _catching(lane: Lane, point: Point, kind: PieceKind, pose: int) -> Placement:
    port = port_of(Placement(kind, 0, 0, pose))
    assert port
    x = floor(point[0] - port.at[0] + 0.5)
    _, y = lane.point((x + port.at[0] - lane.start[0]) * lane.direction[0])
    return Placement(kind, x, round(y - port.at[1]), pose)


def _covers_source(attempt: Attempt, piece: Placement, lane: Lane) -> bool:
    """Whether it would take the place of the piece that the gliders come from."""
    start = floor(lane.start[0]), floor(lane.start[1])
    boxes = map(box_of, attempt.pieces)
    return any(
        box.overlap(box_of(piece)).area and box.grown(_BLIND_ZONE).has(start) for box in boxes
    )


class NextState(NamedTuple):
    neighbours: int
    text: str


def neighbour_counts(board: Board) -> NDArray[np.uint8]:
    """Each square's live neighbours, as `[row, column]`. Rocks and a live edge count."""
    digits = board.counted.neighbours(with_edge=True).digits
    return np.asarray(sum(d.window(board.box) * np.uint8(1 << n) for n, d in enumerate(digits)))


def next_state(board: Board, square: Square) -> NextState:
    """What will become of a square in the next generation, and why."""
    count = int(neighbour_counts(board)[square[::-1]])
    names = {CELL: "live"} | {layer.glyph: layer.name for layer in board.layers}
    now, then = glyph_at(board, square), glyph_at(without_chance(board).step(), square)
    survivals = board.rule.survivals
    if any(layer.glyph == now and layer.kind is Kind.TERRAIN for layer in board.layers):
        text = "A {now} with {neighbours}: it counts as a dead neighbour."
        if board.counted.has(square):
            text = "A {now} with {neighbours}: it counts as a live neighbour."
    elif now == EMPTY:
        text = {
            EMPTY: "A free square with {neighbours}: it stays free.",
            CELL: "A free square with {neighbours}: it gives birth.",
        }.get(then, "A free square with {neighbours}: it gives birth to a {then} cell.")
    elif then != EMPTY:
        text = "A {now} cell with {neighbours}: it survives."
    elif count < min(survivals, default=0):
        text = "A {now} cell with {neighbours}: it dies of loneliness."
    elif count > max(survivals, default=count):
        text = "A {now} cell with {neighbours}: it dies of crowding."
    else:
        text = "A {now} cell with {neighbours}: it dies."
    neighbours = "1 neighbour" if count == 1 else f"{count} neighbours"
    return NextState(
        count, text.format(now=names.get(now), then=names.get(then), neighbours=neighbours)
    )
