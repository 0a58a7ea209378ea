"""Clash: equal colonies fight it out, and each side may drop in a few cells of its own."""

from dataclasses import dataclass

from game.modes.clash.rules import fault
from game.modes.description import Mode
from game.storage.settings import among


@dataclass
class Options:
    teams: int = among(2, range(2, 5))
    reserve: int = among(40, range(1000))
    limit: int = among(1000, range(1, 100_000))


MODE = Mode("Clash", fault, options=Options)
