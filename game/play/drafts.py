"""A level in the making is a `Sandbox` that keeps its mode and its puzzle."""

from dataclasses import replace

from game.formats.level import Level, Mode
from game.play import validity
from game.play.drawing import with_puzzle
from game.play.puzzles import soundness
from game.play.puzzles.attempt import Attempt
from game.play.sandbox import Sandbox
from game.play.symmetry import mirrored


def opened(level: Level) -> Sandbox:
    return replace(Sandbox.of(level), level=replace(level, marks={}))


def finished(draft: Sandbox) -> Level:
    """The level as it would be saved. A solution that no longer works is left out."""
    words, puzzle = draft.level, draft.level.puzzle
    kept = {key: getattr(words, key) for key in ("name", "author", "about", "comments", "mode")}
    level = replace(Level.of(draft.board), **kept)
    if not puzzle or not (puzzle.areas or words.mode is Mode.PUZZLE):
        return level
    if draft.board.bounded:
        areas = {name: draft.board.plane(area).squares() for name, area in puzzle.areas.items()}
        puzzle = replace(puzzle, areas=areas)
    level = replace(level, puzzle=puzzle)
    if puzzle.solution and (soundness.fault(level) or soundness.solution_fault(level)):
        return replace(level, puzzle=replace(puzzle, solution=(), par=0))
    return level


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
        return "Draw the board, then press F5 to test it."
    level = finished(draft)
    if fault := validity.fault(level):
        return f"It cannot be played yet: {fault}."
    if level.mode is Mode.PUZZLE and level.puzzle:
        if level.puzzle.solution:
            return (
                f"Solved, with a par of {level.puzzle.par}."
                + " It is ready to save." * draft.unsaved
            )
        return "Press F5 and solve it, which records the solution and the par."
    if level.mode is not Mode.SANDBOX and not mirrored(draft.board):
        return "The walls are not symmetric, so one side may have the better half. M sets a mirror."
    return "Draw the board, choose its mode on the Level tab, then press F5 to test it."
