"""The editor's shapes and its mirrors."""

from collections.abc import Iterator
from enum import StrEnum

import numpy as np

from game.engine import Board, Box, Mask, Squares
from game.play.shapes import Square, line

_RIVALS = str.maketrans("RBGY", "BRYG")


class Figure(StrEnum):
    PENCIL = "Pencil"
    LINE = "Line"
    OUTLINE = "Outline"
    SOLID = "Solid"
    FILL = "Fill"

    @property
    def has_corners(self) -> bool:
        return self not in (Figure.PENCIL, Figure.FILL)

    def between(self, start: Square, end: Square) -> Squares:
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        if self is Figure.SOLID:
            return Squares.of_mask(
                np.ones((bottom - top + 1, right - left + 1), np.bool_), left, top
            )
        if self is Figure.OUTLINE:
            corners = (left, top), (right, top), (right, bottom), (left, bottom)
            return Squares.union(map(line, corners, corners[1:] + corners[:1]))
        return line(start, end)


class Mirror(StrEnum):
    OFF = "No mirror"
    ACROSS = "Left and right"
    DOWN = "Top and bottom"
    TURN = "Half turn"
    BOTH = "Four ways"

    def images(self, squares: Squares, glyph: str, box: Box) -> Iterator[tuple[Squares, str]]:
        """The squares and their reflections. On the far side, a team's cells are its rival's."""
        xs, ys = squares.points()
        far_xs, far_ys = box.x + box.right - 1 - xs, box.y + box.bottom - 1 - ys
        if self in (Mirror.ACROSS, Mirror.BOTH):
            yield Squares.at(far_xs, ys), glyph.translate(_RIVALS)
        if self in (Mirror.TURN, Mirror.BOTH):
            yield Squares.at(far_xs, far_ys), glyph.translate(_RIVALS)
        if self in (Mirror.DOWN, Mirror.BOTH):
            yield Squares.at(xs, far_ys), glyph
        yield squares, glyph


def flooded(board: Board, box: Box, start: Square, *, through_cells: bool) -> Squares:
    """The squares joined to `start` by their sides that look as it does."""
    x, y = start[0] - box.x, start[1] - box.y
    alike = np.ones((box.height, box.width), np.bool_)
    for plane in [board.forbidden] if through_cells else board.glyph_planes().values():
        mask = plane.window(box)
        alike &= mask == mask[y, x]
    reached, size = np.zeros_like(alike), 0
    reached[y, x] = True
    while size < (size := int(np.count_nonzero(reached))):
        reached = _along_rows(alike.T, _along_rows(alike, reached).T).T
    return Squares.of_mask(reached, box.x, box.y)


def _along_rows(region: Mask, reached: Mask) -> Mask:
    """Every run of `region`, within a row, that `reached` touches."""
    starts = region & ~np.pad(region, ((0, 0), (1, 0)))[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(region.shape)
    touched = np.zeros(runs.max() + 1, np.bool_)
    touched[runs[reached]] = True
    return np.asarray(region & touched[runs])
