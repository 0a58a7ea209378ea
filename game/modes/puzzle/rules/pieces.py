"""The shape of each kind of piece, and where gliders enter and leave the parts of a machine."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from game.engine import CELL, EMPTY, Box, Squares
from game.formats import picture
from game.formats.puzzle import PieceKind, Placement
from game.rules.shapes import Stamp
from game.rules.stamps import POSES, STAMPS, posed

Point = tuple[float, float]
"""A position in squares. Whole numbers are the corners of squares."""
Direction = tuple[int, int]


class Port(NamedTuple):
    """Where a part meets a glider's path, and the directions in which gliders arrive and leave."""

    at: Point
    inward: Direction | None
    outward: Direction | None


GUN_PERIOD = 30
_SINGLES = {PieceKind.CELL: CELL, PieceKind.ERASE: EMPTY, PieceKind.WALL: "#", PieceKind.ROCK: "@"}
_GUN = """
........................o...........
......................o.o...........
............oo......oo............oo
...........o...o....oo............oo
oo........o.....o...oo..............
oo........o...o.oo....o.o...........
..........o.....o.......o...........
...........o...o....................
............oo......................
"""
# In pose 0, each works on a glider that flies down and right. Stored solutions depend on these.
_PARTS: Mapping[PieceKind, tuple[str, Port]] = {
    PieceKind.GUN: (_GUN, Port((22.5, 9), None, (1, 1))),
    PieceKind.REFLECTOR: (".###### ####### #@##### ...@...", Port((0, 4.5), (1, 1), (-1, 1))),
    PieceKind.EATER: ("oo.. o.o. ..o. ..oo", Port((0, 0.5), (1, 1), None)),
}
MACHINE_PARTS = frozenset(_PARTS)
CATCHERS = frozenset(kind for kind, (_, port) in _PARTS.items() if port.inward)
_DIRECTIONS = dict.fromkeys((PieceKind.GLIDER, *_PARTS), (1, 1)) | {PieceKind.SPACESHIP: (1, 0)}


def is_stamp(kind: PieceKind) -> bool:
    return kind not in _SINGLES


def can_mirror(kind: PieceKind) -> bool:
    """Whether its mirror image differs."""
    return is_stamp(kind) and kind is not PieceKind.BLOCK


def can_turn(kind: PieceKind) -> bool:
    """Whether the player chooses which way it faces. A catcher faces its lane."""
    return can_mirror(kind) and kind not in CATCHERS


@cache
def stamp_of(kind: PieceKind, pose: int = 0) -> Stamp:
    """The shape of a piece, in plain cells whatever the player's colour is."""
    if kind in _SINGLES:
        return Stamp({_SINGLES[kind]: Squares.at([0], [0])}, (1, 1))
    if kind in STAMPS:
        return posed(STAMPS[kind], pose)
    drawn = picture.read("\n".join(_PARTS[kind][0].split()))
    stamp = Stamp.of(drawn.marks, drawn.box).turned(pose % 4)
    return stamp.flipped() if pose >= 4 else stamp


def squares_of(piece: Placement) -> Squares:
    return stamp_of(piece.kind, piece.pose).squares.moved(piece.x, piece.y)


def box_of(piece: Placement) -> Box:
    return Box(piece.x, piece.y, *stamp_of(piece.kind, piece.pose).size)


def port_of(piece: Placement) -> Port | None:
    if piece.kind not in _PARTS:
        return None
    at, inward, outward = _PARTS[piece.kind][1]
    x, y = posed_point(at, stamp_of(piece.kind).size, piece.pose)
    return Port(
        (piece.x + x, piece.y + y),
        inward and posed_direction(inward, piece.pose),
        outward and posed_direction(outward, piece.pose),
    )


def posed_point(point: Point, size: tuple[int, int], pose: int) -> Point:
    """Where a point in a box of that size ends up when the box takes that pose."""
    (x, y), (width, height) = point, size
    for _ in range(pose % 4):
        x, y, width, height = height - y, x, height, width
    return width - x if pose >= 4 else x, y


def posed_direction(direction: Direction, pose: int) -> Direction:
    dx, dy = posed_point(direction, (0, 0), pose)
    return int(dx), int(dy)


def pose_for(kind: PieceKind, direction: Direction, *, flipped: bool) -> int:
    poses = range(4, POSES) if flipped else range(4)
    return next(pose for pose in poses if posed_direction(_DIRECTIONS[kind], pose) == direction)


def mirrored(kind: PieceKind, pose: int) -> int:
    """The pose of the mirror image. A piece that has a direction keeps it."""
    if kind not in _DIRECTIONS:
        return (pose + 4) % POSES
    return pose_for(kind, posed_direction(_DIRECTIONS[kind], pose), flipped=pose < 4)
