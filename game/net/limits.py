"""What a server puts up with, and how long everyone waits. `docs/network.md` states them all."""

from dataclasses import dataclass, field
from time import monotonic

BEATS = 10
"""A second. In each, a match in real time makes one generation."""

ROOMS, CONNECTIONS, FROM_ONE_ADDRESS = 200, 800, 24
IN_A_ROOM = 10
LARGEST_MESSAGE = 32_000
"""In bytes, from a client. The largest map is 20,000."""
LARGEST_ANSWER = 128_000
"""From a server, which may have a match's moves to add to its map."""
MOST_UNREAD = 256_000
LONGEST_NAME, LONGEST_REASON = 16, 200
LAST_TICK = 10_000

# In seconds.
TO_SAY_HELLO, TO_RETURN, TO_MOVE, COUNTDOWN = 5, 30, 60, 3
IDLE_ROOM = 30 * 60
PING_EVERY, TO_ANSWER, TO_CLOSE = 2, 4, 1

TURNS_MISSED = 3
"""In a row. The last of them forfeits."""
FURTHEST_AHEAD = 3 * BEATS
"""Of the last board that a player has confirmed. Beyond it, the match waits for them."""
MAP_COST = 5
"""In messages, because reading one is work."""


@dataclass
class Allowance:
    """So much at once, and so much more each second."""

    most: float
    rate: float
    _spent: float = 0
    _at: float = field(default_factory=monotonic)

    @property
    def left(self) -> float:
        return self.most - max(0, self._spent - (monotonic() - self._at) * self.rate)

    def take(self, amount: float = 1) -> bool:
        """Say whether there was that much."""
        left = self.left - amount
        if left >= 0:
            self._spent, self._at = self.most - left, monotonic()
        return left >= 0


def for_messages() -> Allowance:
    return Allowance(100, 25)


def for_bytes() -> Allowance:
    return Allowance(256_000, 20_000)


def for_guesses() -> Allowance:
    return Allowance(6, 1 / 10)
