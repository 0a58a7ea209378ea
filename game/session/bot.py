"""A computer player in a match: it looks, thinks for as long as it is given, and moves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

import numpy as np

from game.engine import Chance
from game.engine.errors import one_of
from game.engine.keys import Ints
from game.plugins.teams import Teams
from game.work import Task, Work

BOTS = ("rookie", "scout", "tactician", "veteran", "master")
"""From the weakest to the strongest."""

Move = TypeVar("Move")
Thought = Work[Sequence[Move]]
"""Yields after each small piece of work, and returns the moves that it likes, best first."""


class BotStrategy(Protocol):
    @property
    def reaction(self) -> int:
        """The ticks from looking at the board to moving."""

    def wants_to_move(self, match: Any, seat: Any) -> bool: ...

    def think(self, match: Any, seat: Any, chance: Chance) -> Thought[Any]: ...


class Position(Protocol):
    @property
    def tick(self) -> int: ...
    def move_error(self, move: Any) -> str: ...


class Bot:
    """Its moves depend on the seed and the match, never on how its thinking is timed."""

    def __init__(self, strategy: BotStrategy, seat: int, seed: int) -> None:
        self._strategy, self._seat, self._seed = strategy, seat, seed
        self._thought: Task[Sequence[object]] | None = None
        self._due = 0

    def look(self, match: Position) -> None:
        if not self._thought and self._strategy.wants_to_move(match, self._seat):
            chance = Chance(self._seed, match.tick, "bot", Teams.layers[self._seat].name)
            self._thought = Task(self._strategy.think(match, self._seat, chance))
            self._due = match.tick + self._strategy.reaction

    def think(self, seconds: float) -> None:
        if self._thought:
            self._thought.run(seconds)

    def ready(self, match: Position) -> bool:
        return match.tick < self._due or not self._thought or self._thought.done

    def move(self, match: Position) -> object | None:
        """The board may have changed since it looked, so its first choice may be barred."""
        if match.tick < self._due or not self._thought:
            return None
        liked, self._thought = self._thought.result, None
        return next((move for move in liked if not match.move_error(move)), None)


def parse_bot(name: str) -> tuple[str, str]:
    """One of `BOTS`, and the handicap that may follow it after a colon, as in `master:30s`."""
    bot, _, handicap = name.lower().partition(":")
    return one_of(BOTS, "bot", bot), handicap


def best_first(values: Ints, chance: Chance) -> Ints:
    """Indices by falling value. Chance settles ties, or reading order would favour a side."""
    return np.lexsort((chance.numbers(len(values)), -values)).astype(np.int64)
