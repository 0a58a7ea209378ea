"""The Arena's controls, for one player and for two at one keyboard."""

from collections.abc import Mapping
from typing import NamedTuple

from game.parts.controls import FLIP, PICKS, TURN, letter
from game.ui.intents import Intent, legend


class KeySet(NamedTuple):
    """One player's keys."""

    directions: Mapping[Intent, tuple[int, int]]
    move: Intent
    place: Intent
    turn: Intent
    flip: Intent
    picks: tuple[Intent, ...]


def _directions(player: str, *keys: str) -> dict[Intent, tuple[int, int]]:
    ways = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}
    pairs = zip(ways, keys, strict=True)
    return {Intent(f"{player} {way}", key, repeats=True): ways[way] for way, key in pairs}


SOLO_KEYS = KeySet(
    _directions("aim", "@w @up", "@a @left", "@s @down", "@d @right"),
    legend("Arrows", "Aim", "Aim (also W A S D)"),
    Intent("launch", "return kp_enter", "Enter", "Place", "Place the stamp"),
    TURN,
    FLIP,
    PICKS[:4],
)
LEFT_KEYS = KeySet(
    _directions("red", "@w", "@a", "@s", "@d"),
    legend("WASD", "Aim", "Red aims"),
    Intent("red launch", "@e", "E", "Place", "Red places"),
    Intent("red turn", "@r", "R", "Turn", "Red turns"),
    Intent("red flip", "@f", "F", "Flip", "Red flips"),
    PICKS[:4],
)
RIGHT_KEYS = KeySet(
    _directions("blue", "@up", "@left", "@down", "@right"),
    legend("Arrows", "Aim", "Blue aims (also the mouse)"),
    Intent("blue launch", "return kp_enter", "Enter", "Place", "Blue places"),
    Intent("blue turn", "@o", "O", "Turn", "Blue turns"),
    Intent("blue flip", "@p", "P", "Flip", "Blue flips"),
    PICKS[6:],
)
PICK_FOUR = legend("1-4", "Choose", "Choose a stamp (also right click)")
SKIP = letter("skip lesson", "K", "Skip", "Skip the lesson")
