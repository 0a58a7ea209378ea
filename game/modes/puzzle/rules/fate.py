"""What will become of one square, and why."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine import CELL, EMPTY, Board, Kind
from game.play.foresight import without_chance
from game.play.placing import glyph_at
from game.play.shapes import Square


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
