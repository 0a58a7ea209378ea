"""The `[puzzle]` table of a level file."""

from collections import defaultdict
from typing import Any

import numpy as np

from game.engine import EMPTY, BadInput, Board, Box, Squares
from game.engine.errors import one_of
from game.formats import picture, runs
from game.formats.puzzle import (
    BUILD,
    LONGEST_PERIOD,
    MOST_GENERATIONS,
    MOST_GOALS,
    MOST_PIECES,
    PLAIN,
    TARGETS,
    TEAMS,
    Goal,
    GoalType,
    PieceKind,
    Placement,
    Puzzle,
)
from game.formats.source import Key, Source
from game.formats.tables import dumps, typed

KEYS = ("hint", "generations", "colour", "budget", "par", "goals", "solution", "areas")
# A small letter is a square of that target on which the player may also build.
_SYMBOLS = [BUILD, *TARGETS, *(letter.lower() for letter in TARGETS)]
_MOST_CELLS = 100_000


def read(source: Source, table: dict[str, Any], box: Box) -> Puzzle:
    source.check_keys(table, KEYS, "puzzle")
    values: dict[str, Any] = {}
    for key, value in table.items():
        if key == "goals":
            values[key] = _goals(source, value)
        elif key == "budget":
            values[key] = _budget(source, value)
        elif key == "areas":
            values[key] = _areas(source, value, box)
        else:
            with source.blaming("puzzle", key):
                values[key] = _simple_value(key, value)
    return Puzzle(**values)


def write(puzzle: Puzzle, board: Board) -> str:
    import tomlkit

    budget = tomlkit.inline_table()
    budget.update({str(kind): count for kind, count in puzzle.budget.items() if count})
    goals = tomlkit.array()
    for goal in puzzle.goals:
        row, usual = tomlkit.inline_table(), Goal(goal.kind)
        given = (key for key in goal.kind.settings if getattr(goal, key) != getattr(usual, key))
        row.update({"kind": str(goal.kind)} | {key: getattr(goal, key) for key in given})
        goals.append(row)
    table = {
        "hint": puzzle.hint,
        "generations": puzzle.generations,
        "colour": puzzle.colour if puzzle.colour != PLAIN else "",
        "budget": budget,
        "par": puzzle.par,
        "goals": goals.multiline(len(goals) > 1),
        "solution": [str(placement) for placement in puzzle.solution],
    }
    text = dumps({key: value for key, value in table.items() if value})
    areas = _area_picture(puzzle, Box(0, 0, *board.box.size))
    if areas:
        text += f'areas = """\n{areas}\n"""\n'
    return f"[puzzle]\n{text}"


def _simple_value(key: str, value: object) -> object:
    if key == "hint":
        return typed(value, str)
    if key == "colour":
        return one_of((PLAIN, *TEAMS), "colour", typed(value, str))
    if key == "solution":
        return tuple(map(Placement.parse, typed(value, list)))
    return _count(
        value, 1, MOST_GENERATIONS if key == "generations" else MOST_PIECES * len(PieceKind)
    )


def _count(value: object, least: int, most: int) -> int:
    if not least <= (count := typed(value, int)) <= most:
        raise BadInput(f"should be from {least} to {most:,}, not {count}")
    return count


def _budget(source: Source, table: object) -> dict[PieceKind, int]:
    with source.blaming("puzzle", "budget"):
        counts = typed(table, dict)
    budget = {}
    for name, count in counts.items():
        with source.blaming("puzzle", "budget", name):
            budget[one_of(PieceKind, "piece", name)] = _count(count, 0, MOST_PIECES)
    return budget


def _goals(source: Source, rows: object) -> tuple[Goal, ...]:
    with source.blaming("puzzle", "goals"):
        tables = [typed(row, dict) for row in typed(rows, list)]
        if len(tables) > MOST_GOALS:
            raise BadInput(f"a puzzle has at most {MOST_GOALS} goals")
    return tuple(_goal(source, table, "puzzle", "goals", n) for n, table in enumerate(tables))


def _goal(source: Source, table: dict[str, Any], *path: Key) -> Goal:
    source.check_keys(table, Goal._fields, *path)
    if "kind" not in table:
        with source.blaming(*path):
            raise BadInput(f"a goal needs a kind: {', '.join(GoalType)}")
    with source.blaming(*path, "kind"):
        goal = Goal(one_of(GoalType, "kind of goal", typed(table["kind"], str)))
    for key, value in table.items():
        with source.blaming(*path, key):
            if key not in ("kind", *goal.kind.settings):
                raise BadInput(f"means nothing for a goal of the kind {goal.kind}")
            if key == "area":
                goal = goal._replace(area=one_of(TARGETS, "area", typed(value, str)))
            elif key == "team":
                goal = goal._replace(team=one_of(TEAMS, "team", typed(value, str)))
            elif key == "cells":
                goal = goal._replace(cells=_count(value, 1, _MOST_CELLS))
            elif key == "period":
                goal = goal._replace(period=_count(value, 2, LONGEST_PERIOD))
    return goal


def _areas(source: Source, value: object, box: Box) -> dict[str, Squares]:
    with source.blaming("puzzle", "areas"):
        text = typed(value, str)
    symbols = dict(zip(_SYMBOLS, _SYMBOLS, strict=True))
    rows = picture.rows(text, symbols, source.first_line("puzzle", "areas"))
    marks, drawn = runs.decode(rows, symbols) if rows else ({}, Box(0, 0, 0, 0))
    with source.blaming("puzzle", "areas"):
        if drawn.width > box.width or drawn.height > box.height:
            sizes = *drawn.size, *box.size
            raise BadInput("this picture is {} x {}, and the board only {} x {}".format(*sizes))
    parts = defaultdict(list)
    for symbol, squares in marks.items():
        parts[symbol.upper()].append(squares)
        if symbol.islower():
            parts[BUILD].append(squares)
    return {name: Squares.union(squares) for name, squares in parts.items()}


def _area_picture(puzzle: Puzzle, box: Box) -> str:
    """The picture is as wide as the board, so that the two line up. Empty last rows are cut."""
    bounds = Squares.union(puzzle.areas.values()).bounds().overlap(box)
    if not bounds.area:
        return ""
    canvas = Board.blank(box.width, bounds.bottom)
    masks = {name: canvas.plane(area).window(canvas.box) for name, area in puzzle.areas.items()}
    build = masks.pop(BUILD, np.zeros(canvas.box.size[::-1], np.bool_))
    text = np.where(build, BUILD, EMPTY)
    for letter, mask in masks.items():
        text[mask] = np.where(build[mask], letter.lower(), letter)
    return "\n".join(map("".join, text.tolist()))
