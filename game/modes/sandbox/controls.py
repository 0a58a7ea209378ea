"""The sandbox's controls, beside those of any workbench."""

from game.parts.controls import letter
from game.ui.intents import Intent

RESET = Intent("reset", "home h", "Home", "Reset", "Back to the start (also H)")
JUMP = letter("jump", "J", "Go to", "Jump to a generation")
