"""The file of a run that is under way, in whichever mode."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from game.engine import BadInput
from game.formats import files
from game.storage import atomic, library

Run = TypeVar("Run")


def save(path: Path, text: str) -> None:
    with files.naming(path), atomic.alone_in(path.parent):
        atomic.write_text(path, text)


def load(path: Path, read: Callable[[str], Run]) -> Run | None:
    """A damaged one is set aside, and the error says where."""
    if not path.is_file():
        return None
    try:
        with files.naming("The saved run"):
            return read(files.read_text(path))
    except BadInput as error:
        with files.naming(path):
            aside = atomic.keep_damaged(path)
        library.remove(path)
        raise BadInput(f"{error}. It is kept as {aside.name}.") from None
