"""What a launch in the Arena would do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.engine import Board, Plane, batch
from game.engine.keys import Ints
from game.modes.arena.rules import hills
from game.modes.arena.rules.arena import Arena, Launch
from game.modes.arena.rules.rule_sets import SECOND
from game.plugins.ground import held
from game.rules import lookahead
from game.rules.match import Side

FORECAST = 6 * SECOND


class Forecast(NamedTuple):
    path: Plane
    """Where the side's cells will go because of a stamp."""
    gain: int
    """What that adds to the side's lead in ground. If there are hills, only they count."""
    whole: bool


def trial_boards(board: Board, launches: Sequence[Launch]) -> Board:
    """A batch of the board left alone, and then with each of one side's launches."""
    return lookahead.trial_boards(board, launches[0].side.team, [one.points() for one in launches])


def leads(copies: Board, side: Side, area: Plane | None = None) -> Ints:
    """The side's lead in ground in each copy, on the whole board or in an area."""
    ground = [batch.counts(plane & area if area else plane) for plane in held(copies).values()]
    return np.asarray(ground[side] - ground[side.rival])


def gains(copies: Board, side: Side, area: Plane | None = None) -> Ints:
    """For each launch in `trial_boards`, what it has added to that lead."""
    lead = leads(copies, side, area)
    return np.asarray(lead[1:] - lead[0])


def forecasts(arena: Arena, launch: Launch) -> Iterator[Forecast]:
    """The forecast for a launch, a generation longer each time."""
    board, area = arena.board, None
    copies = trial_boards(board, [launch])
    if arena.hills:
        counted = arena.hills.coming(arena.second) or arena.hills.at(arena.second)
        area = batch.in_every_copy(copies, hills.squares(*counted))
    path = Plane(board.space)
    for ahead in range(1, FORECAST + 1):
        copies = copies.step()
        path |= lookahead.added_cells(copies, launch.side.team, board)
        whole = ahead == FORECAST
        yield Forecast(path, int(gains(copies, launch.side, area)[0]) if whole else 0, whole)
