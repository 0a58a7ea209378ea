"""Which format a file is in: judged by its content when reading, by its extension when writing."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.engine import LIFE, BadInput, Board, Edge
from game.engine.errors import unknown
from game.formats import picture, rle, toml_level
from game.formats.level import Level

MAX_BYTES = 2**28


class Written(NamedTuple):
    text: str
    losses: list[str]
    """What the format could not hold."""


@contextmanager
def naming(path: Path | str) -> Iterator[None]:
    """Put the file's name in front of whatever goes wrong with it."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror or error}") from None


def read(path: Path) -> Level:
    """The level or pattern in a file. One without a name takes the file's."""
    level = parse(read_text(path), path.suffix.lower())
    return replace(level, name=level.name or path.stem.encode(errors="replace").decode())


def read_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise BadInput(f"the file is larger than {MAX_BYTES >> 20} MiB")
    return _decoded(data)


def parse(text: str, suffix: str = "") -> Level:
    """`suffix` matters only for text that is in no format, whose complaint it chooses."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise BadInput("the file is empty")
    if rle.recognises(text):
        return rle.read(text)
    if toml_level.recognises(text):
        return toml_level.read(text)
    try:
        return picture.read(text)
    except BadInput:
        if suffix not in (".toml", ".rle"):
            raise
    return rle.read(text) if suffix == ".rle" else toml_level.read(text)


def writer(path: Path) -> Callable[[Level, Board], Written]:
    """What writes a board, under a level's name, in the format that the extension names."""
    writers = {".toml": _as_level, ".rle": _as_rle, ".txt": _as_picture}
    if path.suffix.lower() not in writers:
        raise unknown("extension", path.suffix, writers)
    return writers[path.suffix.lower()]


def _as_level(level: Level, board: Board) -> Written:
    return Written(toml_level.write(level, board), [])


def _as_rle(level: Level, board: Board) -> Written:
    drawn = [layer for layer in board.layers if layer.glyph and board[layer.name]]
    losses = [f"which squares are {layer.name}" for layer in drawn]
    losses += ["the live edge"] * (board.edge is Edge.LIVE)
    return Written(rle.write(level, board), losses)


def _as_picture(level: Level, board: Board) -> Written:
    losses = [f"the rule {board.rule}"] * (board.rule != LIFE)
    losses += [f"the {board.edge} edge"] * board.bounded
    return Written((board.picture() or ".") + "\n", losses)


def _decoded(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    text = text.rstrip("\0")
    if "\0" in text:
        raise BadInput("this is not a text file")
    return text
