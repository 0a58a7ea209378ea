"""What a launch in the Arena would do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.engine import Board, Plane, batch
from game.engine.keys import Ints
from game.modes.arena.rules import SECOND, Launch
from game.play.match import Side
from game.play.no_chance import without_chance
from game.plugins.ground import held
from game.plugins.player import Place

FORECAST = 6 * SECOND


class Forecast(NamedTuple):
    path: Plane
    """Where the side's cells will go because of a stamp."""
    gain: int
    """What that adds to its lead in ground."""
    whole: bool


def futures(board: Board, launches: Sequence[Launch]) -> Board:
    """A batch: first the board left alone, then with each of one side's launches."""
    copies = batch.branched(board, [0] * (len(launches) + 1))
    cells = [
        (copy, launch.x + x, launch.y + y)
        for copy, launch in enumerate(launches, 1)
        for y, x in np.argwhere(launch.mask).tolist()
    ]
    squares = batch.squares_in(copies, *np.transpose(cells))
    return copies.act(Place(squares, launches[0].side.team.glyph))


def gains(copies: Board, side: Side) -> Ints:
    """For each launch in `futures`, what it has added to the side's lead in ground."""
    ground = [batch.counts(plane) for plane in held(copies).values()]
    lead = ground[side] - ground[side.rival]
    return np.asarray(lead[1:] - lead[0])


def forecasts(board: Board, launch: Launch) -> Iterator[Forecast]:
    """The forecast for a launch, a generation longer each time."""
    copies = futures(without_chance(board), [launch])
    path = Plane(board.space)
    for ahead in range(1, FORECAST + 1):
        copies = copies.step()
        without, having = (batch.copy_of(copies[launch.side.team.name], n, board) for n in (0, 1))
        path |= having - without
        whole = ahead == FORECAST
        yield Forecast(path, int(gains(copies, launch.side)[0]) if whole else 0, whole)
