"""Running a puzzle's board forward, and saying who wins and why."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from game.engine import Board, Mask, Plane, batch
from game.formats.puzzle import Goal, Puzzle
from game.modes.puzzle.rules import goals
from game.modes.puzzle.rules.goals import GOAL_RULES, CheckResult, GoalContext, When


class Verdict(NamedTuple):
    """How things stand in one generation. Each mask has an entry for every copy of the board."""

    board: Board
    met: Sequence[Mask]
    """For each goal, whether it is met so far."""
    results: Sequence[Sequence[CheckResult]]
    won: Mask


def verdicts(puzzle: Puzzle, level_board: Board, start: Board) -> Iterator[Verdict]:
    """Judge each generation until every copy of the board has won or lost.

    `start` is a board or a batch, with the pieces on it.
    A puzzle is won as soon as all its targets are reached, unless a goal waits for the end.
    """
    copies = len(batch.counts(start.cells))
    level_board = batch.branched(level_board, [0] * copies)
    areas = [_area(puzzle, goal, level_board) for goal in puzzle.goals]
    timing = [GOAL_RULES[goal.kind].when for goal in puzzle.goals]
    may_end_early = When.ONCE in timing and When.AT_THE_END not in timing
    met = [np.full(copies, when is When.ALWAYS) for when in timing]
    won = lost = np.zeros(copies, np.bool_)
    for board in start.generations():
        last = board.generation >= puzzle.generations
        results: list[list[CheckResult]] = []
        for n, (goal, area, when) in enumerate(zip(puzzle.goals, areas, timing, strict=True)):
            checks = GOAL_RULES[goal.kind].checks if last or when is not When.AT_THE_END else ()
            results.append([check(GoalContext(goal, area, board, level_board)) for check in checks])
            if checks:
                passed = np.logical_and.reduce([result.passed for result in results[n]])
                met[n] = met[n] & passed if when is When.ALWAYS else met[n] | passed
                lost = lost | (~passed & (when is When.ALWAYS))
        if last or may_end_early:
            won = won | np.logical_and.reduce(met)
        yield Verdict(board, tuple(met), results, won)
        if last or (won | lost).all():
            return


def winners(puzzle: Puzzle, level_board: Board, start: Board) -> Mask:
    """Whether each copy wins. Unlike `Run`, this keeps no earlier generation."""
    return deque(verdicts(puzzle, level_board, start), maxlen=1)[0].won


@dataclass(frozen=True, eq=False)
class Run:
    """Every generation that follows from one arrangement of pieces, and the outcome."""

    boards: Sequence[Board]
    met: Sequence[Sequence[bool]]
    """Whether each goal is met, indexed by generation and then by goal."""
    won: bool
    reason: str = ""
    """Why it was lost."""
    bad_squares: Plane | None = None
    failed: Sequence[int] = ()
    """The indices of the goals that lost it."""

    @staticmethod
    def of(puzzle: Puzzle, level_board: Board, start: Board) -> Run:
        steps = list(verdicts(puzzle, level_board, start))
        last = steps[-1]
        boards = _until_settled([step.board for step in steps])
        met = [[bool(mask[0]) for mask in step.met] for step in [*steps[: len(boards) - 1], last]]
        run = Run(boards, met, bool(last.won[0]))
        if run.won:
            return run
        failed = [n for n, is_met in enumerate(met[-1]) if not is_met]
        failed = [
            n for n in failed if GOAL_RULES[puzzle.goals[n].kind].when is When.ALWAYS
        ] or failed
        result = next(one for one in last.results[failed[0]] if not one.passed[0])
        reason = goals.explain_failure(puzzle.goals[failed[0]], result)
        return replace(run, reason=reason, bad_squares=result.bad_squares, failed=failed)

    @property
    def end(self) -> int:
        return len(self.boards) - 1


def generations_taken(puzzle: Puzzle, level_board: Board, run: Run) -> int:
    """The generation from which a winning run meets all its goals for good; at least 1.

    If every goal must hold throughout, the answer is the full length of the run.
    """
    if all(GOAL_RULES[goal.kind].when is When.ALWAYS for goal in puzzle.goals):
        return puzzle.generations
    level_board = batch.branched(level_board, [0])
    areas = [_area(puzzle, goal, level_board) for goal in puzzle.goals]

    def is_met(number: int, generation: int) -> bool:
        goal = puzzle.goals[number]
        if GOAL_RULES[goal.kind].when is not When.AT_THE_END:
            return run.met[generation][number]
        context = GoalContext(goal, areas[number], run.boards[generation], level_board)
        return all(check(context).passed[0] for check in GOAL_RULES[goal.kind].checks)

    generation = run.end
    while generation > 1 and all(is_met(n, generation - 1) for n in range(len(areas))):
        generation -= 1
    return max(1, generation)


def _area(puzzle: Puzzle, goal: Goal, copies: Board) -> Plane:
    if not goal.area:
        return ~copies.forbidden
    return batch.in_every_copy(copies, puzzle.areas[goal.area])


def _until_settled(boards: list[Board]) -> list[Board]:
    """Drop pairs of generations from the end while they only repeat the ones before."""
    end = len(boards)
    while end > 5 and _same(boards[end - 1], boards[end - 3], boards[end - 5]):
        end -= 2
    return boards[:end]


def _same(*boards: Board) -> bool:
    first, *others = (board.glyph_planes() for board in boards)
    return not any(first[glyph] ^ other[glyph] for other in others for glyph in first)
