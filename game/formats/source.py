"""The text of a TOML file, kept so that a complaint about a value can name its line."""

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
