"""How far a wave has come."""

from dataclasses import dataclass
from enum import Enum, auto

from game.modes.raid.rules.things import Foe


class Phase(Enum):
    BRIEFING = auto()
    """Ships may fly, and Life has not started."""
    FIGHT = auto()
    CLEARED = auto()
    CHOOSING = auto()
    WON = auto()
    LOST = auto()


@dataclass
class Progress:
    """Times are ticks of the run."""

    phase: Phase = Phase.BRIEFING
    since: int = 0
    """When the phase began."""
    turned: int = 0
    gathered: int = 0
    breaches: int = 0
    most_red: int = 0
    share: int = 0
    """Of the goal, in thousandths."""
    arrived: int = 0
    last_arrival: int = 0
    last_pick_up: int = 0
    life_owed: int = 0
    """Towards the next generation."""
    life_stopped_until: int = 0
    boss_phase: int = 1
    beaten: tuple[Foe, ...] = ()
