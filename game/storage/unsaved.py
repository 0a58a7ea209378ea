"""Work that was not saved: an autosave for each board in hand, and a shelf for those left."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path

from game.formats import files
from game.formats.level import Level
from game.storage import library, paths

KEPT = 8


class Bench(StrEnum):
    SANDBOX = "sandbox"
    EDITOR = "editor"


class Leftover(library.Entry):
    @property
    def bench(self) -> Bench:
        return Bench.EDITOR if self.path.name.startswith(Bench.EDITOR) else Bench.SANDBOX

    def read(self) -> Level:
        level = super().read()
        return replace(level, name="") if level.name == self.path.stem else level

    def title(self, level: Level) -> str:
        return " · ".join(filter(None, (level.name or "Untitled", paths.when(self.path))))


def autosave_path(bench: Bench) -> Path:
    """One that no other board, and no other copy of the game, will use."""
    return paths.autosaves() / f"{bench}-{secrets.token_hex(6)}.toml"


def autosaves() -> list[Path]:
    return paths.newest_first(paths.autosaves())


def shelf() -> list[Leftover]:
    return [Leftover(path) for path in paths.newest_first(paths.unsaved_levels())]


def shelve(*autosaves: Path) -> list[Leftover]:
    """Move those to the shelf, unless another copy of the game has, and make room for them."""
    folder = paths.unsaved_levels()
    with files.naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        older = shelf()
        moved = [Leftover(path.replace(folder / path.name)) for path in autosaves if path.exists()]
    for entry in older[max(0, KEPT - len(moved)) :]:
        if entry not in moved:
            library.remove(entry.path)
    return moved


def claim(autosaves: Sequence[Path]) -> dict[Bench, Leftover]:
    """Shelve those, and give the first from each bench."""
    latest = {entry.bench: entry for entry in reversed(shelve(*autosaves))}
    return {bench: latest[bench] for bench in Bench if bench in latest}
