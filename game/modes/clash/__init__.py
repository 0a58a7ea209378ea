"""Clash: equal colonies fight it out, and each side drops in cells of its own."""

from dataclasses import dataclass

from game.modes.clash import recording
from game.modes.clash.rules import LIMITS, RESERVES, TEAMS, fault
from game.modes.description import Mode
from game.session.bot import BOTS
from game.storage.settings import PLAYERS, Seats, among


@dataclass
class Options(Seats):
    green: str = among(BOTS[0], PLAYERS)
    yellow: str = among(BOTS[0], PLAYERS)
    teams: int = among(2, TEAMS)
    reserve: int = among(40, RESERVES)
    limit: int = among(1000, LIMITS)
    refill: bool = True


MODE = Mode("Clash", fault, options=Options, recording=recording.read)
