"""Adds up a long text's runs without placing them, so that one past a limit is refused at once.

Reading takes seconds for each hundred megabytes, and a small gzip file can hold that much. The
sums here work on bytes and keep nothing. They may fall short but never go over, and the readers
check again as they go.
"""

import re
import string
from collections.abc import Collection, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.engine import BadInput
from game.engine.squares import MAX_COORDINATE, TOO_FAR, WORD, check_reach
from game.formats import progress, runs

LONG_TEXT = 1 << 20
"""A shorter one is refused soon enough by its reader, which can say more of where."""
MAX_THIN_RUNS, MAX_DENSE_SPAN = 20_000_000, 2**29
"""A pattern within either of these fits in the memory of the infinite plane."""


def check(
    text: str,
    filled: Collection[str],
    *,
    row_end: str = "$",
    comment: str = "",
    corner: tuple[int, int] = (0, 0),
    reach: int = MAX_COORDINATE,
) -> None:
    """`text` is runs or a picture, and `filled` the symbols that mark a square.

    `comment` matches the lines that do not count. `reach` is how far out a square may lie.
    """
    if len(text) < LONG_TEXT:
        return
    meanings = {row_end: "$"} | dict.fromkeys(filled, "o") | {d: d for d in string.digits}
    table = "".join(meanings.get(chr(code), "b") for code in range(256)).encode()
    blanks = string.whitespace.replace(row_end, "").encode()
    check_reach(*corner)
    left, y = corner
    x = squares = marks = span = 0
    for piece in _pieces(text, comment):
        plain = piece.encode("ascii", "ignore").translate(table, blanks)
        (cell_runs, cells), (_, gaps), (row_ends, rows) = (_sum(plain, kind) for kind in b"ob$")
        runs.check_count(squares := squares + cells)
        marks, span = marks + cell_runs, span + cells + gaps + WORD * row_ends
        check_spread(marks, span, "runs")
        width = cells + gaps
        if row_ends and left + x + width > reach:
            width = _widest(plain)
        if (cells or gaps or rows) and max(-left, -y, left + x + width, y + rows) > reach:
            _check_places(plain, left, x, y, reach)
        y += rows
        if row_ends:
            last_row = plain.rpartition(b"$")[2]
            x = sum(_sum(last_row, kind)[1] for kind in b"ob")
        else:
            x += cells + gaps


def check_spread(count: float, span: float, what: str) -> None:
    if count > MAX_THIN_RUNS and span > MAX_DENSE_SPAN:
        raise BadInput(f"the pattern has more than {MAX_THIN_RUNS:,} {what}, thinly spread")


def check_numbers(text: str) -> None:
    """Refuse a list of coordinates that has one too far out. Comments start with `#`."""
    if len(text) < LONG_TEXT:
        return
    most = b"%d" % MAX_COORDINATE
    for lines in _lines(text, r"[^#\n]*+#(?!P\s).*", sign="#"):
        codes = np.frombuffer(lines.encode("ascii", "replace").ljust(len(most)), np.uint8)
        digits = codes - np.uint8(ord("0"))
        long = digits < 10  # Becomes: whether as many digits as the limit has begin here.
        for _ in most[1:]:
            long = long[:-1] & long[1:]
        windows = sliding_window_view(codes, len(most)).view(f"S{len(most)}")[:, 0]
        greater = windows[long & (codes[: len(long)] >= most[0])] > most
        longer = long[1:] & (digits[: len(long) - 1] - np.uint8(1) < 9)
        if greater.any() or longer.any():
            raise BadInput(TOO_FAR)


def _widest(plain: bytes) -> int:
    """A little more than the length of the longest row."""
    spaced = (b"$" + plain).translate(bytes.maketrans(b"ob", b"  ")).replace(b"$", b" -1 ")
    numbers = np.fromstring(spaced, np.int64, sep=" ")
    return int(np.add.reduceat(numbers, np.flatnonzero(numbers < 0)).max()) + len(plain)


def _check_places(plain: bytes, left: int, x: int, y: int, reach: int) -> None:
    """The slow, exact look at a piece near the limit, which starts at (`left` + `x`, `y`)."""
    symbols, counts = runs.tokens(plain.decode())
    ends, ys = runs.positions(symbols, counts, x, y)
    check_reach(max(0, left + ends.max() - 1), ys[-1])  # Empty squares have their limit too.
    if (filled := symbols == ord("o")).any():
        ends, ys = left + ends[filled], ys[filled]
        check_reach((ends - counts[filled]).min(), ends.max() - 1, ys[0], ys[-1], limit=reach)


def _pieces(text: str, comment: str) -> Iterator[str]:
    for lines in _lines(text, comment) if comment else [text]:
        for piece in runs.pieces(lines):
            progress.report(0, 1)  # The reading has not begun, but can be cancelled.
            yield piece


def _lines(text: str, comment: str, sign: str = "") -> Iterator[str]:
    """A few lines at a time, less the comments, each of which has `sign` in it."""
    start = 0
    while start < len(text):
        stop = text.find("\n", start + LONG_TEXT) + 1 or len(text)
        lines, start = text[start:stop], stop
        yield re.sub(f"\n{comment}", "", "\n" + lines)[1:] if sign in lines else lines


def _sum(plain: bytes, symbol: int) -> tuple[int, int]:
    """How many runs of that symbol there are, and how long in all."""
    codes = np.frombuffer(plain, np.uint8)
    digits = codes - np.uint8(ord("0"))
    is_digit, chosen = digits < 10, codes == symbol
    count = int(np.count_nonzero(chosen))
    total = count - int(np.count_nonzero(chosen[1:] & is_digit[:-1]))
    for place in range(runs.MAX_DIGITS):
        chosen = chosen[1:] & is_digit[: len(chosen) - 1]  # One step left, while there are digits.
        if not chosen.any():
            break
        total += 10**place * _digit_sum(digits[: len(chosen)] * chosen)
    return count, total


def _digit_sum(digits: runs.Codes) -> int:
    """Sixteen at a time fit in a byte, and bytes add up many times faster than wider numbers."""
    whole = len(digits) // 16 * 16
    sixteens = digits[:whole].reshape(16, -1).sum(axis=0, dtype=np.uint8)
    return int(sixteens.sum()) + int(digits[whole:].sum())
