"""The puzzles' controls."""

from game.parts.controls import PLAY, letter

RETRY, GO_ON = PLAY.worded("Try again"), PLAY.worded("Go on")
REWIND = letter("rewind", "Home", "Start", "Back to the start (or click the board)")
HINT = letter("hint", "H", "Hint", "Show or hide the hint")
COUNTS = letter("counts", "C", "Counts", "Show every square's neighbours")
SKIP_PUZZLE = letter("skip puzzle", "K", "Skip", "Skip to the next puzzle")
