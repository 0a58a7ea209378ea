"""Finds what a Markdown text quotes: after `> `, in a fence, between backticks, or indented."""

import re
from collections.abc import Iterator
from itertools import islice

from game.formats import picture

_MOST = 100
"""Quotations of one kind that are looked at."""
_LANGUAGE = r"[ \t]*+(?![boORBGYXx0-9]++\s)[A-Za-z][\w+-]*+[ \t]*+(?=\n)"
_QUOTINGS = (
    # Its sign; a whole quotation; and the marks in that, which are not part of what it quotes.
    (">", r"^[ \t]*+>.*(?:\n\s*+>.*)*+", r"^(?:[ \t]*+>)++ ?"),
    ("`", r"```++(?:[^`]++|`(?!``))*+`*+", rf"\A`++(?:{_LANGUAGE})?|`++\Z"),
    ("~", r"^[ \t]*+~~~++(?s:.*?)(?:~~~++|\Z)", rf"\A[ \t]*+~++(?:{_LANGUAGE})?|~++\Z"),
    ("    ", r"(?<=\n\n)(?:(?: {4}|\t).*+(?:\n|\Z))++", r"^(?: {4}|\t)"),
    ("`", r"`++[^`]++`++(?:[ \t]*+\n[ \t]*+`++[^`]++`++)*+", "`"),
)


def quotations(text: str) -> Iterator[tuple[str, list[str]]]:
    """For each way of quoting that it uses: the text outside, and each quotation.

    Blank lines stand before a quotation, so that its lines keep their numbers.
    """
    for sign, whole, marks in _QUOTINGS:
        if sign in text and sign not in picture.glyphs():
            inside = [
                "\n" * text.count("\n", 0, match.start()) + re.sub(marks, "", match[0], flags=re.M)
                for match in islice(re.finditer(whole, text, re.M), _MOST)
            ]
            if inside:
                yield re.sub(whole, "", text, flags=re.M), inside
