"""One match on a client, which plays the moves that the server sends and compares digests."""

from collections import defaultdict
from collections.abc import Callable
from time import perf_counter
from typing import Any

from game.engine import BadInput
from game.net import limits, room_settings
from game.net import messages as m
from game.net.messages import ProtocolError
from game.rules.match import AnyMatch, Side
from game.session.digest import digest
from game.session.match_game import MatchGames
from game.session.replay import Recorder
from game.session.session import Session, Signal

_SHOW_RIVALS_TURN = 0.9
"""The seconds for which a rival's move is shown before its generation follows."""


class ClientMatch:
    def __init__(
        self,
        games: MatchGames,
        start: m.Start,
        member_id: int,
        send: Callable[[m.ClientMessage], None],
    ) -> None:
        self.id, self._send = start.match_id, send
        first = room_settings.start_match(games, start.settings, start.seed)
        self.game = games[first.mode]
        self.session: Session[AnyMatch] = Recorder(self.game, first).session()
        self.names = start.players[0].name, start.players[1].name
        self.side = next((side for side in Side if start.players[side].id == member_id), None)
        """None for a watcher."""
        self.on_sent = Signal()
        """It is called with each move that this player sends."""
        self.on_refusal = Signal()
        """It is called with the reason when the server refuses a move."""
        self.resume(start)

    def resume(self, start: m.Start) -> None:
        """Take the server's history of the match, at its start or after reconnecting."""
        self.countdown: m.Countdown | None = None
        self.end: m.End | None = None
        self.disconnected = False
        self.move_pending = False
        """Whether the server has yet to answer this player's last move or pass."""
        self._last_sent: object = None
        self._server_tick, self._digests = start.tick, {start.tick: start.digest}
        self._moves: dict[int, list[str]] = defaultdict(list)
        for tick, move in start.moves:
            self._moves[tick].append(move)
        self._shown_for = 0.0
        self._compare_digest()

    @property
    def state(self) -> AnyMatch:
        return self.session.state

    @property
    def caught_up(self) -> bool:
        return self.state.tick >= self._server_tick or self.state.over

    @property
    def finished(self) -> bool:
        return self.end is not None and self.caught_up

    @property
    def pending_move(self) -> Any:
        return self._last_sent if self.move_pending else None

    @property
    def paused(self) -> bool:
        waiting = self.countdown and self.countdown.waiting_for is not m.WaitingFor.MOVE
        return self.disconnected or bool(waiting)

    @property
    def seconds_to_move(self) -> int | None:
        running = self.caught_up and not self.paused
        return self.countdown.seconds if self.countdown and running else None

    def play(self, move: object | None) -> None:
        """Send a move to the server. None passes the turn."""
        self.move_pending, self._last_sent = True, move
        self._send(m.Move(self.state.tick, "" if move is None else str(move)))
        self.on_sent(move)

    def receive(self, message: m.Step | m.Countdown | m.End | m.Refused) -> None:
        match message:
            case m.Step(moves, expected):
                if self._server_tick >= limits.MAX_TICK:
                    raise ProtocolError("The server's match has no end.")
                self._moves[self._server_tick] = list(moves)
                self._server_tick, self.countdown = self._server_tick + 1, None
                self._digests[self._server_tick] = expected
            case m.Countdown():
                self.countdown = message
            case m.End():
                self.end, self.countdown = message, None
            case m.Refused(reason):
                self.move_pending = False
                self.on_refusal(reason)

    def catch_up(self, elapsed: float, budget: float) -> bool:
        """Step towards the server's tick for `budget` seconds, and return whether it moved."""
        before, deadline = self.state, perf_counter() + budget
        while not self.caught_up:
            self._apply_moves()
            self._shown_for += elapsed
            rivals_turn = self.state.turn not in (None, self.side)
            latest = self.state.tick + 1 == self._server_tick
            if rivals_turn and latest and self._shown_for < _SHOW_RIVALS_TURN:
                break
            self._step()
            if perf_counter() >= deadline:
                break
        return self.state is not before

    def _apply_moves(self) -> None:
        recent = self.session.inputs[-m.MAX_MOVES_A_TICK :]
        applied = sum(one.tick == self.state.tick for one in recent)
        for text in self._moves[self.state.tick][applied:]:
            try:
                move = self.state.parse(text)
                self.session.act(move, side := self.state.side_of(move))
            except BadInput as error:
                raise ProtocolError(f"The server has sent an impossible move: {error}") from None
            if side is self.side:
                self.move_pending = False

    def _step(self) -> None:
        if self.state.turn is not None:
            self.move_pending = False
        self._shown_for = 0
        self.session.advance()
        self._compare_digest()

    def _compare_digest(self) -> None:
        tick = self.state.tick
        if not (expected := self._digests.pop(tick, "")):
            return
        if digest(self.state) != expected:
            raise ProtocolError(f"This board differs from the server's in generation {tick}.")
        self._send(m.Confirm(self.id, tick, expected))
