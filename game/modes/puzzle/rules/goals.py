"""The kinds of goal: their checks and their wording. A check judges a whole batch at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.engine import Board, Mask, Plane, batch
from game.formats.puzzle import Goal, GoalType


class GoalText(NamedTuple):
    """A text in four forms: about a target or the whole board, and about one cell or several."""

    area: str
    board: str
    area_several: str = ""
    board_several: str = ""

    def of(self, goal: Goal) -> str:
        one = self.area if goal.area else self.board
        several = self.area_several if goal.area else self.board_several
        cell = f"{goal.team} cell".strip()
        cells = f"{goal.team} cells".strip()
        values = goal._asdict() | {"cell": cell, "cells": cells, "count": goal.cells}
        return (several if several and goal.cells > 1 else one).format_map(values)


class Failure(GoalText, Enum):
    NEVER_REACHED = (
        "a {cell} never got into {area}",
        "a {cell} never got onto the board",
        "{count} {cells} never got into {area}",
        "{count} {cells} never got onto the board",
    )
    TOO_FEW = (
        "there is no {cell} in {area}",
        "there is no {cell} on the board",
        "there are fewer than {count} {cells} in {area}",
        "there are fewer than {count} {cells} on the board",
    )
    ALIVE = "a {cell} is alive in {area}", "a {cell} is alive on the board"
    UNCOVERED = "a square in {area} has no {cell}", "a square on the board has no {cell}"
    DIED = "a {cell} that started in {area} has died", "a {cell} that started on the board has died"
    OTHER_TEAM = "a cell in {area} is not {team}", "a cell on the board is not {team}"
    CHANGING = (
        "the {cells} in {area} are still changing",
        "the {cells} on the board are still changing",
    )
    WRONG_PERIOD = (
        "the {cells} in {area} do not have a period of {period}",
        "the {cells} on the board do not have a period of {period}",
    )


class When(Enum):
    ONCE = auto()
    ALWAYS = auto()
    AT_THE_END = auto()


class GoalContext(NamedTuple):
    goal: Goal
    area: Plane
    board: Board
    level_board: Board
    """The board as the level has it, without the player's pieces."""

    def cells(self, board: Board) -> Plane:
        """The cells in the goal's area, and of its team if it names one."""
        team = self.goal.team
        return (board.planes.get(team, Plane(board.space)) if team else board.cells) & self.area


class CheckResult(NamedTuple):
    passed: Mask
    bad_squares: Plane
    failure: Failure


Check = Callable[[GoalContext], CheckResult]


def _none_of(bad_squares: Plane, failure: Failure) -> CheckResult:
    return CheckResult(batch.counts(bad_squares) == 0, bad_squares, failure)


def _populated(context: GoalContext) -> CheckResult:
    enough = batch.counts(context.cells(context.board)) >= context.goal.cells
    return CheckResult(enough, Plane(context.area.space), Failure.TOO_FEW)


def _vacant(context: GoalContext) -> CheckResult:
    return _none_of(context.cells(context.board), Failure.ALIVE)


def _covered(context: GoalContext) -> CheckResult:
    return _none_of(context.area - context.cells(context.board), Failure.UNCOVERED)


def _unharmed(context: GoalContext) -> CheckResult:
    lost = context.cells(context.level_board) - context.cells(context.board)
    return _none_of(lost, Failure.DIED)


def _one_team(context: GoalContext) -> CheckResult:
    others = (context.board.cells & context.area) - context.cells(context.board)
    return _none_of(others, Failure.OTHER_TEAM)


def _still(context: GoalContext) -> CheckResult:
    changes = context.cells(context.board) ^ context.cells(context.board.step())
    return _none_of(changes, Failure.CHANGING)


def _periodic(context: GoalContext) -> CheckResult:
    now, *later = map(context.cells, islice(context.board.generations(), context.goal.period + 1))
    *sooner, on_time = (batch.counts(now ^ cells) == 0 for cells in later)
    return CheckResult(
        on_time & ~np.logical_or.reduce(sooner), now ^ later[-1], Failure.WRONG_PERIOD
    )


class GoalRule(NamedTuple):
    when: When
    checks: tuple[Check, ...]
    """The goal is met when all of these pass."""
    sentence: GoalText


GOAL_RULES: Mapping[GoalType, GoalRule] = {
    GoalType.REACH: GoalRule(
        When.ONCE,
        (_populated,),
        GoalText(
            "Get a {cell} into {area}",
            "Get a {cell} onto the board",
            "Get {count} {cells} into {area}",
            "Get {count} {cells} onto the board",
        ),
    ),
    GoalType.AVOID: GoalRule(
        When.ALWAYS,
        (_vacant,),
        GoalText("Never let a {cell} live in {area}", "Never let a {cell} live on the board"),
    ),
    GoalType.PROTECT: GoalRule(
        When.ALWAYS,
        (_unharmed,),
        GoalText(
            "Keep every {cell} that starts in {area} alive",
            "Keep every {cell} that starts on the board alive",
        ),
    ),
    GoalType.SURVIVE: GoalRule(
        When.ALWAYS,
        (_populated,),
        GoalText(
            "Always have a {cell} or more in {area}",
            "Always have a {cell} or more on the board",
            "Always have {count} {cells} or more in {area}",
            "Always have {count} {cells} or more on the board",
        ),
    ),
    GoalType.GROW: GoalRule(
        When.AT_THE_END,
        (_populated,),
        GoalText(
            "End with a {cell} or more in {area}",
            "End with a {cell} or more on the board",
            "End with {count} {cells} or more in {area}",
            "End with {count} {cells} or more on the board",
        ),
    ),
    GoalType.FILL: GoalRule(
        When.AT_THE_END,
        (_covered,),
        GoalText(
            "End with a {cell} on every square in {area}",
            "End with a {cell} on every square on the board",
        ),
    ),
    GoalType.CLEAR: GoalRule(
        When.AT_THE_END,
        (_vacant,),
        GoalText("End with no {cell} in {area}", "End with no {cell} on the board"),
    ),
    GoalType.CONVERT: GoalRule(
        When.AT_THE_END,
        (_one_team, _populated),
        GoalText(
            "End with only {cells} in {area}",
            "End with only {cells} on the board",
            "End with only {cells} in {area} (at least {count} cells)",
            "End with only {cells} on the board (at least {count} cells)",
        ),
    ),
    GoalType.STABILISE: GoalRule(
        When.AT_THE_END,
        (_populated, _still),
        GoalText(
            "End with a still life in {area}",
            "End with a still life on the board",
            "End with a still life in {area} (at least {count} cells)",
            "End with a still life on the board (at least {count} cells)",
        ),
    ),
    GoalType.OSCILLATE: GoalRule(
        When.AT_THE_END,
        (_populated, _periodic),
        GoalText(
            "End with a period of {period} in {area}",
            "End with a period of {period} on the board",
            "End with a period of {period} in {area} (at least {count} cells)",
            "End with a period of {period} on the board (at least {count} cells)",
        ),
    ),
}


def describe(goal: Goal) -> str:
    return GOAL_RULES[goal.kind].sentence.of(goal)


def explain_failure(goal: Goal, result: CheckResult) -> str:
    once = GOAL_RULES[goal.kind].when is When.ONCE
    return (Failure.NEVER_REACHED if once else result.failure).of(goal)
