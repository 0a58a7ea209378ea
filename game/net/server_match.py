"""One match on the server, which checks the moves, orders them and keeps the time."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil, floor
from typing import Any

from msgspec.structs import replace

from game.engine import BadInput
from game.net import limits, room_settings
from game.net import messages as m
from game.net.limits import UPDATE_RATE
from game.net.match_log import MatchLog
from game.net.messages import ProtocolError, WaitingFor
from game.session.digest import digest
from game.session.online_game import OnlineGames
from game.session.replay import Recorder
from game.session.state import Input

_GRACE_RECOVERY = 0.2
"""Seconds of reconnecting time that a player regains for each second that the match runs.

If it all came back at once, a player could stall a match by disconnecting over and over.
"""
_LEAST_LAG = 3
"""In ticks, for a game that has few."""


@dataclass
class _Person:
    """What the match knows of someone who has a seat. Timers count server updates."""

    pause_left: float
    grace: float = field(default_factory=lambda: limits.RECONNECT_TIME * UPDATE_RATE)
    """How much longer the match would wait for them to come back."""
    confirmed: int | None = 0
    """The last tick that they have confirmed, or None from a break until they have caught up."""
    silence: int = 0
    round_trip: int = 0
    """In milliseconds, as they report it."""
    missed_turns: int = 0
    pausing: bool = False
    controls: deque[Input] = field(default_factory=deque)


class ServerMatch:
    """It never goes back, so nothing that a client sends can change a tick that has been run."""

    def __init__(
        self, games: OnlineGames, start: m.Start, broadcast: Callable[[m.Message], None]
    ) -> None:
        self.start, self._broadcast = start, broadcast
        self._online = online = games[start.settings.mode]
        first = room_settings.first_state(games, start.settings, start.seed)
        self._game, self._sides = online.game, online.sides(first)
        recorder = Recorder(online.game, first)
        self._session, self._log = recorder.session(), MatchLog(recorder)
        self._session.on_input.append(self._log.add)
        bots = [None if one.member_id else online.stand_in for one in start.players]
        self._session.attach(online.game.bots(bots, first))
        pause = online.pause_time * UPDATE_RATE
        self._people = {seat: _Person(pause) for seat, bot in enumerate(bots) if bot is None}
        self.end: m.End | None = None
        self._known = first
        """The state that the clients know, without any moves of the present tick."""
        self._digests = {0: digest(first)}
        self._turn_timer, self._start_timer = online.turn_time * UPDATE_RATE, self._start_delay
        self._waiting = self._turn_taken = False
        self._running_updates = 0
        self._countdown: m.Countdown | None = None

    @property
    def scores(self) -> tuple[int, ...]:
        return self._game.result(self._known).scores

    @property
    def winner(self) -> int | None:
        """A side, unless the players share one."""
        seat = self.end.forfeit if self.end else None
        forfeit = None if seat is None else seat % self._sides
        result = replace(self._game.result(self._known), forfeit=forfeit)
        return result.leader if self._sides > 1 else None

    @property
    def longest_round_trip(self) -> int:
        return max((person.round_trip for person in self._people.values()), default=0)

    def past(self, tick: int) -> tuple[m.Past, m.End | m.Countdown | None]:
        """The part of the match that begins at that tick, and what a client hears after it."""
        now = self._known.tick
        if tick > now:
            raise ProtocolError("The match has not come that far.")
        if now not in self._digests:
            self._digests[now] = digest(self._known)
        part = self._log.past(tick, now, self._digests[now])
        return part, (self.end or self._countdown) if part.last else None

    def receive(self, seat: int | None, message: m.MatchRequest) -> None:
        person = self._people.get(seat) if seat is not None else None
        if person:
            person.silence = 0
        if isinstance(message, m.Confirm):
            self._confirm(person, message)
        elif person and isinstance(message, m.Ping):
            person.round_trip = message.round_trip
        elif self.end or isinstance(message, m.Ping | m.Fetch):
            pass
        elif seat is None:
            raise ProtocolError("A watcher cannot move.")
        elif not person:
            pass  # It was sent before the client knew that a bot has its seat.
        elif isinstance(message, m.Controls):
            self._queue(person, seat, message)
        elif isinstance(message, m.Move):
            self._play(seat, message)
            person.missed_turns = 0
        elif isinstance(message, m.Pause):
            self._pause(person, paused=message.paused)
        else:
            self.leave(seat, "has given up")

    def disconnect(self, seat: int | None) -> None:
        """The match waits until that player has caught up again."""
        if seat is not None and (person := self._people.get(seat)):
            person.confirmed, person.pausing = None, False
            person.controls.clear()

    def leave(self, seat: int, why: str) -> None:
        """A bot takes the seat if a partner is left. `why` follows the player's name."""
        if not self._people.pop(seat, None):
            return
        players, bot = [*self.start.players], self._online.stand_in
        reason = f"{players[seat].name} {why}."
        if bot and any((other - seat) % self._sides == 0 for other in self._people):
            players[seat] = m.Player(bot.title())
            self.start = replace(self.start, players=tuple(players))
            stand_in = self._game.bot(bot, self._known, seat)
            self._session.attach({**self._session.controllers, seat: stand_in})
            self._broadcast(m.StandIn(seat, reason))
        else:
            self._finish(m.End(seat, reason))

    def update(self) -> None:
        for person in self._people.values():
            person.silence += 1
        missing = [seat for seat, person in self._people.items() if self._is_missing(person)]
        pausing = [seat for seat, person in self._people.items() if person.pausing]
        if missing:
            self._wait_for_return(missing)
        elif pausing:
            self._wait_for_pause(pausing[0])
        elif self._start_timer:
            self._announce(WaitingFor.START, self._start_timer)
            self._start_timer -= 1
        elif (turn := self._turn) in self._people and not self._turn_taken:
            self._run_turn_timer(turn)
        else:
            self._run()
        self._waiting = bool(missing or pausing)

    @property
    def _turn(self) -> Any:
        return self._online.turn(self._known)

    @property
    def _start_delay(self) -> int:
        """Only a match in real time counts down before it starts or goes on."""
        return limits.COUNTDOWN * UPDATE_RATE if self._turn is None else 0

    def _parsed(self, seat: int, message: m.Move | m.Controls) -> object:
        move, prediction = self._game.parse_move(seat, message.move), self._online.prediction
        if not self._online.allows(self._known, seat, move):
            raise ProtocolError("Nobody moves for another player.")
        if bool(prediction and prediction.is_controls(move)) != isinstance(message, m.Controls):
            raise ProtocolError("That kind of move is not sent in that way.")
        return move

    def _queue(self, person: _Person, seat: int, message: m.Controls) -> None:
        move, now = self._parsed(seat, message), self._known.tick
        if len(person.controls) >= limits.MAX_WAITING_CONTROLS:
            raise ProtocolError("Those are more controls than there are ticks for.")
        tick = max(message.tick, person.controls[-1].tick + 1 if person.controls else now)
        person.controls.append(Input(tick, seat, move))
        if tick < now + limits.MAX_WAITING_CONTROLS:
            self._broadcast(m.Upcoming(tick, seat, message.move))

    def _play(self, seat: int, message: m.Move) -> None:
        turn = self._turn
        if turn is None and (self._waiting or self._start_timer):
            raise BadInput("The match is standing still.")
        if turn is not None and (turn != seat or self._turn_taken):
            raise BadInput("It is not your turn.")
        if turn is not None and message.tick != self._known.tick:
            raise BadInput("That turn has passed.")
        self._make(seat, self._parsed(seat, message) if message.move else self._online.default_move)

    def _make(self, seat: int, move: object | None) -> None:
        if move is not None:
            self._session.act(move, seat)
        self._turn_taken = True

    def _confirm(self, person: _Person | None, message: m.Confirm) -> None:
        if message.match_id != self.start.match_id:
            return
        if self._digests.get(message.tick) != message.digest:
            raise ProtocolError(f"Your board differs from the server's at tick {message.tick}.")
        if person:
            person.confirmed = max(person.confirmed or 0, message.tick)

    def _pause(self, person: _Person, *, paused: bool) -> None:
        """The countdown that follows is paid for too, or short pauses could stall the match."""
        if paused and not person.pausing:
            if person.pause_left <= limits.COUNTDOWN * UPDATE_RATE:
                raise BadInput("You have used up your pauses, so the game goes on.")
            person.pause_left -= limits.COUNTDOWN * UPDATE_RATE
        person.pausing = paused

    def _is_missing(self, person: _Person) -> bool:
        oldest = self._known.tick - max(_LEAST_LAG, limits.MAX_LAG * self._game.tick_rate)
        silent = self._online.prediction and person.silence > limits.MAX_SILENCE * UPDATE_RATE
        return person.confirmed is None or person.confirmed < oldest or bool(silent)

    def _wait_for_return(self, missing: list[int]) -> None:
        """They pay for the countdown too, so far as they have made it longer."""
        for seat in missing:
            self._people[seat].grace -= 1 + self._start_delay - self._start_timer
        self._start_timer = self._start_delay
        grace, seat = min((self._people[seat].grace, seat) for seat in missing)
        if grace > 0:
            self._announce(WaitingFor.RETURN, grace, seat)
        else:
            self.leave(seat, "did not come back")

    def _wait_for_pause(self, seat: int) -> None:
        person, self._start_timer = self._people[seat], self._start_delay
        self._announce(WaitingFor.PAUSE, person.pause_left, seat)
        person.pause_left -= 1
        person.pausing = person.pause_left > 0

    def _run_turn_timer(self, seat: int) -> None:
        self._recover_grace()
        if self._turn_timer:
            self._announce(WaitingFor.MOVE, self._turn_timer, seat)
            self._turn_timer -= 1
            return
        self._people[seat].missed_turns += 1
        if self._people[seat].missed_turns < limits.MAX_MISSED_TURNS:
            self._make(seat, self._online.default_move)
            self._run()
        else:
            self.leave(seat, f"let the clock run out {limits.MAX_MISSED_TURNS} times in a row")

    def _recover_grace(self) -> None:
        for person in self._people.values():
            person.grace = min(person.grace + _GRACE_RECOVERY, limits.RECONNECT_TIME * UPDATE_RATE)

    def _announce(self, waiting_for: WaitingFor, updates: float, seat: int | None = None) -> None:
        countdown = m.Countdown(waiting_for, ceil(updates / UPDATE_RATE), seat)
        if countdown != self._countdown:
            self._countdown = countdown
            self._broadcast(countdown)

    def _run(self) -> None:
        """Run the ticks that are due, or after a turn just one."""
        self._recover_grace()
        rate, start = self._game.tick_rate, self._known.tick
        earlier = floor(self._running_updates * rate / UPDATE_RATE)
        self._running_updates += 1
        due = floor(self._running_updates * rate / UPDATE_RATE) - earlier
        for _ in range(due if self._turn is None else 1):
            self._step()
            if self._known.over or self._turn is not None:
                break
        state = self._known
        if state.tick == start:
            return
        if state.over or self._turn is not None or state.tick // rate != start // rate:
            self._digests[state.tick] = digest(state)
        moves = self._log.moves(start, state.tick)
        self._broadcast(m.Ticks(state.tick, moves, self._digests.get(state.tick, "")))
        if state.over:
            self._finish(m.End())

    def _step(self) -> None:
        for seat, person in self._people.items():
            if person.controls and person.controls[0].tick <= self._known.tick:
                self._session.act(person.controls.popleft().move, seat)
        self._session.advance()
        self._known, self._turn_taken, self._countdown = self._session.state, False, None
        self._turn_timer = self._online.turn_time * UPDATE_RATE

    def _finish(self, end: m.End) -> None:
        self.end = end
        self._broadcast(end)
