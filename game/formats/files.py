"""Which format a file is in: judged by its content when reading, by its extension when writing."""

import re
import string
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.engine import EMPTY, LIFE, BadInput, Board, Edge, Kind
from game.engine.rule import LargerThanLife
from game.formats import (
    apgcode,
    decoding,
    life10x,
    macrocell,
    markdown,
    mcell,
    plaintext,
    rle,
    rule_search,
    toml_level,
    universe,
)
from game.formats.level import Level
from game.plugins.history import History

_HEAD = 1 << 16
"""How much of a text, past its opening comments, decides its format."""
_PUNCTUATION = string.whitespace + string.digits + ".,;*"
"""What may stand beside a quotation in prose, and would pass for a picture."""
_LONGEST_GOLLY_ROW = 19_999
_OTHER_FILE_TYPES = {
    r"<(!doctype|html|head|body|\?xml|!--|\w+[ >])": "a web page; copy the pattern's own text",
    r"https?://\S+\s*$": "a web address; open it, and copy the pattern's own text",
    r"--.*?\bgolly\(\)": "a Lua script for Golly, which the game never runs",
    r"@RULE": "a rule file, not a pattern",
    r"[^\0-\x08\x0e-\x19]{0,200}+([\0-\x08\x0e-\x19].{0,200}?){3}": "not a text file",
}

Reader = Callable[[str], Level]


class Format(NamedTuple):
    write: Callable[[Level, Board], str]
    holds: frozenset[str]
    """Which of a board's `_features` it has a place for, or cannot get wrong."""

    def losses(self, board: Board) -> list[str]:
        """What a file in this format would not say of the board."""
        return [text for kind, text in _features(board) if kind not in self.holds]


def _as_picture(level: Level, board: Board) -> str:
    return ((board.under(LIFE) if board.rule.digits else board).picture() or EMPTY) + "\n"


_GOLLY = frozenset({"rule", "grid", "width", "unhashable"})
FORMATS = {
    ".rle": Format(rle.write, _GOLLY | {"states", "history", "generation", "rule file"}),
    ".mc": Format(macrocell.write, _GOLLY - {"unhashable"} | {"states", "history", "generation"}),
    ".cells": Format(plaintext.write, frozenset({"unhashable"})),
    ".lif": Format(life10x.write, _GOLLY),
    ".life": Format(life10x.write, _GOLLY),
    ".toml": Format(
        toml_level.write,
        _GOLLY | {"glyphs", "states", "history", "generation", "rule file", "rest"},
    ),
    ".txt": Format(_as_picture, frozenset({"glyphs", "unhashable"})),
}


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """Put the file's name in front of whatever goes wrong with it."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    except FileNotFoundError:  # Each system words it in its own way.
        raise BadInput(f"{path}: No such file or directory") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None


def legible(name: str) -> str:
    """A file's name, less any bytes in it that are not text."""
    return name.encode(errors="replace").decode()


def read(path: Path) -> Level:
    """The level or pattern in a file. One without a name takes the file's."""
    inner = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    with rule_search.searching(path.parent):
        level = decoded(decoding.read(path), inner.suffix.lower())
    return replace(level, name=level.name or legible(inner.stem))


def decoded(contents: decoding.Decoded, suffix: str = "") -> Level:
    with rule_search.searching(contents.rules):
        level = parse(contents.text, suffix)
    if (count := len(contents.patterns)) > 1:
        first = contents.patterns[0][-80:]
        level = level.warned(
            f"{first} is the first of its {count} patterns; unpack it for the rest"
        )
    whole = contents.whole or "cut off" in level.caution
    return level if whole else level.cut_off("its gzip data has no end")


def read_text(path: Path) -> str:
    return decoding.read(path).text


def parse(text: str, suffix: str = "") -> Level:
    """`suffix` matters only for text that is in no format, whose complaint it chooses."""
    text = text.lstrip("\ufeff").removeprefix("ï»¿").rstrip("\0")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise BadInput("the file is empty")
    return _read(text, suffix)


def _read(text: str, suffix: str) -> Level:
    head = _head(text)
    for start, what in _OTHER_FILE_TYPES.items():
        if re.match(start, head.lstrip(), re.I | re.S):
            raise BadInput(f"this is {what}")
    if patterns := _patterns(text):
        read, text = patterns[0]
        if len(patterns) > 1:
            return read(text).warned("it quotes more than one pattern, and only the first is read")
        return read(text)
    if plaintext.has_only_comments(text):
        raise BadInput("there are comments but no cells; the file looks cut off")
    if suffix == ".toml":
        return toml_level.read(text)
    start = head[rle.content_start(head) :].strip().partition("\n")[0][:30]
    raise BadInput(f"this is in no pattern format that the game reads; it begins {start!r}")


def _patterns(text: str) -> list[tuple[Reader, str]]:
    """The text with its reader or, if it is Markdown, each pattern that it quotes."""
    for outside, quotations in markdown.quotations(text):
        if _reader(outside) and outside.strip(_PUNCTUATION):
            break  # The quoting is in a pattern's own comments.
        # A lone sign in backticks is being talked about.
        longer = (quoted for quoted in quotations if len(quoted.strip()) > 1)
        if found := [pattern for quoted in longer for pattern in _patterns(quoted)]:
            return found
    read = _reader(text)
    return [(read, text)] if read else []


def _reader(text: str) -> Reader | None:
    head = _head(text)
    modules = macrocell, mcell, apgcode, rle, toml_level, life10x, plaintext
    return next((module.read for module in modules if module.recognises(head)), None)


def _head(text: str) -> str:
    return text[: rle.content_start(text) + _HEAD]


def _features(board: Board) -> Iterator[tuple[str, str]]:
    """All that sets a board apart from plain cells on the infinite plane: its kind, and a name."""
    drawn = [layer for layer in board.layers if layer.glyph and board[layer.name]]
    drawn = [layer for layer in drawn if layer not in History.layers]
    yield from (("glyphs", f"{layer.name}s") for layer in drawn if layer.kind is not Kind.TAG)
    if tags := [layer.name for layer in drawn if layer.kind is Kind.TAG]:
        yield "glyphs", f"colours ({', '.join(tags)})"
    if board.rule != LIFE:
        yield "rule", f"the rule {board.rule}"
    if isinstance(board.rule, LargerThanLife) or len(board.rule.phases) > 1:
        yield "unhashable", "such a rule in a way that Golly reads"
    if not rule_search.is_installed(board.rule):
        yield "rule file", f"the file {board.rule}{rule_search.SUFFIX}"
    if any(board.digits):
        yield "states", "the states above 1"
    if universe.has_history(board):
        yield "history", "the envelope, the marks and the boundaries"
    if board.generation % len(board.rule.phases):
        yield "generation", "the generation, which this rule needs to know is odd"
    if board.bounded:
        yield "rest" if board.edge is Edge.LIVE else "grid", f"the {board.edge} edge"
    if board.box.width > _LONGEST_GOLLY_ROW:
        yield "width", "such long rows in a way that Golly reads"
    for plugin in board.plugins:
        if not (plugin.on_by_default or any(layer.glyph for layer in plugin.layers)):
            yield "rest", plugin.name.replace("_", " ")
