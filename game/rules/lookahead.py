"""Looking ahead, for people and computer players alike. Nobody sees what chance will do."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.engine import Board, Layer, Plane, batch
from game.engine.keys import Ints
from game.plugins.mutants import Mutants
from game.plugins.player import Place
from game.plugins.teams import team_layers
from game.work import Work

_MOST_SQUARES = 2**19
"""The most squares in one batch. Stepping a larger one would hold up the frame."""


def without_chance(board: Board) -> Board:
    """`board` without mutants, and without the seed from which other plugins draw chances."""
    return replace(board, seed=-1).without(Mutants.name)


def later(board: Board, generations: int) -> Work[Board]:
    board = without_chance(board)
    for _ in range(generations):
        board = board.step()
        yield
    return board


def trial_boards(board: Board, team: Layer, tries: Sequence[tuple[Ints, Ints]]) -> Board:
    """A batch: first the board left alone, then with the team's cells on each try's xs and ys."""
    copies = batch.branched(without_chance(board), [0] * (len(tries) + 1))
    numbers = np.repeat(np.arange(1, len(tries) + 1), [len(xs) for xs, _ in tries])
    return copies.act(Place(batch.squares_in(copies, numbers, *np.hstack(tries)), team.glyph))


def added_cells(copies: Board, team: Layer, board: Board) -> Plane:
    """Where the team has cells only because of the first try, as a plane of the lone `board`."""
    without, having = (batch.copy_of(copies[team.name], n, board) for n in (0, 1))
    return having - without


def max_trials(board: Board) -> int:
    """How many moves can be tried in one batch. On a vast board it is 0."""
    return max(0, _MOST_SQUARES // board.box.area - 1)


def cell_gains(copies: Board, team: Layer) -> Ints:
    """What each try in `trial_boards` has added to the team's lead over its strongest rival."""
    rivals = [batch.counts(copies[one.name]) for one in team_layers(copies) if one != team]
    lead = batch.counts(copies[team.name]) - np.max(rivals, axis=0)
    return np.asarray(lead[1:] - lead[0])
