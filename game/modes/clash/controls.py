"""Clash's controls."""

from game.parts.controls import NEXT_TOOL, PREVIOUS_TOOL, letter
from game.ui.intents import legend

PICK_FIVE = legend("1-5", "Choose", "Choose what to drop", pad_cap=(PREVIOUS_TOOL, NEXT_TOOL))
NEXT_TEAM = letter("next team", "X", "Switch colour", "Play the next human's colour")
REMATCH = letter("rematch", "R", "Rematch")
