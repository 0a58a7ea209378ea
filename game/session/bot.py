"""A computer player in a match: it looks, thinks for as long as it is given, and moves."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from game.engine import BadInput, Chance
from game.engine.errors import unknown
from game.formats.level import Level, Mode
from game.modes.arena import bots as arena
from game.modes.arena.rules import SECOND
from game.modes.duel import bots as duel
from game.modes.validity import MATCHES
from game.play.match import AnyMatch, Side
from game.play.stamps import STAMPS
from game.session.mind import Mind
from game.session.session import Session
from game.work import Task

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
    if handicap not in STAMPS:
        raise unknown("handicap", handicap, [*STAMPS, "30s"])
    return replace(arena.MINDS[bot], kinds=(STAMPS[handicap],), opening=())


def match_with(bots: Mapping[Side, str], mode: Mode, level: Level, seed: int) -> Session[AnyMatch]:
    """A match in which the bots of those names play those sides."""
    # Whoever is asked first can take a square from the other, so the seed decides who is.
    sides = sorted(bots, reverse=bool(seed % 2))
    computers = {int(side): Bot(mind_called(bots[side], mode), side, seed) for side in sides}
    return Session(MATCHES[mode].start(level, seed), computers=computers)


class Bot:
    """What it plays depends on the seed and the match, never on how its thinking was spread."""

    def __init__(self, mind: Mind[Any, Any], side: Side, seed: int) -> None:
        self._mind, self._side, self._seed = mind, side, seed
        self._thought: Task[Sequence[object]] | None = None
        self._due: int | None = None

    def look(self, match: AnyMatch) -> None:
        if self._due is None and self._mind.wants_to_move(match, self._side):
            chance = Chance(self._seed, match.generation, "bot", self._side.team.name)
            self._thought = Task(self._mind.think(match, self._side, chance))
            self._due = match.generation + self._mind.reaction

    def think(self, seconds: float) -> None:
        if self._thought:
            self._thought.run(seconds)

    def ready(self, match: AnyMatch) -> bool:
        return self._due != match.generation or not self._thought or self._thought.done

    def move(self, match: AnyMatch) -> object | None:
        """The board may have changed since it looked, so its first choice may be barred."""
        if self._due != match.generation or not self._thought:
            return None
        liked, self._thought, self._due = self._thought.result, None, None
        return next((move for move in liked if not match.objection(move)), None)
