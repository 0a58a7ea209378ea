"""Goals, made of small tests. Each test judges every copy of a batch at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.engine import Board, Mask, Plane, batch
from game.formats.puzzle import Goal, GoalType
from game.modes.puzzle.rules.wording import GOALS, Complaint


class When(Enum):
    ONCE = auto()
    ALWAYS = auto()
    AT_THE_END = auto()


class Case(NamedTuple):
    """What a test looks at."""

    goal: Goal
    area: Plane
    board: Board
    untouched: Board
    """The level as it was drawn, before any piece."""

    def cells(self, board: Board) -> Plane:
        """Those that the goal is about."""
        team = self.goal.team
        return (board.planes.get(team, Plane(board.space)) if team else board.cells) & self.area


class Finding(NamedTuple):
    passed: Mask
    blamed: Plane
    complaint: Complaint


Test = Callable[[Case], Finding]


def _none_of(blamed: Plane, complaint: Complaint) -> Finding:
    return Finding(batch.counts(blamed) == 0, blamed, complaint)


def _populated(case: Case) -> Finding:
    enough = batch.counts(case.cells(case.board)) >= case.goal.cells
    return Finding(enough, Plane(case.area.space), Complaint.TOO_FEW)


def _vacant(case: Case) -> Finding:
    return _none_of(case.cells(case.board), Complaint.ALIVE)


def _covered(case: Case) -> Finding:
    return _none_of(case.area - case.cells(case.board), Complaint.UNCOVERED)


def _unharmed(case: Case) -> Finding:
    lost = case.cells(case.untouched) - case.cells(case.board)
    return _none_of(lost, Complaint.DIED)


def _united(case: Case) -> Finding:
    others = (case.board.cells & case.area) - case.cells(case.board)
    return _none_of(others, Complaint.OTHER_TEAM)


def _still(case: Case) -> Finding:
    changes = case.cells(case.board) ^ case.cells(case.board.step())
    return _none_of(changes, Complaint.CHANGING)


def _periodic(case: Case) -> Finding:
    now, *later = map(case.cells, islice(case.board.generations(), case.goal.period + 1))
    *sooner, on_time = (batch.counts(now ^ cells) == 0 for cells in later)
    return Finding(on_time & ~np.logical_or.reduce(sooner), now ^ later[-1], Complaint.WRONG_PERIOD)


class Recipe(NamedTuple):
    when: When
    tests: tuple[Test, ...]
    """All must pass."""


RECIPES: Mapping[GoalType, Recipe] = {
    GoalType.REACH: Recipe(When.ONCE, (_populated,)),
    GoalType.AVOID: Recipe(When.ALWAYS, (_vacant,)),
    GoalType.PROTECT: Recipe(When.ALWAYS, (_unharmed,)),
    GoalType.SURVIVE: Recipe(When.ALWAYS, (_populated,)),
    GoalType.GROW: Recipe(When.AT_THE_END, (_populated,)),
    GoalType.FILL: Recipe(When.AT_THE_END, (_covered,)),
    GoalType.CLEAR: Recipe(When.AT_THE_END, (_vacant,)),
    GoalType.CONVERT: Recipe(When.AT_THE_END, (_united, _populated)),
    GoalType.STABILISE: Recipe(When.AT_THE_END, (_populated, _still)),
    GoalType.OSCILLATE: Recipe(When.AT_THE_END, (_populated, _periodic)),
}


def described(goal: Goal) -> str:
    return GOALS[goal.kind].of(goal)


def explained(goal: Goal, finding: Finding) -> str:
    once = RECIPES[goal.kind].when is When.ONCE
    return (Complaint.NEVER_REACHED if once else finding.complaint).of(goal)
