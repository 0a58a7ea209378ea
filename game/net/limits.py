"""The server's limits and everyone's timeouts. `docs/network.md` lists them."""

from dataclasses import dataclass, field
from time import monotonic

UPDATE_RATE = 10
"""Server updates a second. A real-time match advances one tick in each."""

MAX_ROOMS, MAX_CONNECTIONS, MAX_PER_ADDRESS = 200, 800, 24
MAX_MEMBERS = 10
MAX_NAME, MAX_REASON = 16, 200
MAX_TICK = 10_000
MAX_MISSED_TURNS = 3
MAX_LAG = 3 * UPDATE_RATE
"""The match waits for a player whose last confirmed board is more than this many ticks old."""
MAP_COST = 5
"""A map counts as this many messages, because it is slow to parse."""

# In bytes.
MAX_CLIENT_MESSAGE = 32_000
"""The largest map takes 20,000."""
MAX_SERVER_MESSAGE = 128_000
"""The largest holds a map and all the moves of a match."""
MAX_UNSENT = 256_000

# In seconds.
HELLO_TIMEOUT, RECONNECT_TIME, TURN_TIME, COUNTDOWN = 5, 30, 60, 3
IDLE_TIMEOUT = 30 * 60
PING_INTERVAL, PING_TIMEOUT, CLOSE_TIMEOUT = 2, 4, 1


@dataclass
class RateLimiter:
    """A token bucket that holds `capacity` tokens, and regains `rate` of them each second."""

    capacity: float
    rate: float
    _spent: float = 0
    _spent_at: float = field(default_factory=monotonic)

    @property
    def available(self) -> float:
        return self.capacity - max(0, self._spent - (monotonic() - self._spent_at) * self.rate)

    def take(self, amount: float = 1) -> bool:
        """Take that many tokens if there are enough, and return whether there were."""
        left = self.available - amount
        if left >= 0:
            self._spent, self._spent_at = self.capacity - left, monotonic()
        return left >= 0


def message_limiter() -> RateLimiter:
    return RateLimiter(100, 25)


def byte_limiter() -> RateLimiter:
    return RateLimiter(256_000, 20_000)


def guess_limiter() -> RateLimiter:
    """For wrong room codes."""
    return RateLimiter(6, 1 / 10)
