"""The puzzles' controls, and which of them each puzzle shows."""

from __future__ import annotations

from typing import NamedTuple

from game.formats.puzzle import PieceKind
from game.modes.puzzle.rules import pieces
from game.modes.puzzle.rules.attempt import Attempt
from game.screens.controls import NEXT_TOOL, PLAY, letter
from game.ui.intents import Intent

RETRY, CONTINUE = PLAY.relabelled("Try again"), PLAY.relabelled("Go on")
REWIND = letter("rewind", "Home", "Start", "Back to the start (or click the board)")
HINT = letter("hint", "H", "Hint", "Show the next hint, or hide it")
COUNTS = letter("counts", "C", "Counts", "Show every square's neighbours")
MIRROR = Intent("mirror", "f pad:lb", "Mirror", "Mirror the stamp; it keeps its course")
TAKE_BACK = Intent("lift", "pad:lt", "Take back")
NEXT_PIECE = NEXT_TOOL.relabelled("Next piece")
SKIP_PUZZLE = letter("skip puzzle", "K", "Skip", "Skip to the next puzzle")


_SHORT = 8
"""A puzzle of up to this many generations is worked out cell by cell."""
_SMALL = 60
"""A board of up to this many squares a side needs no zoom."""
_COUNTED = {PieceKind.CELL, PieceKind.ERASE, PieceKind.ROCK}


class VisibleControls(NamedTuple):
    """The controls that a puzzle has a use for. The others are hidden, but their keys work."""

    steps: bool
    speed: bool
    zoom: bool
    counts: bool
    turning: bool
    mirroring: bool

    @staticmethod
    def of(attempt: Attempt) -> VisibleControls:
        generations = attempt.puzzle.generations
        return VisibleControls(
            steps=generations > 1,
            speed=generations > _SHORT,
            zoom=max(attempt.level_board.box.size) > _SMALL,
            counts=generations <= _SHORT or not _COUNTED.isdisjoint(attempt.kinds),
            turning=any(map(pieces.can_turn, attempt.kinds)),
            mirroring=any(map(pieces.can_mirror, attempt.kinds)),
        )
