"""What a level's `[raid]` table says: its waves, and what they are made of."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from game.formats.level import Level
from game.modes.raid.rules.upgrades import Upgrade

KEY = "raid"
PALETTES = ("night", "rust", "ocean", "spore", "storm")
BLOCKS = {"wall": "#", "rock": "@", "floor": "."}
"""Parts that fill a rectangle, and their glyphs."""
REFLECTOR = "reflector"


class Goal(StrEnum):
    TURN = auto()
    """`quota` cells."""
    CLEAR = auto()
    """Leave no red."""
    HOLD = auto()
    """For `quota` seconds, with red kept out of the zone."""
    GATHER = auto()
    """`quota` pick-ups."""
    BOSS = auto()
    """Beat the parts, a phase at a time."""


class Part(NamedTuple):
    """An enemy, a block or a reflector, with its top left corner on a given square."""

    put: str
    at: tuple[int, int]
    pose: int = 0
    size: tuple[int, int] = (1, 1)
    phase: int = 1


class Wave(NamedTuple):
    name: str = ""
    goal: Goal = Goal.TURN
    quota: int = 400
    speed: int = 14
    """Generations a second."""
    pace: int = 30
    """Arrivals a minute."""
    enemies: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    zone: tuple[int, ...] = ()
    """x, y, width and height."""
    rule: str = ""
    gentle: bool = False
    """For beginners: it starts with few bolts, and lets a ship stand still."""

    @property
    def phases(self) -> int:
        return max((part.phase for part in self.parts), default=1)


class Script(NamedTuple):
    waves: tuple[Wave, ...] = ()
    """With none, the level is a field for endless Raid."""
    mission: str = ""
    palette: str = PALETTES[0]
    start: tuple[int, ...] = ()
    """The ship's square, if not the middle."""
    upgrades: tuple[Upgrade, ...] = ()
    medals: tuple[int, ...] = ()
    """The scores for silver and gold."""

    def table(self) -> dict[str, Any]:
        return dict(_plain(self))


def script_of(level: Level) -> Script:
    script = level.sections.get(KEY)
    return script if isinstance(script, Script) else Script()


def _plain(value: Any) -> Any:
    if isinstance(value, Script | Wave | Part):
        usual = value._field_defaults
        return {key: _plain(one) for key, one in value._asdict().items() if one != usual.get(key)}
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    return str(value) if isinstance(value, str) else value
