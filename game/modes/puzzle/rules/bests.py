"""The three measures of a solution. In each, less is better."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from game.engine import Box
from game.formats.puzzle import Placement
from game.modes.puzzle.rules.attempt import Attempt
from game.modes.puzzle.rules.judge import generations_taken
from game.modes.puzzle.rules.pieces import box_of


class Bests(NamedTuple):
    """0 stands for a measure that has not been taken."""

    pieces: int = 0
    area: int = 0
    generations: int = 0

    @staticmethod
    def of(attempt: Attempt) -> Bests:
        """Of one that wins."""
        taken = generations_taken(attempt.puzzle, attempt.untouched, attempt.run)
        return Bests(len(attempt.pieces), area_of(attempt.pieces), taken)

    def joined(self, other: Bests) -> Bests:
        """The better in each measure, which may come from different solutions."""
        return Bests(*(min(filter(None, two), default=0) for two in zip(self, other, strict=True)))


UNMEASURED = Bests()


def area_of(pieces: Sequence[Placement]) -> int:
    """The squares in the smallest box around them all."""
    return reduce(Box.joined, map(box_of, pieces)).area if pieces else 0
