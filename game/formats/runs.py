"""Run-length text, as in `3o2.R$`: the body of RLE files, compact levels and pictures.

Both directions work on arrays, a piece at a time, so that memory follows the result.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from game.engine import BadInput, Box, Marks, Squares
from game.engine.keys import Ints
from game.engine.squares import check_reach
from game.formats import progress

MAX_SQUARES = 2**26
MAX_DIGITS = 10
_PIECE = 1 << 18
_POWERS = 10 ** np.arange(MAX_DIGITS + 1)
_ROW_END = ord("$")
_SYMBOL = re.compile("[^0-9]")

Codes = NDArray[np.uint8]


def decode(
    text: str, glyphs: Mapping[str, str], corner: tuple[int, int] = (0, 0)
) -> tuple[Marks, Box]:
    """The marks in `text`, whose top left is at `corner`, and the box that it spans.

    `glyphs` gives the glyph for each symbol that marks a square. `$` ends a row, and every other
    symbol is an empty square.
    """
    check_reach(*corner)
    if text[-1:].isdigit():
        raise BadInput("the last number counts nothing; the file looks cut off")
    parts = defaultdict(list)
    x = y = width = total = 0
    for done, piece in enumerate(pieces(text)):
        progress.report(done * _PIECE, len(text))
        symbols, counts = tokens(piece)
        ends, ys = positions(symbols, counts, x, y)
        for symbol, glyph in (pair for pair in glyphs.items() if pair[0] in piece):
            runs = np.flatnonzero(symbols == ord(symbol))
            check_count(total := total + int(counts[runs].sum()))
            if runs.size:
                starts = ends[runs] - counts[runs] + corner[0]
                parts[glyph].append(Squares.of_runs(starts, ys[runs] + corner[1], counts[runs]))
        x, y, width = int(ends[-1]), int(ys[-1]), max(width, int(ends.max()))
    check_reach(width + corner[0] - 1, y + corner[1])
    marks = {glyph: Squares.union(found) for glyph, found in parts.items()}
    return marks, Box(*corner, width, y + 1)


def check_count(squares: float) -> None:
    if squares > MAX_SQUARES:
        raise BadInput(f"the pattern fills more than {MAX_SQUARES:,} squares")


def encode(marks: Marks, box: Box, empty: str) -> str:
    """Lines of run-length text for `marks`, whose keys are the symbols, from `box`'s top left."""
    keys = Squares.union(marks.values()).keys
    x, y = box.x, box.y
    blocks = []
    for start in range(0, len(keys), _PIECE // 64):
        progress.report(start, len(keys))
        first, last = keys[start : start + _PIECE // 64][[0, -1]]
        xs, ys, symbols = _in_reading_order(marks, first, last)
        same = (np.diff(xs) == 1) & (np.diff(ys) == 0) & (symbols[1:] == symbols[:-1])
        starts = np.flatnonzero(np.append(True, ~same))
        lengths = np.diff(starts, append=len(xs))
        xs, ys, symbols = xs[starts], ys[starts], symbols[starts]
        drops = np.diff(ys, prepend=y)
        gaps = xs - np.where(drops > 0, box.x, np.append(x, (xs + lengths)[:-1]))
        lead = np.full_like(symbols, _ROW_END), np.full_like(symbols, ord(empty))
        text = _text(np.stack([*lead, symbols], 1), np.stack([drops, gaps, lengths], 1))
        blocks.append("\n".join(re.findall(r".{0,68}\D", text)))
        x, y = int(xs[-1] + lengths[-1]), int(ys[-1])
    return "\n".join(blocks)


def pieces(text: str) -> Iterator[str]:
    """Short stretches that part no symbol from its number."""
    start = 0
    while start < len(text):
        symbol = _SYMBOL.search(text, start + _PIECE - 1)
        stop = symbol.end() if symbol else len(text)
        yield text[start:stop]
        start = stop


def tokens(piece: str) -> tuple[Codes, Ints]:
    """Each symbol, and the number before it (1 if there is none)."""
    codes = np.frombuffer(piece.encode("ascii"), np.uint8)
    places = np.flatnonzero((codes < ord("0")) | (codes > ord("9")))
    digits = np.diff(places, prepend=-1) - 1
    if digits.max() > MAX_DIGITS:
        raise BadInput(f"a run is longer than {MAX_DIGITS} digits can count")
    counts = np.zeros(len(places), np.int64)
    for place in range(int(digits.max())):
        longer = np.flatnonzero(digits > place)
        counts[longer] += (codes[places[longer] - place - 1] - ord("0")) * _POWERS[place]
    return codes[places], np.maximum(counts, 1)


def positions(symbols: Codes, counts: Ints, x: int, y: int) -> tuple[Ints, Ints]:
    """The column just past each run, and its row, if the first starts at (x, y)."""
    breaks = symbols == _ROW_END
    travelled = x + np.cumsum(counts * ~breaks)
    return travelled - np.maximum.accumulate(travelled * breaks), y + np.cumsum(counts * breaks)


def _in_reading_order(marks: Marks, first: int, last: int) -> tuple[Ints, Ints, Codes]:
    """The marked squares in the words from key `first` to key `last`."""
    found = []
    for symbol, squares in marks.items():
        part = slice(*np.searchsorted(squares.keys, [first, last + 1]))
        xs, ys = Squares(squares.keys[part], squares.words[part]).points()
        found.append((xs, ys, np.full(len(xs), ord(symbol), np.uint8)))
    xs, ys, symbols = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((xs, ys))
    return xs[order], ys[order], symbols[order]


def _text(symbols: Codes, counts: Ints) -> str:
    symbols, counts = symbols[counts > 0], counts[counts > 0]
    digits = np.searchsorted(_POWERS, counts, side="right") * (counts > 1)
    places = np.cumsum(digits + 1) - 1
    codes = np.empty(places[-1] + 1, np.uint8)
    codes[places] = symbols
    for place in range(int(digits.max())):
        longer = np.flatnonzero(digits > place)
        codes[places[longer] - place - 1] = counts[longer] // _POWERS[place] % 10 + ord("0")
    return codes.tobytes().decode("ascii")
