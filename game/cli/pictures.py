"""Keeping a picture from being written over somebody's work."""

from pathlib import Path

from game.engine import BadInput
from game.formats import files

SUFFIXES = (".png", ".gif")
_SIGNATURES = (b"\x89PNG", b"GIF8", b"\xff\xd8\xff")


def check_target(target: Path, source: Path | None) -> None:
    """A picture may replace another, or an empty file. `source` is the file that it shows."""
    with files.naming(target):
        if target.is_file() and target.stat().st_size and not _is_picture(target, source):
            raise BadInput("this file is not a picture, and would be lost; choose another name")


def _is_picture(path: Path, source: Path | None) -> bool:
    with path.open("rb") as file:
        if file.read(4).startswith(_SIGNATURES):
            return True
    if source and source.exists() and path.samefile(source):
        return False
    try:
        files.read(path)
    except BadInput:  # A damaged picture or a damaged pattern: only its name can say.
        return path.resolve().suffix.lower() in SUFFIXES
    return False
