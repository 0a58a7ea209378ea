"""The editor's shapes and its mirrors."""

from collections.abc import Iterator
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from game.engine import Board, Box, Mask, Plane, Squares
from game.engine.squares import NOWHERE
from game.rules.shapes import Square, line

_RIVALS = str.maketrans("RBGY", "BRYG")
_FIRST_MARGIN = 32

Labels = NDArray[np.int32]


class Shape(Enum):
    PENCIL = auto()
    LINE = auto()
    OUTLINE = auto()
    SOLID = auto()
    FILL = auto()

    def between(self, start: Square, end: Square) -> Squares:
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        if self is Shape.SOLID:
            return Squares.of_mask(
                np.ones((bottom - top + 1, right - left + 1), np.bool_), left, top
            )
        if self is Shape.OUTLINE:
            corners = (left, top), (right, top), (right, bottom), (left, bottom)
            return Squares.union(map(line, corners, corners[1:] + corners[:1]))
        return line(start, end)


class Mirror(Enum):
    OFF = auto()
    ACROSS = auto()
    DOWN = auto()
    TURN = auto()
    BOTH = auto()

    def images(self, squares: Squares, glyph: str, box: Box) -> Iterator[tuple[Squares, str]]:
        """The squares and their reflections. On the far side, a team's cells are its rival's."""
        xs, ys = (NOWHERE if self is Mirror.OFF else squares).points()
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
    planes = [board.forbidden] if through_cells else list(board.glyph_planes().values())
    # A window that grows until it holds the region, so that a small one costs little.
    margin = _FIRST_MARGIN
    while 4 * (window := Box(*start, 1, 1).grown(margin).overlap(box)).area < box.area:
        region = _region(planes, window, start)
        if window.holds(region.bounds().grown(1).overlap(box)):
            return region
        margin *= 4
    return _region(planes, box, start)


def _region(planes: list[Plane], box: Box, start: Square) -> Squares:
    """Numbers the runs of like squares in each row, then joins those that touch."""
    x, y = start[0] - box.x, start[1] - box.y
    alike = np.ones((box.height, box.width), np.bool_)
    for plane in filter(None, planes):
        mask = plane.window(box)
        alike &= mask == mask[y, x]
    runs = np.cumsum(_run_starts(alike), dtype=np.int32)
    contacts = np.flatnonzero(_run_starts(alike[:-1] & alike[1:]))
    labels = _components(runs[-1] + 1, runs[contacts], runs[contacts + box.width])
    joined = labels == labels[runs[y * box.width + x]]
    return Squares.of_mask(alike & joined[runs].reshape(alike.shape), box.x, box.y)


def _run_starts(mask: Mask) -> Mask:
    starts = mask.copy()
    starts[:, 1:] &= ~mask[:, :-1]
    return starts


def _components(count: int, firsts: Labels, seconds: Labels) -> Labels:
    """A label for each of `count` nodes, the same for all that a chain of those pairs joins.

    Each node joins its lowest neighbour, and the groups are the nodes of the next round. The
    rounds grow with the logarithm of the count, however a region winds.
    """
    nodes = np.arange(count, dtype=np.int32)
    if not firsts.size:
        return nodes
    parents = nodes.copy()
    np.minimum.at(parents, np.maximum(firsts, seconds), np.minimum(firsts, seconds))
    while not np.array_equal(parents, grandparents := parents[parents]):
        parents = grandparents
    numbers = np.cumsum(parents == nodes, dtype=np.int32) - 1
    groups = numbers[parents]
    firsts, seconds = groups[firsts], groups[seconds]
    apart = firsts != seconds
    return _components(numbers[-1] + 1, firsts[apart], seconds[apart])[groups]
