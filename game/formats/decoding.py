"""From a file's bytes to its text, through gzip and whatever encoding it is in."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from game.engine import BadInput

MAX_BYTES, MAX_UNPACKED = 2**28, 2**27
_PIECE = 1 << 20
_GZIP = b"\x1f\x8b"
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_OTHER_FILE_TYPES = {
    rb"PK\x03\x04|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf": "an archive; unpack it first",
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff": "an image, not a pattern",
    rb"%PDF-": "a PDF document, not a pattern",
}


class Decoded(NamedTuple):
    text: str
    whole: bool


def read(path: Path) -> Decoded:
    if path.is_dir():  # Windows would say that permission is denied.
        raise BadInput("Is a directory")
    _check_size(path.stat().st_size)
    with path.open("rb") as file:
        return read_all(file)


def read_all(file: BinaryIO) -> Decoded:
    data = io.BytesIO()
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
    import chardet  # Here, so that the game starts sooner.

    for signature, what in _OTHER_FILE_TYPES.items():
        if re.match(signature, data):
            raise BadInput(f"this is {what}")
    if data.count(0) == 1 or len(data) % 2:
        data = data.removesuffix(b"\0")  # Some programs close their text with a NUL.
    encoding = (
        chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
        or "utf-8"
    )
    # DOS ended its files with Ctrl+Z, and a cut may leave half a letter.
    text = data.decode(encoding, "replace").rstrip("\0\x1a\ufffd")
    if "\0" in text:
        raise BadInput("this is not a text file")
    return text
