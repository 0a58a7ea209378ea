"""The shapes that a player's hand makes: strokes and stamps."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from game.engine import Mask, Squares

Square = tuple[int, int]
_LONGEST_STROKE = 2**16


def line(start: Square, end: Square) -> Squares:
    """The squares from `start` to `end`, without gaps. Only a vast leap is thinned out."""
    length = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    xs, ys = np.rint(np.linspace(start, end, min(length, _LONGEST_STROKE) + 1)).T
    return Squares.at(xs, ys)


def nearest(squares: Squares, to: Square, count: int) -> Squares:
    xs, ys = squares.points()
    kept = np.argsort(np.hypot(xs - to[0], ys - to[1]), kind="stable")[:count]
    return Squares.at(xs[kept], ys[kept])


@dataclass(frozen=True, eq=False)
class Stamp:
    mask: Mask

    def turned(self, quarters: int = 1) -> Stamp:
        """Turned clockwise."""
        return Stamp(np.rot90(self.mask, -quarters))

    def flipped(self) -> Stamp:
        return Stamp(np.fliplr(self.mask))

    def at(self, centre: Square) -> Squares:
        height, width = self.mask.shape
        return Squares.of_mask(self.mask, centre[0] - width // 2, centre[1] - height // 2)
