"""A puzzle in the making, in the level of the editor's `Sandbox`."""

from dataclasses import replace

from game.engine import Board, Squares
from game.formats.level import Level
from game.formats.puzzle import BUILD, Goal, GoalType, PieceKind, Puzzle
from game.modes.puzzle.rules import soundness
from game.modes.puzzle.rules.attempt import Attempt
from game.play.sandbox import Sandbox

FIRST_PUZZLE = Puzzle(
    budget={PieceKind.GLIDER: 1}, goals=(Goal(GoalType.REACH, "A"),), generations=100
)


def finished(level: Level, draft: Sandbox) -> Level:
    """With the draft's puzzle. A solution that no longer works is left out."""
    puzzle = draft.level.puzzle
    if not puzzle or not (puzzle.areas or level.mode == "puzzle"):
        return level
    if draft.board.bounded:
        areas = {name: draft.board.plane(area).squares() for name, area in puzzle.areas.items()}
        puzzle = replace(puzzle, areas=areas)
    level = replace(level, puzzle=puzzle)
    if puzzle.solution and (soundness.fault(level) or soundness.solution_fault(level)):
        return replace(level, puzzle=replace(puzzle, solution=(), par=0))
    return level


def with_puzzle(draft: Sandbox, puzzle: Puzzle) -> Sandbox:
    return draft.described(puzzle=puzzle, mode="puzzle")


def marked(area: str, draft: Sandbox, squares: Squares, erasing: bool) -> Sandbox:
    """With squares added to an area, or taken from it. A square is in one target at most."""
    puzzle = draft.level.puzzle or FIRST_PUZZLE
    canvas = Board.blank(*draft.frame.size)
    stroke = canvas.plane(squares)
    planes = {name: canvas.plane(old) for name, old in puzzle.areas.items()}
    for name in planes:
        if name == area or (not erasing and BUILD not in (name, area)):
            planes[name] -= stroke
    if not erasing:
        planes[area] = planes.get(area, stroke) | stroke
    areas = {name: plane.squares() for name, plane in planes.items() if plane}
    return with_puzzle(draft, replace(puzzle, areas=areas))


def solved(draft: Sandbox, attempt: Attempt) -> Sandbox:
    """With a winning attempt as the solution, unless a shorter one still works."""
    known = attempt.puzzle.solution
    if not draft.level.puzzle or (known and len(known) < len(attempt.pieces)):
        return draft
    puzzle = replace(draft.level.puzzle, solution=attempt.pieces, par=len(attempt.pieces))
    return with_puzzle(draft, puzzle)
