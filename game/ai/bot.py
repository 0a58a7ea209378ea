"""A computer player in a match: it looks, thinks for as long as it is given, and moves."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from game.ai import arena, duel
from game.ai.mind import Mind, Thought
from game.engine import BadInput, Chance
from game.engine.errors import unknown
from game.formats.level import Mode
from game.play.arena import SECOND
from game.play.contest import AnyContest, Side
from game.play.pieces import PIECES

BOTS = tuple(arena.MINDS)
"""From the weakest to the strongest."""


def mind_called(name: str, mode: Mode) -> Mind[Any, Any]:
    """A bot's name, and in the Arena perhaps a handicap: `master:glider` or `master:30s`."""
    bot, _, handicap = name.lower().partition(":")
    if bot not in BOTS:
        raise unknown("bot", bot, BOTS)
    if mode is Mode.DUEL:
        if handicap:
            raise BadInput("only Arena bots take a handicap")
        return duel.MINDS[bot]
    if re.fullmatch(r"[0-9]{1,3}s", handicap):
        return replace(arena.MINDS[bot], wakes_at=int(handicap[:-1]) * SECOND)
    if not handicap:
        return arena.MINDS[bot]
    if handicap not in PIECES:
        raise unknown("handicap", handicap, [*PIECES, "30s"])
    return replace(arena.MINDS[bot], pieces=(PIECES[handicap],), opening=())


class Bot:
    """What it plays depends on the seed and the match, never on how its thinking was spread."""

    def __init__(self, mind: Mind[Any, Any], side: Side, seed: int) -> None:
        self._mind, self._side, self._seed = mind, side, seed
        self._thought: Thought[object] | None = None
        self._liked: Sequence[object] = ()
        self._due: int | None = None

    def look(self, contest: AnyContest) -> None:
        if self._due is None and self._mind.wants_to_move(contest, self._side):
            chance = Chance(self._seed, contest.generation, "bot", self._side.team.name)
            self._thought = self._mind.think(contest, self._side, chance)
            self._due = contest.generation + self._mind.reaction

    def think(self) -> bool:
        if self._thought:
            try:
                next(self._thought)
            except StopIteration as finished:
                self._thought, self._liked = None, finished.value
        return self._thought is not None

    def ready(self, contest: AnyContest) -> bool:
        return not (self._thought and self._due == contest.generation)

    def move(self, contest: AnyContest) -> object | None:
        """The board may have changed since it looked, so its first choice may be barred."""
        if self._due != contest.generation:
            return None
        while self.think():
            pass
        self._due = None
        return next((move for move in self._liked if not contest.objection(move)), None)
