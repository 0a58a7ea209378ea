"""Which controls a puzzle has any use for. The screen shows no others, though their keys work."""

from __future__ import annotations

from typing import NamedTuple

from game.formats.puzzle import PieceKind
from game.modes.puzzle.rules import pieces
from game.modes.puzzle.rules.attempt import Attempt

_SHORT = 8
"""A puzzle of up to this many generations is worked out cell by cell."""
_SMALL = 60
"""A board of up to this many squares a side is plain to see as a whole."""
_COUNTED = {PieceKind.CELL, PieceKind.ERASE, PieceKind.ROCK}


class Needs(NamedTuple):
    steps: bool
    speed: bool
    zoom: bool
    counts: bool
    turning: bool
    mirroring: bool

    @staticmethod
    def of(attempt: Attempt) -> Needs:
        generations = attempt.puzzle.generations
        return Needs(
            steps=generations > 1,
            speed=generations > _SHORT,
            zoom=max(attempt.untouched.box.size) > _SMALL,
            counts=generations <= _SHORT or not _COUNTED.isdisjoint(attempt.items),
            turning=any(map(pieces.turns, attempt.items)),
            mirroring=any(map(pieces.mirrors, attempt.items)),
        )
