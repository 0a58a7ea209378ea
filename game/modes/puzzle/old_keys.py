"""The keys under which release 0.1 stored the stars of a player's own puzzle.

Each was a digest of the level's text, part of which tomlkit wrote. That text is rebuilt here
without tomlkit or the level writer, since both may change and this must not.
"""

import json
import re
from collections.abc import Mapping

from game.engine import Board
from game.formats.digest import of_text
from game.formats.level import Level
from game.formats.puzzle import BUILD, Goal, Puzzle
from game.plugins import registry


def old_keys(level: Level) -> set[str]:
    """One for each way in which a version of tomlkit wrote the level."""
    board = level.board()
    head, puzzle = _head(level, board), _puzzle(level.puzzle or Puzzle(), board)
    plugins = _plugins(board)
    # Before 0.13.2, several plugins had a header of their own.
    texts = {head + plugins + puzzle, f"{head}\n[plugins]{plugins}{puzzle}"}
    texts |= {_with_short_escapes(text) for text in texts}
    return set(map(of_text, texts))


def _head(level: Level, board: Board) -> str:
    head = {"format": 1, "name": level.name, "author": level.author, "about": level.about}
    head |= {"comments": level.comments, "mode": level.mode, "rule": str(board.rule)}
    head |= {"edge": board.edge, "seed": board.seed}
    given = {key: value for key, value in head.items() if value != ""}
    return f'{_lines(given)}board = """\n{board.picture()}\n"""\n'


def _plugins(board: Board) -> str:
    tables = {one.name: one.values for one in board.plugins if one.values or not one.on_by_default}
    tables |= {p.name: {"enabled": False} for p in registry.defaults() if not board.plugin(p.name)}
    return "".join(f"\n[plugins.{name}]\n{_lines(values)}" for name, values in tables.items())


def _puzzle(puzzle: Puzzle, board: Board) -> str:
    goals = [_goal(goal) for goal in puzzle.goals]
    listed = "".join(goals) if len(goals) < 2 else "\n" + "".join(f"    {g},\n" for g in goals)
    budget = {str(kind): count for kind, count in puzzle.budget.items() if count}
    values = {
        "hint": puzzle.hint and _value(puzzle.hint),
        "generations": puzzle.generations,
        "colour": puzzle.colour != "plain" and _value(puzzle.colour),
        "budget": budget and _inline(budget),
        "par": puzzle.par,
        "goals": goals and f"[{listed}]",
        "solution": puzzle.solution and _value([str(piece) for piece in puzzle.solution]),
        "areas": f'"""\n{_areas(puzzle, board)}\n"""',
    }
    return "\n[puzzle]\n" + "".join(f"{key} = {text}\n" for key, text in values.items() if text)


def _goal(goal: Goal) -> str:
    usual = Goal(goal.kind)
    given = (key for key in goal.kind.settings if getattr(goal, key) != getattr(usual, key))
    return _inline({"kind": goal.kind} | {key: getattr(goal, key) for key in given})


def _areas(puzzle: Puzzle, board: Board) -> str:
    rows = [["."] * board.box.width for _ in range(board.box.height)]
    for name in sorted(puzzle.areas, key=lambda name: name != BUILD):
        for x, y in zip(*puzzle.areas[name].within(board.box).points(), strict=True):
            rows[y][x] = name.lower() if rows[y][x] == BUILD else name
    while rows and set(rows[-1]) == {"."}:
        rows.pop()
    return "\n".join(map("".join, rows))


def _lines(table: Mapping[str, object]) -> str:
    return "".join(f"{key} = {_value(value)}\n" for key, value in table.items())


def _inline(table: Mapping[str, object]) -> str:
    return "{" + ", ".join(_lines(table).splitlines()) + "}"


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")


def _with_short_escapes(text: str) -> str:
    """As tomlkit 0.15.0 wrote the escape character."""
    return re.sub(r"\\(u001b|.)", lambda found: r"\e" if found[1] == "u001b" else found[0], text)
