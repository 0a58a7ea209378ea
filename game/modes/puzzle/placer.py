"""The piece in hand: where it would land, and the forecast of what would follow."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from game.engine import BadInput
from game.formats.puzzle import PieceKind, Placement
from game.modes.puzzle.rules import forecast, pieces
from game.modes.puzzle.rules.attempt import Attempt
from game.modes.puzzle.rules.forecast import Forecast
from game.modes.puzzle.rules.pieces import CATCHERS, stamp_of
from game.parts.board import tools
from game.play.shapes import Square, Stamp
from game.play.stamps import POSES
from game.work import Task

Pieces = frozenset[Placement]


class PieceHand(tools.Hand):
    """A tool for each kind of piece in the budget. A machine starts with its gun."""

    def __init__(self, attempt: Attempt) -> None:
        self.kinds = sorted(attempt.kinds, key=lambda kind: kind is not PieceKind.GUN)
        super().__init__([_tool(attempt, kind) for kind in self.kinds])

    @property
    def kind(self) -> PieceKind:
        return self.kinds[self.index]

    @property
    def pose(self) -> int:
        mask = (self.tool.stamp or stamp_of(self.kind)).mask
        return next(n for n in range(POSES) if np.array_equal(stamp_of(self.kind, n).mask, mask))

    def mirror(self) -> None:
        super().reshape(lambda _: stamp_of(self.kind, pieces.mirrored(self.kind, self.pose)))

    def reshape(self, change: Callable[[Stamp], Stamp]) -> None:
        """A catcher always faces its lane, so turning it only mirrors it."""
        if self.kind in CATCHERS:
            self.mirror()
        else:
            super().reshape(change)


class Placer:
    def __init__(self, start: Attempt) -> None:
        self.hand = PieceHand(start)
        self.forecast: Forecast | None = None
        """The latest finished forecast. It stays while the next is made, so nothing flickers."""
        self._start = start
        # A click finds the forecast that was made while the pointer rested there.
        self._machine = lru_cache(maxsize=16)(self._machine_task)
        self._flight = lru_cache(maxsize=1)(lambda *given: Task(forecast.flight(*given)))
        self._landing = lru_cache(maxsize=1)(self._landing_of)

    def piece(self, attempt: Attempt, square: Square) -> Placement:
        return self._landing(attempt, square, self.hand.kind, self.hand.pose)[0]

    def preview(self, attempt: Attempt, square: Square) -> Attempt | None:
        """The attempt that a click there would make, or None if it would be refused."""
        return self._landing(attempt, square, self.hand.kind, self.hand.pose)[1]

    def clicked(self, attempt: Attempt, square: Square) -> Attempt:
        piece = self.piece(attempt, square)
        if not self.preview(attempt, square) and attempt.allows(piece):
            raise BadInput(f"The {piece.kind} goes on a line of gliders. Point at one.")
        after = attempt.toggled(piece)
        if after.is_machine and not after.left(piece.kind):
            spare = (n for n, kind in enumerate(self.hand.kinds) if after.left(kind))
            self.hand.take(next(spare, self.hand.index))
        return after

    def update(self, attempt: Attempt, square: Square | None, seconds: float) -> bool:
        """Work on the forecast, and say whether there is a new one."""
        before, task = self.forecast, self._wanted(attempt, square)
        if not task:
            self.forecast = None
        elif task.run(seconds):
            self.forecast = task.result
        return self.forecast is not before

    def _wanted(self, attempt: Attempt, square: Square | None) -> Task[Forecast] | None:
        preview = self.preview(attempt, square) if square else None
        if attempt.is_machine:
            # Pointing at a placed piece keeps it in the forecast, though a click would lift it.
            placing = preview and not set(preview.pieces) < set(attempt.pieces)
            return self._machine(frozenset((preview if preview and placing else attempt).pieces))
        if square and preview and self.hand.tool.stamp:
            return self._flight(attempt, self.piece(attempt, square))
        return None

    def _machine_task(self, placed: Pieces) -> Task[Forecast]:
        return Task(forecast.machine(replace(self._start, pieces=tuple(placed))))

    def _landing_of(
        self, attempt: Attempt, square: Square, kind: PieceKind, pose: int
    ) -> tuple[Placement, Attempt | None]:
        piece = Placement(kind, *stamp_of(kind, pose).box_at(square)[:2], pose)
        if kind in CATCHERS:
            lanes = self._machine(frozenset(attempt.without_sole(kind).pieces)).result.lanes
            caught = forecast.snapped(attempt, lanes, kind, square, flipped=pose >= 4)
            if not caught:
                return piece, None
            piece = caught
        return piece, attempt.toggled(piece) if attempt.allows(piece) else None


def _tool(attempt: Attempt, kind: PieceKind) -> tools.Tool:
    marks = attempt.marks(kind)
    glyph = max(marks, key=lambda glyph: len(marks[glyph]))
    brush = next(tool for tool in tools.brushes() if tool.glyph == glyph)
    stamp = stamp_of(kind) if pieces.is_stamp(kind) else None
    return replace(brush, id=kind.value, name=kind.title(), stamp=stamp)
