"""Goals, made of small tests. Each test judges every copy of a batch at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.engine import Board, Mask, Plane, batch
from game.formats.puzzle import Aim, Goal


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
    complaint: str
    """With places for the words of `_phrases`."""


Test = Callable[[Case], Finding]


def _none_of(blamed: Plane, complaint: str) -> Finding:
    return Finding(batch.counts(blamed) == 0, blamed, complaint)


def _populated(case: Case) -> Finding:
    enough = batch.counts(case.cells(case.board)) >= case.goal.cells
    few = "there is no {cell}" if case.goal.cells == 1 else "there are fewer than {count}"
    return Finding(enough, Plane(case.area.space), few + " {where}")


def _vacant(case: Case) -> Finding:
    return _none_of(case.cells(case.board), "a {cell} is alive {where}")


def _covered(case: Case) -> Finding:
    return _none_of(case.area - case.cells(case.board), "a square {where} has no {cell}")


def _unharmed(case: Case) -> Finding:
    lost = case.cells(case.untouched) - case.cells(case.board)
    return _none_of(lost, "a {cell} that started {where} has died")


def _united(case: Case) -> Finding:
    others = (case.board.cells & case.area) - case.cells(case.board)
    return _none_of(others, "a cell {where} is not {team}")


def _still(case: Case) -> Finding:
    changes = case.cells(case.board) ^ case.cells(case.board.step())
    return _none_of(changes, "the {cell}s {where} are still changing")


def _periodic(case: Case) -> Finding:
    now, *later = map(case.cells, islice(case.board.generations(), case.goal.period + 1))
    *sooner, on_time = (batch.counts(now ^ cells) == 0 for cells in later)
    complaint = "the {cell}s {where} do not have a period of {period}"
    return Finding(on_time & ~np.logical_or.reduce(sooner), now ^ later[-1], complaint)


class Recipe(NamedTuple):
    when: When
    tests: tuple[Test, ...]
    """All must pass."""
    wording: str


RECIPES: Mapping[Aim, Recipe] = {
    Aim.REACH: Recipe(When.ONCE, (_populated,), "Get {count} {into}"),
    Aim.AVOID: Recipe(When.ALWAYS, (_vacant,), "Never let a {cell} live {where}"),
    Aim.PROTECT: Recipe(When.ALWAYS, (_unharmed,), "Keep every {cell} that starts {where} alive"),
    Aim.SURVIVE: Recipe(When.ALWAYS, (_populated,), "Always have {count} or more {where}"),
    Aim.GROW: Recipe(When.AT_THE_END, (_populated,), "End with {count} or more {where}"),
    Aim.FILL: Recipe(When.AT_THE_END, (_covered,), "End with a {cell} on every square {where}"),
    Aim.CLEAR: Recipe(When.AT_THE_END, (_vacant,), "End with no {cell} {where}"),
    Aim.CONVERT: Recipe(
        When.AT_THE_END, (_united, _populated), "End with only {cell}s {where}{least}"
    ),
    Aim.STABILISE: Recipe(
        When.AT_THE_END, (_populated, _still), "End with a still life {where}{least}"
    ),
    Aim.OSCILLATE: Recipe(
        When.AT_THE_END, (_populated, _periodic), "End with a period of {period} {where}{least}"
    ),
}


def described(goal: Goal) -> str:
    return RECIPES[goal.kind].wording.format_map(_phrases(goal))


def explained(goal: Goal, finding: Finding) -> str:
    if RECIPES[goal.kind].when is When.ONCE:
        return "{count} never got {into}".format_map(_phrases(goal))
    return finding.complaint.format_map(_phrases(goal))


def _phrases(goal: Goal) -> dict[str, object]:
    cell = f"{goal.team} cell".strip()
    return {
        "cell": cell,
        "team": goal.team,
        "period": goal.period,
        "count": f"a {cell}" if goal.cells == 1 else f"{goal.cells} {cell}s",
        "least": f" (at least {goal.cells} cells)" if goal.cells > 1 else "",
        "where": f"in {goal.area}" if goal.area else "on the board",
        "into": f"into {goal.area}" if goal.area else "onto the board",
    }
