"""What drops would do, if nobody dropped anything else and no mutant fell."""

import numpy as np

from game.engine import Board, Layer, batch
from game.engine.keys import Ints
from game.plugins.teams import team_layers

_MOST_SQUARES = 2**19
"""In a batch. A step of more would hold up the frame."""


def most_drops(board: Board) -> int:
    """How many can be tried at once. On a vast board, none."""
    return max(0, _MOST_SQUARES // board.box.area - 1)


def gains(copies: Board, team: Layer) -> Ints:
    """What each drop in `futures` has added to the team's lead over its strongest rival."""
    rivals = [batch.counts(copies[one.name]) for one in team_layers(copies) if one != team]
    lead = batch.counts(copies[team.name]) - np.max(rivals, axis=0)
    return np.asarray(lead[1:] - lead[0])
