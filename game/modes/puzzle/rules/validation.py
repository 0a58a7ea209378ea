"""Whether a level is a puzzle that can be played, has a solution, and is not won by luck."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from game.engine import BadInput, Board, Chance, Edge, Mask, batch
from game.formats.level import Level
from game.formats.puzzle import BUILD, GoalType, PieceKind, Placement, Puzzle
from game.modes.puzzle.rules.attempt import Attempt
from game.modes.puzzle.rules.judge import winners
from game.modes.puzzle.rules.pieces import is_stamp, stamp_of
from game.rules.stamps import POSES

LARGEST_SIDE = 256
_WORDS_A_BATCH = 40_000
_PLACING_TRIES = 20


def level_error(level: Level) -> str:
    """Why a level cannot be played as a puzzle; empty if it can."""
    puzzle = level.puzzle or Puzzle()
    if level.edge is Edge.INFINITE or max(level.box.size) > LARGEST_SIDE:
        return f"a puzzle needs a bounded board of at most {LARGEST_SIDE} squares a side"
    if level.rule.game_error:
        return level.rule.game_error
    if not puzzle.areas.get(BUILD):
        return "no build area is marked"
    if not any(puzzle.budget.values()):
        return "the budget has no pieces"
    if not puzzle.goals:
        return "there is no goal"
    for goal in puzzle.goals:
        if goal.area and not puzzle.areas.get(goal.area):
            return f"a goal needs the target {goal.area}, which is not marked"
        if goal.kind is GoalType.CONVERT and not goal.team:
            return "a convert goal needs a team"
    return "doing nothing wins" if _is_won(Attempt.start(level)) else ""


def solution_error(level: Level) -> str:
    """What is wrong with the stored solution of a puzzle that can be played."""
    attempt = Attempt.start(level)
    if not attempt.puzzle.solution:
        return "there is no solution; solving it in the editor records one"
    for piece in attempt.puzzle.solution:
        try:
            attempt = attempt.placed(piece)
        except BadInput as error:
            return f"the solution cannot place {str(piece)!r}: {error}"
    if not _is_won(attempt):
        return f"the solution fails at generation {attempt.run.end}: {attempt.run.reason}"
    if len(attempt.pieces) > attempt.par:
        return f"the solution takes {len(attempt.pieces)} pieces, and par is {attempt.par}"
    return ""


def random_win_rate(level: Level, trials: int) -> float:
    """The share of random legal placements that win."""
    attempt = Attempt.start(level)
    return float(wins(attempt, list(_random_pieces(attempt, trials))).mean())


def wins(attempt: Attempt, trials: Sequence[Sequence[Placement]]) -> Mask:
    """Whether each set of legal pieces wins.

    With mutants, each runs alone, since they would land elsewhere in a batch.
    """
    board = attempt.level_board
    batchable = all(plugin.local for plugin in board.plugins)
    size = max(1, _WORDS_A_BATCH // len(board.cells.words)) if batchable else 1
    results = []
    for start in range(0, len(trials), size):
        copies = _batch(attempt, trials[start : start + size])
        results.append(winners(attempt.puzzle, board, copies))
    return np.concatenate(results)


def _is_won(attempt: Attempt) -> bool:
    return bool(winners(attempt.puzzle, attempt.level_board, attempt.board)[0])


def _batch(attempt: Attempt, trials: Sequence[Sequence[Placement]]) -> Board:
    copies = batch.branched(attempt.level_board, [0] * len(trials))
    corners = defaultdict(list)
    for copy, pieces in enumerate(trials):
        for piece in pieces:
            corners[piece.kind, piece.pose].append((copy, piece.x, piece.y))
    for (kind, pose), places in corners.items():
        copy_numbers, lefts, tops = np.transpose(places)[..., None]
        for glyph, squares in attempt.marks(kind, pose).items():
            xs, ys = squares.points()
            spread = map(np.ravel, np.broadcast_arrays(copy_numbers, lefts + xs, tops + ys))
            copies = copies.painted({glyph: batch.squares_in(copies, *spread)})
    return copies


def legal_placements(attempt: Attempt, kind: PieceKind) -> list[Placement]:
    room = attempt.room_for(kind).window(attempt.level_board.box)
    found = []
    for pose in range(POSES if is_stamp(kind) else 1):
        mask = stamp_of(kind, pose).mask
        if all(np.less_equal(mask.shape, room.shape)):
            windows = np.lib.stride_tricks.sliding_window_view(room, mask.shape)
            corners = np.argwhere(windows[..., mask].all(axis=-1)).tolist()
            found += [Placement(kind, x, y, pose) for y, x in corners]
    return found


def _random_pieces(attempt: Attempt, trials: int) -> Iterator[list[Placement]]:
    """Random sets of legally placed pieces, from one piece up to the whole budget."""
    options = {kind: legal_placements(attempt, kind) for kind in attempt.kinds}
    bag = [kind for kind in options if options[kind] for _ in range(attempt.left(kind))]
    chance = Chance("luck")
    for _ in range(trials):
        pieces: list[Placement] = []
        taken: set[tuple[int, int]] = set()
        count = 1 + int(chance.fraction() * len(bag)) if bag else 0
        for kind in (bag[place] for place in sorted(chance.sample(len(bag), count))):
            for number in chance.numbers(_PLACING_TRIES).tolist():
                piece = options[kind][number % len(options[kind])]
                squares = {(piece.x + x, piece.y + y) for y, x in _offsets(kind, piece.pose)}
                if taken.isdisjoint(squares):
                    pieces.append(piece)
                    taken |= squares
                    break
        yield pieces


@cache
def _offsets(kind: PieceKind, pose: int) -> list[list[int]]:
    """The row and column of each of a piece's squares."""
    return list(np.argwhere(stamp_of(kind, pose).mask).tolist())
