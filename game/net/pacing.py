"""How far ahead of the server a client runs, so that its controls arrive in time.

A player who is near the server runs further ahead than that needs, level with the farthest one.
Then each learns of the other's controls equally late.
"""

from collections import deque
from collections.abc import Callable
from statistics import median
from typing import Any

from game.net import messages as m
from game.session.rollback import Rollback

MAX_PREDICTION = 1 / 6
"""In seconds. Any further lead that is needed becomes input delay."""
_PING_INTERVAL, _SAMPLES = 0.25, 16
_COVERED = 0.8
"""The lead is enough for this share of the recent round trips."""
_MAX_LEAD = 1

# In ticks.
_SPARE = 2
"""The server runs ticks in pairs, and a move is asked for as its tick ends."""
_JUMP, _STALL = 6, 10
"""A client that is this far behind jumps, and one that is this far ahead stands still."""
_CORRECTION, _MAX_CORRECTION = 0.03, 0.25
"""Otherwise its speed changes by this share for each tick that it is off."""


class Pacing:
    def __init__(
        self, rollback: Rollback[Any], tick_rate: float, send: Callable[[m.Ping], object]
    ) -> None:
        self._rollback, self._rate, self._send = rollback, tick_rate, send
        self._round_trips: deque[float] = deque(maxlen=_SAMPLES)
        self._time = self._next_ping = self._longest_trip = 0.0
        self.ahead = 0.0
        """The share of the next tick's time that has passed."""

    @property
    def round_trip(self) -> float:
        """In seconds."""
        return median(self._round_trips or [0])

    def wait(self, elapsed: float) -> None:
        """Let time pass. The pings also tell the server that this player is still there."""
        self._time += elapsed
        if self._time >= self._next_ping:
            self._next_ping = self._time + _PING_INTERVAL
            self._send(m.Ping(round(1000 * self._time), round(1000 * self._covered_trip)))

    def echoed(self, ping: m.Ping) -> None:
        self._round_trips.append(max(0, self._time - ping.sent / 1000))
        self._longest_trip = ping.round_trip / 1000

    def run(self, elapsed: float) -> None:
        """Show as many predicted ticks as that time calls for."""
        rollback, seated = self._rollback, self._rollback.seat is not None
        own, longest = (self._covered_trip, self._longest_trip) if seated else (0, 0)
        needed, level = (trip * self._rate + _SPARE for trip in (own, (own + longest) / 2))
        prediction = min(max(needed, level), MAX_PREDICTION * self._rate)
        rollback.delay = max(0, round(needed - prediction))
        target = rollback.confirmed.tick + prediction
        behind = target - rollback.state.tick - self.ahead
        correction = max(-_MAX_CORRECTION, min(_CORRECTION * behind, _MAX_CORRECTION))
        passed = elapsed * self._rate * (1 + correction)
        self.ahead += behind if behind > _JUMP + passed else passed
        while self.ahead >= 1:
            self.ahead -= 1
            if rollback.state.tick > target + _STALL or not rollback.advance():
                self.ahead = 0

    @property
    def _covered_trip(self) -> float:
        trips = sorted(self._round_trips or [0])
        return min(trips[int(_COVERED * len(trips))], _MAX_LEAD)
