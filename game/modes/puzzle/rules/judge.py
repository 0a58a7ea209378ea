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
from game.modes.puzzle.rules.goals import RECIPES, Case, Finding, When


class Moment(NamedTuple):
    """One generation. Each mask has an entry for every copy of the board."""

    board: Board
    met: Sequence[Mask]
    """For each goal, whether it stands so far."""
    findings: Sequence[Sequence[Finding]]
    won: Mask


def moments(puzzle: Puzzle, untouched: Board, start: Board) -> Iterator[Moment]:
    """Until every copy is decided. `start` is a board or a batch, with the pieces on it.

    A puzzle is won as soon as all its targets are reached, unless a goal waits for the end.
    """
    copies = len(batch.counts(start.cells))
    untouched = batch.branched(untouched, [0] * copies)
    areas = [_area(puzzle, goal, untouched) for goal in puzzle.goals]
    timing = [RECIPES[goal.kind].when for goal in puzzle.goals]
    may_end_early = When.ONCE in timing and When.AT_THE_END not in timing
    met = [np.full(copies, when is When.ALWAYS) for when in timing]
    won = lost = np.zeros(copies, np.bool_)
    for board in start.generations():
        last = board.generation >= puzzle.generations
        findings: list[list[Finding]] = []
        for n, (goal, area, when) in enumerate(zip(puzzle.goals, areas, timing, strict=True)):
            tests = RECIPES[goal.kind].tests if last or when is not When.AT_THE_END else ()
            findings.append([test(Case(goal, area, board, untouched)) for test in tests])
            if tests:
                passed = np.logical_and.reduce([finding.passed for finding in findings[n]])
                met[n] = met[n] & passed if when is When.ALWAYS else met[n] | passed
                lost = lost | (~passed & (when is When.ALWAYS))
        if last or may_end_early:
            won = won | np.logical_and.reduce(met)
        yield Moment(board, tuple(met), findings, won)
        if last or (won | lost).all():
            return


def winners(puzzle: Puzzle, untouched: Board, start: Board) -> Mask:
    """Whether each copy wins. Unlike `Run`, this keeps no earlier generation."""
    return deque(moments(puzzle, untouched, start), maxlen=1)[0].won


@dataclass(frozen=True, eq=False)
class Run:
    """All that follows from one arrangement of pieces."""

    boards: Sequence[Board]
    met: Sequence[Sequence[bool]]
    """By generation, then by goal."""
    won: bool
    reason: str = ""
    """Why it was lost."""
    blamed: Plane | None = None
    failed: Sequence[int] = ()
    """Which goals lost it."""

    @staticmethod
    def of(puzzle: Puzzle, untouched: Board, start: Board) -> Run:
        steps = list(moments(puzzle, untouched, start))
        last = steps[-1]
        boards = _until_settled([step.board for step in steps])
        met = [[bool(mask[0]) for mask in step.met] for step in [*steps[: len(boards) - 1], last]]
        run = Run(boards, met, bool(last.won[0]))
        if run.won:
            return run
        failed = [n for n, stands in enumerate(met[-1]) if not stands]
        failed = [n for n in failed if RECIPES[puzzle.goals[n].kind].when is When.ALWAYS] or failed
        finding = next(one for one in last.findings[failed[0]] if not one.passed[0])
        reason = goals.explained(puzzle.goals[failed[0]], finding)
        return replace(run, reason=reason, blamed=finding.blamed, failed=failed)

    @property
    def end(self) -> int:
        return len(self.boards) - 1


def generations_taken(puzzle: Puzzle, untouched: Board, run: Run) -> int:
    """The generation from which a winning run meets all its goals for good; at least 1.

    With only goals that must always hold there is nothing to hurry, and it takes the whole run.
    """
    if all(RECIPES[goal.kind].when is When.ALWAYS for goal in puzzle.goals):
        return puzzle.generations
    untouched = batch.branched(untouched, [0])
    areas = [_area(puzzle, goal, untouched) for goal in puzzle.goals]

    def stands(number: int, generation: int) -> bool:
        goal = puzzle.goals[number]
        if RECIPES[goal.kind].when is not When.AT_THE_END:
            return run.met[generation][number]
        case = Case(goal, areas[number], run.boards[generation], untouched)
        return all(test(case).passed[0] for test in RECIPES[goal.kind].tests)

    generation = run.end
    while generation > 1 and all(stands(n, generation - 1) for n in range(len(areas))):
        generation -= 1
    return max(1, generation)


def _area(puzzle: Puzzle, goal: Goal, copies: Board) -> Plane:
    if not goal.area:
        return ~copies.forbidden
    return batch.in_every_copy(copies, puzzle.areas[goal.area])


def _until_settled(boards: list[Board]) -> list[Board]:
    """Less the pairs of generations at the end that only repeat: nobody wants to watch those."""
    end = len(boards)
    while end > 5 and _same(boards[end - 1], boards[end - 3], boards[end - 5]):
        end -= 2
    return boards[:end]


def _same(*boards: Board) -> bool:
    first, *others = (board.glyph_planes() for board in boards)
    return not any(first[glyph] ^ other[glyph] for other in others for glyph in first)
