"""How the computer plays a Duel: it tries moves in a batch, and counts the cells that follow."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from game.engine import BadInput, Board, Chance, Plane, batch
from game.engine.keys import Ints
from game.modes.duel.rules import SACRIFICES, Duel, DuelRules, Edit
from game.plugins.player import Place, Remove
from game.rules.lookahead import without_chance
from game.rules.match import Side
from game.rules.shapes import Square
from game.session.bot import Thought, best_first
from game.work import Work

_WON = 10**6
_BIRTH_SQUARES, _VICTIMS = 5, 5
"""Births are combined from this many of the best squares, and of the least useful own cells."""
_ALTERNATIVES = 8
"""Among so many of its best moves it looks for one that avoids a draw."""
_BATCH = 320
"""How many copies of the board are stepped in one piece of work."""


@dataclass(frozen=True)
class DuelStrategy:
    sight: int
    """How many cells it considers killing, and how many squares it considers for a birth."""
    horizon: int
    births: bool = False
    replies: int = 0
    """How many of its best moves it tests against the rival's answers."""
    reaction: int = 0

    def wants_to_move(self, match: Duel, side: Side) -> bool:
        return match.mover is side

    def think(self, match: Duel, side: Side, chance: Chance) -> Thought[Edit]:
        board = without_chance(match.board)
        cells = _listed(board.cells.sample(self.sight, chance))
        moves = [Edit(), *(Edit((cell,)) for cell in cells)]
        values = yield from self._values(board, moves, side)
        if self.births:
            births = yield from self._births(board, side, moves, values, chance)
            values = np.append(values, (yield from self._values(board, births, side)))
            moves += births
        order = best_first(values, chance)
        if self.replies:
            moves = [moves[n] for n in order[: self.replies]]
            order = best_first((yield from self._answered(board, moves, side)), chance)
        liked = [moves[n] for n in order[:_ALTERNATIVES]]
        best = next((move for move in liked if not _throws_away_a_lead(match, move)), liked[0])
        return [best] if best.whole else []

    def _births(
        self, board: Board, side: Side, kills: Sequence[Edit], values: Ints, chance: Chance
    ) -> Work[list[Edit]]:
        own = set(_listed(board[side.team.name]))
        spared = (cell for n in best_first(values, chance) for cell in kills[n].killed)
        victims = [cell for cell in spared if cell in own][:_VICTIMS]
        near = board.cells.spread(2) - board.cells - board.forbidden
        free = _listed(near.sample(self.sight, chance))
        worth = yield from self._values(board, [Edit(born=square) for square in free], side)
        squares = [free[n] for n in best_first(worth, chance)[:_BIRTH_SQUARES]]
        return [Edit(pair, born) for born in squares for pair in combinations(victims, SACRIFICES)]

    def _answered(self, board: Board, moves: Sequence[Edit], side: Side) -> Work[Ints]:
        """What each move is worth after the rival's best kill."""
        after = _tried(board, moves, [0] * len(moves), side).step()
        answers, parents = [], []
        for n in range(len(moves)):
            cells = _listed(batch.copy_of(after.cells, n, board))
            answers += [Edit(), *(Edit((cell,)) for cell in cells)]
            parents += [n] * (len(cells) + 1)
        values = yield from self._values(after, answers, side.rival, parents)
        worst = np.full(len(moves), _WON * 10)
        np.minimum.at(worst, parents, -values)
        at_once = _lead(after, side)
        return np.where(abs(at_once) >= _WON, at_once * 10, worst)

    def _values(
        self, board: Board, moves: Sequence[Edit], side: Side, parents: Sequence[int] = ()
    ) -> Work[Ints]:
        """The side's lead after each move, summed over the generations that it looks ahead."""
        parents = parents or [0] * len(moves)
        values = np.zeros(len(moves), np.int64)
        for start in range(0, len(moves), _BATCH):
            part = slice(start, start + _BATCH)
            copies = _tried(board, moves[part], parents[part], side)
            for _ in range(self.horizon):
                yield
                copies = copies.step()
                values[part] += _lead(copies, side)
        return values


def _throws_away_a_lead(match: Duel, move: Edit) -> bool:
    if not (match.rules.repeats and match.leader is match.mover):
        return False
    match = replace(match, board=without_chance(match.board))
    return (match.act(move) if move.whole else match).step().drawn


def _tried(board: Board, moves: Sequence[Edit], parents: Sequence[int], side: Side) -> Board:
    """A batch with one of the moves made on each copy."""
    copies = batch.branched(board, parents)
    killed = [(n, *cell) for n, move in enumerate(moves) for cell in move.killed]
    born = [(n, *move.born) for n, move in enumerate(moves) if move.born]
    if killed:
        copies = copies.act(Remove(batch.squares_in(copies, *np.transpose(killed))))
    if born:
        copies = copies.act(Place(batch.squares_in(copies, *np.transpose(born)), side.team.glyph))
    return copies


def _lead(copies: Board, side: Side) -> Ints:
    """The side's lead as a share of all cells, so that its last few cells count the most."""
    own, rivals = (batch.counts(copies[one.team.name]) for one in (side, side.rival))
    lead = (own - rivals) * 10_000 // (own + rivals + 10)
    return np.asarray(np.where(own * rivals, lead, np.sign(own - rivals) * _WON))


def _listed(plane: Plane) -> list[Square]:
    xs, ys = plane.squares().points()
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


STRATEGIES = {
    "rookie": DuelStrategy(sight=1, horizon=1),
    "scout": DuelStrategy(sight=12, horizon=2),
    "tactician": DuelStrategy(sight=40, horizon=2, births=True),
    "veteran": DuelStrategy(sight=72, horizon=3, births=True),
    "master": DuelStrategy(sight=1000, horizon=3, births=True, replies=8),
}


def strategy(bot: str, handicap: str, rules: DuelRules) -> DuelStrategy:
    if handicap:
        raise BadInput("only Arena bots take a handicap")
    return STRATEGIES[bot]
