"""A part of a large board, cut out so that it can be studied at little cost."""

from dataclasses import replace
from functools import reduce
from itertools import product
from operator import or_

import numpy as np

from game.analysis.groups import torus_of
from game.engine import CELL, Board, Box, Edge, Kind, Mask, Plane, Squares, states
from game.plugins.walls import Walls


def excerpt(board: Board, box: Box) -> Board:
    """That part on the infinite plane, with walls or rocks for what lies beyond an edge."""
    laps = product(*({-side, 0, side} for side in torus_of(board) or (0, 0)))
    views = [box.moved(dx, dy) for dx, dy in laps]
    views = [view for view in views if not board.bounded or view.overlap(board.box).area]

    def seen(plane: Plane) -> Mask:
        return reduce(or_, map(plane.window, views), np.zeros(box.size[::-1], np.bool_))

    terrain = (layer for layer in board.layers if layer.kind is Kind.TERRAIN and layer.glyph)
    masks = {layer.glyph: seen(board[layer.name]) for layer in terrain}
    if board.edge in (Edge.DEAD, Edge.LIVE):
        glyph = Walls.layers[board.edge is Edge.LIVE].glyph
        masks[glyph] = masks.get(glyph, False) | ~seen(~Plane(board.space))
    masks[CELL] = seen(board.cells)
    masks |= {states.glyph_of(n): seen(plane) for n, plane in states.by_state(board.digits).items()}
    plane = Board.blank(0, 0, Edge.INFINITE, board.rule, (*board.plugins, Walls()), board.seed)
    plane = replace(plane, generation=board.generation)
    return plane.painted({glyph: Squares.of_mask(m, box.x, box.y) for glyph, m in masks.items()})
