"""When a bot moves."""

from collections.abc import Iterable
from typing import NamedTuple

from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.rule_sets import SECOND
from game.play.match import Side
from game.play.stamps import StampKind

REACTION = SECOND // 2


class Pace(NamedTuple):
    """In generations."""

    rest: int = SECOND
    """Between its launches, at least."""
    awake: range = range(10**6)

    def allows(self, match: Arena, side: Side, stamps: Iterable[StampKind] = ()) -> bool:
        """Whether it could launch any of those stamps, by the time that it has thought."""
        price = max((match.rules.prices[stamp] for stamp in stamps), default=0)
        then = match.generation + REACTION
        rested = match.ready_at[side] and match.ready_at[side] - match.rules.pause + self.rest
        tenths = match.tenths[side] + match.rules.income * REACTION
        return then >= rested and then in self.awake and tenths >= price * SECOND


EAGER, SLOW = Pace(), Pace(rest=9 * SECOND // 2)
