"""Pictures from a spreadsheet: a field a square, with tabs, commas or semicolons between."""

import re

from game.engine import CELL, EMPTY, BadInput
from game.formats import picture

SIGNS = "01x,;"
"""What a sheet holds besides glyphs and blanks."""
_SEPARATORS = "\t,;"
_PLAINER = {
    # Each starts with fixed letters, which keeps the search through a large sheet quick.
    '"': "",
    "sep=.*": "",  # Excel's line that names the separator.
    r"\.(?<=[01]\.)0++": "",
    r"e\+?0++": "",
    r"E\+?0++": "",
    **dict.fromkeys(("TRUE", "True", "true"), "1"),
    **dict.fromkeys(("FALSE", "False", "false"), "0"),
}
_TITLE = re.compile(r"^[^\t,;\n]*[^\W\d_]{3}[^\t,;\n]*+[\t,;]*+$", re.M)
"""It has only one field. Words in several would be the heads of columns, of who knows what."""
_TABLE_RULE = re.compile(r"^[ \t]*+\|?(?:[ :]*+-++[ :]*+\|)++(?:[ :]*+-++[ :]*+)?[ \t]*+\n", re.M)
_ROW = re.compile(r"^[\t,;]*+[01xX](?:[\t,;]++[01xX])++[\t,;]*+$", re.M)


def has_row(text: str) -> bool:
    """Whether some line can only be a sheet's, whatever titles stand around it."""
    return bool(_ROW.search(text) or _TABLE_RULE.search(text))


def _from_markdown(text: str) -> str:
    """A Markdown table with commas for its bars, and without the rule under its first row."""
    if "|" in picture.glyphs() or not (rule := _TABLE_RULE.search(text)):
        return text
    rows = text[: rule.start()] + text[rule.end() :]
    return re.sub(r"(?m)^[ \t]*\||\|[ \t]*$", "", rows).replace("|", ",")


def _untitled(text: str) -> str:
    """With a blank line in place of each title: a line of words above the first row of squares."""
    if not (first := _ROW.search(text)):
        return text
    return _TITLE.sub("", text[: first.start()]) + text[first.start() :]


def plain(text: str) -> str:
    """With each value as one sign."""
    for spelling, sign in _PLAINER.items():
        text = re.sub(spelling, sign, text)
    return text


def as_picture(text: str) -> str:
    """`text` in glyphs if it is a sheet, or rows of 0 and 1. Any other comes back as it is."""
    glyphs, text = picture.glyphs(), _untitled(_from_markdown(text))
    separator = max((sign for sign in _SEPARATORS if sign not in glyphs), key=text.count)
    symbols = {"0": EMPTY, "1": CELL}
    # Tabs that only indent the rows, or trail them, separate nothing.
    if separator not in text or separator not in picture.trimmed(text):
        binary = "1" in text and re.fullmatch(r"[01\s]*", digits := plain(text))
        return digits.translate(str.maketrans(symbols)) if binary else text

    fields = plain(text).replace(" ", "").replace("\xa0", "")
    if long := re.search(f"[^{separator}\n][^{separator}\n]+", fields):
        if 4 * fields.count(separator) < len(fields) and not has_row(fields):
            return text  # A picture with a stray comma or tab.
        *above, before = fields[: long.start()].split("\n")
        value = text.split("\n")[len(above)].split(separator)[before.count(separator)]
        raise BadInput(
            f"line {len(above) + 1}: {value.strip()[:40]!r} is not one square; "
            "a spreadsheet may hold only squares, such as 1 for a cell and 0 or nothing for none"
        )
    if not fields.strip(f"0.\n{separator}"):
        del symbols["0"]  # With nothing else drawn, it may well be a slip for a cell.
    fields = re.sub(r"(?m)^(?=.)", separator, fields)  # Now one stands before each field.
    for _ in range(2):  # One pass fills only every other field of an empty stretch.
        fields = fields.replace(2 * separator, separator + EMPTY + separator)
    fields = (fields + "\n").replace(separator + "\n", EMPTY + "\n")[:-1]
    return fields.translate(str.maketrans(symbols | {separator: "", "x": glyphs.get("x", CELL)}))
