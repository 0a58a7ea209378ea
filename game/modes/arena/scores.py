"""The high-score table of the arcade run."""

from typing import NamedTuple

from game.formats.tables import required, required_count
from game.modes.arena.rules.arena import Arena
from game.storage import paths
from game.storage.records import RecordFile

KEPT = 10


class Score(NamedTuple):
    initials: str
    points: int
    won: int
    """Matches."""
    date: str


class ScoreFile(RecordFile[Score]):
    version, title, key = 1, "score file", "scores"

    def __init__(self, *, classic: bool = False) -> None:
        """The `classic` table is of the run of eight rounds, and is only read now."""
        routes = paths.mode_folder(Arena.mode) / "scores.toml"
        super().__init__(paths.scores_file() if classic else routes)

    def admits(self, points: int) -> bool:
        return points > 0 and (len(self.rows) < KEPT or points > self.rows[-1].points)

    def parsed(self, table: object) -> Score:
        return Score(
            required(table, "initials", str),
            required_count(table, "points"),
            required_count(table, "won"),
            required(table, "date", str),
        )

    def written(self, row: Score) -> dict[str, object]:
        return row._asdict()

    def kept(self, rows: list[Score]) -> list[Score]:
        return sorted(rows, key=lambda score: -score.points)[:KEPT]
