"""High scores and their replays, for any game."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.engine import BadInput
from game.formats.files import naming
from game.formats.tables import Count
from game.session import replay_file
from game.session.replay import Replay
from game.storage import library, replays
from game.storage.records import RecordFile
from game.storage.saved_games import SaveFile

KEPT = 10
"""The rows in one table."""


class Score(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A game adds the fields that say what was played, and how far the player came."""

    initials: str
    points: Count
    date: str
    id: str = ""
    """A digest of the run, so that no run is entered twice. Format 1 had none."""
    replay: str = ""
    """The name of the replay's file."""

    @property
    def table(self) -> Hashable:
        """Scores compete only with those of the same table."""
        return None

    @property
    def achievement(self) -> str:
        """A word or two beside the points."""
        return ""


Row = TypeVar("Row", bound=Score)


class ScoreFile(RecordFile[Row]):
    key = "scores"

    def table(self, table: Hashable = None) -> list[Row]:
        return [row for row in self.rows if row.table == table]

    def admits(self, row: Row) -> bool:
        return row.points > 0 and row in self.kept([*self.rows, row])

    def replay_path(self, row: Row) -> Path:
        return self.path().with_name("replays") / Path(row.replay.replace("\0", "")).name

    def enter_run(
        self, row: Row, replay: Replay | None, save: SaveFile, text: Callable[[], str]
    ) -> None:
        """Store the score and the replay of a run that has ended, and only then remove its save.

        If they cannot be stored, it raises `BadInput`, and the save is given the `text` of the
        ended run, so that this can be tried again.
        """
        try:
            self._enter(next((one for one in self.rows if one.id == row.id), row), replay)
        except BadInput as error:
            with suppress(BadInput):
                save.write(text())
            raise BadInput(f"The run is kept until its score can be stored. {error}") from None
        save.remove()

    def set_initials(self, row: Row, initials: str) -> str:
        """Amend a score that has been entered. It returns why that was not saved, if so."""
        stored = [replace(one, initials=initials) for one in self.rows if one.id == row.id]
        return self.save(*stored) if stored else ""

    def _enter(self, row: Row, replay: Replay | None) -> None:
        if not self.admits(row):
            return
        before = {self.replay_path(one) for one in self.rows if one.replay}
        if replay:
            row = replace(row, replay=f"{replay.game.id}-{row.id}{replay_file.SUFFIX}")
            with naming(path := self.replay_path(row)):
                path.parent.mkdir(parents=True, exist_ok=True)
            replays.write(path, replay)
        if failure := self.save(row):
            raise BadInput(failure)
        for dropped in before - {*map(self.replay_path, self.rows)}:
            with suppress(BadInput):
                library.remove(dropped)

    def kept(self, rows: list[Row]) -> list[Row]:
        latest = {row.id or number: row for number, row in enumerate(rows)}
        kept, places = [], Counter[Hashable]()
        for row in sorted(latest.values(), key=lambda row: -row.points):
            places[row.table] += 1
            if places[row.table] <= KEPT:
                kept.append(row)
        return kept
