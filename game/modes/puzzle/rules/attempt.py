"""The pieces that a player has put on a puzzle, and the measures of a solution."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import NamedTuple

from game.engine import CELL, BadInput, Board, Box, Marks, Plane, Squares
from game.formats.level import Level
from game.formats.puzzle import BUILD, PieceKind, Placement, Puzzle
from game.modes.puzzle.rules.judge import Run, generations_taken
from game.modes.puzzle.rules.pieces import MACHINE_PARTS, box_of, squares_of, stamp_of
from game.plugins import registry
from game.plugins.teams import Teams
from game.rules.shapes import Square

MOST_STARS = 3


@dataclass(frozen=True, eq=False)
class Attempt:
    puzzle: Puzzle
    level_board: Board
    pieces: tuple[Placement, ...] = ()

    @staticmethod
    def start(level: Level) -> Attempt:
        """An attempt with no pieces. `validation.level_error` must have passed the level."""
        attempt = Attempt(level.puzzle or Puzzle(), level.board())
        glyphs = {glyph for kind in attempt.kinds for glyph in attempt.marks(kind)}
        board = attempt.level_board
        return replace(attempt, level_board=board.using(registry.covering(board.plugins, glyphs)))

    @property
    def kinds(self) -> list[PieceKind]:
        return [kind for kind in PieceKind if self.puzzle.budget.get(kind)]

    @property
    def is_machine(self) -> bool:
        return not MACHINE_PARTS.isdisjoint(self.kinds)

    @property
    def par(self) -> int:
        puzzle = self.puzzle
        return puzzle.par or len(puzzle.solution) or sum(puzzle.budget.values())

    @property
    def stars(self) -> int:
        """A win at par earns every star. Each further piece costs one, down to a single star."""
        beyond = max(0, len(self.pieces) - self.par)
        return max(1, MOST_STARS - beyond) if self.run.won else 0

    @cached_property
    def board(self) -> Board:
        board = self.level_board
        for piece in self.pieces:
            marks = self.marks(piece.kind, piece.pose).items()
            board = board.painted({glyph: one.moved(piece.x, piece.y) for glyph, one in marks})
        return board

    @cached_property
    def run(self) -> Run:
        return Run.of(self.puzzle, self.level_board, self.board)

    def marks(self, kind: PieceKind, pose: int = 0) -> Marks:
        """A piece at the origin, with its cells in the player's colour."""
        team = (layer.glyph for layer in Teams.layers if layer.name == self.puzzle.colour)
        own = {CELL: next(team, CELL)}
        return {own.get(glyph, glyph): one for glyph, one in stamp_of(kind, pose).marks.items()}

    def left(self, kind: PieceKind) -> int:
        return self.puzzle.budget.get(kind, 0) - sum(piece.kind is kind for piece in self.pieces)

    def room_for(self, kind: PieceKind) -> Plane:
        """The squares that such a piece may cover."""
        board = self.level_board
        usable = board.cells if kind is PieceKind.ERASE else ~(board.cells | board.forbidden)
        taken = board.plane(Squares.union(map(squares_of, self.pieces)))
        return (board.plane(self.puzzle.areas[BUILD]) & usable) - taken

    def piece_at(self, square: Square) -> Placement | None:
        """The smallest piece whose box covers the square."""
        boxes = ((piece, box_of(piece)) for piece in self.pieces)
        found = [(box.area, piece) for piece, box in boxes if box.has(square)]
        return min(found)[1] if found else None

    def placement_error(self, piece: Placement) -> str:
        """Why the piece cannot be placed, or an empty string if it can."""
        squares, board = squares_of(piece), self.level_board
        covered = board.plane(squares)
        if len(covered & board.plane(self.puzzle.areas[BUILD])) < len(squares):
            return "Pieces go only inside the build area."
        if covered - self.room_for(piece.kind):
            return (
                "Only a live cell can be erased."
                if piece.kind is PieceKind.ERASE
                else "Something is in the way."
            )
        if self.left(piece.kind) < 1:
            return f"You have no {piece.kind} left. Take one back first."
        return ""

    def placed(self, *pieces: Placement) -> Attempt:
        attempt = self
        for piece in pieces:
            if error := attempt.placement_error(piece):
                raise BadInput(error)
            attempt = replace(attempt, pieces=(*attempt.pieces, piece))
        return attempt

    def toggled(self, piece: Placement) -> Attempt:
        """What a click does: take that very piece back, or else place it.

        It replaces any piece that it overlaps. If the budget has only one, that one moves.
        """
        if piece in self.pieces:
            return self.without([piece])
        return self._cleared_for(piece).placed(piece)

    def allows(self, piece: Placement) -> bool:
        """Whether it can be `toggled`."""
        return piece in self.pieces or not self._cleared_for(piece).placement_error(piece)

    def without_sole(self, kind: PieceKind) -> Attempt:
        """Remove the piece of that kind, if the budget allows only one."""
        alone = self.puzzle.budget.get(kind) == 1
        return self.without(old for old in self.pieces if alone and old.kind is kind)

    def _cleared_for(self, piece: Placement) -> Attempt:
        box, rest = box_of(piece), self.without_sole(piece.kind)
        return rest.without(old for old in rest.pieces if box_of(old).overlap(box).area)

    def without(self, pieces: Iterable[Placement]) -> Attempt:
        gone = set(pieces)
        return replace(self, pieces=tuple(piece for piece in self.pieces if piece not in gone))


@dataclass(frozen=True, eq=False)
class PuzzleState:
    """An attempt and how far its run has been shown. The whole run is computed in advance."""

    attempt: Attempt
    tick: int = 0

    @property
    def generation(self) -> int:
        """A run that is lost at once ends at tick 1, but in generation 0."""
        return min(self.tick, self.attempt.run.end) if self.tick else 0

    @property
    def board(self) -> Board:
        return self.attempt.run.boards[self.generation] if self.tick else self.attempt.board

    @property
    def over(self) -> bool:
        return self.tick > 0 and self.tick >= self.attempt.run.end

    def step(self) -> PuzzleState:
        return replace(self, tick=self.tick + 1)


class BestResults(NamedTuple):
    """The three measures of a solution. Less is better, and 0 means not yet measured."""

    pieces: int = 0
    area: int = 0
    generations: int = 0

    @staticmethod
    def of(attempt: Attempt) -> BestResults:
        """Measure a winning attempt."""
        taken = generations_taken(attempt.puzzle, attempt.level_board, attempt.run)
        return BestResults(len(attempt.pieces), _bounding_area(attempt.pieces), taken)

    def joined(self, other: BestResults) -> BestResults:
        """The better in each measure, which may come from different solutions."""
        return BestResults(
            *(min(filter(None, two), default=0) for two in zip(self, other, strict=True))
        )


def _bounding_area(pieces: Sequence[Placement]) -> int:
    """The number of squares in the smallest box around the pieces."""
    return reduce(Box.joined, map(box_of, pieces)).area if pieces else 0
