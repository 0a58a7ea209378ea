"""Raid: fly a ship through living Life, and turn red to blue."""

from dataclasses import dataclass

from game.modes.description import Mode, Pilots
from game.modes.raid import flights, levels, trials
from game.modes.raid.bots.pilots import PILOTS
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.contract import GAME
from game.modes.raid.online import ONLINE
from game.modes.raid.rules.settings import MOST_PLAYERS, NORMAL
from game.storage.settings import among

_THREATS = range(len(CURRENT_RULES.hardships) + 1)


@dataclass
class Options:
    difficulty: str = among(NORMAL, CURRENT_RULES.difficulties)
    players: int = among(1, range(1, MOST_PLAYERS + 1))
    mouse_alone: bool = False
    ship: str = among(CURRENT_RULES.ship.id, CURRENT_RULES.ships)
    threat: int = among(0, _THREATS)
    design: str = ""
    """The workshop's pattern, in RLE."""
    takes_design: bool = False
    own_levels: bool = False
    """Whether the player's own levels come up as stops."""


MODE = Mode(
    GAME.title,
    levels.level_error,
    trials.level_warning,
    options=Options,
    section=levels.read_script,
    game=GAME,
    online=ONLINE,
    pilots=Pilots(
        [*PILOTS], [*CURRENT_RULES.difficulties], [*CURRENT_RULES.ships], _THREATS, flights.reported
    ),
)
