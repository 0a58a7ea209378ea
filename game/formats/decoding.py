"""From a file's bytes to its text, through gzip and whatever encoding it is in."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from game.engine import BadInput

MAX_BYTES, MAX_UNPACKED = 2**28, 2**27
_PIECE = 1 << 20
_GZIP = b"\x1f\x8b"
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_UNMARKED = {rb"([^\0]\0){2}": "utf-16-le", rb"(\0[^\0]){2}": "utf-16-be"}
_STRANGERS = {
    rb"PK\x03\x04|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf": "an archive; unpack it first",
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff": "an image, not a pattern",
    rb"%PDF-": "a PDF document, not a pattern",
}


class Decoded(NamedTuple):
    text: str
    whole: bool


def read(path: Path) -> Decoded:
    _check_size(path.stat().st_size)
    data = io.BytesIO()
    with path.open("rb") as file:
        while piece := file.read(_PIECE):
            data.write(piece)
            _check_size(data.tell())  # A pipe has no size to ask for.
    return decode(data.getvalue())


def decode(data: bytes) -> Decoded:
    if not data.startswith(_GZIP):
        return Decoded(_text(data), whole=True)
    # A first pass that keeps nothing, so that a bomb is refused before it fills memory.
    size, whole = 0, True
    try:
        for piece in _unpacked(data):
            size += len(piece)
            if size > MAX_UNPACKED:
                raise BadInput(f"the file unpacks to more than {MAX_UNPACKED >> 20} MiB")
    except EOFError:
        whole = False
    except (OSError, zlib.error) as error:
        raise BadInput(f"the gzip data is damaged ({error})") from None
    if not (size or whole):
        raise BadInput("the gzip data is cut off")
    return Decoded(_text(gzip.GzipFile(fileobj=io.BytesIO(data)).read(size)), whole)


def _unpacked(data: bytes) -> Iterator[bytes]:
    file = gzip.GzipFile(fileobj=io.BytesIO(data))
    while piece := file.read1(_PIECE):
        yield piece


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadInput(f"the file holds more than {MAX_BYTES >> 20} MiB")


def _text(data: bytes) -> str:
    for signature, what in _STRANGERS.items():
        if re.match(signature, data):
            raise BadInput(f"this is {what}")
    wide = [name for mark, name in _MARKS.items() if data.startswith(mark)]
    wide += [name for start, name in _UNMARKED.items() if re.match(start, data)]
    try:
        # Not told that the data is final, a decoder drops half a character at the end.
        text = codecs.getincrementaldecoder([*wide, "utf-8-sig"][0])().decode(data)
    except UnicodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("latin-1")
    text = text.rstrip("\0\x1a")  # DOS ended its files with Ctrl+Z.
    if "\0" in text:
        raise BadInput("this is not a text file")
    return text
