"""A bounded board: one flat array, with guard bits after each row and guard rows at both ends."""

from functools import cached_property

import numpy as np

from game.engine.errors import BadInput
from game.engine.kernel import Frame
from game.engine.space import Edge, Space, shrunk
from game.engine.squares import WORD, Box, Mask, Squares, Words, from_keys, to_keys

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
        self._stride = -(-(width + 2) // WORD)
        self.inside = np.zeros(copies * self.pitch * self._stride, np.uint64)
        row = ((1 << width) - 1).to_bytes(self._stride * 8, "little")
        self.inside.reshape(copies, self.pitch, -1)[:, _ROWS] = np.frombuffer(row, "<u8")

    @property
    def reading_order(self) -> slice:
        return slice(None)

    def frame(self, words: Words, *, with_edge: bool) -> Frame:
        if self.edge is Edge.WRAP:
            words = self._wrapped(words)
        elif self.edge is Edge.LIVE and with_edge:
            words = words | self._outside
        return Frame(words[:-2], words[1:-1], words[2:], self._stride)

    def pack(self, squares: Squares) -> Words:
        columns, rows = from_keys(squares.keys)
        words = np.zeros_like(self.inside)
        table = self._rows(words)
        kept = (rows >= 0) & (rows < len(table)) & (columns >= 0) & (columns < self._stride)
        table[rows[kept], columns[kept]] = squares.words[kept]
        words &= self.inside
        return words

    def squares(self, words: Words) -> Squares:
        table = self._rows(words)
        rows, columns = np.nonzero(table)
        return Squares(to_keys(columns, rows), table[rows, columns])

    def window(self, words: Words, box: Box, shrink: int, merge: bool) -> Mask:
        wanted = Box(box.x // WORD, box.y, box.width // WORD, box.height)
        x, y, width, height = part = wanted.overlap(Box(0, 0, self._stride, self._height))
        table = np.zeros((wanted.height, wanted.width), np.uint64)
        if part.area:
            target = table[y - wanted.y :, x - wanted.x :]
            target[:height, :width] = self._rows(words)[y : part.bottom, x : part.right]
        return shrunk(table, shrink, merge)

    @cached_property
    def _outside(self) -> Words:
        return ~self.inside

    def _rows(self, words: Words) -> Words:
        return words.reshape(-1, self._stride)[_ROWS]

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
