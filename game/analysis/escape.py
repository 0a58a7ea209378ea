"""Whether a pattern on the infinite plane has settled for good, and since when."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

import numpy as np

from game.analysis.ships import Motion
from game.analysis.survey import Survey
from game.engine import Board, Kind, Marks, Squares
from game.plugins.walls import Walls
from game.work import Work

_STRIDE = 32


class _Cycle(NamedTuple):
    """Objects that repeat together: their cells in each phase, and how far a lap takes them."""

    start: int
    phases: list[Marks]
    step: tuple[int, int]

    def at(self, generation: int) -> Marks:
        laps, phase = divmod(generation - self.start, len(self.phases))
        dx, dy = self.step
        return {glyph: s.moved(dx * laps, dy * laps) for glyph, s in self.phases[phase].items()}


def settling(
    survey: Survey, earlier: Sequence[Board], max_period: int
) -> Work[tuple[Board, int] | None]:
    """The first board that was only the survey's objects on their way, and their common period.

    `earlier` are boards of the same run, oldest first, to search from.
    """
    if survey.changing or (yield from _may_meet(survey)):
        return None
    cycles = []
    for motion, members in _by_motion(survey):
        if not (cycle := (yield from _cycle(survey, motion, members, max_period))):
            return None
        cycles.append(cycle)

    def settled(board: Board) -> bool:
        return _same(_cells(board), [cycle.at(board.generation) for cycle in cycles])

    board = earlier[0]
    for checkpoint in reversed(earlier):
        yield
        if not settled(checkpoint):
            board = yield from _first(checkpoint, settled, _STRIDE)
            break
    return board, lcm(*(len(cycle.phases) for cycle in cycles))


def _first(board: Board, settled: Callable[[Board], bool], stride: int) -> Work[Board]:
    while True:
        later = board
        for _ in range(stride):
            yield
            later = later.step()
        if settled(later):
            return later if stride == 1 else (yield from _first(board, settled, 1))
        board = later


def _may_meet(survey: Survey) -> Work[bool]:
    """Judged by boxes, so a near miss counts until it has happened."""
    board = survey.board
    terrain = (board[layer.name].squares() for layer in board.layers if layer.kind is Kind.TERRAIN)
    walls = np.array(Squares.union(terrain).points())
    sway = 1 + np.array([found.motion.period for found in survey.objects]) * survey.moving
    lows = np.hstack([survey.groups.corners - sway, walls - 1])
    highs = np.hstack([survey.groups.far_corners + sway, walls + 1])
    speeds = np.hstack([survey.speeds, np.zeros(walls.shape)])
    for ship in np.flatnonzero(survey.moving)[:, None]:
        yield
        closing = speeds[:, ship] - speeds
        others = closing.any(axis=0)
        closing[closing == 0] = 1e-30  # Then an overlap along that axis is for ever, or never.
        times = (lows - highs[:, ship]) / closing, (highs - lows[:, ship]) / closing
        begins, ends = np.minimum(*times).max(axis=0), np.maximum(*times).min(axis=0)
        if (others & (ends >= np.maximum(begins, 0))).any():
            return True
    return False


def _by_motion(survey: Survey) -> list[tuple[Motion, list[int]]]:
    """The objects that stand with the same period, or fly at the same speed."""
    flocks = defaultdict(list)
    for number, (period, dx, dy) in enumerate(one.motion for one in survey.objects):
        flocks[Fraction(dx, period), Fraction(dy, period), 0 if dx or dy else period].append(number)
    motions = []
    for (across, down, _), members in flocks.items():
        period = lcm(*{survey.objects[n].motion.period for n in members})
        motions.append((Motion(period, int(across * period), int(down * period)), members))
    return motions


def _cycle(
    survey: Survey, motion: Motion, members: list[int], max_period: int
) -> Work[_Cycle | None]:
    """Run objects that move together until they are back with the same colours."""
    board = survey.board
    squares = survey.groups.where(np.isin(survey.groups.owners, members)).squares()
    flying = bool(motion.dx or motion.dy)
    if flying:
        board = board.without(Walls.name)
        board = board.keeping(board.plane(squares))

    def cells(board: Board) -> Marks:
        return _cells(board if flying else board.keeping(board.cells & board.plane(squares)))

    phases = [cells(board)]
    for laps in range(1, max(1, max_period // motion.period) + 1):
        for _ in range(motion.period):
            yield
            board = board.step()
            phases.append(cells(board))
        cycle = _Cycle(survey.board.generation, phases[:-1], (motion.dx * laps, motion.dy * laps))
        if _same(phases[-1], [cycle.at(board.generation)]):
            return cycle
    return None


def _cells(board: Board) -> Marks:
    planes = board.glyph_planes().items()
    return {glyph: plane.squares() for glyph, plane in planes if plane & board.cells}


def _same(whole: Marks, parts: list[Marks]) -> bool:
    glyphs = {glyph for part in parts for glyph in part}
    united = {g: Squares.union(part[g] for part in parts if g in part) for g in glyphs}
    return whole.keys() == glyphs and all(whole[glyph].equals(united[glyph]) for glyph in glyphs)
