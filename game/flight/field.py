"""The board as a ship meets it. A square is known by its index, counted in reading order."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from game.engine import Board, Box, Edge, Mask, Squares
from game.engine.keys import Ints
from game.flight.geometry import SQUARE, Point, middle
from game.plugins import charge
from game.plugins.player import Place, Remove

DEAD, PLAIN, BLUE, RED = range(4)
"""What a square can hold. The last two are also the teams that a ship can fly for."""
RIVALS = {BLUE: RED, RED: BLUE}
_GLYPHS = {BLUE: "B", RED: "R"}


@dataclass(frozen=True, eq=False)
class Field:
    """The engine's board, with a byte for each square so that a few can be read quickly."""

    board: Board
    terrain: Terrain
    kinds: NDArray[np.uint8]

    @staticmethod
    def of(board: Board, terrain: Terrain | None = None) -> Field:
        cells, blue, red = (
            plane.window(board.box).view(np.uint8)
            for plane in (board.cells, board["blue"], board["red"])
        )
        return Field(board, terrain or Terrain.of(board), (cells + blue + red + red).ravel())

    def step(self) -> Field:
        return Field.of(self.board.step(), self.terrain)

    def has(self, kind: int, among: Ints) -> bool:
        return kind in self.kinds.take(among).tobytes()

    def find(self, kind: int, among: Ints | None = None) -> Ints:
        if among is None:
            return np.flatnonzero(self.kinds == kind)
        return np.asarray(among[self.kinds.take(among) == kind])

    @cached_property
    def charged(self) -> Mask:
        """By index, whether a square has a charged cell."""
        return charge.charged(self.board).window(self.board.box).ravel()

    def uncharged(self, kind: int, among: Ints) -> Ints:
        cells = self.find(kind, among)
        return np.asarray(cells[~self.charged[cells]]) if len(cells) else cells

    def with_charge(self, indices: Ints, levels: int) -> Field:
        """The cells on those squares have at least so many levels, or with 0, lose them all."""
        if not (len(indices) and self.board.plugin(charge.Charge.name)):
            return self
        squares = self.board.plane(self.terrain.squares(indices))
        return Field(charge.with_charge(self.board, squares, levels), self.terrain, self.kinds)

    def painted(self, kind: int, indices: Ints) -> Field:
        """The field with those squares set to `DEAD` or to a team. Walls and rocks are skipped."""
        indices = indices[~self.terrain.walls.take(indices)]
        if not len(indices):
            return self
        squares = self.terrain.squares(indices)
        move = Remove(squares) if kind == DEAD else Place(squares, _GLYPHS[kind])
        kinds = self.kinds.copy()
        kinds[indices] = kind
        return Field(self.board.act(move), self.terrain, kinds)


@dataclass(frozen=True, eq=False)
class Terrain:
    """The part of a field that generations do not change."""

    width: int
    height: int
    wraps: bool
    walls: Mask
    """The squares that stop Life, which includes rocks."""
    solid: Mask
    """Those that stop ships and bolts: the walls and the grates."""
    rocks: Mask
    solid_bytes: bytes
    """Reading one square from these is many times faster than from the array."""
    closed_sums: Ints
    """A summed-area table of the squares that a ship cannot reach."""

    @staticmethod
    def of(board: Board) -> Terrain:
        wraps, walls = board.edge is Edge.WRAP, board.forbidden.window(board.box)
        solid = walls | board.union([board.planes.get("grate")]).window(board.box)
        rocks = (board.counted - board.cells).window(board.box)
        closed = solid if wraps else ~_largest_region(~solid)
        sums = np.pad(closed.cumsum(0).cumsum(1), ((1, 0), (1, 0)))
        return Terrain(*board.box.size, wraps, walls, solid, rocks, solid.tobytes(), sums)

    @property
    def closed(self) -> Mask:
        """The squares that a ship cannot reach."""
        return np.asarray(np.diff(np.diff(self.closed_sums, axis=0), axis=1) > 0)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def index(self, x: int, y: int) -> int:
        """The square under a position."""
        return y // SQUARE % self.height * self.width + x // SQUARE % self.width

    def position(self, index: int) -> Point:
        y, x = divmod(int(index), self.width)
        return middle(x), middle(y)

    def squares(self, indices: Ints) -> Squares:
        rows, columns = np.divmod(indices, self.width)
        return Squares.at(columns, rows)

    def wrapped(self, x: int, y: int) -> Point:
        return x % (self.width * SQUARE), y % (self.height * SQUARE)

    def offset(self, start: Point, end: Point) -> Point:
        """The shortest vector from one position to another."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        if not self.wraps:
            return dx, dy
        half_x, half_y = self.width * SQUARE // 2, self.height * SQUARE // 2
        dx, dy = self.wrapped(dx + half_x, dy + half_y)
        return dx - half_x, dy - half_y

    def squared_distances(self, start: Point, indices: Ints) -> Ints:
        """In squares, from the one under a position to each of those."""
        rows, columns = np.divmod(indices, self.width)
        dx, dy = abs(columns - start[0] // SQUARE), abs(rows - start[1] // SQUARE)
        if self.wraps:
            dx, dy = np.minimum(dx, self.width - dx), np.minimum(dy, self.height - dy)
        return np.asarray(dx * dx + dy * dy)

    def within(self, start: Point, end: Point, squares: int) -> bool:
        dx, dy = self.offset(start, end)
        return dx * dx + dy * dy <= (squares * SQUARE) ** 2

    def blocks(self, x: int, y: int) -> bool:
        """Whether a position is on a solid square, or beyond the edge."""
        column, row = x // SQUARE, y // SQUARE
        if 0 <= column < self.width and 0 <= row < self.height:
            return bool(self.solid_bytes[row * self.width + column])
        return not self.wraps or bool(self.solid_bytes[self.index(x, y)])

    def disc(self, x: int, y: int, radius: int) -> Ints:
        """The squares up to `radius` and a half from the one under a position, nearest first."""
        return _disc(self.width, self.height, self.wraps, x // SQUARE, y // SQUARE, radius)

    def indices(self, columns: Ints, rows: Ints) -> Ints:
        """The indices of those squares, leaving out any that are beyond the edge."""
        return _indices(self.width, self.height, self.wraps, columns, rows)

    def area(self, box: Box) -> Ints:
        return _area(self.width, self.height, self.wraps, box)

    def room_for(self, width: int, height: int) -> Mask:
        """The top left corners, by `[row, column]`, at which such a box is on open squares."""
        across = self.closed_sums[:, width:] - self.closed_sums[:, :-width]
        return np.asarray(across[height:] == across[:-height])

    def nearest_room(self, x: int, y: int) -> Point:
        """The closest position that has open squares all around it."""
        rows, columns = np.nonzero(self.room_for(3, 3))
        xs, ys = (columns + 1) * SQUARE + SQUARE // 2, (rows + 1) * SQUARE + SQUARE // 2
        if not len(xs):
            return x, y
        best = np.argmin((xs - x) ** 2 + (ys - y) ** 2)
        return int(xs[best]), int(ys[best])


def bits_of(mask: Mask) -> int:
    """A mask as one large number. A spare bit ends each row, so that a flood never wraps."""
    packed = np.packbits(np.pad(mask, ((0, 0), (0, 1))), bitorder="little")
    return int.from_bytes(packed.tobytes(), "little")


def floods(flood: int, free: int, width: int) -> Iterator[int]:
    """The stages of a flood fill over such numbers, each a square wider than the last."""
    before, stride = 0, width + 1
    while flood != before:
        yield (before := flood)
        flood = (flood | flood << 1 | flood >> 1 | flood << stride | flood >> stride) & free


def _largest_region(free: Mask) -> Mask:
    (height, width), left, largest = free.shape, bits_of(free), 0
    while left.bit_count() > largest.bit_count():
        *_, region = floods(left & -left, left, width)
        largest, left = max(largest, region, key=int.bit_count), left ^ region
    count = height * (width + 1)
    packed = np.frombuffer(largest.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").reshape(height, -1)[:, :-1] > 0


def _indices(width: int, height: int, wraps: bool, columns: Ints, rows: Ints) -> Ints:
    if wraps:
        return rows % height * width + columns % width
    inside = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
    return np.asarray((rows * width + columns)[inside])


@lru_cache(maxsize=1 << 10)
def _area(width: int, height: int, wraps: bool, box: Box) -> Ints:
    rows, columns = np.mgrid[box.y : box.bottom, box.x : box.right]
    return _indices(width, height, wraps, columns.ravel(), rows.ravel())


@lru_cache(maxsize=1 << 14)
def _disc(width: int, height: int, wraps: bool, x: int, y: int, radius: int) -> Ints:
    columns, rows = _offsets(radius)
    return _indices(width, height, wraps, columns + x % width, rows + y % height)


@cache
def _offsets(radius: int) -> tuple[Ints, Ints]:
    rows, columns = np.mgrid[-radius : radius + 1, -radius : radius + 1].reshape(2, -1)
    distances = rows**2 + columns**2
    order = np.argsort(distances, kind="stable")[: np.sum(distances <= radius * (radius + 1))]
    return columns[order], rows[order]
