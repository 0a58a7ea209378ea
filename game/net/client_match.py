"""One match on a client, which plays the moves that the server sends and compares digests."""

from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Any

from game.engine import BadInput
from game.formats.tables import Count, field
from game.net import messages as m
from game.net import room_settings
from game.net.messages import ProtocolError
from game.net.pacing import Pacing
from game.session.digest import digest
from game.session.game import Table
from game.session.online_game import OnlineGames
from game.session.replay import Players, Recorder, Replay
from game.session.replay_file import parse_input
from game.session.rollback import Rollback
from game.session.session import Session, Signal
from game.session.state import Input


class ClientMatch:
    def __init__(
        self,
        games: OnlineGames,
        start: m.Start,
        member_id: int,
        send: Callable[[m.ClientMessage], None],
    ) -> None:
        self.id, self._member_id, self._send = start.match_id, member_id, send
        first = room_settings.first_state(games, start.settings, start.seed)
        self.online = online = games[start.settings.mode]
        self.game, self.sides = online.game, online.sides(first)
        self._seats, self._recorder = self.game.seats(first), Recorder(self.game, first)
        self.session: Session[Any] = self._recorder.session()
        """It has only the ticks that the server has confirmed."""
        self.rollback = online.prediction and Rollback(
            first, online.prediction, self._send_controls
        )
        self.pacing = self.rollback and Pacing(self.rollback, self.game.tick_rate, send)
        self.turn_shown_for = 0.0
        """The seconds for which a rival's move is shown before its tick follows."""
        self.on_sent = Signal()
        """It is called with each move that this player sends with `play`."""
        self.on_refusal, self.on_stand_in = Signal(), Signal()
        """These are called with the reason when a move is refused, or a bot takes a seat."""
        self.on_broken_off = Signal()
        """Its room's screen calls it with the reason, if the match stops short of its end."""
        self._server_tick, self._shown_for = 0, 0.0
        self._inputs: deque[Input] = deque()
        self._made: list[Input] = []
        """Those of the present tick."""
        self._digests: dict[int, str] = {}
        self._course: dict[int, str] = {}
        self._checkpoints: dict[int, Table] = {}
        self._last_sent: object = None
        self.resume(start)

    def resume(self, start: m.Start) -> None:
        """At the match's start, or after reconnecting."""
        if len(start.players) != self._seats:
            raise ProtocolError("The server's match has the wrong number of players.")
        self.players = start.players
        seats = (n for n, one in enumerate(start.players) if one.member_id == self._member_id)
        self._take_seat(next(seats, None))
        self.countdown: m.Countdown | None = None
        self.end: m.End | None = None
        self.disconnected, self._fetching, self._running = False, start.late, False
        self.move_pending = False
        """Whether the server has yet to answer this player's last move or pass."""
        if start.late:
            self._send(m.Fetch(self.id, self._server_tick))

    @property
    def state(self) -> Any:
        return self.session.state

    @property
    def side(self) -> int | None:
        return None if self.seat is None else self.seat % self.sides

    @property
    def names(self) -> tuple[str, ...]:
        """By side."""
        sides = (self.players[side :: self.sides] for side in range(self.sides))
        return tuple(" & ".join(one.name for one in players) for players in sides)

    @property
    def turn(self) -> int | None:
        return self.online.turn(self.state)

    @property
    def behind(self) -> int:
        """The ticks that the server has sent, and that have yet to be run."""
        return int(self._server_tick - self.state.tick)

    @property
    def caught_up(self) -> bool:
        return not self._fetching and (self.behind <= 0 or self.state.over)

    @property
    def finished(self) -> bool:
        return self.end is not None and self.caught_up

    @property
    def pending_move(self) -> Any:
        return self._last_sent if self.move_pending else None

    @property
    def paused(self) -> bool:
        waiting = self.countdown and self.countdown.waiting_for is not m.WaitingFor.MOVE
        return self.disconnected or self._fetching or bool(waiting)

    @property
    def seconds_to_move(self) -> int | None:
        running = self.caught_up and not self.paused
        return self.countdown.seconds if self.countdown and running else None

    def replay(self) -> Replay:
        """It is the same on every machine."""
        seat = self.end.forfeit if self.end else None
        forfeit = None if seat is None or self.state.over else seat % self.sides
        return Replay.of(self.session, Players(self.names), forfeit)

    def play(self, move: object | None) -> None:
        """Send a move to the server. None passes the turn."""
        self.move_pending, self._last_sent = True, move
        self._send(m.Move(self.state.tick, "" if move is None else self.game.format_move(move)))
        self.on_sent(move)

    def pause(self, *, paused: bool) -> None:
        if self.seat is not None and not self.end:
            self._send(m.Pause(paused))

    def receive(self, message: m.MatchNews) -> None:
        if (_seat_named(message) or 0) >= self._seats:
            raise ProtocolError("The server speaks of a seat that is not there.")
        match message:
            case m.Ticks():
                self._take(message)
                self.countdown, self._running = None, True
            case m.Past():
                self._take_past(message)
            case m.Upcoming(tick, seat, move) if self.rollback:
                self.rollback.expect(Input(tick, seat, self.game.parse_move(seat, move)))
            case m.Countdown():
                self.countdown, self._running = message, False
            case m.StandIn(seat, reason):
                if seat == self.seat:
                    self._take_seat(None)
                bot = m.Player(self.online.stand_in.title())
                self.players = (*self.players[:seat], bot, *self.players[seat + 1 :])
                self.on_stand_in(reason)
            case m.End():
                self.end, self.countdown, self._running = message, None, False
            case m.Ping() if self.pacing:
                self.pacing.echoed(message)
            case m.Refused(reason):
                self.move_pending = False
                self.on_refusal(reason)

    def wait(self, elapsed: float) -> None:
        """Let time pass, before the messages that came in it are received."""
        if self.pacing and not (self.end or self.disconnected):
            self.pacing.wait(elapsed)

    def catch_up(self, elapsed: float, budget: float) -> bool:
        """Step towards the server's tick for `budget` seconds, and return whether it moved."""
        before, deadline = self.state, perf_counter() + budget
        while not (self.caught_up or self._fetching):
            self._make_moves()
            self._shown_for += elapsed
            rivals_turn = self.turn not in (None, self.seat)
            if rivals_turn and self.behind == 1 and self._shown_for < self.turn_shown_for:
                break
            self._step()
            if perf_counter() >= deadline:
                break
        flying = self._running and not self.disconnected and self.turn is None
        if self.pacing and flying and self.caught_up:
            self.pacing.run(elapsed)
        return self.state is not before

    def _take_seat(self, seat: int | None) -> None:
        self.seat = seat
        """None for a watcher."""
        if self.rollback:
            self.rollback.restart(self.state, seat)

    def _send_controls(self, one: Input) -> None:
        self._send(m.Controls(one.tick, self.game.format_move(one.move)))

    def _take(self, ticks: m.Ticks) -> None:
        inputs = [parse_input(self.game, line) for line in ticks.moves]
        order = [self._server_tick, *(one.tick for one in inputs), ticks.end - bool(inputs)]
        if order != sorted(order) or any(one.seat >= self._seats for one in inputs):
            raise ProtocolError("The server has sent moves that are out of place.")
        self._inputs += inputs
        self._server_tick, self._digests[ticks.end] = ticks.end, ticks.digest

    def _take_past(self, part: m.Past) -> None:
        self._take(part.ticks)
        self._course |= part.course
        self._checkpoints |= {field(one, "tick", Count): one for one in part.checkpoints}
        self._fetching = not part.last
        if self._fetching:
            self._send(m.Fetch(self.id, self._server_tick))
            return
        if not self.state.tick:
            self._skip_to_checkpoint()
        self._compare_digest()

    def _skip_to_checkpoint(self) -> None:
        """A checkpoint lacks the field that was left, so one that was just reached will not do."""
        passed = [
            tick for tick in self._checkpoints if tick + self.game.tick_rate < self._server_tick
        ]
        if not (passed and self.game.checkpoints):
            return
        tick, recorder = max(passed), self._recorder
        recorder.course |= {at: mark for at, mark in self._course.items() if at <= tick}
        recorder.checkpoints |= {at: self._checkpoints[at] for at in passed}
        state = self.game.checkpoints.load(self.state.settings, self._checkpoints[tick])
        self.session.restart(state, [one for one in self._inputs if one.tick < tick])
        self._inputs = deque(one for one in self._inputs if one.tick >= tick)
        self._take_seat(self.seat)

    def _make_moves(self) -> None:
        while self._inputs and self._inputs[0].tick <= self.state.tick:
            self._made.append(one := self._inputs.popleft())
            try:
                self.session.act(one.move, one.seat)
            except BadInput as error:
                raise ProtocolError(f"The server has sent an impossible move: {error}") from None
            self.move_pending &= one.seat != self.seat or bool(self.rollback)

    def _step(self) -> None:
        if self.turn is not None or self.rollback:  # The turn has gone, whatever was made in it.
            self.move_pending = False
        self.session.advance()
        made, self._made, self._shown_for = self._made, [], 0
        self._compare_digest()
        if self.rollback:
            self.rollback.confirm(made, self.state)

    def _compare_digest(self) -> None:
        tick = self.state.tick
        if not (expected := self._digests.pop(tick, "")):
            return
        if digest(self.state) != expected:
            raise ProtocolError(f"This board differs from the server's at tick {tick}.")
        self._send(m.Confirm(self.id, tick, expected))


def _seat_named(message: m.MatchNews) -> int | None:
    match message:
        case m.Upcoming() | m.Countdown() | m.StandIn():
            return message.seat
        case m.End():
            return message.forfeit
    return None
