"""The standard stamps. Stored replays and solutions depend on their pictures and poses."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from game.rules.match import Side
from game.rules.shapes import Stamp

POSES = 8
"""A pose is 0 to 3 quarter turns clockwise, plus 4 if the stamp is then flipped."""


class Achievement(NamedTuple):
    """Something that a player can achieve in the Arena."""

    id: str
    task: str


@dataclass(frozen=True)
class StampKind:
    """All that there is to know of a stamp, except its price, which belongs to a rule set."""

    id: str
    picture: str
    """Its rows, with spaces between them."""
    about: str
    achievement: Achievement | None = None
    """What earns it. Everybody has the stamps that need no achievement."""
    eastward: int = 0
    """The pose in which it flies, or blows, to the right."""
    flies_straight: bool = False
    starts_in_hand: bool = False
    """Whether it is the one that is selected when a match begins."""

    def __str__(self) -> str:
        return self.id

    def facing_rival(self, side: Side) -> int:
        return flipped(self.eastward) if side is Side.BLUE else self.eastward


BLOCK = StampKind("block", "oo oo", "Stops a ship, or stirs up debris.")
GLIDER = StampKind("glider", ".o. ..o ooo", "Cheap, and flies on the slant.", starts_in_hand=True)
SPACESHIP = StampKind(
    "spaceship", "o..o. ....o o...o .oooo", "Flies straight, to a far hill.", flies_straight=True
)
BOMB = StampKind("bomb", ".oo oo. .o.", "Blows forwards, and burns for long.", eastward=4)
STAMPS = {kind.id: kind for kind in (BLOCK, GLIDER, SPACESHIP, BOMB)}


@cache
def posed(kind: StampKind, pose: int) -> Stamp:
    rows = kind.picture.split()
    stamp = Stamp.of_mask(np.array([[glyph == "o" for glyph in row] for row in rows]))
    return stamp.turned(pose % 4).flipped() if pose >= 4 else stamp.turned(pose)


def turned(pose: int, quarters: int = 1) -> int:
    """The pose that looks like this one turned clockwise."""
    return 4 + (pose - quarters) % 4 if pose >= 4 else (pose + quarters) % 4


def flipped(pose: int) -> int:
    return (pose + 4) % POSES
