"""A window of a board, as text or as an array."""

from __future__ import annotations

from operator import index
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from game.engine import states
from game.engine.errors import BadInput
from game.engine.squares import Box

if TYPE_CHECKING:
    from game.engine.board import Board

EMPTY, CELL = ".", "o"
MAX_PICTURE = 2**27
Window = tuple[int, int, int, int]

_DIGITS = str.maketrans({glyph: digit for digit, glyph in states.TYPED.items()})


def text(board: Board, window: Window | None) -> str:
    box = _box(board, window)
    if not box.area:
        return ""
    planes = {glyph.translate(_DIGITS): one for glyph, one in board.glyph_planes().items() if one}
    wide = not "".join(planes).isascii()
    codes = np.full((box.height, box.width + 1), ord(EMPTY), "<u2" if wide else np.uint8)
    codes[:, -1] = ord("\n")
    for glyph, plane in planes.items():
        np.copyto(codes[:, :-1], ord(glyph), where=plane.window(box))
    return str(codes.ravel()[:-1].data, "utf-16-le" if wide else "ascii")


def array(board: Board, window: Window | None, *, numbered: bool) -> NDArray[np.bool_ | np.uint8]:
    box = _box(board, window)
    cells = board.cells.window(box).copy()
    if not numbered:
        return cells
    return states.from_masks([cells, *(digit.window(box) for digit in board.digits)])


def _box(board: Board, window: Window | None) -> Box:
    try:
        box = board.box if window is None else Box(*map(index, window))
    except TypeError:
        raise BadInput("a window is four whole numbers: x, y, width and height") from None
    box = box._replace(width=max(0, box.width), height=max(0, box.height))
    if box.area > MAX_PICTURE:
        raise BadInput(f"{box.width:,} x {box.height:,} squares are too many for a picture")
    return box
