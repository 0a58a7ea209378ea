"""What a way of playing must offer."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

import numpy as np

from game.engine import Chance
from game.engine.keys import Ints
from game.work import Work

Move = TypeVar("Move")
Thought = Work[Sequence[Move]]
"""Yields after each small piece of work, and returns the moves that it likes, best first."""

_State = TypeVar("_State", contravariant=True)
_Choice = TypeVar("_Choice", covariant=True)


class Mind(Protocol[_State, _Choice]):
    @property
    def reaction(self) -> int:
        """The generations from looking at the board to moving."""

    def wants_to_move(self, match: _State, side: Any) -> bool: ...

    def think(self, match: _State, side: Any, chance: Chance) -> Thought[_Choice]: ...


def best_first(values: Ints, chance: Chance) -> Ints:
    """Indices by falling value. Chance settles ties, or reading order would favour a side."""
    return np.lexsort((chance.numbers(len(values)), -values)).astype(np.int64)
