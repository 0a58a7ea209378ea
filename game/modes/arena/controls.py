"""The Arena's controls, for one player, for two at one keyboard, and for a gamepad."""

from typing import NamedTuple

from game.screens.controls import FLIP, NEXT_TOOL, PICKS, PREVIOUS_TOOL, TURN, letter
from game.ui.intents import Intent, legend
from game.ui.steering import D_PAD, Directions, direction_intents


class KeySet(NamedTuple):
    """One player's keys."""

    directions: Directions
    move: Intent
    place: Intent
    turn: Intent
    flip: Intent
    surge: Intent
    picks: tuple[Intent, ...] = ()
    steps: tuple[Intent, ...] = ()
    """The keys for the previous stamp and the next one."""

    @property
    def free(self) -> list[Intent]:
        """The controls that a player may rebind."""
        every = *self.directions, self.place, self.turn, self.flip, self.surge, *self.steps
        return [one for one in every if one.about and one not in PICKS]


_SOLO = direction_intents("aim", "Aim", "@up @w", "@left @a", "@down @s", "@right @d", repeats=True)
_RED = direction_intents("red", "Red aims", "@w", "@a", "@s", "@d", repeats=True)
_BLUE = direction_intents("blue", "Blue aims", "@up", "@left", "@down", "@right", repeats=True)
SOLO_KEYS = KeySet(
    _SOLO,
    legend("Arrows", "Aim", "Aim", parts=[*_SOLO], also="@w @a @s @d"),
    Intent("launch", "return kp_enter", "Place", "Place the stamp"),
    TURN,
    FLIP,
    PICKS[4].relabelled("Surge", "Take the surge"),
    PICKS[:4],
    (PREVIOUS_TOOL, NEXT_TOOL),
)
LEFT_KEYS = KeySet(
    _RED,
    legend("", "Aim", "Red aims", parts=[*_RED]),
    Intent("red launch", "@e", "Place", "Red places"),
    Intent("red turn", "@r", "Turn", "Red turns"),
    Intent("red flip", "@f", "Flip", "Red flips"),
    PICKS[4],
    PICKS[:4],
)
RIGHT_KEYS = KeySet(
    _BLUE,
    legend("Arrows", "Aim", "Blue aims (also the mouse)", parts=[*_BLUE]),
    Intent("blue launch", "return kp_enter", "Place", "Blue places"),
    Intent("blue turn", "@o", "Turn", "Blue turns"),
    Intent("blue flip", "@p", "Flip", "Blue flips"),
    PICKS[5],
    PICKS[6:],
)
PAD_KEYS = KeySet(
    direction_intents("pad", "", *D_PAD, repeats=True),
    legend("Stick", "Aim", "Aim with a gamepad", pad_cap="Stick"),
    Intent("pad launch", "pad:a", "Place", "Place the stamp"),
    TURN,
    Intent("pad flip", "pad:rb", "Flip", "Flip the stamp"),
    Intent("pad surge", "pad:lb", "Surge", "Take the surge"),
    steps=(PREVIOUS_TOOL, NEXT_TOOL),
)
PICK_FOUR = legend("1-4", "Choose", "Choose a stamp (also right click)", pad_cap=SOLO_KEYS.steps)
SKIP = letter("skip lesson", "K", "Skip", "Skip the lesson")
