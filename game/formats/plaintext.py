"""Plaintext (`.cells`) and bare pictures: rows of glyphs, perhaps among comments."""

import re

from game.engine import CELL, EMPTY, BadInput, Board
from game.formats import notes, picture
from game.formats.level import Level

# Any other line that starts with '#' is a row that starts with a wall.
_COMMENT = re.compile(r"^[ \t]*+((?:!|#[CcDN]|#O \w\w|# \w\w).*)\n?", re.M)
_TOUCHING = re.compile(r"\S\S")
_GAPPED = re.compile(r"^ +\S|\S  +\S", re.M)


def recognises(text: str) -> bool:
    """Whether it is mostly glyphs, so that a stray letter is a slip in a picture."""
    drawn = "".join(_COMMENT.sub("", text).split())
    return 4 * sum(map(drawn.count, [EMPTY, *picture.glyphs()])) >= 3 * len(drawn)


def read(text: str) -> Level:
    parts = _COMMENT.split(text)
    drawn, comments = "".join(parts[::2]), parts[1::2]
    if not drawn.strip():
        raise BadInput("there are comments but no cells; the file looks cut off")
    # With the comments' lines still in, so that a complaint names the right one.
    picture.check_symbols("\n".join(parts[::2]), picture.glyphs(), " \t\n\xa0", 1)
    rows = [row.rstrip() for row in _unspaced(drawn).strip("\n").split("\n")]
    level = notes.added(picture.read("\n".join(rows)), comments)
    widths = set(map(len, rows[:-1]))
    ruled = len(widths) == 1 and any(row.endswith(EMPTY) for row in rows[:-1])
    if ruled and len(rows) > 2 and len(rows[-1]) < min(widths) and not text.endswith("\n"):
        return level.cut_off("its last row stops short")
    return level


def write(level: Level, board: Board) -> str:
    cells = board.using([])
    head = notes.lines(level, "!Name: ", "!Author: ", "! ") or ["!"]
    return "\n".join([*head, cells.picture().replace(CELL, "O") or EMPTY, ""])


def _unspaced(drawn: str) -> str:
    """Spaces stand between the squares or, in a picture without dots, for the empty ones."""
    if not any(blank in drawn for blank in " \t\xa0"):
        return drawn
    drawn = picture.trimmed(drawn.replace("\xa0", " ").expandtabs())
    dotted = EMPTY in drawn
    if not _TOUCHING.search(drawn) and (dotted or not _GAPPED.search(drawn)):
        return drawn.replace(" ", "")
    return drawn.replace(" ", EMPTY)
