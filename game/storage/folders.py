"""The player's own folders, where patterns come from and exports go."""

import ctypes
import os
import re
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from string import ascii_uppercase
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
    hidden: bool = False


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
    """Folders, then files, by name. Pipes, devices and broken links are left out.

    At the top of a Windows drive, the other drives are among the folders.
    """
    drives = _drives() if folder == folder.parent else []
    found = [FolderEntry(str(drive), drive, None) for drive in drives if drive != folder]
    with naming(folder), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.is_dir() or entry.is_file():
                    size = entry.stat().st_size if entry.is_file() else None
                    name, path = legible(entry.name), Path(entry.path)
                    found.append(FolderEntry(name, path, size, _hidden(entry)))
    return sorted(found, key=lambda item: (item.size is not None, item.name.casefold()))


def is_folder(path: Path) -> bool:
    with suppress(OSError):
        return path.is_dir()
    return False


def is_path(text: str) -> bool:
    return "/" in text or os.sep in text or text.strip() in ("~", "..") or bool(Path(text).drive)


def typed(text: str, folder: Path) -> Path:
    if not paths.can_name(text):
        raise BadInput("That path has a character that this system's file names cannot hold.")
    text = text.strip().strip("\"'")
    path = Path(_linked(text) if text.lower().startswith("file:") else text)
    if path.drive and not path.root:  # By itself, `D:` is wherever one last was on that drive.
        path = Path(path.drive + os.sep, *path.parts[1:])
    with suppress(RuntimeError):
        path = path.expanduser()
    return Path(os.path.normpath(folder / path))


def short(folder: Path, fits: Callable[[str], bool]) -> str:
    """The folder's path, less as much of its start as it takes to fit."""
    tails = (Path("…", *folder.parts[n:]) for n in range(2, len(folder.parts)))
    return next(filter(fits, map(legible, map(str, (folder, *tails)))), legible(folder.name))


def _linked(link: str) -> str:
    from urllib.request import url2pathname  # Slow to import.

    return url2pathname(re.sub(r"(?i)^file:(//(localhost)?(?=/))?", "", link))


def _hidden(entry: os.DirEntry[str]) -> bool:
    status = entry.stat()
    marked = getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    return bool(
        entry.name.startswith(".") or marked or getattr(status, "st_flags", 0) & stat.UF_HIDDEN
    )


def _drives() -> list[Path]:
    present = 0
    if sys.platform == "win32":
        present = ctypes.windll.kernel32.GetLogicalDrives()
    return [Path(f"{letter}:/") for n, letter in enumerate(ascii_uppercase) if present >> n & 1]
