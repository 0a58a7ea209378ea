"""One room on the server: who is in it, where they sit, and what they play."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from msgspec.structs import replace

from game.engine import BadInput
from game.net import limits, room_settings
from game.net import messages as m
from game.net.limits import UPDATE_RATE
from game.net.messages import ProtocolError
from game.net.server_match import ServerMatch
from game.rules.match import Pair, Side, with_entry
from game.session.online_game import OnlineGames


class Peer(Protocol):
    """A client's connection. Neither method blocks."""

    def post(self, text: str) -> None: ...
    def disconnect(self, reason: str, *, final: bool = True) -> None:
        """Unless it is final, the client will try to reconnect."""


@dataclass(eq=False)
class Member:
    id: int
    name: str
    seat: int | None
    """None for a watcher."""
    key: str
    """The secret with which this member reconnects."""
    peer: Peer | None = None
    ready: bool = False
    updates_away: int = 0
    fetched: int | None = None
    """While they fetch a match's past, how far they have it. Until then they hear no news of it."""

    @property
    def info(self) -> m.MemberInfo:
        name = self.name.strip() or f"Player {self.id}"
        return m.MemberInfo(self.id, name, self.seat, self.ready, away=self.peer is None)


class Room:
    def __init__(
        self, games: OnlineGames, code: str, mode: str, log: Callable[[str], object]
    ) -> None:
        self._games, self.code, self._log = games, code, log
        self._settings, self._seats = room_settings.default(games, mode), len(Side)
        self.members: list[Member] = []
        """The first owns the room."""
        self._match: ServerMatch | None = None
        self._wins: Pair = (0, 0)
        self._idle_updates = 0
        self._member_ids, self._match_ids = count(1), count(1)

    @property
    def active_match(self) -> ServerMatch | None:
        return self._match if self._match and not self._match.end else None

    def member_with_key(self, key: str) -> Member | None:
        given = key.encode()
        return next(
            (one for one in self.members if secrets.compare_digest(one.key.encode(), given)), None
        )

    def held_for(self, keys: Iterable[str]) -> Member | None:
        return next(filter(None, map(self.member_with_key, keys)), None)

    def admit(self, peer: Peer, name: str, key: str) -> None:
        """The newcomer takes a free seat between matches, and otherwise watches."""
        if len(self.members) >= limits.MAX_MEMBERS:
            raise ProtocolError(f"That room is full: it holds {limits.MAX_MEMBERS}.")
        seat = None if self.active_match else self._free_seat()
        self.members.append(member := Member(next(self._member_ids), name, seat, key))
        self._log(f"{member.info.name!r} joins")
        self._connect(member, peer, self.active_match)

    def readmit(self, peer: Peer, member: Member) -> None:
        if member.peer:
            # Not final: this may be a delayed greeting from an attempt that the client gave up.
            member.peer.disconnect("You have come back on another connection.", final=False)
        self._connect(member, peer, self._match)  # Even an ended one, whose end they may not know.

    def receive(self, peer: Peer, message: m.ClientMessage) -> None:
        if member := self._member_at(peer):
            self._idle_updates *= isinstance(message, m.Ping)
            try:
                self._handle(member, peer, message)
            except ProtocolError:
                raise
            except BadInput as error:
                peer.post(m.encode(m.Refused(m.one_line(str(error)))))

    def hold_seat(self, peer: Peer) -> None:
        """The connection has broken, so keep its member's place until they reconnect."""
        if member := self._member_at(peer):
            member.peer, member.ready = None, False
            if self._match:
                self._match.disconnect(member.seat)
            self._broadcast_roster()

    def leave(self, peer: Peer) -> None:
        if member := self._member_at(peer):
            self._remove(member, "has left")

    def expel(self, peer: Peer) -> None:
        if member := self._member_at(peer):
            self._remove(member, "was put out by the server")

    def update(self) -> None:
        self._idle_updates += 1
        if match := self.active_match:
            match.update()
        for member in [member for member in self.members if not member.peer]:
            member.updates_away += 1
            if member.updates_away > limits.RECONNECT_TIME * UPDATE_RATE:
                self._remove(member, "did not come back")
        if self._idle_updates > limits.IDLE_TIMEOUT * UPDATE_RATE:
            self.close(f"Nothing has happened in the room for {limits.IDLE_TIMEOUT // 60} minutes.")

    def close(self, reason: str) -> None:
        members, self.members = self.members, []
        for peer in filter(None, (member.peer for member in members)):
            peer.disconnect(reason)

    def _handle(self, member: Member, peer: Peer, message: m.ClientMessage) -> None:
        if isinstance(message, m.Hello):
            raise ProtocolError("You are in a room already.")
        if isinstance(message, m.SetupRequest):
            if self.active_match:
                raise BadInput("A match is being played.")
            self._change_setup(member, message)
            self._broadcast_roster()
            self._start_if_ready()
        elif match := self._match:
            match.receive(member.seat, message)
            if isinstance(message, m.Ping):
                peer.post(m.encode(replace(message, round_trip=match.longest_round_trip)))
            elif isinstance(message, m.Fetch) and message.match_id == match.start.match_id:
                self._send_past(member, peer, match, message.tick)

    def _send_past(self, member: Member, peer: Peer, match: ServerMatch, tick: int) -> None:
        if member.fetched is None or tick < member.fetched:
            raise ProtocolError("You have that part of the match already.")
        part, news = match.past(tick)
        member.fetched = None if part.last else part.ticks.end
        for message in filter(None, (part, news)):
            peer.post(m.encode(message))

    def _change_setup(self, member: Member, message: m.SetupRequest) -> None:
        match message:
            case m.Rename(name):
                member.name = name
            case m.Ready(ready):
                member.ready = ready and member.seat is not None
            case m.TakeSeat(seat) if seat == member.seat:
                pass
            case m.TakeSeat(seat):
                if seat is not None and (seat >= self._seats or self._seated(seat)):
                    raise BadInput("That seat is taken.")
                member.seat, self._wins = seat, (0, 0)
                self._clear_ready()
            case _ if member is not self.members[0]:
                raise BadInput(f"Only {self.members[0].info.name} can change that.")
            case m.SwapSides():
                for one in self.members:
                    one.seat = None if one.seat is None else one.seat ^ 1
                self._wins = self._wins[::-1]
                self._clear_ready()
            case m.RoomSettings():
                self._settings, self._seats = room_settings.validated(self._games, message)
                for one in self.members:
                    if (one.seat or 0) >= self._seats:
                        one.seat = self._free_seat()
                self._clear_ready()
                self._broadcast(self._settings)

    def _start_if_ready(self) -> None:
        """It takes two people. Bots play any other seats."""
        seated = [self._seated(seat) for seat in range(self._seats)]
        people = [*filter(None, seated)]
        if len(people) < len(Side) or not all(one.ready for one in people):
            return
        self._clear_ready()
        bot = m.Player(self._games[self._settings.mode].stand_in.title())
        players = tuple(m.Player(one.info.name, one.id) if one else bot for one in seated)
        start = m.Start(next(self._match_ids), self._settings, secrets.randbits(30), players)
        self._broadcast_roster()
        self._match = ServerMatch(self._games, start, self._broadcast_news)
        self._log(f"{self._settings.mode}: {', '.join(repr(one.name) for one in players)}")
        for member in self.members:
            member.fetched = None
        self._broadcast(start)

    def _broadcast_news(self, message: m.Message) -> None:
        members = [one for one in self.members if one.fetched is None]
        if isinstance(message, m.Upcoming):
            members = [one for one in members if one.seat not in (None, message.seat)]
        self._broadcast(message, members)
        if isinstance(message, m.End) and self._match:
            if (winner := self._match.winner) is not None:
                self._wins = with_entry(self._wins, Side(winner), self._wins[winner] + 1)
            self._log(f"{' to '.join(map(str, self._match.scores))}. {message.reason}")
            self._broadcast_roster()

    def _connect(self, member: Member, peer: Peer, match: ServerMatch | None) -> None:
        member.peer, member.updates_away, member.fetched = peer, 0, 0 if match else None
        peer.post(m.encode(m.Welcome(self.code, member.key, member.id)))
        peer.post(m.encode(self._settings))
        self._broadcast_roster()
        if match:
            match.disconnect(member.seat)
            peer.post(m.encode(replace(match.start, late=True)))

    def _remove(self, member: Member, why: str) -> None:
        self.members.remove(member)
        if member.seat is not None:
            if match := self.active_match:
                match.leave(member.seat, why)
            self._wins = (0, 0)
        self._log(f"{member.info.name!r} {why}")
        self._broadcast_roster()

    def _clear_ready(self) -> None:
        for member in self.members:
            member.ready = False

    def _seated(self, seat: int) -> Member | None:
        return next((member for member in self.members if member.seat == seat), None)

    def _free_seat(self) -> int | None:
        return next((seat for seat in range(self._seats) if not self._seated(seat)), None)

    def _member_at(self, peer: Peer) -> Member | None:
        return next((member for member in self.members if member.peer is peer), None)

    def _broadcast_roster(self) -> None:
        self._broadcast(m.Roster(tuple(member.info for member in self.members), self._wins))

    def _broadcast(self, message: m.Message, members: list[Member] | None = None) -> None:
        text = m.encode(message)
        for member in self.members if members is None else members:
            if member.peer:
                member.peer.post(text)
