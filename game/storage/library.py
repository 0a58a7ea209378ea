"""The levels on disk: those that come with the game, and the player's own."""

import os
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

from game.engine import BadInput, Board
from game.formats import files, toml_level
from game.formats.level import Level, Origin
from game.storage import atomic, paths

_LARGE = 1 << 20
_LONGEST_STEM = 56
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


@dataclass(frozen=True)
class Entry:
    """A file in the library. It is read only when somebody asks what is in it."""

    path: Path

    @cached_property
    def contents(self) -> Level | BadInput:
        try:
            return self.read()
        except BadInput as error:
            return error

    @property
    def level(self) -> Level:
        if isinstance(self.contents, BadInput):
            raise self.contents
        return self.contents

    @property
    def large(self) -> bool:
        """Whether reading it would hold up a frame. No mode's map is that large."""
        with suppress(OSError):
            return self.path.stat().st_size > _LARGE
        return False

    def read(self) -> Level:
        return load(self.path, called=self.path.name)

    def title(self, level: Level) -> str:
        return level.name


def shipped(folder: str = ".") -> list[Entry]:
    found = sorted((paths.shipped("levels") / folder).glob("*.toml"))
    return [_shipped(Origin.of(path)) for path in found]


@lru_cache(maxsize=256)
def _shipped(version: Origin) -> Entry:
    """Many screens show them all, so each is read once."""
    return Entry(version.path)


def maps(mode: str) -> list[Level]:
    """The maps that come with a mode."""
    return [entry.level for entry in shipped(mode)]


def own() -> list[Entry]:
    return [Entry(path) for path in paths.newest_first(paths.own_levels())]


def load(path: Path, called: str = "", *, fitting: bool = True) -> Level:
    """The level or pattern in a file. With `fitting`, it is checked to fit on its board."""
    with files.naming(called or path):
        level = files.read(path)
        if fitting:
            level.check_fits()
    return replace(level, origin=Origin.of(path))


def path_for(name: str) -> Path:
    """Where a level of that name is saved. No name can lead out of the player's folder."""
    return paths.own_levels() / f"{stem_for(name)}.toml"


def stem_for(name: str) -> str:
    joined = "-".join(re.findall(r"[^\W_]+", name.lower()))
    stem = "".join(map(_for_file_name, joined))[:_LONGEST_STEM] or "level"
    return f"{stem}-level" if _WINDOWS_DEVICES.fullmatch(stem) else stem


def _for_file_name(letter: str) -> str:
    """A letter that this system's file names cannot hold loses its accent, or becomes its code."""
    if paths.can_name(letter):
        return letter
    bare = unicodedata.normalize("NFD", letter)[0]
    return bare if bare.isascii() else f"u{ord(letter):x}"


def has(name: str) -> bool:
    """Whether saving under that name would replace a file."""
    return os.path.lexists(path_for(name))


def is_newer(path: Path) -> bool:
    """Whether a later release wrote it. The game gives a level's format in its first line."""
    with suppress(OSError), path.open("rb") as file:
        found = re.match(rb"format = (\d{1,9})\s", file.read(32))
        return bool(found and int(found[1]) > toml_level.FORMAT)
    return False


def save(level: Level, board: Board, history: Sequence[Board] = ()) -> Path:
    return write(path_for(level.name), level, board, history)


def write(path: Path, level: Level, board: Board, history: Sequence[Board] = ()) -> Path:
    with files.naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        atomic.write_text(path, *toml_level.parts(level, board, history))
    return path


def remove(path: Path) -> None:
    if os.path.lexists(path):  # On a read-only disk, even removing nothing is an error.
        with files.naming(path):
            path.unlink(missing_ok=True)
