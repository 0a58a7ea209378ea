"""The puzzles' controls."""

from game.parts.controls import NEXT_TOOL, PLAY, letter
from game.ui.intents import Intent

RETRY, GO_ON = PLAY.relabelled("Try again"), PLAY.relabelled("Go on")
REWIND = letter("rewind", "Home", "Start", "Back to the start (or click the board)")
HINT = letter("hint", "H", "Hint", "Show the next hint, or hide it")
COUNTS = letter("counts", "C", "Counts", "Show every square's neighbours")
MIRROR = Intent("mirror", "f pad:lb", "Mirror", "Mirror the stamp; it keeps its course")
TAKE_BACK = Intent("lift", "pad:lt", "Take back")
NEXT_PIECE = NEXT_TOOL.relabelled("Next piece")
SKIP_PUZZLE = letter("skip puzzle", "K", "Skip", "Skip to the next puzzle")
