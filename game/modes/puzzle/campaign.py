"""The puzzles that come with the game, in chapters."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from game.modes.puzzle.progress import ProgressFile
from game.modes.puzzle.rules.attempt import MOST_STARS
from game.storage import library, paths


class CampaignPuzzle(NamedTuple):
    """One puzzle on the chapter map."""

    number: str
    entry: library.Entry

    @property
    def key(self) -> str:
        """The file's name without its number, so that progress survives a change of order."""
        return self.entry.path.stem.partition("-")[2]


class Chapter(NamedTuple):
    title: str
    about: str
    puzzles: list[CampaignPuzzle]
    music_theme: int


class StarCount(NamedTuple):
    stars: int
    possible: int
    next_unsolved: CampaignPuzzle | None


def count_stars(part: Sequence[Chapter], progress: ProgressFile) -> StarCount:
    puzzles = [puzzle for chapter in part for puzzle in chapter.puzzles]
    stars = [progress.best(puzzle.key).stars for puzzle in puzzles]
    unsolved = puzzles[stars.index(0)] if 0 in stars else None
    return StarCount(sum(stars), MOST_STARS * len(puzzles), unsolved)


def chapters() -> list[Chapter]:
    listed = tomllib.loads((paths.shipped("assets") / "chapters.toml").read_text("utf-8"))
    found = []
    for number, (folder, texts) in enumerate(listed.items(), 1):
        entries = enumerate(library.shipped(str(Path("puzzles", folder))), 1)
        puzzles = [CampaignPuzzle(f"{number}.{place}", entry) for place, entry in entries]
        found.append(Chapter(texts["title"], texts["about"], puzzles, texts["music"]))
    return found
