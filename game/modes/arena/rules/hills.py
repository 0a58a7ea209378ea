"""Three areas that score, and that move: one in the middle, and one nearer to each side."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.engine import Board, Box, Chance, Mask, Squares
from game.modes.arena.rules.rule_sets import HillRules
from game.plugins.ground import granted, held
from game.rules.match import Pair
from game.rules.symmetry import symmetries

Round = tuple[Box, Box, Box]
"""The three hills that stand at one time, from left to right."""


class Hills(NamedTuple):
    rules: HillRules
    seconds: int
    """The length of the match."""
    rounds: tuple[Round, ...]

    @staticmethod
    def on(board: Board, rules: HillRules, seconds: int) -> Hills:
        rounds: list[Round] = []
        for number in range(-(-seconds // rules.stay)):
            rounds.append(_placed(board, rules, Chance(board.seed, "hills", number), rounds[-1:]))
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
    return [(int(_within(red, box).sum()), int(_within(blue, box).sum())) for box in hills]


def squares(*boxes: Box) -> Squares:
    return Squares.union(Squares.of_mask(np.ones(b.size[::-1], np.bool_), b.x, b.y) for b in boxes)


def cleared(board: Board, hills: Round) -> Board:
    """The board with those hills as nobody's ground, except where cells stand."""
    area = board.plane(squares(*hills))
    return granted(board, {team: ground - area for team, ground in held(board).items()})


def _placed(board: Board, rules: HillRules, chance: Chance, before: list[Round]) -> Round:
    """Choose hills that are fair to both sides, on open ground and away from the last ones."""
    (width, height), solid = board.box.size, board.forbidden.window(board.box)
    side = min(rules.largest_side, width // 6, height // 3)
    half_turn, mirror, *_ = symmetries(board, 2)
    mirrors = mirror.holds_for(board) or not half_turn.holds_for(board)
    xs, ys = range(width // 6, (width - 3 * side) // 2 + 1), range(1, height - side)

    def drawn() -> Round:
        x, y, middle_y = chance.numbers(3).tolist()
        near = Box(xs[x % len(xs)], ys[y % len(ys)], side, side)
        far = near._replace(x=width - near.right, y=near.y if mirrors else height - near.bottom)
        left = (width - side) // 2
        top = ys[middle_y % len(ys)] if mirrors else (height - side) // 2
        return near, Box(left, top, width - 2 * left, side if mirrors else height - 2 * top), far

    def badness(hills: Round) -> int:
        overlap = sum(a.overlap(b).area for old in before for a, b in zip(hills, old, strict=True))
        blocked = sum(int(_within(solid, box).sum()) for box in hills)
        return (overlap + 2 * blocked) // (side * side // 2)

    return min((drawn() for _ in range(rules.placing_tries)), key=badness)


def _within(mask: Mask, box: Box) -> Mask:
    return mask[box.y : box.bottom, box.x : box.right]
