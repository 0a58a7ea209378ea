"""What would come of putting a stamp on the sandbox's board."""

from enum import StrEnum
from typing import NamedTuple

from game.engine import Board, Marks, Squares
from game.plugins import registry
from game.plugins.mutants import Mutants
from game.rules.shapes import wrapped
from game.work import Work

HORIZON = 120


class Outcome(StrEnum):
    UNTOUCHED = ""
    UNHARMED = "Survives"
    CHANGED = "Is changed"


class Consequences(NamedTuple):
    gained: Squares
    """Where cells will live because of the stamp."""
    prevented: Squares
    """Where cells would have lived, and now will not."""
    outcome: Outcome


def of(board: Board, marks: Marks) -> Work[Consequences]:
    """Assumes that no mutant falls. The outcome compares the stamp with its run alone."""
    without = board.without(Mutants.name)
    without = without.using(registry.covering(without.plugins, marks.keys()))
    marks = {glyph: wrapped(board, squares) for glyph, squares in marks.items()}
    empty = Board.blank(*board.box.size, board.edge, board.rule, without.plugins)
    boards = [without, without.painted(marks), empty.painted(marks)]
    visited = [one.cells for one in boards[:2]]
    for _ in range(HORIZON):
        yield
        boards = [one.step() for one in boards]
        visited = [plane | one.cells for plane, one in zip(visited, boards, strict=False)]
    before, after, alone = (one.cells for one in boards)
    outcome = Outcome.UNTOUCHED if after == before | alone else Outcome.UNHARMED
    if outcome is Outcome.UNHARMED and (not alone or after & alone.spread() != alone):
        outcome = Outcome.CHANGED
    return Consequences(
        (visited[1] - visited[0]).squares(), (visited[0] - visited[1]).squares(), outcome
    )
