"""When a bot moves."""

from typing import NamedTuple

from game.modes.arena.rules.arena import INCOME, SECOND, Arena
from game.play.match import Side

REACTION = SECOND // 2


class Pace(NamedTuple):
    """In generations."""

    rest: int = SECOND
    """Between its launches, at least."""
    awake: range = range(10**6)

    def allows(self, match: Arena, side: Side, price: int) -> bool:
        """Whether it could launch a stamp of that price, by the time that it has thought."""
        then = match.generation + REACTION
        rested = match.ready_at[side] and match.ready_at[side] - SECOND + self.rest
        tenths = match.tenths[side] + INCOME * REACTION
        return then >= rested and then in self.awake and tenths >= price * SECOND


EAGER, SLOW = Pace(), Pace(rest=9 * SECOND // 2)
