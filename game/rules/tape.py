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


def weight(board: Board) -> int:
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
    def weight(self) -> int:
        return _OVERHEAD + sum(2 * squares.words.nbytes for squares in self.flips.values())

    def on(self, board: Board) -> Board:
        space = board.space.including(Squares.union(self.flips.values()))
        planes = _planes(board.under(self.rule).using(self.plugins), space)
        planes |= {name: planes[name] ^ Plane.of(space, s) for name, s in self.flips.items()}
        cells = planes.pop(_CELLS)
        return replace(board, cells=cells, planes=planes, rule=self.rule, plugins=self.plugins)


class Setting(NamedTuple):
    """What the sandbox keeps beside its board."""

    start: Board
    frame: Box


@dataclass(frozen=True, eq=False)
class Era:
    """The edits made in one generation, and the undisturbed run that follows them."""

    generation: int
    setting: Setting
    snapshot: Board | None
    """The board to patch, if not the one that the era before leads to."""
    patches: tuple[Patch, ...] = ()
    debt: int = 0
    """The bytes of all patches since the last snapshot."""

    def opened(self, board: Board) -> Board:
        board = self.snapshot or board
        for patch in self.patches:
            board = patch.on(board)
        return board


@dataclass(frozen=True, eq=False)
class Tape:
    eras: tuple[Era, ...]
    end: int
    """A generation that the run is known to have reached."""

    @staticmethod
    def starting(board: Board, setting: Setting) -> Tape:
        return Tape((Era(board.generation, setting, board),), board.generation)

    @staticmethod
    def resumed(board: Board, edited: Board, setting: Setting) -> Tape:
        """For a stored run. Its last edit either leads to `board`, or lies ahead after a rewind."""
        boards = [board, edited] if edited.generation > board.generation else [edited]
        eras = tuple(Era(one.generation, setting, one) for one in boards)
        return Tape(eras, max(board.generation, edited.generation))

    @property
    def first(self) -> int:
        return self.eras[0].generation

    def until(self, generation: int) -> int:
        """How many eras have begun by then."""
        return bisect_right(self.eras, generation, key=lambda era: era.generation)

    def era_at(self, generation: int) -> Era:
        return self.eras[self.until(generation) - 1]

    def after(self, board: Board) -> Board:
        """The next generation, with any edits that were made in it."""
        return self.with_edits(board.step())

    def with_edits(self, board: Board) -> Board:
        if board.generation > self.eras[-1].generation:
            return board
        era = self.era_at(board.generation)
        return era.opened(board) if era.generation == board.generation else board

    def edited(self, before: Board, after: Board, setting: Setting, limit: int) -> Tape:
        """With an edit in place of all that followed. Past `limit` bytes, the oldest eras go."""
        now = after.generation
        if now != before.generation or now <= self.first or not limit:
            return Tape.starting(after, setting)
        *eras, last = self.eras[: self.until(now)]
        if last.generation < now:
            eras.append(last)
            last = Era(now, setting, None, debt=last.debt)
        vast = before.vast or after.vast
        if (before.edge, before.limits) == (after.edge, after.limits) and not vast:
            patch = Patch.between(before, after)
            debt = last.debt + patch.weight
            # Now and then a snapshot, so that the eras before it can be let go.
            if debt < max(weight(after), limit // 16):
                patched = Era(now, setting, last.snapshot, (*last.patches, patch), debt)
                return Tape((*eras, patched), now)
        return Tape(_newest([*eras, Era(now, setting, after)], limit - limit // 8), now)


def _newest(eras: list[Era], limit: int) -> tuple[Era, ...]:
    """As many as weigh less than `limit` and begin with a snapshot."""
    first, total = len(eras) - 1, 0
    for number, era in reversed(list(enumerate(eras))):
        total += sum(patch.weight for patch in era.patches)
        total += weight(era.snapshot) + weight(era.setting.start) if era.snapshot else 0
        if total > limit:
            break
        if era.snapshot:
            first = number
    return tuple(eras[first:])


def _planes(board: Board, space: Space) -> dict[str, Plane]:
    planes = {_CELLS: board.cells, **board.planes}
    return {name: plane.into(space) for name, plane in planes.items()}
