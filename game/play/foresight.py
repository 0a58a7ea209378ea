"""Looking ahead, for people and computer players alike. Nobody sees what chance will do."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.engine import Board, Layer, Plane, batch
from game.engine.keys import Ints
from game.plugins.mutants import Mutants
from game.plugins.player import Place
from game.work import Work


def without_chance(board: Board) -> Board:
    """`board` without mutants, and without the seed that other plugins' chances follow from."""
    return replace(board, seed=-1).without(Mutants.name)


def later(board: Board, generations: int) -> Work[Board]:
    board = without_chance(board)
    for _ in range(generations):
        board = board.step()
        yield
    return board


def futures(board: Board, team: Layer, tries: Sequence[tuple[Ints, Ints]]) -> Board:
    """A batch: first the board left alone, then with the team's cells on each try's xs and ys."""
    copies = batch.branched(without_chance(board), [0] * (len(tries) + 1))
    numbers = np.repeat(np.arange(1, len(tries) + 1), [len(xs) for xs, _ in tries])
    return copies.act(Place(batch.squares_in(copies, numbers, *np.hstack(tries)), team.glyph))


def grown(copies: Board, team: Layer, board: Board) -> Plane:
    """Where the team has cells only because of the first try, as a plane of the lone `board`."""
    without, having = (batch.copy_of(copies[team.name], n, board) for n in (0, 1))
    return having - without
