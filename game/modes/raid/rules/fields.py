"""A region's field, made from the seed out of designed pieces of terrain.

Pieces keep apart from each other and from the edges, so a ship can fly round every one.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from game.engine import Box, Chance, Marks, Rule, Squares
from game.flight.patterns import POSES, posed
from game.formats import picture
from game.formats.level import Level
from game.modes.raid.rules.rule_set import Region
from game.modes.raid.rules.script import KEY, Script
from game.plugins.mutants import Mutants

FIELD = Box(0, 0, 96, 54)
_START = FIELD.resized(10, 8)
_GAP = 5
_TRIES = 90


class Piece(NamedTuple):
    picture: str
    pose: int
    box: Box


def pieces(region: Region, pairs: int, chance: Chance) -> list[Piece]:
    """Each has a twin, half a turn round the middle of the field."""
    placed: list[Piece] = []
    for which, pose, x, y in chance.numbers(4 * _TRIES).reshape(-1, 4).tolist():
        drawn, pose = region.pieces[which % len(region.pieces)], pose % POSES
        width, height = _read(drawn).box.size[:: -1 if pose % 2 else 1]
        x = _GAP + x % (FIELD.width - 2 * _GAP - width + 1)
        y = _GAP + y % (FIELD.height - 2 * _GAP - height + 1)
        one = Piece(drawn, pose, Box(x, y, width, height))
        opposite = one.box._replace(x=FIELD.width - one.box.right, y=FIELD.height - one.box.bottom)
        taken = _START, opposite, *(other.box for other in placed)
        if len(placed) < 2 * pairs and _clear_of(one.box, taken):
            placed += one, Piece(drawn, pose ^ 2, opposite)
    return placed


def level(region: Region, placed: Sequence[Piece], reserved: Sequence[Box]) -> Level:
    """The field, without the pieces that are close to the reserved places."""
    marks = defaultdict(list)
    for piece in (one for one in placed if _clear_of(one.box, reserved)):
        for glyph, squares in _marks(piece).items():
            marks[glyph].append(squares)
    return Level(
        {glyph: Squares.union(each) for glyph, each in marks.items()},
        FIELD,
        region.edge,
        Rule.parse(region.rule),
        (Mutants(rate=region.mutants / 1000),) if region.mutants else (),
        name=region.name,
        about=region.about,
        sections={KEY: Script(palette=region.palette)},
    )


def _clear_of(box: Box, others: Iterable[Box]) -> bool:
    near = box.grown(_GAP)
    return not any(near.overlap(other).area for other in others)


def _marks(piece: Piece) -> Marks:
    marks = _posed(piece.picture, piece.pose)
    return {glyph: one.moved(piece.box.x, piece.box.y) for glyph, one in marks.items()}


@cache
def _posed(drawn: str, pose: int) -> Marks:
    piece = _read(drawn)
    return {
        glyph: Squares.at(*posed(*one.points(), piece.box.size, pose))
        for glyph, one in piece.marks.items()
    }


@cache
def _read(drawn: str) -> Level:
    return picture.read(drawn.replace(" ", "\n"))
