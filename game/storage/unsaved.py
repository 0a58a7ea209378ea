"""Work that was not saved: an autosave for each board in hand, and a shelf for those left."""

import secrets
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from game import notices
from game.formats import files
from game.formats.level import Level
from game.storage import atomic, library, paths


class Unsaved(library.Entry):
    def read(self) -> Level:
        level = super().read()
        return replace(level, name="") if level.name == self.path.stem else level

    def title(self, level: Level) -> str:
        return " · ".join(filter(None, (level.name or "Untitled", paths.when(self.path))))


class Autosave:
    """A file that no other board uses. While this copy of the game runs, it holds a lock on it."""

    def __init__(self, mode: str) -> None:
        """The file's name begins with the mode that it should go back to."""
        self._mode = mode
        self._lock = ExitStack()
        self._locked = False
        self.path = self._unused()

    def claim(self) -> Path:
        """Its path, locked and ready to be written."""
        if not self._locked:
            with files.naming(self.path):
                self._lock.enter_context(atomic.owning(self.path))
            self._locked = True
        return self.path

    def adopt(self, path: Path) -> None:
        """Move that file into its place."""
        with files.naming(path):
            path.replace(self.claim())

    def shelve(self) -> bool:
        """Say whether there was a file to shelve. Later writes go to a new one."""
        kept = self.path.exists() and bool(shelve(self.path))
        self.close()
        self.path = self._unused()
        return kept

    def close(self) -> None:
        self._lock.close()
        self._locked = False

    def _unused(self) -> Path:
        return paths.autosaves() / f"{self._mode}-{secrets.token_hex(6)}.toml"


def autosaves() -> list[Path]:
    return paths.newest_first(paths.autosaves())


def abandoned() -> list[Path]:
    """The autosaves that no running copy of the game owns, less any from a later release."""
    found = []
    for path in autosaves():
        if library.is_newer(path):
            notices.report(f"The unsaved work in {path.name} is left for a newer Cellfront.")
            continue
        with suppress(OSError), atomic.owning(path):
            found.append(path)
    return found


def shelf() -> list[Unsaved]:
    return [Unsaved(path) for path in paths.newest_first(paths.unsaved_levels())]


def shelve(*autosaves: Path) -> list[Unsaved]:
    """Move those to the shelf, unless another copy of the game has."""
    folder = paths.unsaved_levels()
    with files.naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        return [Unsaved(path.replace(folder / path.name)) for path in autosaves if path.exists()]
