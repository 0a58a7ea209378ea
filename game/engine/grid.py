"""A bounded board: one flat array, with guard bits after each row and guard rows at both ends."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from game.engine import kernel
from game.engine.errors import BadInput
from game.engine.kernel import Frame
from game.engine.keys import from_keys, to_keys
from game.engine.space import Edge, Space, shrunk
from game.engine.squares import WORD, Box, Mask, Squares, Words, unpack

MAX_SIDE = 2**20
MAX_AREA = 16384**2
# Two, because the square west of a row is the last bit of the row before it.
_GUARD_ROWS = 2
_ROWS = slice(_GUARD_ROWS, -_GUARD_ROWS)


class Grid(Space):
    """Further `copies` of the board lie below the first, `pitch` rows apart, and never meet."""

    def __init__(self, width: int, height: int, edge: Edge, copies: int = 1) -> None:
        check_size(width, height)
        self.edge = edge
        self.copies, self.pitch = copies, height + 2 * _GUARD_ROWS
        self.box = Box(0, 0, width, height)
        self._width, self._height = width, height
        # A row of one word needs no guard bits where they would be dead.
        self._narrow = width <= WORD and edge is Edge.DEAD
        self._stride = 1 if self._narrow else -(-(width + 2) // WORD)
        self.inside = np.zeros(copies * self.pitch * self._stride, np.uint64)
        row = ((1 << width) - 1).to_bytes(self._stride * 8, "little")
        self.inside.reshape(copies, self.pitch, -1)[:, _ROWS] = np.frombuffer(row, "<u8")

    def frames(self, words: Words, *, with_edge: bool) -> Iterator[tuple[slice, Frame]]:
        if self.edge is Edge.WRAP:
            words = self._wrapped(words)
        elif self.edge is Edge.LIVE and with_edge:
            words = words | self._outside
        for where, west, centre, east in self._strips:
            sides = None if self._narrow else (words[west], words[east])
            yield where, Frame(words[centre], self._stride, sides)

    def lays_out_as(self, other: Space) -> bool:
        mine = self.box, self.edge, self.copies
        return isinstance(other, Grid) and mine == (other.box, other.edge, other.copies)

    def rows(self, words: Words) -> Words:
        """A view as `[row, word]`."""
        return words.reshape(-1, self._stride)[_ROWS]

    def column(self, rows: Words) -> Words:
        """The words of a board that is one word wide."""
        words = np.zeros_like(self.inside)
        self.rows(words)[:, 0] = rows
        return words

    def pack(self, squares: Squares) -> Words:
        columns, rows = from_keys(squares.keys)
        words = np.zeros_like(self.inside)
        table = self.rows(words)
        kept = (rows >= 0) & (rows < len(table)) & (columns >= 0) & (columns < self._stride)
        table[rows[kept], columns[kept]] = squares.words[kept]
        words &= self.inside
        return words

    def squares(self, words: Words) -> Squares:
        table = self.rows(words)
        rows, columns = np.nonzero(table)
        return Squares(to_keys(columns, rows), table[rows, columns])

    def whole(self, words: Words) -> Mask:
        return unpack(self.rows(words))[: self._height, : self._width]

    def window(self, words: Words, box: Box, shrink: int, merge: bool) -> Mask:
        wanted = Box(box.x // WORD, box.y, box.width // WORD, box.height)
        x, y, width, height = part = wanted.overlap(Box(0, 0, self._stride, self._height))
        table = self.rows(words)[y : part.bottom, x : part.right]
        if part != wanted:
            padded = np.zeros((wanted.height, wanted.width), np.uint64)
            if part.area:
                padded[y - wanted.y :, x - wanted.x :][:height, :width] = table
            table = padded
        return shrunk(table, shrink, merge)

    @cached_property
    def _strips(self) -> list[tuple[slice, ...]]:
        """For each: its words, then those of its frame from one place west to one place east."""
        stride, guard = self._stride, _GUARD_ROWS * self._stride
        cuts = kernel.strips(len(self.inside) - 2 * guard, max(kernel.STRIP, 8 * stride))
        spans = [(cut.start + guard, cut.stop + guard) for cut in cuts]
        return [
            (slice(a, b), *(slice(a - stride + dx, b + stride + dx) for dx in (-1, 0, 1)))
            for a, b in spans
        ]

    @cached_property
    def _outside(self) -> Words:
        return ~self.inside

    def _wrapped(self, words: Words) -> Words:
        """A copy whose guard squares repeat the opposite side."""
        table = words.reshape(-1, self._stride).copy()
        pitch = self.pitch
        table[1::pitch], table[pitch - 2 :: pitch] = table[pitch - 3 :: pitch], table[2::pitch]
        beyond, beyond_bit = divmod(self._width, WORD)
        last, last_bit = divmod(self._width - 1, WORD)
        table[1:, beyond] |= (table[1:, 0] & np.uint64(1)) << np.uint64(beyond_bit)
        table[:-1, -1] |= (table[1:, last] >> np.uint64(last_bit)) << np.uint64(WORD - 1)
        return table.ravel()


def check_size(width: int, height: int) -> None:
    if min(width, height) < 1:
        raise BadInput(f"a board needs at least one square each way, not {width} x {height}")
    if max(width, height) > MAX_SIDE or width * height > MAX_AREA:
        raise BadInput(
            f"{width} x {height} is too large for a bounded board "
            f"(at most {MAX_AREA:,} squares and {MAX_SIDE:,} a side); use the infinite edge"
        )
