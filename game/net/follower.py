"""One match on a client: it plays what the server has ordered, and compares the digests."""

from collections import defaultdict
from collections.abc import Callable
from time import perf_counter
from typing import Any

from game import mode_registry
from game.engine import BadInput
from game.net import limits, terms
from game.net import messages as m
from game.play.match import AnyMatch, Side
from game.session.digest import digest
from game.session.replay import Recorder
from game.session.session import Session, Signal

_LINGER = 0.9
"""The seconds for which a rival's turn is shown before its generation follows."""


class Follower:
    def __init__(self, start: m.Start, you: int, send: Callable[[m.Request], None]) -> None:
        self.number, self._send = start.match, send
        first = terms.started(start.terms, start.seed)
        self.game = mode_registry.games()[first.mode]
        self.session: Session[AnyMatch] = Recorder(self.game, first).session()
        self.names = start.players[0].name, start.players[1].name
        self.side = next((side for side in Side if start.players[side].number == you), None)
        self.on_sent, self.on_refusal = Signal(), Signal()
        """With the move, and with the reason."""
        self.resume(start)

    def resume(self, start: m.Start) -> None:
        self.countdown: m.Countdown | None = None
        self.end: m.End | None = None
        self.cut_off = False
        self._sent: tuple[Any] | None = None
        self._known, self._digests = start.tick, {start.tick: start.digest}
        self._moves: dict[int, list[str]] = defaultdict(list)
        for tick, move in start.moves:
            self._moves[tick].append(move)
        self._lingered = 0.0
        self._compare()

    @property
    def match(self) -> AnyMatch:
        return self.session.state

    @property
    def caught_up(self) -> bool:
        return self.match.tick >= self._known or self.match.over

    @property
    def finished(self) -> bool:
        return self.end is not None and self.caught_up

    @property
    def unanswered(self) -> bool:
        return self._sent is not None

    @property
    def sent(self) -> Any:
        """The player's own move, until the server has ordered or refused it."""
        return self._sent and self._sent[0]

    @property
    def held(self) -> bool:
        return self.cut_off or bool(self.countdown and self.countdown.wait is not m.Wait.MOVE)

    @property
    def seconds_to_move(self) -> int | None:
        ticking = self.countdown and self.caught_up and not self.held
        return self.countdown.seconds if self.countdown and ticking else None

    def play(self, move: object | None) -> None:
        """None passes a turn."""
        self._sent = (move,)
        self._send(m.Play(self.match.tick, "" if move is None else str(move)))
        self.on_sent(move)

    def hear(self, news: m.Step | m.Countdown | m.End | m.Refused) -> None:
        match news:
            case m.Step(moves, expected):
                if self._known >= limits.LAST_TICK:
                    raise m.Breach("The server's match has no end.")
                self._moves[self._known] = list(moves)
                self._known, self.countdown = self._known + 1, None
                self._digests[self._known] = expected
            case m.Countdown():
                self.countdown = news
            case m.End():
                self.end, self.countdown = news, None
            case m.Refused(reason):
                self._sent = None
                self.on_refusal(reason)

    def follow(self, elapsed: float, seconds: float) -> bool:
        """Catch up for at most that long, and say whether anything has changed."""
        before, deadline = self.match, perf_counter() + seconds
        while not self.caught_up:
            self._make_moves()
            self._lingered += elapsed
            rivals_turn = self.match.turn not in (None, self.side)
            if rivals_turn and self.match.tick + 1 == self._known and self._lingered < _LINGER:
                break
            self._step()
            if perf_counter() >= deadline:
                break
        return self.match is not before

    def _make_moves(self) -> None:
        made = sum(one.tick == self.match.tick for one in self.session.inputs[-8:])
        for text in self._moves[self.match.tick][made:]:
            try:
                move = self.match.parse(text)
                self.session.act(move, side := self.match.side_of(move))
            except BadInput as error:
                raise m.Breach(f"The server has sent a move that cannot be made: {error}") from None
            if side is self.side:
                self._sent = None

    def _step(self) -> None:
        if self.match.turn is not None:
            self._sent = None
        self._lingered = 0
        self.session.advance()
        self._compare()

    def _compare(self) -> None:
        tick = self.match.tick
        if not (expected := self._digests.pop(tick, "")):
            return
        if digest(self.match) != expected:
            raise m.Breach(f"This board differs from the server's in generation {tick}.")
        self._send(m.Seen(self.number, tick, expected))
