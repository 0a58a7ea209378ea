"""What a player has done in the Arena, and the stamps that it has earned."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from pathlib import Path

from game import notices
from game.formats.tables import convert, field
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.rule_sets import (
    ALL_HILLS,
    ALL_STAMPS,
    COMEBACK,
    HILLS,
    PLAYED,
    win_against,
)
from game.rules.match import Side, ahead
from game.rules.stamps import STAMPS, StampKind
from game.session.bot import BOTS
from game.storage import paths
from game.storage.records import RecordFile

Rack = tuple[StampKind, ...]
STANDARD: Rack = tuple(STAMPS.values())


def achievements_in(arena: Arena, side: Side, rival: str) -> list[str]:
    """The ids of a person's achievements against a bot. A win counts for the weaker bots too."""
    achievements = [PLAYED.id]
    if arena.leader is side:
        achievements += [win_against(bot).id for bot in BOTS[: BOTS.index(rival) + 1]]
    if arena.hills:
        course = [(0, 0), *arena.course]
        gains = (after[side] - before[side] for before, after in pairwise(course))
        if any(gain == 3 * arena.hills.worth(second) for second, gain in enumerate(gains)):
            achievements.append(ALL_HILLS.id)
        late = course[arena.rules.seconds - arena.hills.rules.final_phase :]
        if arena.leader is side and side.rival in map(ahead, late):
            achievements.append(COMEBACK.id)
    return achievements


class AchievementFile(RecordFile[str]):
    version, title, key = 1, "file of Arena achievements", "feats"

    @staticmethod
    def path() -> Path:
        return paths.mode_folder(Arena.mode) / "feats.toml"

    @property
    def stamps(self) -> list[StampKind]:
        return [
            stamp
            for stamp in HILLS.prices
            if not stamp.achievement or stamp.achievement.id in self.rows
        ]

    def award(self, achievements: Iterable[str]) -> list[StampKind]:
        """Store those achievements, and return the stamps that they have newly earned."""
        had = self.stamps
        if (
            new := [achievement for achievement in achievements if achievement not in self.rows]
        ) and (why := self.save(*new)):
            notices.report(why)
        return [stamp for stamp in self.stamps if stamp not in had]

    def rack(self, names: str, used: Collection[StampKind] = ()) -> Rack:
        """The named stamps that are earned and those in `used`, filled up with standard ones."""
        chosen = (ALL_STAMPS[name] for name in names.split() if ALL_STAMPS.get(name) in self.stamps)
        order = list(dict.fromkeys((*chosen, *STANDARD, *HILLS.prices)))
        taken = sorted(order, key=lambda stamp: stamp not in used)[: HILLS.rack]
        return tuple(stamp for stamp in order if stamp in taken)

    def parsed(self, table: object) -> str:
        return str(field(convert(table, dict), "feat", str))

    def written(self, row: str) -> dict[str, object]:
        return {"feat": row}

    def kept(self, rows: list[str]) -> list[str]:
        return list(dict.fromkeys(rows))
