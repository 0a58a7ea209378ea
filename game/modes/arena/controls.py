"""The Arena's controls, for one player, for two at one keyboard, and for a gamepad."""

from collections.abc import Mapping
from typing import NamedTuple

from game.parts.controls import FLIP, NEXT_TOOL, PICKS, PREVIOUS_TOOL, TURN, letter
from game.ui.intents import Intent, legend


class KeySet(NamedTuple):
    """One player's keys."""

    directions: Mapping[Intent, tuple[int, int]]
    move: Intent
    place: Intent
    turn: Intent
    flip: Intent
    surge: Intent
    picks: tuple[Intent, ...] = ()
    steps: tuple[Intent, ...] = ()
    """To the stamp before, and the one after."""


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
    PICKS[4].worded("Surge", "Take the surge"),
    PICKS[:4],
    (PREVIOUS_TOOL, NEXT_TOOL),
)
LEFT_KEYS = KeySet(
    _directions("red", "@w", "@a", "@s", "@d"),
    legend("WASD", "Aim", "Red aims"),
    Intent("red launch", "@e", "E", "Place", "Red places"),
    Intent("red turn", "@r", "R", "Turn", "Red turns"),
    Intent("red flip", "@f", "F", "Flip", "Red flips"),
    PICKS[4],
    PICKS[:4],
)
RIGHT_KEYS = KeySet(
    _directions("blue", "@up", "@left", "@down", "@right"),
    legend("Arrows", "Aim", "Blue aims (also the mouse)"),
    Intent("blue launch", "return kp_enter", "Enter", "Place", "Blue places"),
    Intent("blue turn", "@o", "O", "Turn", "Blue turns"),
    Intent("blue flip", "@p", "P", "Flip", "Blue flips"),
    PICKS[5],
    PICKS[6:],
)
PAD_KEYS = KeySet(
    _directions("pad", "pad:up", "pad:left", "pad:down", "pad:right"),
    legend("Stick", "Aim", "Aim with a gamepad", pad_cap="Stick"),
    Intent("pad launch", "pad:a", "A", "Place", "Place"),
    Intent("pad turn", "pad:y", "Y", "Turn", "Turn"),
    Intent("pad flip", "pad:rb", "RB", "Flip", "Flip"),
    Intent("pad surge", "pad:lb", "LB", "Surge", "Take the surge"),
    steps=(PREVIOUS_TOOL, NEXT_TOOL),
)
PICK_FOUR = legend("1-4", "Choose", "Choose a stamp (also right click)", pad_cap="LT, RT")
SKIP = letter("skip lesson", "K", "Skip", "Skip the lesson")
