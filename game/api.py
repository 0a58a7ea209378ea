"""Boards from files, text and arrays, and what a board offers that the engine knows nothing of.

The heavier parts of the game are imported only when they are needed.
"""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from game.engine import CELL, BadInput, Board, Box, Plugin, Squares, states
from game.formats import arguments, files
from game.formats.level import Level

_NOTEBOOK_SIDE = 480


def load(path: str | PathLike[str]) -> Board:
    """The board of a level, or of a pattern in any format, at the generation that it gives."""
    with files.naming(file := _path(path)):
        return _board(files.read(file))


def from_text(text: str) -> Board:
    """The same for what such a file holds, or for an apgcode."""
    return _board(files.parse(arguments.checked(text, str, "from_text takes text")))


def from_array(
    array: ArrayLike,
    *,
    rule: str = "B3/S23",
    edge: str = "infinite",
    plugins: Iterable[Plugin] = (),
    seed: int = 0,
) -> Board:
    """From `[row, column]`, with the top left square at (0, 0). A number is that square's state."""
    setting = arguments.setting(rule, edge, plugins, seed)
    try:
        values = np.asarray(array)
    except ValueError:
        raise BadInput("the array's rows are not all of one length") from None
    if values.dtype.kind not in "biuf":
        raise BadInput("the array must hold booleans or numbers (for text, use from_picture)")
    if values.ndim != 2:
        raise BadInput(f"the array must have rows and columns, not the shape {values.shape}")
    found = np.unique(values).tolist()
    if strays := [value for value in found if value not in range(setting.rule.states)]:
        raise BadInput(
            f"the array holds {strays[0]}, but {setting.rule} has only the states 0 to "
            f"{setting.rule.states - 1}; pass `array > 0` to make cells of all that is positive"
        )
    glyphs = {n: CELL if n == 1 else states.glyph_of(int(n)) for n in found if n}
    marks = {glyph: Squares.of_mask(values == n) for n, glyph in glyphs.items()}
    return replace(setting, marks=marks, box=Box(0, 0, *values.shape[::-1])).board()


def save(board: Board, path: str | PathLike[str], generations: int) -> None:
    from game.view import export

    export.check(file := _path(path))
    with files.naming(file):
        loss = export.write(file, Level({}, board.box), board, run=(board, generations))
    if loss:
        warnings.warn(f"{file}: {loss}", stacklevel=3)


def census(board: Board) -> dict[str, int]:
    from game.storage import assets

    return assets.surveyed(board).census


def png(board: Board) -> bytes:
    from game.view import film
    from game.view.look import Look

    return film.png(board, Look(), None, longest=_NOTEBOOK_SIDE)


def rule_folders() -> list[Path]:
    from game.storage import paths

    return paths.rule_folders()


def _path(path: str | PathLike[str]) -> Path:
    return Path(arguments.checked(path, str | PathLike, "a path is text or a Path"))


def _board(level: Level) -> Board:
    for warning in level.warnings:
        warnings.warn(warning, stacklevel=3)
    return level.saved_board()
