"""The pieces that a player has put on a puzzle."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from game.engine import CELL, BadInput, Board, Marks, Plane, Squares
from game.formats.level import Level
from game.formats.puzzle import BUILD, PieceKind, Placement, Puzzle
from game.modes.puzzle.rules.judge import Run
from game.modes.puzzle.rules.pieces import MACHINE_PARTS, box_of, squares_of, stamp_of
from game.play.shapes import Square
from game.plugins import registry
from game.plugins.teams import Teams

MOST_STARS = 3


@dataclass(frozen=True, eq=False)
class Attempt:
    puzzle: Puzzle
    untouched: Board
    pieces: tuple[Placement, ...] = ()

    @staticmethod
    def start(level: Level) -> Attempt:
        """The level must be one in which `soundness.fault` finds nothing."""
        attempt = Attempt(level.puzzle or Puzzle(), level.board())
        glyphs = {glyph for item in attempt.items for glyph in attempt.marks(item)}
        board = attempt.untouched
        return replace(attempt, untouched=board.using(registry.covering(board.plugins, glyphs)))

    @property
    def items(self) -> list[PieceKind]:
        return [item for item in PieceKind if self.puzzle.budget.get(item)]

    @property
    def is_machine(self) -> bool:
        return not MACHINE_PARTS.isdisjoint(self.items)

    @property
    def par(self) -> int:
        puzzle = self.puzzle
        return puzzle.par or len(puzzle.solution) or sum(puzzle.budget.values())

    @property
    def stars(self) -> int:
        """All of them at par, and one fewer for each piece beyond it, down to one."""
        beyond = max(0, len(self.pieces) - self.par)
        return max(1, MOST_STARS - beyond) if self.run.won else 0

    @cached_property
    def board(self) -> Board:
        board = self.untouched
        for piece in self.pieces:
            marks = self.marks(piece.item, piece.pose).items()
            board = board.painted({glyph: one.moved(piece.x, piece.y) for glyph, one in marks})
        return board

    @cached_property
    def run(self) -> Run:
        return Run.of(self.puzzle, self.untouched, self.board)

    def marks(self, item: PieceKind, pose: int = 0) -> Marks:
        """A piece at the origin, with its cells in the player's colour."""
        team = (layer.glyph for layer in Teams.layers if layer.name == self.puzzle.colour)
        own = {CELL: next(team, CELL)}
        return {own.get(glyph, glyph): one for glyph, one in stamp_of(item, pose).marks.items()}

    def left(self, item: PieceKind) -> int:
        return self.puzzle.budget.get(item, 0) - sum(piece.item is item for piece in self.pieces)

    def room_for(self, item: PieceKind) -> Plane:
        """The squares that such a piece may cover."""
        board = self.untouched
        usable = board.cells if item is PieceKind.ERASE else ~(board.cells | board.forbidden)
        taken = board.plane(Squares.union(map(squares_of, self.pieces)))
        return (board.plane(self.puzzle.areas[BUILD]) & usable) - taken

    def piece_at(self, square: Square) -> Placement | None:
        """A stamp is picked up by any square of its box."""
        boxes = ((piece, box_of(piece)) for piece in self.pieces)
        found = [(box.area, piece) for piece, box in boxes if box.has(square)]
        return min(found)[1] if found else None

    def objection(self, piece: Placement) -> str:
        squares, board = squares_of(piece), self.untouched
        covered = board.plane(squares)
        if len(covered & board.plane(self.puzzle.areas[BUILD])) < len(squares):
            return "Pieces go only inside the build area."
        if covered - self.room_for(piece.item):
            return (
                "Only a live cell can be erased."
                if piece.item is PieceKind.ERASE
                else "Something is in the way."
            )
        if self.left(piece.item) < 1:
            return f"You have no {piece.item} left. Take one back first."
        return ""

    def placed(self, *pieces: Placement) -> Attempt:
        attempt = self
        for piece in pieces:
            if objection := attempt.objection(piece):
                raise BadInput(objection)
            attempt = replace(attempt, pieces=(*attempt.pieces, piece))
        return attempt

    def toggled(self, piece: Placement) -> Attempt:
        """What a click does: take that very piece back, or else place it.

        It takes the place of any that it overlaps, and the only one of its kind simply moves.
        """
        if piece in self.pieces:
            return self.without([piece])
        return self._making_way(piece).placed(piece)

    def allows(self, piece: Placement) -> bool:
        """Whether it can be `toggled`."""
        return piece in self.pieces or not self._making_way(piece).objection(piece)

    def without_only(self, item: PieceKind) -> Attempt:
        """Less the piece of that kind, if the budget has just the one."""
        alone = self.puzzle.budget.get(item) == 1
        return self.without(old for old in self.pieces if alone and old.item is item)

    def _making_way(self, piece: Placement) -> Attempt:
        box, rest = box_of(piece), self.without_only(piece.item)
        return rest.without(old for old in rest.pieces if box_of(old).overlap(box).area)

    def without(self, pieces: Iterable[Placement]) -> Attempt:
        gone = set(pieces)
        return replace(self, pieces=tuple(piece for piece in self.pieces if piece not in gone))


@dataclass(frozen=True, eq=False)
class Trial:
    """An attempt as its run is watched. The run is worked out whole, so a step is an index."""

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

    def step(self) -> Trial:
        return replace(self, tick=self.tick + 1)
