"""Which format a file is in: judged by its content when reading, by its extension when writing."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.engine import EMPTY, LIFE, BadInput, Board, Edge, Kind
from game.formats import decoding, life10x, macrocell, plaintext, rle, toml_level
from game.formats.level import Level

_HEAD = 1 << 16
"""How much of a text, past its opening comments, decides its format."""
_LONGEST_GOLLY_ROW = 19_999
_STRANGERS = {
    r"<(!doctype|html|head|body|\?xml|!--|\w+[ >])": "a web page; copy the pattern's own text",
    r"https?://\S+\s*$": "a web address; open it, and copy the pattern's own text",
    r"#MCell": "an MCell file, which the game does not read; save it as RLE",
    r"@RULE": "a Golly rule table, not a pattern",
    r"[^\0-\x08\x0e-\x19]{0,200}+([\0-\x08\x0e-\x19].{0,200}?){3}": "not a text file",
}


class Format(NamedTuple):
    write: Callable[[Level, Board], str]
    holds: frozenset[str]
    """Which of a board's `_features` it has a place for."""

    def losses(self, board: Board) -> list[str]:
        """What a file in this format would not say of the board."""
        return [words for kind, words in _features(board) if kind not in self.holds]


def _as_picture(level: Level, board: Board) -> str:
    return (board.picture() or EMPTY) + "\n"


_GOLLY = frozenset({"rule", "grid", "width"})
FORMATS = {
    ".rle": Format(rle.write, _GOLLY),
    ".cells": Format(plaintext.write, frozenset()),
    ".lif": Format(life10x.write, _GOLLY),
    ".life": Format(life10x.write, _GOLLY),
    ".toml": Format(toml_level.write, _GOLLY | {"glyphs", "rest"}),
    ".txt": Format(_as_picture, frozenset({"glyphs"})),
}


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """Put the file's name in front of whatever goes wrong with it."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None


def legible(name: str) -> str:
    """A file's name, less any bytes in it that are not text."""
    return name.encode(errors="replace").decode()


def read(path: Path) -> Level:
    """The level or pattern in a file. One without a name takes the file's."""
    text, whole = decoding.read(path)
    inner = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    level = parse(text, inner.suffix.lower())
    if not whole and "cut off" not in level.caution:
        level = level.cut_off("its gzip data has no end")
    return replace(level, name=level.name or legible(inner.stem))


def read_text(path: Path) -> str:
    return decoding.read(path).text


def parse(text: str, suffix: str = "") -> Level:
    """`suffix` matters only for text that is in no format, whose complaint it chooses."""
    text = text.lstrip("\ufeff").rstrip("\0")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise BadInput("the file is empty")
    return _read(text, suffix)


def _read(text: str, suffix: str) -> Level:
    head = text[: rle.content_start(text) + _HEAD]
    for start, what in _STRANGERS.items():
        if re.match(start, head.lstrip(), re.I | re.S):
            raise BadInput(f"this is {what}")
    for module in (macrocell, rle, toml_level, life10x):
        if module.recognises(head):
            level: Level = module.read(text)
            return level
    if plaintext.recognises(head):
        return plaintext.read(text)
    if suffix == ".toml":
        return toml_level.read(text)
    start = head[rle.content_start(head) :].strip().partition("\n")[0][:30]
    raise BadInput(f"this is in no pattern format that the game reads; it begins {start!r}")


def _features(board: Board) -> Iterator[tuple[str, str]]:
    """All that sets a board apart from plain cells on the infinite plane: its kind, and words."""
    drawn = [layer for layer in board.layers if layer.glyph and board[layer.name]]
    yield from (("glyphs", f"{layer.name}s") for layer in drawn if layer.kind is Kind.TERRAIN)
    if tags := [layer.name for layer in drawn if layer.kind is Kind.TAG]:
        yield "glyphs", f"colours ({', '.join(tags)})"
    if board.rule != LIFE:
        yield "rule", f"the rule {board.rule}"
    if board.bounded:
        yield "rest" if board.edge is Edge.LIVE else "grid", f"the {board.edge} edge"
    if board.box.width > _LONGEST_GOLLY_ROW:
        yield "width", "such long rows in a way that Golly reads"
    for plugin in board.plugins:
        if not (plugin.on_by_default or any(layer.glyph for layer in plugin.layers)):
            yield "rest", plugin.name.replace("_", " ")
