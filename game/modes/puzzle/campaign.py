"""The puzzles that come with the game, in chapters."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from game.storage import library, paths


class Stop(NamedTuple):
    """One puzzle on the chapter map."""

    number: str
    entry: library.Entry

    @property
    def key(self) -> str:
        """Free of the number, so that progress outlives a change of order."""
        return self.entry.path.stem.partition("-")[2]


class Chapter(NamedTuple):
    title: str
    about: str
    stops: list[Stop]


def chapters() -> list[Chapter]:
    listed = tomllib.loads((paths.shipped("assets") / "chapters.toml").read_text("utf-8"))
    found = []
    for number, (folder, texts) in enumerate(listed.items(), 1):
        entries = enumerate(library.shipped(str(Path("puzzles", folder))), 1)
        stops = [Stop(f"{number}.{place}", entry) for place, entry in entries]
        found.append(Chapter(texts["title"], texts["about"], stops))
    return found
