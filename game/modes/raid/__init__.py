"""Raid: fly a ship through living Life, and turn red to blue."""

from dataclasses import dataclass

from game.modes.description import Mode, Pilots
from game.modes.raid import flights, levels
from game.modes.raid.bots import PILOTS
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.contract import GAME
from game.modes.raid.rules.settings import MOST_PLAYERS, NORMAL
from game.storage.settings import among


@dataclass
class Options:
    difficulty: str = among(NORMAL, CURRENT_RULES.difficulties)
    players: int = among(1, range(1, MOST_PLAYERS + 1))
    mouse_alone: bool = False


MODE = Mode(
    GAME.title,
    levels.level_error,
    levels.level_warning,
    options=Options,
    section=levels.read_script,
    game=GAME,
    pilots=Pilots([*PILOTS], [*CURRENT_RULES.difficulties], flights.reported),
)
