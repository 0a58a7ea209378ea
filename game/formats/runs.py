"""Run-length text, as in `3o2.R$`: the body of RLE files, compact levels and pictures.

Both directions work on arrays, a piece at a time, so that memory follows the result.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.engine import BadInput, Box, Marks, Squares, progress
from game.engine.keys import Ints
from game.engine.squares import MAX_REACH, WORD, check_reach
from game.engine.tree import MAX_DENSE_SPAN, MAX_SQUARES, MAX_THIN

LONGEST_LINE = 69
_PIECE = 1 << 18
_MAX_DIGITS = 11
_POWERS = 10 ** np.arange(_MAX_DIGITS + 1)
_ROW_END = ord("$")
_SYMBOL = re.compile("[^0-9]")

Codes = NDArray[np.uint16]
Key = TypeVar("Key")


def decode(
    text: str, glyphs: Mapping[str, Key], corner: tuple[int, int] = (0, 0), reach: int = MAX_REACH
) -> tuple[dict[Key, Squares], Box]:
    """The marks in `text`, whose top left is at `corner`, and the box that it spans.

    `glyphs` gives the glyph or state for each symbol that marks a square. `$` ends a row, and
    every other symbol is an empty square. It stops at the first piece that passes a limit, such as
    a mark further out than `reach`.
    """
    check_reach(*corner)
    if text[-1:].isdigit():
        raise BadInput("the last number counts nothing; the file looks cut off")
    parts = defaultdict(list)
    left, top = corner
    x = y = width = squares = run_count = span = 0
    for piece in _pieces(text):
        symbols, counts = _tokens(piece)
        breaks = symbols == _ROW_END
        travelled = x + np.cumsum(counts * ~breaks)
        ends = travelled - np.maximum.accumulate(travelled * breaks)
        ys = y + np.cumsum(counts * breaks)
        span += int(travelled[-1]) - x + WORD * int(breaks.sum())
        x, y, width = int(ends[-1]), int(ys[-1]), max(width, int(ends.max()))
        for symbol, glyph in glyphs.items():
            if symbol in piece:
                runs = np.flatnonzero(symbols == ord(symbol))
                lengths, stops, rows = counts[runs], left + ends[runs], top + ys[runs]
                starts = stops - lengths
                check_count(squares := squares + int(lengths.sum()))
                check_reach(starts.min(), stops.max() - 1, rows[0], rows[-1], limit=reach)
                parts[glyph].append(Squares.of_runs(starts, rows, lengths))
                run_count += len(runs)
        _check_spread(run_count, span)
        check_reach(left + width - 1, top + y)
    marks = {glyph: Squares.union(found) for glyph, found in parts.items()}
    return marks, Box(*corner, width, y + 1)


def check_count(squares: float) -> None:
    if squares > MAX_SQUARES:
        raise BadInput(f"the pattern fills more than {MAX_SQUARES:,} squares")


def _check_spread(count: int, span: int) -> None:
    """`span` is how many squares it would take to keep them densely."""
    if count > MAX_THIN and span > MAX_DENSE_SPAN:
        raise BadInput(f"the pattern has more than {MAX_THIN:,} runs, thinly spread")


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
        blocks.append("\n".join(re.findall(rf".{{0,{LONGEST_LINE - 1}}}\D", text)))
        x, y = int(xs[-1] + lengths[-1]), int(ys[-1])
    return "\n".join(blocks)


def _pieces(text: str) -> Iterator[str]:
    """Short stretches that part no symbol from its number."""
    start = 0
    while start < len(text):
        progress.report(start, len(text))
        symbol = _SYMBOL.search(text, start + _PIECE - 1)
        stop = symbol.end() if symbol else len(text)
        yield text[start:stop]
        start = stop


def _tokens(piece: str) -> tuple[Codes, Ints]:
    """Each symbol, and the number before it (1 if there is none)."""
    codes = np.frombuffer(piece.encode("utf-16-le"), "<u2")
    places = np.flatnonzero((codes < ord("0")) | (codes > ord("9")))
    digits = np.diff(places, prepend=-1) - 1
    if digits.max() > _MAX_DIGITS:
        raise BadInput(f"a run is longer than {_MAX_DIGITS} digits can count")
    counts = np.zeros(len(places), np.int64)
    for place in range(int(digits.max())):
        longer = np.flatnonzero(digits > place)
        counts[longer] += (codes[places[longer] - place - 1] - ord("0")) * _POWERS[place]
    return codes[places], np.maximum(counts, 1)


def _in_reading_order(marks: Marks, first: int, last: int) -> tuple[Ints, Ints, Codes]:
    """The marked squares in the words from key `first` to key `last`."""
    found = []
    for symbol, squares in marks.items():
        part = slice(*np.searchsorted(squares.keys, [first, last + 1]))
        xs, ys = Squares(squares.keys[part], squares.words[part]).points()
        found.append((xs, ys, np.full(len(xs), ord(symbol), np.uint16)))
    xs, ys, symbols = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((xs, ys))
    return xs[order], ys[order], symbols[order]


def _text(symbols: Codes, counts: Ints) -> str:
    symbols, counts = symbols[counts > 0], counts[counts > 0]
    digits = np.searchsorted(_POWERS, counts, side="right") * (counts > 1)
    places = np.cumsum(digits + 1) - 1
    codes = np.empty(places[-1] + 1, "<u2")
    codes[places] = symbols
    for place in range(int(digits.max())):
        longer = np.flatnonzero(digits > place)
        codes[places[longer] - place - 1] = counts[longer] // _POWERS[place] % 10 + ord("0")
    return codes.tobytes().decode("utf-16-le")
