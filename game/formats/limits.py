"""Adds up a long text's runs without placing them, so that one past a limit is refused at once.

Reading takes seconds for each hundred megabytes, and a small gzip file can hold that much. The
sums here work on bytes and keep nothing. They may fall short but never go over, and the readers
check again as they go.
"""

import re
import string
from collections.abc import Collection, Iterator

import numpy as np

from game.engine import BadInput
from game.engine.squares import MAX_COORDINATE, WORD, check_reach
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
    corner: tuple[int, int] = (-MAX_COORDINATE, -MAX_COORDINATE),
) -> None:
    """`text` is runs or a picture, and `filled` the symbols that mark a square.

    `comment` matches the lines that do not count. A corner that is not known leaves the most room.
    """
    if len(text) < LONG_TEXT:
        return
    meanings = {row_end: "$"} | dict.fromkeys(filled, "o") | {d: d for d in string.digits}
    table = "".join(meanings.get(chr(code), "b") for code in range(256)).encode()
    blanks = string.whitespace.replace(row_end, "").encode()
    left, y = corner
    squares = marks = span = 0
    for piece in _pieces(text, comment):
        progress.report(0, 1)  # The reading has not begun, but can be cancelled.
        plain = piece.encode("ascii", "ignore").translate(table, blanks)
        (cell_runs, cells), (_, gaps), (row_ends, rows) = (_sum(plain, kind) for kind in b"ob$")
        runs.check_count(squares := squares + cells)
        check_reach(y := y + rows)
        if gaps and left + gaps > MAX_COORDINATE:
            check_reach(left + int(runs.columns(*runs.tokens(plain.decode())).max()) - 1)
        marks, span = marks + cell_runs, span + cells + gaps + WORD * row_ends
        if marks > MAX_THIN_RUNS and span > MAX_DENSE_SPAN:
            raise BadInput(f"the pattern has more than {MAX_THIN_RUNS:,} runs, thinly spread")


def _pieces(text: str, comment: str) -> Iterator[str]:
    """Comments are taken out of a few lines at a time, which spares a copy of the whole."""
    if not comment:
        yield from runs.pieces(text)
        return
    start = 0
    while start < len(text):
        stop = text.find("\n", start + LONG_TEXT) + 1 or len(text)
        yield from runs.pieces(re.sub(f"\n{comment}", "", "\n" + text[start:stop])[1:])
        start = stop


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
        total += 10**place * int((digits[: len(chosen)] * chosen).sum(dtype=np.uint32))
    return count, total
