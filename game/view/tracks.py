"""Where cells have been, and how long ago."""

from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from game.engine import Board, Box, Kind, Plane
from game.engine.space import Space
from game.engine.tiles import trimmed

HOTTEST = 31
_DIGITS = HOTTEST.bit_length()
_TRIM_EVERY = 256


class Tracks:
    """A heat for every square, kept as planes of binary digits.

    Being packed like the board, tracks cost a few array operations a generation at any speed,
    follow the infinite plane, and do not care where the camera is.
    """

    def __init__(self, length: int = 64, *, permanent: bool = False) -> None:
        self.length = length
        self.permanent = permanent
        """Whether tracks stop fading just before they would vanish."""
        self.clear()

    @property
    def hottest(self) -> int:
        return min(self.length, HOTTEST)

    @property
    def planes(self) -> list[Plane]:
        """A plane whose space covers all the tracks, or no plane if there are none."""
        return self._heat[:1]

    def clear(self) -> None:
        self._heat: list[Plane] = []
        self._owners: dict[str, Plane] = {}
        self._age = 0
        self.moment = object()
        """A token that is replaced whenever the tracks change, for use as a cache key."""

    def record(self, board: Board) -> None:
        """Let a generation pass, and leave tracks under the cells of the board that it replaced."""
        if board.vast:
            self.clear()
            return
        space = self._room_for(board)
        self._age, self.moment = self._age + 1, object()
        if self._age * self.hottest % self.length < self.hottest:
            self._cool()
        cells = board.cells.into(space)
        self._heat = [
            digit | cells if self.hottest >> place & 1 else digit - cells
            for place, digit in enumerate(self._heat)
        ]
        self._owners = {
            layer.name: (self._owners.get(layer.name, Plane(space)) - cells)
            | board[layer.name].into(space)
            for layer in board.layers
            if layer.kind is Kind.TAG and layer.visible and not layer.within
        }

    def heat(self, box: Box, shrink: int = 1) -> NDArray[np.uint8]:
        """Each square's heat: `hottest` where a cell has just been, down to 0 for no track."""
        heat = np.zeros((box.height // shrink, box.width // shrink), np.uint8)
        for digit in reversed(self._heat):
            heat += heat
            heat |= digit.window(box, shrink).view(np.uint8)
        return heat

    def owner(self, layer: str) -> Plane | None:
        """The squares on which the last cell had that tag."""
        return self._owners.get(layer)

    def _cool(self) -> None:
        """Subtract one from every heat above the floor."""
        borrow = reduce(or_, self._heat[self.permanent :])
        for place, digit in enumerate(self._heat):
            self._heat[place] = digit ^ borrow
            borrow &= self._heat[place]

    def _room_for(self, board: Board) -> Space:
        if not self._heat:
            self._heat = [Plane(board.space)] * _DIGITS
        space = self._heat[0].space
        if self._age % _TRIM_EVERY == 0:
            space = trimmed(space, (digit.words for digit in self._heat))
        space = space.joined(board.space)
        self._heat = [digit.into(space) for digit in self._heat]
        self._owners = {name: plane.into(space) for name, plane in self._owners.items()}
        return space
