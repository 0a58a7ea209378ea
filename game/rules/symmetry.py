"""Fair starts: one team's share of a board, and the motions that carry it to the others'."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.engine import Board, Box, Chance, Edge, Kind, Mask, Squares

_GAP = 2


class Symmetry(NamedTuple):
    home: Box
    """The first team's share."""
    images: Callable[[Mask], list[Mask]]
    """A mask as each team sees it."""

    def holds_for(self, board: Board) -> bool:
        terrain = (layer for layer in board.layers if layer.kind is Kind.TERRAIN)
        masks = (board[layer.name].window(board.box) for layer in terrain)
        return all(np.array_equal(mask, image) for mask in masks for image in self.images(mask))

    def soups(self, board: Board, density: float, chance: Chance) -> list[Squares]:
        """The same random cells for every team, clear of what stands in any team's way."""
        soup = np.zeros((board.box.height, board.box.width), np.bool_)
        gap = _GAP * (min(self.home.size) > 4 * _GAP)
        share = soup[gap : self.home.height - gap, gap : self.home.width - gap]
        share[:] = chance.mask(share.shape[1], share.shape[0], density)
        for blocked in self.images(board.forbidden.window(board.box)):
            soup &= ~blocked
        return [Squares.of_mask(image) for image in self.images(soup)]


def fair_symmetry(board: Board, teams: int) -> Symmetry | None:
    """A symmetry of the board and its terrain under which that many teams change places."""
    return next((one for one in symmetries(board, teams) if one.holds_for(board)), None)


def mirrored(board: Board) -> bool:
    """Whether the terrain looks the same from the right as from the left."""
    return any(one.holds_for(board) for one in islice(symmetries(board, 2), 2))


def symmetries(board: Board, teams: int) -> Iterator[Symmetry]:
    """The symmetries of the empty board. Three teams need a torus: no grid turns by a third."""
    if not board.bounded:
        return
    width, height = board.box.size
    if teams == 2:
        half = Box(0, 0, width // 2, height)
        yield Symmetry(half, lambda mask: [mask, mask[::-1, ::-1]])
        yield Symmetry(half, lambda mask: [mask, mask[:, ::-1]])
    if teams == 4:
        quarter = Box(0, 0, width // 2, height // 2)
        yield Symmetry(quarter, lambda m: [m, m[::-1, ::-1], m[:, ::-1], m[::-1]])
    if board.edge is Edge.WRAP and width % teams == 0:
        share = width // teams
        shifts = range(0, width, share)
        yield Symmetry(Box(0, 0, share, height), lambda m: [np.roll(m, s, 1) for s in shifts])
