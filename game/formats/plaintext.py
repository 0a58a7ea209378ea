"""Plaintext (`.cells`), bare pictures and David Bell's: rows of glyphs, perhaps among comments."""

import re

from game.engine import CELL, EMPTY, LIFE, Board, Kind
from game.engine.squares import MAX_COORDINATE
from game.formats import notes, picture, runs, sheet
from game.formats.level import Level
from game.plugins import registry

# Any other line that starts with '#' is a row that starts with a wall, or with a
# spreadsheet's error such as #N/A.
_COMMENT = re.compile(
    r"^[ \t]*+(?!#(?:N/A|DIV/0!|NAME\?|NUM!|NULL!))((?:!|#[CcDN]|#O \w\w|# \w\w).*)\n?", re.M
)
_TOUCHING = re.compile(r"\S\S")
_GAPPED = re.compile(r"^ +\S|\S  +\S", re.M)
# Bell's editor keeps the moves to the top left square, such as "1k1h@!", above the rows.
_MOVES = re.compile(r"^[ \t]*+(?:(?:[0-9]*+[hjkl])++@!?|@!)[ \t]*+$", re.M)
_COUNTED_ROWS = re.compile(r"(?:(?:[1-9][0-9]*+)?+[.Oo*]++|[ \t]*+(?:\n|\Z))*+")


def has_only_comments(text: str) -> bool:
    return not _COMMENT.sub("", text).strip()


def recognises(text: str) -> bool:
    """Whether it is mostly glyphs, so that a stray letter is a slip in a picture."""
    drawn = _COMMENT.sub("", text)
    if _counted_rows(text, drawn) or sheet.has_row(drawn):
        return True
    drawn = "".join(sheet.plain(drawn).split())
    known = sum(map(drawn.count, {EMPTY, *picture.glyphs(), *sheet.SIGNS}))
    return 4 * known >= 3 * len(drawn) > 0


def read(text: str) -> Level:
    parts = _COMMENT.split(text)
    drawn, comments = "".join(parts[::2]), parts[1::2]
    if counted := _counted_rows(text, drawn):
        marks, box = runs.decode(counted, picture.glyphs(), reach=MAX_COORDINATE)
        return notes.added(Level(marks, box), comments)
    # With the comments' lines still in, so that a complaint names the right one.
    picture.check_symbols(sheet.as_picture("\n".join(parts[::2])), picture.glyphs(), " \t\n\xa0", 1)
    drawn = sheet.as_picture(drawn)
    rows = [row.rstrip() for row in _unspaced(drawn).strip("\n").split("\n")]
    level = notes.added(picture.read("\n".join(rows)), comments)
    layers = registry.drawable_layers()
    terrain = {layer.glyph: layer.name for layer in layers if layer.kind is not Kind.TAG}
    if level.marks and level.marks.keys() <= terrain.keys():
        glyph = next(iter(level.marks))
        level = level.warned(
            f"{glyph!r} is a {terrain[glyph]}; to get cells, write {CELL!r} in its place"
        )
    if "\t" in drawn and re.search(r"\S *+\t[ \t]*+\S", drawn):
        level = level.warned("its tabs are read as up to eight empty squares each")
    widths = set(map(len, rows[:-1]))
    ruled = len(widths) == 1 and any(row.endswith(EMPTY) for row in rows[:-1])
    if ruled and len(rows) > 2 and len(rows[-1]) < min(widths) and not text.endswith("\n"):
        return level.cut_off("its last row stops short")
    return level


def write(level: Level, board: Board) -> str:
    cells = board.using([]).under(LIFE)
    head = notes.lines(level, "!Name: ", "!Author: ", "! ") or ["!"]
    return "\n".join([*head, cells.picture().replace(CELL, "O") or EMPTY, ""])


def _counted_rows(text: str, drawn: str) -> str:
    """As run-length text, if it is in Bell's format, where a number repeats the glyph after it."""
    moves = "@" in drawn and _MOVES.search(drawn)
    # Without the moves or an opening comment, a digit is more likely a slip.
    commented = re.match(r"\s*!", text) and "O" in drawn and re.search("[2-9]|1[0-9]", drawn)
    if not (moves or commented):
        return ""
    rows = _MOVES.sub("", drawn)
    if not _COUNTED_ROWS.fullmatch(rows):
        return ""
    return re.sub("[ \t]", "", rows).strip("\n").replace("\n", "$")


def _unspaced(drawn: str) -> str:
    """Spaces stand between the squares or, in a picture without dots, for the empty ones."""
    if not any(blank in drawn for blank in " \t\xa0"):
        return drawn
    drawn = picture.trimmed(drawn.replace("\xa0", " ").expandtabs())
    dotted = EMPTY in drawn
    if not _TOUCHING.search(drawn) and (dotted or not _GAPPED.search(drawn)):
        return drawn.replace(" ", "")
    return drawn.replace(" ", EMPTY)
