"""A level in the making is a `Sandbox` that keeps its mode and its puzzle."""

from dataclasses import replace

from game.engine import Board, Squares
from game.formats.level import Level, Mode
from game.formats.puzzle import BUILD, Aim, Goal, PieceKind, Puzzle
from game.modes import validity
from game.modes.puzzle.rules import soundness
from game.modes.puzzle.rules.attempt import Attempt
from game.play.sandbox import Sandbox
from game.play.symmetry import mirrored

FIRST_PUZZLE = Puzzle(budget={PieceKind.GLIDER: 1}, goals=(Goal(Aim.REACH, "A"),), generations=100)


def opened(level: Level) -> Sandbox:
    return replace(Sandbox.of(level), level=replace(level, marks={}), own_name=True)


def finished(draft: Sandbox) -> Level:
    """The level as it would be saved. A solution that no longer works is left out."""
    puzzle = draft.level.puzzle
    kept = {
        key: getattr(draft.level, key) for key in ("name", "author", "about", "comments", "mode")
    }
    level = replace(Level.of(draft.board), **kept)
    if not puzzle or not (puzzle.areas or level.mode is Mode.PUZZLE):
        return level
    if draft.board.bounded:
        areas = {name: draft.board.plane(area).squares() for name, area in puzzle.areas.items()}
        puzzle = replace(puzzle, areas=areas)
    level = replace(level, puzzle=puzzle)
    if puzzle.solution and (soundness.fault(level) or soundness.solution_fault(level)):
        return replace(level, puzzle=replace(puzzle, solution=(), par=0))
    return level


def with_puzzle(draft: Sandbox, puzzle: Puzzle) -> Sandbox:
    return draft.described(puzzle=puzzle, mode=Mode.PUZZLE)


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


def advice(draft: Sandbox) -> str:
    """What to do next."""
    if not draft.board.bounded or draft.frame.area > soundness.LARGEST_SIDE**2:
        return "Draw the board, then Test it (F5)."
    level = finished(draft)
    if fault := validity.fault(level):
        return f"It cannot be played yet: {fault}."
    if level.mode is Mode.PUZZLE and level.puzzle:
        if level.puzzle.solution:
            return (
                f"Solved, with a par of {level.puzzle.par}."
                + " It is ready to save." * draft.unsaved
            )
        return "Test it (F5) and solve it, which records the solution and the par."
    if level.mode is not Mode.SANDBOX and not mirrored(draft.board):
        return "The walls are not symmetric, so one side may have the better half. M sets a mirror."
    return "Draw the board, choose its mode on the Level tab, then Test it (F5)."
