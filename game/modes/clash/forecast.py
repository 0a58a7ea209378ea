"""What drops would do, if nobody dropped anything else and no mutant fell."""

from collections.abc import Sequence

import numpy as np

from game.engine import Board, Layer, Squares, batch
from game.engine.keys import Ints
from game.play.no_chance import without_chance
from game.plugins.player import Place
from game.plugins.teams import team_layers

_MOST_SQUARES = 2**19
"""In a batch. A step of more would hold up the frame."""


def most_drops(board: Board) -> int:
    """How many can be tried at once. On a vast board, none."""
    return max(0, _MOST_SQUARES // board.box.area - 1)


def futures(board: Board, team: Layer, drops: Sequence[Squares]) -> Board:
    """A batch: first the board left alone, then with each of the drops."""
    copies = batch.branched(without_chance(board), [0] * (len(drops) + 1))
    placed = (batch.squares_in(copies, n, *drop.points()) for n, drop in enumerate(drops, 1))
    return copies.act(Place(Squares.union(placed), team.glyph))


def gains(copies: Board, team: Layer) -> Ints:
    """For each drop in `futures`, what it has added to the team's lead over its strongest rival."""
    rivals = [batch.counts(copies[one.name]) for one in team_layers(copies) if one != team]
    lead = batch.counts(copies[team.name]) - np.max(rivals, axis=0)
    return np.asarray(lead[1:] - lead[0])
