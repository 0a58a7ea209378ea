"""The part of a field that stands still: its size, its edge, its walls and its rocks."""

from functools import cache, lru_cache

import numpy as np

from game.engine import Board, Box, Edge, Mask
from game.engine.keys import Ints
from game.flight.geometry import SQUARE, Point, middle
from game.modes.raid.rules.floods import largest_region


class Terrain:
    """A square is known by its index, in reading order."""

    def __init__(self, board: Board) -> None:
        self.box = board.box
        self.width, self.height = board.box.size
        self.wraps = board.edge is Edge.WRAP
        self.solid = board.forbidden.window(board.box)
        self.rocks = (board.counted - board.cells).window(board.box)
        self._solid = self.solid.tobytes()  # Many times faster for one square.
        # Nothing is put where a ship could not follow.
        closed = self.solid if self.wraps else ~largest_region(~self.solid)
        self._sums = np.pad(closed.cumsum(0).cumsum(1), ((1, 0), (1, 0)))

    def index(self, x: int, y: int) -> int:
        """Of the square under a position."""
        return y // SQUARE % self.height * self.width + x // SQUARE % self.width

    def position(self, index: int) -> Point:
        y, x = divmod(int(index), self.width)
        return middle(x), middle(y)

    def wrapped(self, x: int, y: int) -> Point:
        return x % (self.width * SQUARE), y % (self.height * SQUARE)

    def offset(self, start: Point, end: Point) -> Point:
        """From one position to another, the shortest way."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        if not self.wraps:
            return dx, dy
        half_x, half_y = self.width * SQUARE // 2, self.height * SQUARE // 2
        dx, dy = self.wrapped(dx + half_x, dy + half_y)
        return dx - half_x, dy - half_y

    def within(self, start: Point, end: Point, squares: int) -> bool:
        dx, dy = self.offset(start, end)
        return dx * dx + dy * dy <= (squares * SQUARE) ** 2

    def blocks(self, x: int, y: int) -> bool:
        """Whether a position is in a wall or a rock, or beyond the edge."""
        column, row = x // SQUARE, y // SQUARE
        if 0 <= column < self.width and 0 <= row < self.height:
            return bool(self._solid[row * self.width + column])
        return not self.wraps or bool(self._solid[self.index(x, y)])

    def disc(self, x: int, y: int, radius: int) -> Ints:
        """The squares up to `radius` and a half from the one under a position, nearest first."""
        return _disc(self.width, self.height, self.wraps, self.index(x, y), radius)

    def indices(self, columns: Ints, rows: Ints) -> Ints:
        """Of those squares, less any that are beyond the edge."""
        return _indices(self.width, self.height, self.wraps, columns, rows)

    def area(self, box: Box) -> Ints:
        rows, columns = np.mgrid[box.y : box.bottom, box.x : box.right]
        return self.indices(columns.ravel(), rows.ravel())

    def room_for(self, width: int, height: int) -> Mask:
        """`[row, column]` of each top left corner at which such a box is on open squares only."""
        sums = self._sums
        across = sums[:, width:] - sums[:, :-width]
        return np.asarray(across[height:] == across[:-height])

    def nearest_room(self, x: int, y: int) -> Point:
        """The position closest to that one with free squares all around it."""
        rows, columns = np.nonzero(self.room_for(3, 3))
        xs, ys = (columns + 1) * SQUARE + SQUARE // 2, (rows + 1) * SQUARE + SQUARE // 2
        if not len(xs):
            return x, y
        best = np.argmin((xs - x) ** 2 + (ys - y) ** 2)
        return int(xs[best]), int(ys[best])


def _indices(width: int, height: int, wraps: bool, columns: Ints, rows: Ints) -> Ints:
    if wraps:
        return rows % height * width + columns % width
    inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
    return np.asarray((rows * width + columns)[inside])


@lru_cache(maxsize=1 << 14)
def _disc(width: int, height: int, wraps: bool, index: int, radius: int) -> Ints:
    columns, rows = _offsets(radius)
    return _indices(width, height, wraps, columns + index % width, rows + index // width)


@cache
def _offsets(radius: int) -> tuple[Ints, Ints]:
    rows, columns = np.mgrid[-radius : radius + 1, -radius : radius + 1].reshape(2, -1)
    distances = rows**2 + columns**2
    order = np.argsort(distances, kind="stable")[: np.sum(distances <= radius * (radius + 1))]
    return columns[order], rows[order]
