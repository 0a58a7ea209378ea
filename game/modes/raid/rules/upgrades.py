"""What a pilot may choose between waves. The rule that each one changes asks for its rank."""

from collections import Counter
from enum import StrEnum, auto

from game.engine import Chance

TOP_RANK = 2
_OFFERED = 3


class Upgrade(StrEnum):
    FAN = auto()
    PIERCE = auto()
    RICOCHET = auto()
    HEAVY = auto()
    SEEKER = auto()
    RAPID = auto()
    TAIL = auto()
    CHAIN = auto()
    RAM = auto()
    STASIS = auto()
    BURNER = auto()
    MAGNET = auto()
    SKIMMER = auto()
    OVERFLOW = auto()
    SHIELD = auto()
    SHOCK = auto()
    ESCORT = auto()


def offer(ranks: Counter[Upgrade], chance: Chance) -> tuple[Upgrade, ...]:
    left = [upgrade for upgrade in Upgrade if ranks[upgrade] < TOP_RANK]
    return tuple(left[n] for n in sorted(chance.sample(len(left), min(_OFFERED, len(left)))))
