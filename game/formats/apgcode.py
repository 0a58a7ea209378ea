"""Apgcodes, the names under which Catagolue lists objects: `xq4_153` is the glider.

After the prefix, each character is a column of five squares, lowest bit on top, and `z` begins the
next five rows. `w` is two empty columns, `x` is three, and `y` with a digit is four more than that.
"""

import re
from collections.abc import Iterator
from string import ascii_lowercase, digits

import numpy as np

from game.engine import CELL, BadInput, Board, Edge, Mask, Squares
from game.formats.level import Level

LONGEST_PERIOD, LARGEST_SIDE = 1024, 256

_CODE = re.compile(r"\s*+x[spq][0-9]{1,9}_([0-9a-z]++)\s*+\Z", re.I | re.A)
_DIGITS = digits + ascii_lowercase
_ROWS = 5
_GAPS = {"w": 2, "x": 3} | {f"y{digit}": 4 + n for n, digit in enumerate(_DIGITS)}
_LONGEST_CODE = 20_000


def recognises(text: str) -> bool:
    return bool(_CODE.match(text))


def read(text: str) -> Level:
    code = text.strip().lower()
    if len(code) > _LONGEST_CODE:
        raise BadInput(f"an apgcode may have {_LONGEST_CODE:,} characters")
    columns = re.sub("[wx]|y.", lambda gap: "0" * _GAPS[gap[0]], code.partition("_")[2])
    if "y" in columns:
        raise BadInput("the apgcode looks cut off: it ends with 'y'")
    parts = []
    for number, strip in enumerate(columns.split("z")):
        values = np.array([*map(_DIGITS.index, strip)], np.int64)
        parts.append(
            Squares.of_mask(values >> np.arange(_ROWS)[:, None] & 1 > 0, 0, _ROWS * number)
        )
    cells = Squares.union(parts)
    level = Level({CELL: cells} if cells else {}, cells.bounds(), name=code)
    if (stated := re.match("xs([0-9]+)", code)) and int(stated[1]) != len(cells):
        return level.warned(f"its prefix says {stated[1]} cells, but it has {len(cells)}")
    return level


def of(board: Board) -> str:
    """Of all its phases and poses, the shortest code, and then the first in the alphabet."""
    if board.rule.digits:
        raise BadInput("Only a pattern with two states has an apgcode.")
    board = Board.blank(0, 0, Edge.INFINITE, board.rule).painted({CELL: board.cells.squares()})
    phases: list[Mask] = []
    for now in board.generations():
        if not now.population or max(now.box.size) > LARGEST_SIDE or len(phases) > LONGEST_PERIOD:
            break
        mask = now.cells.window(now.box)
        if phases and np.array_equal(mask, phases[0]):
            kind = "q" if now.box != board.box else "p" if len(phases) > 1 else "s"
            codes = (_code(pose) for phase in phases for pose in _poses(phase))
            number = board.population if kind == "s" else len(phases)
            return f"x{kind}{number}_{min(codes, key=lambda code: (len(code), code))}"
        phases.append(mask)
    raise BadInput(
        "Only a still life, an oscillator or a spaceship has an apgcode, with a period of up to "
        f"{LONGEST_PERIOD:,} and a side of up to {LARGEST_SIDE}."
    )


def _poses(mask: Mask) -> Iterator[Mask]:
    return (np.rot90(side, turns) for side in (mask, mask.T) for turns in range(4))


def _code(mask: Mask) -> str:
    strips = np.pad(mask, ((0, -len(mask) % _ROWS), (0, 0))).reshape(-1, _ROWS, mask.shape[1])
    values = (strips << np.arange(_ROWS)[:, None]).sum(axis=1).tolist()
    text = "z".join("".join(map(_DIGITS.__getitem__, strip)).rstrip("0") for strip in values)
    gaps = {length: gap for gap, length in _GAPS.items()}
    return re.sub(f"0{{2,{max(gaps)}}}", lambda zeros: gaps[len(zeros[0])], text)
