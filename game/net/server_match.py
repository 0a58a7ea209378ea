"""One match on the server, which checks the moves, orders them and keeps the time."""

from collections.abc import Callable, Collection
from math import ceil

from msgspec.structs import replace

from game.engine import BadInput
from game.net import limits, room_settings
from game.net import messages as m
from game.net.limits import UPDATE_RATE
from game.net.messages import ProtocolError, WaitingFor
from game.rules.match import Side
from game.session.digest import digest
from game.session.match_game import MatchGames

_GRACE_RECOVERY = 0.2
"""Seconds of reconnecting time that a player regains for each second that they stay connected.

If it all came back at once, a player could stall a match by disconnecting over and over.
"""


class ServerMatch:
    """Its timers count server updates."""

    def __init__(
        self, games: MatchGames, start: m.Start, broadcast: Callable[[m.Message], None]
    ) -> None:
        self._start, self._broadcast = start, broadcast
        self.state = room_settings.start_match(games, start.settings, start.seed)
        self.end: m.End | None = None
        self._broadcast_state = self.state
        """The state that the clients know, without the moves in `_new_moves`."""
        self._past_moves: list[tuple[int, str]] = []
        self._new_moves: list[str] = []
        self._digests = {0: digest(self.state)}
        self._confirmed_ticks, self._missed_turns = [0, 0], [0, 0]
        self._grace = [float(limits.RECONNECT_TIME * UPDATE_RATE)] * 2
        """How much longer the match would wait for each side."""
        self._turn_timer, self._start_timer = limits.TURN_TIME * UPDATE_RATE, self._start_delay
        self._paused = self._turn_taken = False
        self._countdown: m.Countdown | None = None

    @property
    def winner(self) -> Side | None:
        forfeit = self.end.forfeit if self.end else None
        return self.state.leader if forfeit is None else forfeit.rival

    def history(self) -> list[m.Message]:
        """The messages that bring a client up to date when it joins or reconnects."""
        tick = self.state.tick
        self._digests[tick] = now = digest(self._broadcast_state)
        start = replace(self._start, tick=tick, moves=tuple(self._past_moves), digest=now)
        return [start, *filter(None, [self.end or self._countdown])]

    def play(self, side: Side, message: m.Move) -> None:
        state = self.state
        if self._paused or self._start_timer:
            raise BadInput("The match is standing still.")
        if state.turn is not None and (state.turn is not side or self._turn_taken):
            raise BadInput("It is not your turn.")
        if state.turn is not None and message.tick != state.tick:
            raise BadInput("That turn has passed.")
        if message.move:
            move = state.parse(message.move)
            if state.side_of(move) is not side:
                raise ProtocolError("Nobody moves for the other side.")
            self.state = state.act(move)
            self._new_moves.append(str(move))
        self._turn_taken, self._missed_turns[side] = True, 0

    def confirm(self, side: Side | None, message: m.Confirm) -> None:
        tick = message.tick
        if message.match_id != self._start.match_id:
            return
        if self._digests.get(tick) != message.digest:
            raise ProtocolError(f"Your board differs from the server's in generation {tick}.")
        if side is not None:
            self._confirmed_ticks[side] = max(self._confirmed_ticks[side], tick)

    def forfeit(self, side: Side, why: str) -> None:
        """`why` follows the player's name in the message."""
        self._finish(m.End(side, f"{self._start.players[side].name} {why}."))

    def update(self, away: Collection[Side]) -> None:
        oldest = self.state.tick - limits.MAX_LAG
        missing = [side for side in Side if side in away or self._confirmed_ticks[side] < oldest]
        for side in Side:
            grace = self._grace[side] + (-1 if side in missing else _GRACE_RECOVERY)
            self._grace[side] = min(grace, limits.RECONNECT_TIME * UPDATE_RATE)
        self._paused = bool(missing)
        if missing:
            self._wait_for(min(missing, key=self._grace.__getitem__))
        elif self._start_timer:
            self._announce(WaitingFor.START, self._start_timer)
            self._start_timer -= 1
        elif self.state.turn is None or self._turn_taken:
            self._step()
        else:
            self._run_turn_timer(self.state.turn)

    @property
    def _start_delay(self) -> int:
        """Only a real-time match counts down before it starts or goes on."""
        return limits.COUNTDOWN * UPDATE_RATE if self.state.turn is None else 0

    def _wait_for(self, side: Side) -> None:
        self._start_timer = self._start_delay
        if self._grace[side] > 0:
            self._announce(WaitingFor.RETURN, self._grace[side], side)
        else:
            self.forfeit(side, "did not come back")

    def _run_turn_timer(self, side: Side) -> None:
        if self._turn_timer:
            self._announce(WaitingFor.MOVE, self._turn_timer, side)
            self._turn_timer -= 1
            return
        self._missed_turns[side] += 1
        if self._missed_turns[side] < limits.MAX_MISSED_TURNS:
            self._step()
        else:
            self.forfeit(side, f"let the clock run out {limits.MAX_MISSED_TURNS} times in a row")

    def _announce(self, waiting_for: WaitingFor, updates: float, side: Side | None = None) -> None:
        countdown = m.Countdown(waiting_for, ceil(updates / UPDATE_RATE), side)
        if countdown != self._countdown:
            self._countdown = countdown
            self._broadcast(countdown)

    def _step(self) -> None:
        moves, self._new_moves = tuple(self._new_moves), []
        self._past_moves += [(self.state.tick, move) for move in moves]
        state = self.state = self._broadcast_state = self.state.step()
        if state.over or state.turn is not None or not state.tick % UPDATE_RATE:
            self._digests[state.tick] = digest(state)
        self._turn_taken, self._countdown = False, None
        self._turn_timer = limits.TURN_TIME * UPDATE_RATE
        self._broadcast(m.Step(moves, self._digests.get(state.tick, "")))
        if state.over:
            self._finish(m.End())

    def _finish(self, end: m.End) -> None:
        self.end = end
        self._broadcast(end)
