"""Boards from files, text and arrays, and what a board offers that the engine knows nothing of.

The heavier parts of the game are imported only when they are needed.
"""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from numbers import Integral
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from game.engine import CELL, BadInput, Board, Box, Marks, Plugin, Squares, states
from game.engine.board import Census
from game.engine.jump import hashlife_blocker
from game.engine.tree import Tree
from game.formats import arguments, files, rule_search
from game.formats.level import Level
from game.formats.universe import Universe
from game.rules.shapes import Stamp, wrapped

_NOTEBOOK_SIDE = 480


def load(path: str | PathLike[str], *, rule: str | None = None) -> Board:
    """The board of a level, or of a pattern in any format, at the generation that it gives.

    `rule` replaces the file's own, as `run --rule` does.
    """
    with files.naming(file := _path(path)), rule_search.searching(file.parent):
        return _board(files.read(file), rule)


def from_text(text: str, *, rule: str | None = None) -> Board:
    """The same for what such a file holds, or for an apgcode."""
    return _board(files.parse(arguments.checked(text, str, "from_text takes text")), rule)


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


def census(board: Board) -> Census:
    from game.storage import assets

    survey = assets.surveyed(moved(board, -board.box.x, -board.box.y) if board.box.far else board)
    return Census(survey.census, survey.changing)


def png(board: Board) -> bytes:
    from game.view import film
    from game.view.look import Look

    return film.png(board, Look(), None, longest=_NOTEBOOK_SIDE)


def moved(board: Board, dx: int, dy: int) -> Board:
    dx, dy = (int(arguments.checked(n, Integral, "a move is in whole squares")) for n in (dx, dy))
    if (board.box.far or board.box.moved(dx, dy).far) and not hashlife_blocker(board):
        trees = {name: Tree.of_plane(plane).moved(dx, dy) for name, plane in board.planes.items()}
        return board.holding(Tree.of_plane(board.cells).moved(dx, dy), trees)
    return _with_marks(board, {key: part.moved(dx, dy) for key, part in board.marks().items()})


def turned(board: Board, steps: int) -> Board:
    steps = int(arguments.checked(steps, Integral, "a turn is a whole number of steps"))
    return _reshaped(board, lambda stamp: stamp.turned(steps, board.rule))


def flipped(board: Board) -> Board:
    return _reshaped(board, lambda stamp: stamp.flipped(board.rule))


def combined(board: Board, other: Board) -> Board:
    if other.rule != board.rule:
        raise BadInput(f"one board runs {board.rule} and the other {other.rule}")
    if (other.generation - board.generation) % len(board.rule.phases):
        raise BadInput(f"under {board.rule}, both generations must be even or both odd")
    added = _with_marks(board, other.marks())
    return board.using(added.plugins).painted(added.marks())


def _reshaped(board: Board, change: Callable[[Stamp], Stamp]) -> Board:
    if board.bounded and board.rule.hexagonal:
        raise BadInput("hexagons can be turned and flipped only on the infinite plane")
    if board.box.far:
        x, y, *_ = board.box
        if not (near := moved(board, -x, -y)).box.far:
            return moved(_reshaped(near, change), x, y)
    box = board.limits or Squares.union(board.marks().values()).bounds()
    stamp = change(Stamp.of(board.marks(), box))
    marks = {key: part.moved(box.x, box.y) for key, part in stamp.marks.items()}
    return replace(Level.of(board), marks=marks, box=Box(0, 0, *stamp.size), trees={}).saved_board()


def _with_marks(board: Board, marks: Marks) -> Board:
    """In place of its own. They go round a wrapped edge, and may not cross any other."""
    marks = {key: wrapped(board, part) for key, part in marks.items()}
    return replace(Level.of(board), marks=marks, trees={}).saved_board()


def rule_folders() -> list[Path]:
    from game.storage import paths

    return paths.rule_folders()


def _path(path: str | PathLike[str]) -> Path:
    return Path(arguments.checked(path, str | PathLike, "a path is text or a Path"))


def _board(level: Level, rule: str | None) -> Board:
    if rule is not None:
        level = Universe.parse(arguments.checked(rule, str, "a rule is text")).applied_to(level)
    for warning in level.warnings:
        warnings.warn(warning, stacklevel=3)
    return level.saved_board()
