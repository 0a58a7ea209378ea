"""A run as its first board and the edits that were made along the way.

Chance follows from the seed and the generation, so that is enough to make any board again.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.engine import Board, Box, Plane, Plugin, Rule, Squares
from game.engine.space import Space

_CELLS = ""
_OVERHEAD = 1500
"""About the bytes in the Python objects around a board, or around a patch."""
_TILE_TABLES = 4
"""The infinite plane's own arrays, in planes."""


def byte_size(board: Board) -> int:
    """The most bytes that keeping it can cost."""
    planes = 1 + len(board.planes) + (0 if board.bounded else _TILE_TABLES)
    return planes * board.cells.nbytes + _OVERHEAD


class Patch(NamedTuple):
    """An edit that keeps the board's size and edge: its new settings, and the bits that flip."""

    rule: Rule
    plugins: tuple[Plugin, ...]
    flips: Mapping[str, Squares]

    @staticmethod
    def between(before: Board, after: Board) -> Patch:
        space = before.space.joined(after.space)
        old, new = (
            _planes(before.under(after.rule).using(after.plugins), space),
            _planes(after, space),
        )
        changed = (name for name in new if new[name].words is not old[name].words)
        return Patch(after.rule, after.plugins, {n: (old[n] ^ new[n]).squares() for n in changed})

    @property
    def byte_size(self) -> int:
        return _OVERHEAD + sum(2 * squares.words.nbytes for squares in self.flips.values())

    def applied_to(self, board: Board) -> Board:
        space = board.space.including(Squares.union(self.flips.values()))
        planes = _planes(board.under(self.rule).using(self.plugins), space)
        planes |= {name: planes[name] ^ Plane.of(space, s) for name, s in self.flips.items()}
        cells = planes.pop(_CELLS)
        return replace(board, cells=cells, planes=planes, rule=self.rule, plugins=self.plugins)


class Design(NamedTuple):
    """What the sandbox keeps beside its board."""

    start: Board
    frame: Box


@dataclass(frozen=True, eq=False)
class EditSegment:
    """The edits made in one generation, and the undisturbed run that follows them."""

    generation: int
    design: Design
    snapshot: Board | None
    """The board to patch, if not the one that the segment before leads to."""
    patches: tuple[Patch, ...] = ()
    patch_bytes: int = 0
    """The bytes of all patches since the last snapshot."""

    def applied_to(self, board: Board) -> Board:
        board = self.snapshot or board
        for patch in self.patches:
            board = patch.applied_to(board)
        return board


@dataclass(frozen=True, eq=False)
class EditLog:
    segments: tuple[EditSegment, ...]
    end: int
    """A generation that the run is known to have reached."""

    @staticmethod
    def starting(board: Board, design: Design) -> EditLog:
        return EditLog((EditSegment(board.generation, design, board),), board.generation)

    @staticmethod
    def resumed(board: Board, edited: Board, design: Design) -> EditLog:
        """For a stored run. Its last edit either leads to `board`, or lies ahead after a rewind."""
        boards = [board, edited] if edited.generation > board.generation else [edited]
        segments = tuple(EditSegment(one.generation, design, one) for one in boards)
        return EditLog(segments, max(board.generation, edited.generation))

    @property
    def first(self) -> int:
        return self.segments[0].generation

    def until(self, generation: int) -> int:
        """How many segments have begun by then."""
        return bisect_right(self.segments, generation, key=lambda segment: segment.generation)

    def segment_at(self, generation: int) -> EditSegment:
        return self.segments[self.until(generation) - 1]

    def after(self, board: Board) -> Board:
        """The next generation, with any edits that were made in it."""
        return self.with_edits(board.step())

    def with_edits(self, board: Board) -> Board:
        if board.generation > self.segments[-1].generation:
            return board
        segment = self.segment_at(board.generation)
        return segment.applied_to(board) if segment.generation == board.generation else board

    def edited(self, before: Board, after: Board, design: Design, limit: int) -> EditLog:
        """With an edit in place of all that followed. Past `limit` bytes, the oldest go."""
        now = after.generation
        if now != before.generation or now <= self.first or not limit:
            return EditLog.starting(after, design)
        *segments, last = self.segments[: self.until(now)]
        if last.generation < now:
            segments.append(last)
            last = EditSegment(now, design, None, patch_bytes=last.patch_bytes)
        vast = before.vast or after.vast
        if (before.edge, before.limits) == (after.edge, after.limits) and not vast:
            patch = Patch.between(before, after)
            patch_bytes = last.patch_bytes + patch.byte_size
            # Now and then a snapshot, so that the segments before it can be let go.
            if patch_bytes < max(byte_size(after), limit // 16):
                patched = EditSegment(
                    now, design, last.snapshot, (*last.patches, patch), patch_bytes
                )
                return EditLog((*segments, patched), now)
        return EditLog(
            _newest([*segments, EditSegment(now, design, after)], limit - limit // 8), now
        )


def _newest(segments: list[EditSegment], limit: int) -> tuple[EditSegment, ...]:
    """As many as weigh less than `limit` and begin with a snapshot."""
    first, total = len(segments) - 1, 0
    for number, segment in reversed(list(enumerate(segments))):
        total += sum(patch.byte_size for patch in segment.patches)
        total += (
            byte_size(segment.snapshot) + byte_size(segment.design.start) if segment.snapshot else 0
        )
        if total > limit:
            break
        if segment.snapshot:
            first = number
    return tuple(segments[first:])


def _planes(board: Board, space: Space) -> dict[str, Plane]:
    planes = {_CELLS: board.cells, **board.planes}
    return {name: plane.into(space) for name, plane in planes.items()}
