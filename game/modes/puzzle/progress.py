"""The stars, the best solution and the bests of each puzzle that the player has solved."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from game.engine import BadInput
from game.formats.digest import of_text
from game.formats.level import Level
from game.formats.puzzle import Placement, Puzzle
from game.formats.tables import Count, convert
from game.modes.puzzle.old_keys import old_keys
from game.modes.puzzle.rules.attempt import MOST_STARS, Attempt, BestResults
from game.storage import paths
from game.storage.records import RecordFile


class Solved(NamedTuple):
    puzzle: str
    """A campaign puzzle's file name without its number. For any other puzzle, `key_of` it."""
    stars: int
    solution: tuple[Placement, ...]
    """The winning solution that has the fewest pieces."""
    area: int = 0
    generations: int = 0
    """This and `area` are the least of any solution. Format 1 had neither, so its rows have 0."""

    @staticmethod
    def of(puzzle: str, attempt: Attempt) -> Solved:
        _, area, generations = BestResults.of(attempt)
        return Solved(puzzle, attempt.stars, attempt.pieces, area, generations)

    @property
    def bests(self) -> BestResults:
        return BestResults(len(self.solution), self.area, self.generations)

    def joined(self, other: Solved) -> Solved:
        """The better solution, or `other` if they are as good, with the bests of both."""
        better = max(other, self, key=lambda row: (row.stars, -len(row.solution)))
        _, area, generations = self.bests.joined(other.bests)
        return better._replace(area=area, generations=generations)


UNSOLVED = Solved("", 0, ())


class _StoredRow(Struct):
    puzzle: str
    stars: Annotated[int, Meta(ge=1, le=MOST_STARS)]
    solution: list[str]
    area: Count = 0
    generations: Count = 0


class ProgressFile(RecordFile[Solved]):
    version, title, key = 2, "progress file", "solved"

    path = staticmethod(paths.progress_file)

    def best(self, puzzle: str) -> Solved:
        return next((row for row in self.rows if row.puzzle == puzzle), Solved(puzzle, 0, ()))

    def measured(self, puzzle: str, level: Level) -> Solved:
        """Like `best`, but a row from format 1 is first measured by running its solution."""
        row = self.best(puzzle)
        if row.solution and not row.generations:
            with suppress(BadInput):  # The puzzle may have changed since.
                if (attempt := Attempt.start(level).placed(*row.solution)).run.won:
                    self.rows = self.kept([*self.rows, Solved.of(puzzle, attempt)])
        return self.best(puzzle)

    def key_for(self, level: Level) -> str:
        """The level's key. Any stars stored under its old keys are first copied to that key."""
        key, old = key_of(level), old_keys(level)
        for row in [row._replace(puzzle=key) for row in self.rows if row.puzzle in old]:
            if self.kept([row, *self.rows]) != self.rows:
                self.save(row)  # The old row stays, so nothing is lost if this is not saved.
        return key

    def parsed(self, table: object) -> Solved:
        row = convert(table, _StoredRow)
        solution = tuple(map(Placement.parse, row.solution))
        return Solved(row.puzzle, row.stars, solution, row.area, row.generations)

    def written(self, row: Solved) -> dict[str, object]:
        return row._asdict() | {"solution": [str(piece) for piece in row.solution]}

    def kept(self, rows: list[Solved]) -> list[Solved]:
        best: dict[str, Solved] = {}
        for row in rows:
            best[row.puzzle] = best.get(row.puzzle, row).joined(row)
        return sorted(best.values())


def key_of(level: Level) -> str:
    """A digest of everything that affects play, so that a changed puzzle starts with no stars.

    Stored keys depend on every detail here.
    """
    board, puzzle = level.board(), level.puzzle or Puzzle()
    areas = {name: area.within(board.box) for name, area in puzzle.areas.items()}
    data = {
        "board": board.picture(),
        "rule": str(board.rule),
        "edge": board.edge,
        "seed": board.seed,
        "plugins": {one.name: dict(one.values) for one in board.plugins if not one.idle},
        "areas": {
            name: [n.tolist() for n in area.points()] for name, area in areas.items() if area
        },
        "budget": {kind: count for kind, count in puzzle.budget.items() if count},
        "goals": [[g.kind, *(getattr(g, key) for key in g.kind.settings)] for g in puzzle.goals],
        "generations": puzzle.generations,
        "colour": puzzle.colour,
        "par": puzzle.par or len(puzzle.solution),
    }
    return of_text(json.dumps(data, sort_keys=True))
