"""What makes a level a puzzle, as plain data: areas, a budget, goals and a solution."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from game.engine import BadInput, Squares
from game.engine.errors import one_of

BUILD = "+"
TARGETS = ("A", "B", "C", "D")
PLAIN = "plain"
TEAMS = ("red", "blue", "green", "yellow")
MOST_GENERATIONS, MOST_PIECES, MOST_GOALS, LONGEST_PERIOD = 1000, 99, 6, 30


class PieceKind(StrEnum):
    """The things that a player can place."""

    CELL = "cell"
    ERASE = "erase"
    WALL = "wall"
    ROCK = "rock"
    BLOCK = "block"
    GLIDER = "glider"
    SPACESHIP = "spaceship"
    BOMB = "bomb"
    GUN = "gun"
    REFLECTOR = "reflector"
    EATER = "eater"


class GoalType(StrEnum):
    REACH = "reach"
    AVOID = "avoid"
    PROTECT = "protect"
    SURVIVE = "survive"
    GROW = "grow"
    FILL = "fill"
    CLEAR = "clear"
    CONVERT = "convert"
    STABILISE = "stabilise"
    OSCILLATE = "oscillate"

    @property
    def settings(self) -> tuple[str, ...]:
        """The fields of `Goal` that mean something for this kind."""
        counted = self not in (GoalType.AVOID, GoalType.PROTECT, GoalType.FILL, GoalType.CLEAR)
        if self is GoalType.OSCILLATE:
            return "area", "team", "cells", "period"
        return ("area", "team", "cells") if counted else ("area", "team")


class Goal(NamedTuple):
    kind: GoalType
    area: str = ""
    """A target's letter. If it is empty, the goal is about the whole board."""
    team: str = ""
    """If it is empty, cells of any colour count."""
    cells: int = 1
    period: int = 2


class Placement(NamedTuple):
    """A piece, placed by the top left square of its box."""

    kind: PieceKind
    x: int
    y: int
    pose: int = 0

    def __str__(self) -> str:
        text = f"{self.kind} {self.x},{self.y}"
        return f"{text} pose {self.pose}" if self.pose else text

    @staticmethod
    def parse(text: object) -> Placement:
        parts = text.lower().replace(",", " ").split() if isinstance(text, str) else []
        match parts if len(parts) > 3 else [*parts, "pose", "0"]:
            case [kind, x, y, "pose", pose] if (
                _is_coordinate(x) and _is_coordinate(y) and pose in [*"01234567"]
            ):
                return Placement(one_of(PieceKind, "piece", kind), int(x), int(y), int(pose))
        raise BadInput(f'{text!r:.40} is not a placement like "cell 3,4" or "glider 3,4 pose 5"')


@dataclass(frozen=True)
class Puzzle:
    areas: Mapping[str, Squares] = field(default_factory=dict)
    """The build area and the targets, counted from the board's top left square."""
    budget: Mapping[PieceKind, int] = field(default_factory=dict)
    goals: tuple[Goal, ...] = ()
    generations: int = 60
    colour: str = PLAIN
    """The team of the cells that the player places."""
    par: int = 0
    hint: str = ""
    solution: tuple[Placement, ...] = ()

    def moved(self, dx: int, dy: int) -> Puzzle:
        areas = {name: squares.moved(dx, dy) for name, squares in self.areas.items()}
        solution = tuple(one._replace(x=one.x + dx, y=one.y + dy) for one in self.solution)
        return replace(self, areas=areas, solution=solution)


def _is_coordinate(number: str) -> bool:
    return bool(re.fullmatch(r"-?[0-9]{1,7}", number))
