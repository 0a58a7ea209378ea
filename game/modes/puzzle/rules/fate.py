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
    now: str
    then: str


def neighbour_counts(board: Board) -> NDArray[np.uint8]:
    """As `[row, column]`, with rocks and a live edge counted as the rule counts them."""
    digits = board.counted.neighbours(with_edge=True).digits
    return np.asarray(sum(d.window(board.box) * np.uint8(1 << n) for n, d in enumerate(digits)))


def fate(board: Board, square: Square) -> Fate:
    count = int(neighbour_counts(board)[square[::-1]])
    names = {CELL: "live"} | {layer.glyph: layer.name for layer in board.layers}
    now, then = glyph_at(board, square), glyph_at(without_chance(board).step(), square)
    if any(layer.glyph == now and layer.kind is Kind.TERRAIN for layer in board.layers):
        crowds = board.counted.has(square)
        return Fate(
            count, f"A {names[now]}", f"counts as a {'live' if crowds else 'dead'} neighbour"
        )
    if now == EMPTY:
        born = "gives birth" if then == CELL else f"gives birth to a {names.get(then)} cell"
        return Fate(count, "A free square", "stays free" if then == EMPTY else born)
    survivals = board.rule.survivals
    death = "dies"
    if survivals and not min(survivals) <= count <= max(survivals):
        death = "dies of loneliness" if count < min(survivals) else "dies of crowding"
    return Fate(count, f"A {names[now]} cell", death if then == EMPTY else "survives")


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
