"""The engine's board, with a byte for each square so that a ship can ask about a few at a time."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.engine import Board, Squares
from game.engine.keys import Ints
from game.modes.raid.rules.terrain import Terrain
from game.plugins.player import Place, Remove

DEAD, PLAIN, BLUE, RED = range(4)
_GLYPHS = {BLUE: "B", RED: "R"}


@dataclass(frozen=True, eq=False)
class Field:
    board: Board
    terrain: Terrain
    kinds: NDArray[np.uint8]
    """What is on each square, by its index."""

    @staticmethod
    def of(board: Board, terrain: Terrain | None = None) -> Field:
        cells, blue, red = (
            plane.window(board.box).view(np.uint8)
            for plane in (board.cells, board["blue"], board["red"])
        )
        return Field(board, terrain or Terrain(board), (cells + blue + red + red).ravel())

    def step(self) -> Field:
        return Field.of(self.board.step(), self.terrain)

    def has(self, kind: int, among: Ints) -> bool:
        return kind in self.kinds.take(among).tobytes()

    def find(self, kind: int, among: Ints | None = None) -> Ints:
        if among is None:
            return np.flatnonzero(self.kinds == kind)
        return np.asarray(among[self.kinds.take(among) == kind])

    def painted(self, kind: int, indices: Ints) -> Field:
        """With cells of that kind, or none, on those of the squares that can hold one."""
        indices = indices[~self.terrain.solid.take(indices)]
        if not len(indices):
            return self
        rows, columns = np.divmod(indices, self.terrain.width)
        squares = Squares.at(columns, rows)
        move = Remove(squares) if kind == DEAD else Place(squares, _GLYPHS[kind])
        kinds = self.kinds.copy()
        kinds[indices] = kind
        return Field(self.board.act(move), self.terrain, kinds)
