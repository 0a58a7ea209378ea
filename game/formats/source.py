"""Error messages for TOML files, which name the line and any common typing mistake."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from game.engine import BadInput
from game.engine.errors import unknown

Key = str | int
"""A name in a table, or a place in a list of tables."""

_NEXT_TABLE = re.compile(r"\{|\]\]")


class Source:
    def __init__(self, text: str) -> None:
        self._text = text

    @contextmanager
    def blaming(self, *path: Key) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            line = self.line(*path)
            place = f"line {line}, " if line else ""
            names = ".".join(key for key in path if isinstance(key, str))
            raise BadInput(f"{place}{names}: {error}") from None

    def check_keys(self, table: Mapping[str, Any], known: Collection[str], *path: Key) -> None:
        for key in table:
            with self.blaming(*path, key):
                if key not in known:
                    raise unknown("key", key, known)

    def line(self, *path: Key) -> int | None:
        """The line that sets the value at `path`, as far as a search can tell."""
        position = self._position(*path)
        return None if position is None else self._text.count("\n", 0, position) + 1

    def first_line(self, *path: Key) -> int:
        """The line on which the text at `path` begins: the next, if its quotes end theirs."""
        opening = re.compile(r"""["']?\s*=\s*("{3}|'{3})\n""")
        below = opening.match(self._text, self._position(*path) or 0)
        return (self.line(*path) or 1) + (1 if below else 0)

    def _position(self, *path: Key) -> int | None:
        position = 0
        for key in path:
            if isinstance(key, int):
                ends = [match.end() - 1 for match in _NEXT_TABLE.finditer(self._text, position)]
                position = ends[key] if key < len(ends) else position
                continue
            pattern = rf"""(?:^|[\[.{{,])[ \t]*["']?({re.escape(key)})["']?[ \t]*[=.\]]"""
            if not (match := re.compile(pattern, re.M).search(self._text, position)):
                return None
            position = match.end(1)
        return position


_CURLY = "\u201c\u201d\u201e\u2018\u2019\u201a«»"
_KEY = r"[\w.-]++"
_MISTAKES = {
    rf"""(?:^|[=\[,])\s*"*[{_CURLY}]|^[^"]*"[^"]*[{_CURLY}]\s*$""": (
        'curly quotes do not count as quotes; type straight ones, "like these"'
    ),
    r"""^[^"'#]*[^\S \t]""": "there is a no-break space; type a plain one",
    r"^\s*(?://|;)": "a comment starts with #",
    rf"^\s*{_KEY}\s*:": "write = in place of :, as in seed = 7",
    r"^\s*\[[^\]]*$": "a table's name ends with ]",
    rf"^\s*{_KEY}(?: +{_KEY})+\s*=": "a key has no spaces in it",
    r"^\s*[a-z_]++\s++[^=\s][^=]*$": "an = is missing after the key",
    r"=\s*$": 'the value is missing; one of several lines goes between """ and """',
    r"""=\s*(?:"[^"]*|'[^']*)$""": (
        'the closing quote is missing; text of several lines goes between """ and """'
    ),
    r'=\s*"[^"]*\\': "a backslash in text must be doubled",
    r"""=\s*"[^"]*"[^"#,]*"[^"]*"[^,]*$""": 'a quote inside text must be written \\"',
    r"=\s*'[^']*'\w[^']*'": 'text with an apostrophe goes in double quotes, "like these"',
    r"=\s*(?!true|false)(?i:true|false|yes|no|on|off)\s*(?:#|$)": (
        "write true or false, in small letters"
    ),
    r"=\s*-?(?:0,\d+|\.\d+|\d+\.)\s*(?:#|$)": "write a fraction like 0.5",
    r"=\s*[\u2013\u2212]\d": "write a minus sign as -",
    r"=\s*-?0\d+\s*(?:#|$)": "a number must not start with 0",
    r"^\s*(?:size|origin)\s*=\s*(?!\[\s*-?\d+\s*,\s*-?\d+\s*\])": "write two numbers like [64, 48]",
    r"=\s*-?\d+,\d+\s*(?:#|$)": "a number has no commas; write it like 1000 or 1.5",
    r"""=\s*+(?!["'\[{]|(?:true|false|[-+]?[\d._]++)\s*(?:[,}#]|$))|=\s*\[\s*[A-Za-z]""": (
        'text needs quotes, "like these"'
    ),
}
"""By what the line looks like. The first that fits counts."""


def explain_syntax_error(text: str, complaint: str) -> str:
    """The parser's complaint about `text`, put more plainly if the mistake is a common one."""
    lines = text.split("\n")
    if place := re.search(r"\(at line (\d+)", complaint):
        number = int(place[1])
    elif quotes := next((q for q in ('"""', "'''") if text.count(q) % 2), None):
        number = text.count("\n", 0, text.rindex(quotes)) + 1
        return f"line {number}: the {quotes} here is never closed by three straight quotes"
    else:
        number = text.rstrip().count("\n") + 1
    line = lines[number - 1][:200]
    if complaint.startswith(("Cannot overwrite", "Cannot declare")):
        mistake = "this is given twice"
    else:
        mistake = next(
            (mistake for shape, mistake in _MISTAKES.items() if re.search(shape, line)), ""
        )
    return f"line {number}, {line.strip()[:40]!r}: {mistake}" if mistake else complaint
