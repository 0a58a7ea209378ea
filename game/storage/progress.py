"""The stars and the best solution for each puzzle that the player has solved."""

from hashlib import blake2b
from typing import NamedTuple

from game.engine import BadInput
from game.formats import toml_level
from game.formats.level import Level
from game.formats.puzzle import Placement
from game.formats.tables import required, required_count
from game.play.puzzles.attempt import MOST_STARS
from game.storage import paths
from game.storage.records import RecordFile


class Solved(NamedTuple):
    puzzle: str
    """A campaign puzzle's file name without its number, or `key_of` any other."""
    stars: int
    solution: tuple[Placement, ...]


class ProgressFile(RecordFile[Solved]):
    version, title, key = 1, "progress file", "solved"

    def __init__(self) -> None:
        super().__init__(paths.progress_file())

    def best(self, puzzle: str) -> Solved:
        return next((row for row in self.rows if row.puzzle == puzzle), Solved(puzzle, 0, ()))

    def parsed(self, table: object) -> Solved:
        stars = required_count(table, "stars")
        if not 1 <= stars <= MOST_STARS:
            raise BadInput(f"no puzzle gives {stars} stars")
        solution = tuple(map(Placement.parse, required(table, "solution", list)))
        return Solved(required(table, "puzzle", str), stars, solution)

    def written(self, row: Solved) -> dict[str, object]:
        return row._asdict() | {"solution": [str(piece) for piece in row.solution]}

    def kept(self, rows: list[Solved]) -> list[Solved]:
        worst_first = sorted(rows, key=lambda row: (row.stars, -len(row.solution)))
        return sorted({row.puzzle: row for row in worst_first}.values())


def key_of(level: Level) -> str:
    """A puzzle that is edited becomes another, so that stars never outlive what earned them."""
    text = toml_level.write(level, level.board())
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
