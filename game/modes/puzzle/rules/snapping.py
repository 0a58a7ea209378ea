"""A reflector or an eater works on one exact lane, so it sets itself on the one pointed at."""

from collections.abc import Iterator, Sequence
from math import dist, floor

from game.formats.puzzle import PieceKind, Placement
from game.modes.puzzle.rules.attempt import Attempt
from game.modes.puzzle.rules.forecast import Lane
from game.modes.puzzle.rules.pieces import Point, box_of, port_of, pose_for
from game.play.shapes import Square

_REACH = 4
"""How near to a lane the player must point, in squares."""
_BLIND = 4
"""So near to a piece, a glider is not yet, or no longer, known as one."""


def snapped(
    attempt: Attempt, lanes: Sequence[Lane], kind: PieceKind, square: Square, *, flipped: bool
) -> Placement | None:
    """The nearest piece that catches a lane's gliders; one that may be placed, if there is any."""
    pointer = square[0] + 0.5, square[1] + 0.5
    spots = ((dist(at, pointer), at, lane) for lane in lanes for at in _points(lane))
    near = sorted(spot for spot in spots if spot[0] <= _REACH)
    caught = (
        (_catching(lane, at, kind, pose_for(kind, lane.course, flipped=flipped)), lane)
        for _, at, lane in near
    )
    pieces = [piece for piece, lane in caught if not _covers_source(attempt, piece, lane)]
    return next(filter(attempt.allows, pieces), pieces[0]) if pieces else None


def _points(lane: Lane) -> Iterator[Point]:
    return map(lane.point, range(lane.length + _BLIND + 1))


def _catching(lane: Lane, point: Point, kind: PieceKind, pose: int) -> Placement:
    port = port_of(Placement(kind, 0, 0, pose))
    assert port
    x = floor(point[0] - port.at[0] + 0.5)
    _, y = lane.point((x + port.at[0] - lane.start[0]) * lane.course[0])
    return Placement(kind, x, round(y - port.at[1]), pose)


def _covers_source(attempt: Attempt, piece: Placement, lane: Lane) -> bool:
    """Whether it would take the place of the piece that the gliders come from."""
    start = floor(lane.start[0]), floor(lane.start[1])
    boxes = map(box_of, attempt.pieces)
    return any(box.overlap(box_of(piece)).area and box.grown(_BLIND).has(start) for box in boxes)
