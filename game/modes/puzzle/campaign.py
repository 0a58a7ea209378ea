"""The puzzles that come with the game, in chapters."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.modes.puzzle.progress import ProgressFile
from game.modes.puzzle.rules.attempt import MOST_STARS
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
    music: int
    """Its theme."""


class Standing(NamedTuple):
    stars: int
    possible: int
    next_unsolved: Stop | None


def standing() -> Standing:
    """How far the player has come in the whole campaign."""
    return standing_in(chapters(), ProgressFile())


def standing_in(part: Sequence[Chapter], progress: ProgressFile) -> Standing:
    stops = [stop for chapter in part for stop in chapter.stops]
    stars = [progress.best(stop.key).stars for stop in stops]
    unsolved = stops[stars.index(0)] if 0 in stars else None
    return Standing(sum(stars), MOST_STARS * len(stops), unsolved)


def chapters() -> list[Chapter]:
    listed = tomllib.loads((paths.shipped("assets") / "chapters.toml").read_text("utf-8"))
    found = []
    for number, (folder, texts) in enumerate(listed.items(), 1):
        entries = enumerate(library.shipped(str(Path("puzzles", folder))), 1)
        stops = [Stop(f"{number}.{place}", entry) for place, entry in entries]
        found.append(Chapter(texts["title"], texts["about"], stops, texts["music"]))
    return found
