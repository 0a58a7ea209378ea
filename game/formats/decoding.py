"""From a file's bytes to its text, through gzip or zip, and whatever encoding it is in."""

import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple

from game.engine import BadInput

MAX_BYTES, MAX_UNPACKED = 2**28, 2**27
_PIECE = 1 << 20
_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_PATTERN_SUFFIXES = ".rle", ".mc", ".lif", ".life", ".cells", ".mcl", ".toml"
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_OTHER_FILE_TYPES = {
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf": "an archive; unpack it first",
    rb"\x89PNG|GIF8[79]a|\xff\xd8\xff": "an image, not a pattern",
    rb"%PDF-": "a PDF document, not a pattern",
}


class Decoded(NamedTuple):
    text: str
    whole: bool
    rules: Mapping[str, str] = {}
    """The rule files in its archive, by their names in small letters."""
    patterns: tuple[str, ...] = ()
    """The names of the patterns in its archive. The text is that of the first."""


def read(path: Path, limit: int = 0) -> Decoded:
    if path.is_dir():  # Windows would say that permission is denied.
        raise BadInput("Is a directory")
    _check_size(path.stat().st_size, limit)
    with path.open("rb") as file:
        return read_all(file)


def read_all(file: BinaryIO) -> Decoded:
    data = io.BytesIO()
    while piece := file.read(_PIECE):
        data.write(piece)
        _check_size(data.tell())  # A pipe has no size to ask for.
    return decode(data.getvalue())


def decode(data: bytes) -> Decoded:
    if not data.startswith(_ZIP):
        return _decode_one(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _from_archive(archive)
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise BadInput(f"the zip archive is damaged or cut off ({error!s:.80})") from None


def _from_archive(archive: zipfile.ZipFile) -> Decoded:
    """It is read in memory. Nothing is unpacked to disk, and any scripts in it are skipped."""
    paths = {one: PurePosixPath(one.filename.lower()) for one in archive.infolist()}
    # A Mac adds a hidden file beside each real one.
    paths = {one: path for one, path in paths.items() if not path.name.startswith(".")}
    rules = [one for one, path in paths.items() if path.suffix == ".rule"]
    names = {one: path.name.removesuffix(".gz") for one, path in paths.items()}
    patterns = [one for one, name in names.items() if name.endswith(_PATTERN_SUFFIXES)]
    if not patterns:
        raise BadInput("this zip archive holds no pattern file, and the game never runs a script")
    if sum(one.file_size for one in (*rules, patterns[0])) > MAX_UNPACKED:
        raise BadInput(f"the file unpacks to more than {MAX_UNPACKED >> 20} MiB")

    def contents(member: zipfile.ZipInfo) -> bytes:
        usual = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if member.flag_bits & 1 or not usual:
            raise BadInput("this zip archive is encrypted or unusually packed; unpack it first")
        with archive.open(member) as file:
            return file.read(member.file_size + 1)

    return _decode_one(contents(patterns[0]))._replace(
        rules={paths[one].stem: _text(contents(one)) for one in rules},
        patterns=tuple(one.filename for one in patterns),
    )


def _decode_one(data: bytes) -> Decoded:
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


def _check_size(size: int, limit: int = 0) -> None:
    if size > (limit := limit or MAX_BYTES):
        raise BadInput(f"the file holds more than {limit >> 20} MiB")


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
