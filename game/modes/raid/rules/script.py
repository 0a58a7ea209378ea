"""What a level's `[raid]` table says. It names enemies, goals and upgrades by their ids."""

from typing import Any, NamedTuple

import numpy as np

from game.engine import Marks, Squares
from game.flight.patterns import posed
from game.formats import picture
from game.formats.level import Level

KEY = "raid"
PALETTES = ("night", "rust", "ocean", "spore", "storm", "forge")
BLOCKS = {"wall": "#", "rock": "@", "grate": "H", "floor": "."}
"""The parts that fill a rectangle, and their glyphs."""
REFLECTOR = "reflector"
# It turns a glider through a right angle, and is ready for the next within 30 generations.
_REFLECTOR = picture.read("###.\n###.\n###.\n###@\n###.\n##@.\n.##.")


class Part(NamedTuple):
    """An enemy, a block or a reflector, with its top left corner on a given square."""

    put: str
    at: tuple[int, int]
    pose: int = 0
    size: tuple[int, int] = (1, 1)
    phase: int = 1
    strength: int = 0
    """If not 0, the enemy is held, and takes this much damage to turn."""
    charged: bool = False

    @property
    def is_enemy(self) -> bool:
        return self.put not in (*BLOCKS, REFLECTOR)

    def terrain(self) -> Marks:
        """What it builds. An enemy builds nothing."""
        if self.put in BLOCKS:
            return {BLOCKS[self.put]: Squares.of_mask(np.ones(self.size[::-1], np.bool_), *self.at)}
        marks = _REFLECTOR.marks if self.put == REFLECTOR else {}
        return {
            glyph: Squares.at(*posed(*one.points(), _REFLECTOR.box.size, self.pose)).moved(*self.at)
            for glyph, one in marks.items()
        }


class Wave(NamedTuple):
    name: str = ""
    goal: str = "turn"
    quota: int = 400
    speed: int = 14
    """Generations a second."""
    pace: int = 30
    """Arrivals a minute."""
    enemies: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    zone: tuple[int, ...] = ()
    """Its x, y, width and height."""
    rule: str = ""
    gentle: bool = False
    """For beginners: a ship starts with few bolts, and may stand still."""
    mutants: int = 0
    """At least this many land in a thousand generations."""

    @property
    def phases(self) -> int:
        return max((part.phase for part in self.parts), default=1)

    @property
    def enemy_ids(self) -> list[str]:
        """Those among its parts and those that arrive, each once."""
        return [*dict.fromkeys([*(one.put for one in self.parts if one.is_enemy), *self.enemies])]


class Script(NamedTuple):
    waves: tuple[Wave, ...] = ()
    """A level with no waves is a field for endless Raid."""
    mission: str = ""
    palette: str = PALETTES[0]
    start: tuple[int, ...] = ()
    """The ship's square, if it is not the middle one."""
    upgrades: tuple[str, ...] = ()
    medals: tuple[int, ...] = ()
    """The scores for silver and gold."""

    def table(self) -> dict[str, Any]:
        return dict(_plain(self))


def script_of(level: Level) -> Script:
    script = level.sections.get(KEY)
    return script if isinstance(script, Script) else Script()


def _plain(value: Any) -> Any:
    """As TOML holds it, without the values that are defaults."""
    if isinstance(value, Script | Wave | Part):
        usual = value._field_defaults
        return {key: _plain(one) for key, one in value._asdict().items() if one != usual.get(key)}
    return [*map(_plain, value)] if isinstance(value, tuple) else value
