"""Pictures from a spreadsheet: a field a square, with tabs, commas or semicolons between."""

import re

from game.engine import CELL, EMPTY, BadInput
from game.formats import picture

SIGNS = "01x,;"
"""What a sheet holds besides glyphs and blanks."""
_SEPARATORS = "\t,;"
_PLAINER = {
    re.compile(r'\A\n*"?sep=.*|"'): "",  # Excel's line that names the separator, and quotes.
    re.compile(r"1\.0+(?:[eE]\+?0+)?|1[eE]\+?0+|TRUE|True|true"): "1",
    re.compile(r"0\.0+(?:[eE]\+?0+)?|0[eE]\+?0+|FALSE|False|false"): "0",
}
_ROW = re.compile(r"^[\t,;]*+[01xX](?:[\t,;]++[01xX])++[\t,;]*+$", re.M)


def has_row(text: str) -> bool:
    """Whether some line can only be a sheet's, whatever titles stand around it."""
    return bool(_ROW.search(text))


def plain(text: str) -> str:
    """With each value as one sign."""
    for spelling, sign in _PLAINER.items():
        text = spelling.sub(sign, text)
    return text


def as_picture(text: str) -> str:
    """`text` in glyphs if it is a sheet, or rows of 0 and 1. Any other comes back as it is."""
    glyphs = picture.glyphs()
    separator = max((sign for sign in _SEPARATORS if sign not in glyphs), key=text.count)
    symbols = {"0": EMPTY, "1": CELL}
    # Tabs that only indent the rows, or trail them, separate nothing.
    if separator not in text or separator not in picture.trimmed(text):
        binary = "1" in text and re.fullmatch(r"[01\s]*", digits := plain(text))
        return digits.translate(str.maketrans(symbols)) if binary else text

    fields = re.sub(r"(?<![^\s,;])[ \xa0]++|[ \xa0]++(?![^\s,;])", "", plain(text))
    if long := re.search(f"[^{separator}\n]{{2,}}", fields):
        if 4 * fields.count(separator) < len(fields) and not has_row(fields):
            return text  # A picture with a stray comma or tab.
        line = fields.count("\n", 0, long.start()) + 1
        raise BadInput(
            f"line {line}: {long[0][:40]!r} is not one square; "
            "a spreadsheet may hold only squares, such as 1 for a cell and 0 or nothing for none"
        )
    if not fields.strip(f"0.\n{separator}"):
        del symbols["0"]  # With nothing else drawn, it may well be a slip for a cell.
    # Each field gets a separator before it, which stays only if the field is empty.
    fields = re.sub("^(?=.)", separator, fields, flags=re.M)
    fields = re.sub(f"{separator}(?=[^{separator}\n])", "", fields)
    return fields.translate(str.maketrans(symbols | {separator: EMPTY, "x": glyphs.get("x", CELL)}))
