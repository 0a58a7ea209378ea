"""The stamps. Replays and solutions depend on their shapes and poses."""

from enum import Enum
from functools import cache

import numpy as np

from game.play.match import Side
from game.play.shapes import Stamp

POSES = 8
"""A pose is 0 to 3 quarter turns clockwise, plus 4 if the stamp is then flipped."""


class StampKind(Enum):
    BLOCK = "oo oo"
    GLIDER = ".o. ..o ooo"
    SPACESHIP = "o..o. ....o o...o .oooo"
    BOMB = ".oo oo. .o."
    FLARE = "ooo .o."
    PICKET = "o o o o o o o o o o"
    BURST = "ooo ..o ooo"
    CRUISER = "..oo... o....o. ......o o.....o .oooooo"
    ACORN = ".o..... ...o... oo..ooo"
    PUFFER = (
        "...o. ....o o...o .oooo ..... ..... ..... o.... .oo.. "
        "..o.. ..o.. .o... ..... ..... ...o. ....o o...o .oooo"
    )

    def __str__(self) -> str:
        return self.name.lower()


ALL_STAMPS = {str(kind): kind for kind in StampKind}
STAMPS = {name: ALL_STAMPS[name] for name in ("block", "glider", "spaceship", "bomb")}
"""The standard ones. The others are for the Arena's hills."""
_EASTWARD = {StampKind.BOMB: 4, StampKind.ACORN: 4}


@cache
def posed(kind: StampKind, pose: int) -> Stamp:
    stamp = Stamp.of_mask(np.array([[glyph == "o" for glyph in row] for row in kind.value.split()]))
    return stamp.turned(pose % 4).flipped() if pose >= 4 else stamp.turned(pose)


def turned(pose: int, quarters: int = 1) -> int:
    """The pose that looks like this one turned clockwise."""
    return 4 + (pose - quarters) % 4 if pose >= 4 else (pose + quarters) % 4


def flipped(pose: int) -> int:
    return (pose + 4) % POSES


def facing_rival(kind: StampKind, side: Side) -> int:
    """The pose in which it goes, or blows, towards the other side."""
    pose = _EASTWARD.get(kind, 0)
    return flipped(pose) if side is Side.BLUE else pose
