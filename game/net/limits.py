"""The server's limits and everyone's timeouts. `docs/network.md` lists them."""

from dataclasses import dataclass, field
from time import monotonic

UPDATE_RATE = 30
"""Server updates a second. In each, a match runs as many ticks as its game has in that time."""

MAX_ROOMS, MAX_CONNECTIONS, MAX_PER_ADDRESS = 200, 800, 24
MAX_MEMBERS = 10
MAX_NAME, MAX_REASON = 16, 200
MAX_MISSED_TURNS = 3
MAX_WAITING_CONTROLS = 120
"""Of one player. One is made in each tick."""
MAX_MOVES_A_MESSAGE = 1500
"""A match's past is sent in parts of about this size."""
MESSAGE_COST = 4
"""Any message but a player's controls counts as this many."""

# In bytes.
MAX_CLIENT_MESSAGE = 32_000
"""The largest map takes 20,000."""
MAX_SERVER_MESSAGE = 200_000
MAX_UNSENT = 400_000

# In seconds.
HELLO_TIMEOUT, RECONNECT_TIME, COUNTDOWN = 5, 30, 3
MAX_LAG = 3
"""A match waits for a player whose last confirmed board is older than this."""
MAX_SILENCE = 1
"""A predicted match also waits for a player who has sent nothing for this long."""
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
    return RateLimiter(400, 100)


def work_limiter() -> RateLimiter:
    """For the processor's seconds. Reading a map, pricing a design or starting a game is slow."""
    return RateLimiter(3, 1 / 20)


def byte_limiter() -> RateLimiter:
    return RateLimiter(256_000, 20_000)


def guess_limiter() -> RateLimiter:
    """For wrong room codes."""
    return RateLimiter(6, 1 / 10)
