"""What will become of one square, and why; and where a stamp will fly."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine import CELL, EMPTY, Board, Kind, Plane
from game.formats.puzzle import Placement
from game.modes.puzzle.rules.attempt import squares_of
from game.play.no_chance import without_chance
from game.play.placing import glyph_at
from game.play.shapes import Square

_FARTHEST = 160


class Fate(NamedTuple):
    neighbours: int
    text: str


def neighbour_counts(board: Board) -> NDArray[np.uint8]:
    """As `[row, column]`, with rocks and a live edge counted as the rule counts them."""
    digits = board.counted.neighbours(with_edge=True).digits
    return np.asarray(sum(d.window(board.box) * np.uint8(1 << n) for n, d in enumerate(digits)))


def fate(board: Board, square: Square) -> Fate:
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
    return Fate(count, text.format(now=names.get(now), then=names.get(then), neighbours=neighbours))


def flight(board: Board, stamp: Placement, generations: int) -> Plane:
    """The squares that a stamp would cross alone, until it comes up against anything."""
    obstacles = board.counted.spread() | board.forbidden
    alone = replace(board, cells=board.plane(squares_of(stamp)), planes={}, plugins=())
    path = Plane(board.space)
    for later in islice(alone.generations(), min(generations, _FARTHEST) + 1):
        path |= later.cells
        if later.cells & obstacles:
            break
    return path - board.forbidden
