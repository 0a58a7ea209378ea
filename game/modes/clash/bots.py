"""How the computer plays a Clash: when it spends its cells, and where."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.engine import Board, Chance, Layer, Squares
from game.engine.errors import one_of
from game.engine.keys import Ints
from game.modes.clash.rules import Clash, Drop
from game.rules.lookahead import cell_gains, later, max_trials, trial_boards, without_chance
from game.rules.shapes import wrapped
from game.rules.stamps import BOMB, POSES, posed
from game.session.bot import Bot, Thought, best_first
from game.work import Work

_BOMB = 5
"""The price of a bomb, in cells."""
_CLEARANCE = 5
"""A bomb that falls nearer than this to a rival's cells often grows up in their colour."""
_QUIET = 60
"""With fewer squares changing than this, the board may settle before the next chance to drop."""
_BEAT = 12
"""The generations from one chance to drop to the next."""
_JUDGED_EVERY = 10


@dataclass(frozen=True)
class ClashStrategy:
    tries: int = 1
    horizon: int = 0
    """How many generations it simulates for each drop that it tries."""
    saves: float = 0
    """The share of its reserve that it keeps for the finale."""
    finale: int = 0
    """The last generations, in which it spends all that it has."""
    reaction: int = 10

    def wants_to_move(self, match: Clash, seat: int) -> bool:
        # Each seat has its own beat, so that several bots seldom think in the same frame.
        team, teams = match.teams[seat], len(match.teams)
        offset = (seat + match.board.seed) % teams * _BEAT // teams
        left = match.reserves[team.name]
        if match.generation % _BEAT != offset or left < _BOMB:
            return False
        return left >= self._kept(match) or (match.lead(team) <= 0 and _quiet(match.board))

    def think(self, match: Clash, seat: int, chance: Chance) -> Thought[Drop]:
        team, tries = match.teams[seat], min(self.tries, max_trials(match.board))
        board = yield from later(match.board, self.reaction if tries else 0)
        drops = self._bombs(board, team, max(1, tries), chance)
        if len(drops) > 1:
            left = match.settings.limit - board.generation
            values = yield from self._values(board, team, drops, left)
            drops = [drops[n] for n in best_first(values, chance)]
        return [Drop(team, squares) for squares in drops]

    def _kept(self, match: Clash) -> float:
        """How many cells it holds back now. What it does not save is spent evenly over time."""
        until = match.settings.limit - self.finale
        if match.generation >= until:
            return 0
        return match.settings.reserve * (1 - (1 - self.saves) * match.generation / until)

    def _bombs(self, board: Board, team: Layer, count: int, chance: Chance) -> list[Squares]:
        taken = board.cells | board.forbidden
        clear = ~((board.cells - board[team.name]).spread(_CLEARANCE) | taken)
        xs, ys = (clear or ~taken).sample(count, chance).squares().points()
        poses = (chance.numbers(len(xs)) % POSES).tolist()
        bombs = (
            wrapped(board, posed(BOMB, pose).at((x, y)))
            for x, y, pose in zip(xs.tolist(), ys.tolist(), poses, strict=True)
        )
        return [free for bomb in bombs if (free := (board.plane(bomb) - taken).squares())]

    def _values(self, board: Board, team: Layer, drops: Sequence[Squares], left: int) -> Work[Ints]:
        """Each drop's gain at the end of the match or, if that is too far off, along the way."""
        copies = trial_boards(board, team, [drop.points() for drop in drops])
        values = np.zeros(len(drops), np.int64)
        for ahead in range(1, min(left, self.horizon) + 1):
            yield
            copies = copies.step()
            if ahead % _JUDGED_EVERY == 0:
                values += ahead * cell_gains(copies, team)
        return cell_gains(copies, team) if left <= self.horizon else values


def _quiet(board: Board) -> bool:
    """Blinkers come back after two generations, and so count as still."""
    return len(board.cells ^ without_chance(board).after(2).cells) < _QUIET


STRATEGIES = {
    "rookie": ClashStrategy(),
    "scout": ClashStrategy(tries=5, horizon=50),
    "tactician": ClashStrategy(tries=8, horizon=60, saves=0.5, finale=150),
    "veteran": ClashStrategy(tries=12, horizon=80, saves=1, finale=150),
    "master": ClashStrategy(tries=32, horizon=110, saves=1, finale=115),
}


def bot(name: str, match: Clash, seat: int) -> Bot:
    return Bot(STRATEGIES[one_of(STRATEGIES, "bot", name)], seat, match.settings.seed)
