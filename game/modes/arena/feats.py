"""What a player has done in the Arena, and the stamps that it has earned."""

from collections.abc import Collection, Iterable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from game import notices
from game.formats.tables import convert, field
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.rule_sets import HILLS
from game.play.match import Side, ahead
from game.play.stamps import ALL_STAMPS, STAMPS, StampKind
from game.session.bot import BOTS
from game.storage import paths
from game.storage.records import RecordFile

Rack = tuple[StampKind, ...]
STANDARD: Rack = tuple(STAMPS.values())


class Role(NamedTuple):
    about: str
    feat: str = ""
    how: str = ""
    """To earn it."""


ROLES = {
    StampKind.BLOCK: Role("Stops a ship, or stirs up debris."),
    StampKind.GLIDER: Role("Cheap, and flies on the slant."),
    StampKind.SPACESHIP: Role("Flies straight, to a far hill."),
    StampKind.BOMB: Role("Blows forwards, and burns for long."),
    StampKind.FLARE: Role("Small. Paints a spot at once.", "played", "Play a match to its end."),
    StampKind.PICKET: Role("Stands, and repaints a strip for ever.", "beat rookie", "Beat Rookie."),
    StampKind.BURST: Role("Fills a hill fast.", "all hills", "Hold all three hills at once."),
    StampKind.CRUISER: Role("A heavy ship, with a wide track.", "beat scout", "Beat Scout."),
    StampKind.ACORN: Role(
        "Slow to start, and then takes over.", "comeback", "Win from behind in the final phase."
    ),
    StampKind.PUFFER: Role(
        "Flies straight, and leaves a fire.", "beat tactician", "Beat Tactician."
    ),
}


def feats_in(arena: Arena, side: Side, rival: str) -> list[str]:
    """Of a person against a bot. A win over one counts against the weaker ones too."""
    feats = ["played"]
    if arena.leader is side:
        feats += [f"beat {bot}" for bot in BOTS[: BOTS.index(rival) + 1]]
    if arena.hills:
        course = [(0, 0), *arena.course]
        gains = (after[side] - before[side] for before, after in pairwise(course))
        if any(gain == 3 * arena.hills.worth(second) for second, gain in enumerate(gains)):
            feats.append("all hills")
        late = course[arena.rules.seconds - arena.hills.rules.final_phase :]
        if arena.leader is side and side.rival in map(ahead, late):
            feats.append("comeback")
    return feats


class FeatFile(RecordFile[str]):
    version, title, key = 1, "file of Arena feats", "feats"

    @staticmethod
    def path() -> Path:
        return paths.mode_folder(Arena.mode) / "feats.toml"

    @property
    def stamps(self) -> list[StampKind]:
        return [stamp for stamp, role in ROLES.items() if role.feat in ("", *self.rows)]

    def award(self, feats: Iterable[str]) -> list[StampKind]:
        """Store those feats, and return the stamps that they have newly earned."""
        had = self.stamps
        if (new := [feat for feat in feats if feat not in self.rows]) and (why := self.save(*new)):
            notices.report(why)
        return [stamp for stamp in self.stamps if stamp not in had]

    def rack(self, names: str, used: Collection[StampKind] = ()) -> Rack:
        """Those of the names that are earned, made up to a whole rack with standard stamps."""
        chosen = (ALL_STAMPS[name] for name in names.split() if ALL_STAMPS.get(name) in self.stamps)
        order = list(dict.fromkeys((*chosen, *STANDARD, *ROLES)))
        taken = sorted(order, key=lambda stamp: stamp not in used)[: HILLS.rack]
        return tuple(stamp for stamp in order if stamp in taken)

    def parsed(self, table: object) -> str:
        return str(field(convert(table, dict), "feat", str))

    def written(self, row: str) -> dict[str, object]:
        return {"feat": row}

    def kept(self, rows: list[str]) -> list[str]:
        return list(dict.fromkeys(rows))
