"""Goals, and the ways to miss them, as whole sentences."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from game.formats.puzzle import Goal, GoalType


class Sentence(NamedTuple):
    """About a target, and about the whole board; then the same for a goal of several cells."""

    area: str
    board: str
    area_several: str = ""
    board_several: str = ""

    def of(self, goal: Goal) -> str:
        one, several = self[::2] if goal.area else self[1::2]
        cell, cells = (
            (f"{goal.team} cell", f"{goal.team} cells") if goal.team else ("cell", "cells")
        )
        values = goal._asdict() | {"cell": cell, "cells": cells, "count": goal.cells}
        return (several if several and goal.cells > 1 else one).format_map(values)


GOALS: Mapping[GoalType, Sentence] = {
    GoalType.REACH: Sentence(
        "Get a {cell} into {area}",
        "Get a {cell} onto the board",
        "Get {count} {cells} into {area}",
        "Get {count} {cells} onto the board",
    ),
    GoalType.AVOID: Sentence(
        "Never let a {cell} live in {area}", "Never let a {cell} live on the board"
    ),
    GoalType.PROTECT: Sentence(
        "Keep every {cell} that starts in {area} alive",
        "Keep every {cell} that starts on the board alive",
    ),
    GoalType.SURVIVE: Sentence(
        "Always have a {cell} or more in {area}",
        "Always have a {cell} or more on the board",
        "Always have {count} {cells} or more in {area}",
        "Always have {count} {cells} or more on the board",
    ),
    GoalType.GROW: Sentence(
        "End with a {cell} or more in {area}",
        "End with a {cell} or more on the board",
        "End with {count} {cells} or more in {area}",
        "End with {count} {cells} or more on the board",
    ),
    GoalType.FILL: Sentence(
        "End with a {cell} on every square in {area}",
        "End with a {cell} on every square on the board",
    ),
    GoalType.CLEAR: Sentence("End with no {cell} in {area}", "End with no {cell} on the board"),
    GoalType.CONVERT: Sentence(
        "End with only {cells} in {area}",
        "End with only {cells} on the board",
        "End with only {cells} in {area} (at least {count} cells)",
        "End with only {cells} on the board (at least {count} cells)",
    ),
    GoalType.STABILISE: Sentence(
        "End with a still life in {area}",
        "End with a still life on the board",
        "End with a still life in {area} (at least {count} cells)",
        "End with a still life on the board (at least {count} cells)",
    ),
    GoalType.OSCILLATE: Sentence(
        "End with a period of {period} in {area}",
        "End with a period of {period} on the board",
        "End with a period of {period} in {area} (at least {count} cells)",
        "End with a period of {period} on the board (at least {count} cells)",
    ),
}


class Complaint(Sentence, Enum):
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
