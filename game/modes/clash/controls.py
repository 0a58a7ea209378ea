"""Clash's controls."""

from game.parts.controls import letter
from game.ui.intents import legend

PICK_FIVE = legend("1-5", "Choose", "Choose what to drop", pad_cap="LT, RT")
NEXT_TEAM = letter("next team", "X", "Switch colour", "Play the next human's colour")
REMATCH = letter("rematch", "R", "Rematch")
