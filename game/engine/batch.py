"""Many copies of a bounded board stepped as one, for little more than the price of a single one."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from game.engine.board import Board
from game.engine.grid import Grid
from game.engine.keys import Ints
from game.engine.plane import Plane
from game.engine.squares import Squares


def branched(board: Board, parents: ArrayLike) -> Board:
    """A batch whose copy `n` is copy `parents[n]` of `board`. A lone board is its own copy 0."""
    grid, chosen = _grid(board.cells), np.asarray(parents, np.intp)
    batch = Grid(*board.box.size, board.edge, copies=len(chosen))

    def copied(plane: Plane) -> Plane:
        table = plane.words.reshape(grid.copies, -1)
        return Plane(batch, table[chosen].ravel() if plane else None)

    planes = {name: copied(plane) for name, plane in board.planes.items()}
    return replace(board, cells=copied(board.cells), planes=planes)


def squares_in(batch: Board, copies: ArrayLike, xs: ArrayLike, ys: ArrayLike) -> Squares:
    """Squares for a move on a batch, each of them in the copy given beside it."""
    return Squares.at(xs, np.asarray(ys) + np.asarray(copies) * _grid(batch.cells).pitch)


def in_every_copy(batch: Board, squares: Squares) -> Plane:
    lone = Grid(*batch.box.size, batch.edge)
    return Plane(batch.space, np.tile(lone.pack(squares), _grid(batch.cells).copies))


def counts(plane: Plane) -> Ints:
    """How many squares a plane has in each copy."""
    table = np.bitwise_count(plane.words).reshape(_grid(plane).copies, -1)
    return np.asarray(table.sum(axis=1, dtype=np.int64))


def copy_of(plane: Plane, copy: int, board: Board) -> Plane:
    """One copy of a plane, as a plane of the lone `board`."""
    return Plane(board.space, plane.words.reshape(_grid(plane).copies, -1)[copy])


def _grid(plane: Plane) -> Grid:
    if not isinstance(plane.space, Grid):
        raise TypeError("only bounded boards make batches")
    return plane.space
