"""The files of games that are under way, in whichever mode."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import Any, TypeVar

from game import notices
from game.engine import BadInput
from game.formats import files, tables
from game.formats.level import Origin
from game.storage import atomic, paths

T = TypeVar("T")


class SaveFile:
    """One game's file. It replaces or removes only what it has itself read or written.

    If another copy of the game has written there since, that stays, and this game moves to a file
    of its own.
    """

    def __init__(self, mode: str, kind: str) -> None:
        self._first = self.path = paths.mode_folder(mode) / f"saved-{kind}.toml"
        self._contents: bytes | None = None

    def write(self, text: str) -> None:
        contents = text.encode(errors="replace")
        with files.naming(self.path), atomic.locked(self.path.parent):
            if not self._unchanged():
                numbered = (self._first.with_stem(f"{self._first.stem}-{n}") for n in count(2))
                free = (one for one in chain([self._first], numbered) if not os.path.lexists(one))
                self.path, self._contents = next(free), None
            atomic.write(self.path, [contents])
        self._contents = contents

    def remove(self) -> None:
        if self._contents is not None:
            with files.naming(self.path), atomic.locked(self.path.parent):
                if self._unchanged():
                    self.path.unlink()
            self._contents = None

    def set_aside(self, cause: BadInput) -> None:
        """Move a damaged file out of the way, and tell the player where it is."""
        message = f"The saved run {self.path.name} cannot be used: {cause}."
        with suppress(OSError, BadInput):
            message += f" It is kept as {atomic.keep_damaged(self.path).name}."
            self.remove()
        notices.report(message)

    def _unchanged(self) -> bool:
        return self.path.is_file() and self.path.read_bytes() == self._contents

    @staticmethod
    def of(path: Path, contents: bytes) -> "SaveFile":
        file = SaveFile(path.parent.name, path.stem.split("-")[1])
        file.path, file._contents = path, contents
        return file


def exist(mode: str, kind: str) -> bool:
    """Whether there are any. It reads no file, so that a menu may ask in every frame."""
    return bool(_paths(mode, kind))


def load(mode: str, read: Callable[[str], T]) -> list[tuple[SaveFile, T]]:
    """All of a mode's saved games, newest first. The player is told of any unreadable one."""
    loaded = {path: _read(Origin.of(path), read) for path in _paths(mode)}
    return [(SaveFile.of(path, one[0]), one[1]) for path, one in loaded.items() if one]


def _paths(mode: str, kind: str = "") -> list[Path]:
    found = paths.newest_first(paths.mode_folder(mode))
    return [one for one in found if one.match(f"saved-{kind}*.toml") and len(one.suffixes) == 1]


@lru_cache(maxsize=64)
def _read(version: Origin, read: Callable[[str], Any]) -> tuple[bytes, Any] | None:
    path, contents = version.path, b""
    try:
        contents = path.read_bytes()
        return contents, read(files.read_text(path))
    except (OSError, tables.Newer) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        notices.report(f"{path.name} is left as it is: {cause}.")
    except BadInput as error:
        SaveFile.of(path, contents).set_aside(error)
    return None
