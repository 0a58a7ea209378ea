"""A computer player in a match: it looks, thinks for as long as it is given, and moves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from game import mode_registry
from game.engine import Chance, Layer
from game.engine.errors import unknown
from game.formats.level import Level
from game.formats.replay import CLASSIC
from game.play.match import AnyMatch, Side
from game.session.mind import Mind
from game.session.session import Session
from game.work import Task

BOTS = ("rookie", "scout", "tactician", "veteran", "master")
"""From the weakest to the strongest."""


def mind_called(name: str, mode: str, scoring: str = CLASSIC) -> Mind[Any, Any]:
    """A bot's name, and perhaps a handicap after a colon, as in `master:30s`."""
    bot, _, handicap = name.lower().partition(":")
    if bot not in BOTS:
        raise unknown("bot", bot, BOTS)
    mind = mode_registry.mode(mode).mind
    assert mind, mode
    return mind(bot, handicap, scoring)


def rules_of(mode: str) -> type[AnyMatch]:
    rules = mode_registry.mode(mode).match
    assert rules, mode
    return rules


def match_with(
    bots: Mapping[Side, str], mode: str, level: Level, seed: int, scoring: str = CLASSIC
) -> Session[AnyMatch]:
    """A match in which the bots of those names play those sides."""
    # Whoever is asked first can take a square from the other, so the seed decides who is.
    sides = sorted(bots, reverse=bool(seed % 2))
    computers = {int(s): Bot(mind_called(bots[s], mode, scoring), s, seed) for s in sides}
    return Session(rules_of(mode).start(level, seed, scoring), computers=computers)


class Seat(Protocol):
    """A `Side`, or one of the teams of a mode that has more than two."""

    @property
    def team(self) -> Layer: ...


class Position(Protocol):
    @property
    def generation(self) -> int: ...
    def objection(self, move: Any) -> str: ...


class Bot:
    """What it plays depends on the seed and the match, never on how its thinking was spread."""

    def __init__(self, mind: Mind[Any, Any], side: Seat, seed: int) -> None:
        self._mind, self._side, self._seed = mind, side, seed
        self._thought: Task[Sequence[object]] | None = None
        self._due = 0

    def look(self, match: Position) -> None:
        if not self._thought and self._mind.wants_to_move(match, self._side):
            chance = Chance(self._seed, match.generation, "bot", self._side.team.name)
            self._thought = Task(self._mind.think(match, self._side, chance))
            self._due = match.generation + self._mind.reaction

    def think(self, seconds: float) -> None:
        if self._thought:
            self._thought.run(seconds)

    def ready(self, match: Position) -> bool:
        return match.generation < self._due or not self._thought or self._thought.done

    def move(self, match: Position) -> object | None:
        """The board may have changed since it looked, so its first choice may be barred."""
        if match.generation < self._due or not self._thought:
            return None
        liked, self._thought = self._thought.result, None
        return next((move for move in liked if not match.objection(move)), None)
