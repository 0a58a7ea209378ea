"""The header of an RLE file, `x = 3, y = 3, rule = B3/S23`, which may not have a line to itself.

Web pages and chat programs fold lines into one, with a space for each line end.
"""

import re
from typing import NamedTuple

from game.engine import BadInput

_SIZE = r"(?i:\bx\s*+=\s*+(-?[0-9]{1,18})[,;\s]*+y\s*+=\s*+(-?[0-9]{1,18})(?![0-9]))"
SIZE = re.compile(_SIZE)
LINE = re.compile(rf"^(?![ \t]*+[#!]).{{0,200}}?{_SIZE}", re.M)
_NEXT = re.compile(rf"(?:\s*+#.*\n)*+\s*+{_SIZE}")
_FIELDS = re.compile(
    rf"""(?i:[,;\s]*+(?=rules?\s*=))?  # The rule may have slipped to the next line.
    .*?(?=  # The fields end with their line, at another header, or where the cells begin:
        \n | \Z | \s{_SIZE}
        | \s[0-9bo.A-X]*+[$!]  # at a word that ends a row, or one with runs that is no value.
        | (?<![=\s])\s++(?:[bo]++(?!\S)|[0-9bo.A-X]*?[0-9.][boA-X])
    )""",
    re.X,
)
_RULE = re.compile(r"\brules?\s*=(.*?)(?:[,;] *+\w++ *=|$)", re.I)


class Header(NamedTuple):
    width: int
    height: int
    rules: list[str]
    """All that it names. The last one counts."""
    end: int


def read(text: str, size: re.Match[str]) -> Header:
    """The header that begins with `size`. As in Golly, one right below it takes its place."""
    rules: list[str] = []
    while True:
        fields = _FIELDS.match(text, size.end())
        assert fields
        if re.search(r"^[bo]|\$|[bo]!", fields[0]):
            line = text.count("\n", 0, fields.end()) + 1
            raise BadInput(f"line {line}: the header runs into the cells; start them on a new line")
        rules += [rule.strip().strip(' ,;">') for rule in _RULE.findall(fields[0])]
        if not (following := _NEXT.match(text, fields.end())):
            return Header(int(size[1]), int(size[2]), rules, fields.end())
        size = following
