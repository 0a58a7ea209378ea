"""The Arena's hills: when they move, what they are worth, and whose ground is in them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.engine import Board, Box, Chance, Squares
from game.modes.arena.rules.rule_sets import HillRules
from game.plugins.ground import granted, held
from game.rules.hills import Round, count_in, placed
from game.rules.match import Pair


class Hills(NamedTuple):
    rules: HillRules
    seconds: int
    """The length of the match."""
    rounds: tuple[Round, ...]

    @staticmethod
    def on(board: Board, rules: HillRules, seconds: int) -> Hills:
        rounds: list[Round] = []
        solid, sizes = board.forbidden.window(board.box), (rules.largest_side, rules.placing_tries)
        for number in range(-(-seconds // rules.stay)):
            chance = Chance(board.seed, "hills", number)
            rounds.append(placed(board, solid, *sizes, chance, rounds[-1:]))
        return Hills(rules, seconds, tuple(rounds))

    @property
    def surge_radius(self) -> int:
        """The radius of a circle that covers one hill."""
        return self.rounds[0][0].width * 5 // 7

    def at(self, second: int) -> Round:
        return self.rounds[min(second, self.seconds - 1) // self.rules.stay]

    def coming(self, second: int) -> tuple[Box, ...]:
        """The next hills, or none if they are not shown yet."""
        stay, notice = self.rules.stay, self.rules.notice
        shown = second % stay >= stay - notice and second + notice < self.seconds
        return self.at(second + notice) if shown else ()

    def worth(self, second: int) -> int:
        """The points for holding a hill in the second that begins then."""
        return self.rules.final_worth if second >= self.seconds - self.rules.final_phase else 1

    def charged(self, charge: int, deficit: int) -> int:
        """The charge a second later. The further behind a side is, the sooner it has a surge."""
        rules = self.rules
        extra = min(rules.most_extra_charge, max(0, deficit) // rules.deficit_step)
        return min(rules.full_charge, charge + rules.charge_rate + extra)


def tallies(board: Board, hills: Round) -> list[Pair]:
    """Each side's ground in each hill."""
    red, blue = (plane.window(board.box) for plane in held(board).values())
    return [(count_in(red, box), count_in(blue, box)) for box in hills]


def squares(*boxes: Box) -> Squares:
    return Squares.union(Squares.of_mask(np.ones(b.size[::-1], np.bool_), b.x, b.y) for b in boxes)


def cleared(board: Board, hills: Round) -> Board:
    """The board with those hills as nobody's ground, except where cells stand."""
    area = board.plane(squares(*hills))
    return granted(board, {team: ground - area for team, ground in held(board).items()})
