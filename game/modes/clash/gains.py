"""Who is gaining in a Clash and where, and what each drop has achieved."""

from collections import deque
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from game.engine import CELL, Board, Box, Layer
from game.modes.clash.aim import AHEAD
from game.modes.clash.rules import Clash, Drop
from game.plugins.player import Place
from game.plugins.teams import team_populations
from game.rules.lookahead import max_trials, without_chance

WINDOW = 30
"""The generations over which a gain is counted."""
_EVERY = 5
_AREAS_ACROSS, _WORTH_SHOWING = 6, 12
_ONE_STROKE = 8
"""A team's drops within this many generations are judged together."""
_MOST_TRIALS = 6


class Gain(NamedTuple):
    team: Layer
    box: Box
    cells: int


class _Trial(NamedTuple):
    """The board as it would be without some drops."""

    team: Layer
    box: Box
    tick: int
    board: Board


class Gains:
    def __init__(self, match: Clash, judged: Collection[Layer]) -> None:
        """It follows the drops of the `judged` teams."""
        self._judged = judged
        self.begin(match)

    def begin(self, match: Clash) -> None:
        self._past, self._undropped = deque([match], maxlen=WINDOW // _EVERY + 1), match.board
        self._trials: list[_Trial] = []
        self.trends = dict.fromkeys(match.populations, 0)
        """By team, the cells that it has gained lately."""
        self.fronts: list[Gain] = []
        """For each team that is gaining somewhere, the area in which it has gained the most."""

    def follow(self, after: Clash, drops: Sequence[Drop]) -> list[Gain]:
        """A generation has followed those drops. Returns what any earlier ones have come to."""
        large = not max_trials(after.board)
        if after.tick % _EVERY == 0:
            self._past.append(after)
            then = self._past[0]
            self.trends = {
                name: n - then.populations[name] for name, n in after.populations.items()
            }
            fronts = (_front(team, then.board, after.board) for team in after.teams if not large)
            self.fronts = [front for front in fronts if front.cells >= _WORTH_SHOWING]
        for team, squares in () if large else drops:
            recent = any(_is_part(one, team, after.tick) for one in self._trials)
            if team in self._judged and not recent and len(self._trials) < _MOST_TRIALS:
                board = without_chance(self._undropped)
                self._trials.append(_Trial(team, squares.bounds(), after.tick, board))
        self._undropped, trials = after.board, [_stepped(one, after, drops) for one in self._trials]
        self._trials = [one for one in trials if after.tick - one.tick < AHEAD - 1]
        done = trials[: len(trials) - len(self._trials)]
        return [Gain(one.team, one.box, after.lead(one.team) - _lead(one)) for one in done]


def _is_part(trial: _Trial, team: Layer, tick: int) -> bool:
    return trial.team == team and tick - trial.tick < _ONE_STROKE


def _stepped(trial: _Trial, after: Clash, drops: Sequence[Drop]) -> _Trial:
    """It gets every other drop, and the same mutants as the real board."""
    board = trial.board
    for team, squares in drops:
        if not _is_part(trial, team, after.tick):
            board = board.act(Place((board.plane(squares) - board.cells).squares(), team.glyph))
    board = board.step()
    if mutants := after.board.planes.get("mutant"):
        board = board.painted({CELL: mutants.squares()})
    return trial._replace(board=board)


def _lead(trial: _Trial) -> int:
    cells = team_populations(trial.board)
    return cells.pop(trial.team.name) - max(cells.values())


def _front(team: Layer, then: Board, now: Board) -> Gain:
    side = -(-max(now.box.size) // _AREAS_ACROSS)
    change = now[team.name].window(now.box).astype(np.int32) - then[team.name].window(now.box)
    for axis in range(2):
        change = np.add.reduceat(change, range(0, change.shape[axis], side), axis)
    row, column = map(int, np.unravel_index(change.argmax(), change.shape))
    return Gain(
        team, Box(column * side, row * side, side, side).overlap(now.box), int(change.max())
    )
