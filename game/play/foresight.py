"""Looking ahead, for people and computer players alike. Nobody sees what chance will do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from game.engine import EMPTY, Board, Plane, batch
from game.engine.keys import Ints
from game.play.arena import SECOND, Launch
from game.play.contest import Pair, Side
from game.play.duel import Duel, Edit
from game.plugins.ground import held
from game.plugins.mutants import Mutants
from game.plugins.player import Place
from game.plugins.teams import team_populations

FORECAST = 6 * SECOND


class Forecast(NamedTuple):
    path: Plane
    """Where the side's cells will go because of a stamp."""
    gain: int
    """What that adds to its lead in ground."""
    whole: bool


class Preview(NamedTuple):
    """A Duel's next generation. The planes are by glyph."""

    survivors: Board
    dying: Mapping[str, Plane]
    newborn: Mapping[str, Plane]
    changed: Plane
    """The squares whose next state the move changes."""
    shares: Pair


def foreseeable(board: Board) -> Board:
    """`board` without mutants, and without the seed that other plugins' chances follow from."""
    return replace(board, seed=-1).using(p for p in board.plugins if p.name != Mutants.name)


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
    copies = futures(foreseeable(board), [launch])
    path = Plane(board.space)
    for ahead in range(1, FORECAST + 1):
        copies = copies.step()
        without, having = (batch.copy_of(copies[launch.side.team.name], n, board) for n in (0, 1))
        path |= having - without
        whole = ahead == FORECAST
        yield Forecast(path, int(gains(copies, launch.side)[0]) if whole else 0, whole)


def preview(duel: Duel, draft: Edit) -> Preview:
    """What would follow if `draft` were confirmed. A finished Duel stays as it is."""
    start = foreseeable(duel.unmoved or duel.board)
    now = foreseeable(duel.edited(draft))
    then, otherwise = (board if duel.over else board.step() for board in (now, start))
    was, has, will, would = (board.glyph_planes() for board in (start, now, then, otherwise))
    red, blue = team_populations(then).values()
    return Preview(
        now.painted({EMPTY: (now.cells - then.cells).squares()}),
        {glyph: (was[glyph] | has[glyph]) - (now.cells & then.cells) for glyph in has},
        {glyph: will[glyph] - now.cells for glyph in has},
        reduce(or_, (will[glyph] ^ would[glyph] for glyph in has)),
        (red, blue),
    )
