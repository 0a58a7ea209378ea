"""The player's own folders, where patterns come from and exports go."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from game.engine import BadInput
from game.formats.files import legible, naming
from game.storage import paths


class FolderEntry(NamedTuple):
    name: str
    path: Path
    size: int | None
    """None for a folder."""


def places() -> dict[str, Path]:
    found = {"Downloads": platformdirs.user_downloads_path()}
    with suppress(OSError):
        found["Start folder"] = Path.cwd()
    found["Home"] = Path.home()
    return {name: path for name, path in found.items() if is_folder(path)}


def first(remembered: str) -> Path:
    """The folder to start from."""
    if remembered and is_folder(Path(remembered)):
        return Path(remembered)
    return next(iter(places().values()), Path(os.sep))


def items(folder: Path) -> list[FolderEntry]:
    """Folders, then files, by name. Pipes, devices and broken links are left out."""
    found = []
    with naming(folder), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.is_dir() or entry.is_file():
                    size = entry.stat().st_size if entry.is_file() else None
                    found.append(FolderEntry(legible(entry.name), Path(entry.path), size))
    return sorted(found, key=lambda item: (item.size is not None, item.name.casefold()))


def is_folder(path: Path) -> bool:
    with suppress(OSError):
        return path.is_dir()
    return False


def is_path(text: str) -> bool:
    return "/" in text or os.sep in text or text.strip() in ("~", "..")


def typed(text: str, folder: Path) -> Path:
    if not paths.can_name(text):
        raise BadInput("That path has a character that this system's file names cannot hold.")
    path = Path(text.strip().strip("\"'").removeprefix("file://"))
    with suppress(RuntimeError):
        path = path.expanduser()
    return Path(os.path.normpath(folder / path))


def short(folder: Path, fits: Callable[[str], bool]) -> str:
    """The folder's path, less as much of its start as it takes to fit."""
    tails = (Path("…", *folder.parts[n:]) for n in range(2, len(folder.parts)))
    return next(filter(fits, map(legible, map(str, (folder, *tails)))), legible(folder.name))
