"""The name, the author and the comments that pattern files carry in their comment lines."""

import re
from collections.abc import Iterable
from dataclasses import replace

from game.formats.level import Level

_FIELDS = {
    "name": re.compile(r"(?:#N\s|(?:!|#[CcD])\s*+name:)(.*)", re.I),
    "author": re.compile(r"(?:#O\s|(?:!|#[CcD])\s*+author:)(.*)", re.I),
}
_MARKER = re.compile(r"(?:!|#[CcDNO](?![a-z])|#(?![A-Za-z]))? ?")
_INSTRUCTION = re.compile(r"#(?:CXRLE|Life|FRAME|[GPRr](?![A-Za-z]))")
_CONTROL = re.compile(r"[\0-\x08\x0b-\x1f]")
_LONGEST_LINE = 2000
"""Golly reads the tail of a far longer comment as cells."""


def added(level: Level, lines: Iterable[str]) -> Level:
    """`level` with what these lines say. They still have their `#C` or `!`, if they had one."""
    fields: dict[str, str] = {}
    comments = []
    for line in map(str.strip, lines):
        matches = ((key, field.match(line)) for key, field in _FIELDS.items() if key not in fields)
        if found := {key: match[1].strip() for key, match in matches if match}:
            fields |= found
        elif not _INSTRUCTION.match(line):
            comments.append(_MARKER.sub("", line, count=1))
    name, author = fields.get("name", ""), fields.get("author", "")
    return replace(level, name=name, author=author, comments="\n".join(comments).strip("\n"))


def lines(level: Level, name: str, author: str, comment: str) -> list[str]:
    """What a level says of itself, each line after the marker for its kind."""
    fields = ((name, level.name), (author, level.author))
    marked = [(marker, " ".join(text.split())) for marker, text in fields if text.strip()]
    marked += [(comment, line) for line in level.text.splitlines()]
    marked = [(marker, _CONTROL.sub(" ", line)) for marker, line in marked]
    return [
        f"{comment if start else marker}{line[start : start + _LONGEST_LINE]}".rstrip()
        for marker, line in marked
        for start in range(0, len(line) or 1, _LONGEST_LINE)
    ]
