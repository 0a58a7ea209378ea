"""The server's rooms: who may enter, where they sit, and what they play. No sockets are here."""

import logging
import secrets
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Protocol

from game.engine import BadInput
from game.net import limits, room_settings
from game.net import messages as m
from game.net.invitation import CODE_LENGTH, CODE_LETTERS
from game.net.limits import UPDATE_RATE
from game.net.messages import ProtocolError
from game.net.server_match import ServerMatch
from game.rules.match import Pair, Side, with_entry
from game.session.match_game import MatchGames

_MAX_TRACKED_ADDRESSES = 10_000

log = logging.getLogger("cellfront.server")


class Peer(Protocol):
    """A client's connection. Neither method blocks."""

    def post(self, text: str) -> None: ...
    def disconnect(self, reason: str, *, final: bool = True) -> None:
        """Unless it is final, the client will try to reconnect."""


@dataclass(eq=False)
class Member:
    id: int
    name: str
    side: Side | None
    """None for a watcher."""
    key: str
    """The secret with which this member reconnects."""
    peer: Peer | None = None
    ready: bool = False
    updates_away: int = 0

    @property
    def info(self) -> m.MemberInfo:
        name = self.name.strip() or f"Player {self.id}"
        return m.MemberInfo(self.id, name, self.side, self.ready, away=self.peer is None)


class Room:
    def __init__(
        self, games: MatchGames, code: str, settings: m.RoomSettings, log: Callable[[str], object]
    ) -> None:
        self._games, self.code, self._settings, self._log = games, code, settings, log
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

    def admit(self, peer: Peer, name: str, key: str) -> None:
        """The newcomer takes a free seat if there is one, and otherwise watches."""
        if len(self.members) >= limits.MAX_MEMBERS:
            raise ProtocolError(f"That room is full: it holds {limits.MAX_MEMBERS}.")
        side = next((side for side in Side if not self._seated(side)), None)
        self.members.append(member := Member(next(self._member_ids), name, side, key))
        self._log(f"{member.info.name!r} joins")
        self._connect(member, peer, self.active_match)

    def readmit(self, peer: Peer, member: Member) -> None:
        if member.peer:
            # Not final: this may be a delayed greeting from an attempt that the client gave up.
            member.peer.disconnect("You have come back on another connection.", final=False)
        self._connect(member, peer, self._match)  # Even an ended one, whose end they may not know.

    def receive(self, peer: Peer, message: m.ClientMessage) -> None:
        if member := self._member_at(peer):
            self._idle_updates = 0
            try:
                self._handle(member, message)
            except ProtocolError:
                raise
            except BadInput as error:
                peer.post(m.encode(m.Refused(m.one_line(str(error)))))

    def hold_seat(self, peer: Peer) -> None:
        """The connection has broken, so keep its member's place until they reconnect."""
        if member := self._member_at(peer):
            member.peer, member.ready = None, False
            self._broadcast_roster()

    def leave(self, peer: Peer) -> None:
        if member := self._member_at(peer):
            self._remove(member, "has left")

    def expel(self, peer: Peer) -> None:
        if member := self._member_at(peer):
            self._remove(member, "was put out by the server")

    def update(self) -> None:
        self._idle_updates += 1
        away = [member for member in self.members if not member.peer]
        if match := self.active_match:
            match.update([member.side for member in away if member.side is not None])
            self._record_if_ended(match)
        for member in away:
            member.updates_away += 1
            if member.updates_away > limits.RECONNECT_TIME * UPDATE_RATE:
                self._remove(member, "did not come back")
        if self._idle_updates > limits.IDLE_TIMEOUT * UPDATE_RATE:
            self.close(f"Nothing has happened in the room for {limits.IDLE_TIMEOUT // 60} minutes.")

    def close(self, reason: str) -> None:
        members, self.members = self.members, []
        for peer in filter(None, (member.peer for member in members)):
            peer.disconnect(reason)

    def _handle(self, member: Member, message: m.ClientMessage) -> None:
        match message:
            case m.Hello():
                raise ProtocolError("You are in a room already.")
            case m.Confirm():
                if self._match:
                    self._match.confirm(member.side, message)
            case m.Move() | m.Resign():
                self._play(member.side, message)
            case _:
                if self.active_match:
                    raise BadInput("A match is being played.")
                self._change_setup(member, message)
                self._broadcast_roster()
                self._start_if_ready()

    def _play(self, side: Side | None, message: m.Move | m.Resign) -> None:
        if not (match := self.active_match):
            return  # It was sent before the client knew of the end.
        if side is None:
            raise ProtocolError("A watcher cannot move.")
        if isinstance(message, m.Move):
            match.play(side, message)
        else:
            match.forfeit(side, "has given up")
            self._record_if_ended(match)

    def _change_setup(self, member: Member, message: m.ClientMessage) -> None:
        match message:
            case m.Rename(name):
                member.name = name
            case m.Ready(ready):
                member.ready = ready and member.side is not None
            case m.TakeSeat(side) if side is member.side:
                pass
            case m.TakeSeat(side):
                if side is not None and self._seated(side):
                    raise BadInput("That seat is taken.")
                member.side, self._wins = side, (0, 0)
                self._clear_ready()
            case _ if member is not self.members[0]:
                raise BadInput(f"Only {self.members[0].info.name} can change that.")
            case m.SwapSides():
                for one in self.members:
                    one.side = None if one.side is None else one.side.rival
                self._wins = self._wins[::-1]
                self._clear_ready()
            case m.RoomSettings():
                self._settings = room_settings.validated(self._games, message)
                self._clear_ready()
                self._broadcast(self._settings)

    def _start_if_ready(self) -> None:
        red, blue = map(self._seated, Side)
        if red and blue and red.ready and blue.ready:
            self._clear_ready()
            players = red.info, blue.info
            start = m.Start(next(self._match_ids), self._settings, secrets.randbits(30), players)
            self._match = ServerMatch(self._games, start, self._broadcast)
            self._log(f"{self._settings.mode}, {players[0].name!r} against {players[1].name!r}")
            for message in self._match.history():
                self._broadcast(message)
            self._broadcast_roster()

    def _record_if_ended(self, match: ServerMatch) -> None:
        if match.end:
            if (winner := match.winner) is not None:
                self._wins = with_entry(self._wins, winner, self._wins[winner] + 1)
            self._log("red {}, blue {}. {}".format(*match.state.score, match.end.reason))
            self._broadcast_roster()

    def _connect(self, member: Member, peer: Peer, match: ServerMatch | None) -> None:
        member.peer, member.updates_away = peer, 0
        peer.post(m.encode(m.Welcome(self.code, member.key, member.id)))
        peer.post(m.encode(self._settings))
        self._broadcast_roster()
        for message in match.history() if match else ():
            peer.post(m.encode(message))

    def _remove(self, member: Member, why: str) -> None:
        self.members.remove(member)
        if member.side is not None:
            if match := self.active_match:
                match.forfeit(member.side, why)
            self._wins = (0, 0)
        self._log(f"{member.info.name!r} {why}")
        self._broadcast_roster()

    def _clear_ready(self) -> None:
        for member in self.members:
            member.ready = False

    def _seated(self, side: Side) -> Member | None:
        return next((member for member in self.members if member.side is side), None)

    def _member_at(self, peer: Peer) -> Member | None:
        return next((member for member in self.members if member.peer is peer), None)

    def _broadcast_roster(self) -> None:
        self._broadcast(m.Roster(tuple(member.info for member in self.members), self._wins))

    def _broadcast(self, message: m.Message) -> None:
        text = m.encode(message)
        for peer in filter(None, (member.peer for member in self.members)):
            peer.post(text)


class Lobby:
    """All the rooms of one server."""

    def __init__(self, games: MatchGames, max_rooms: int = limits.MAX_ROOMS) -> None:
        self._games, self._max_rooms, self._room_numbers = games, max_rooms, count(1)
        self.rooms: dict[str, Room] = {}
        """By code."""
        self._guesses: dict[str, limits.RateLimiter] = defaultdict(limits.guess_limiter)
        self._key_prefix = secrets.token_hex(4)
        """Every key starts with it, so a key from before a restart can be told from a late one."""

    def enter(self, peer: Peer, address: str, hello: m.Hello) -> Room:
        if unshared := set(hello.plugins) ^ set(m.installed_plugins()):
            plugin = min(unshared)
            who = "you have" if plugin in hello.plugins else "the server has"
            raise ProtocolError(f"The two games have different plugins: only {who} {plugin!r}.")
        if hello.key and not hello.key.startswith(self._key_prefix):
            raise ProtocolError("The server has been restarted, so the room is gone.")
        room = self.rooms.get(hello.room.upper())
        if room and (member := room.member_with_key(hello.key)):
            room.readmit(peer, member)
            return room
        if hello.room:
            self._limit_guesses(address, correct=bool(room and not hello.key))
        if hello.key and room:
            raise ProtocolError("You were away too long, and your place has gone.")
        if hello.key:
            raise ProtocolError("The room closed while you were away.")
        if hello.room and not room:
            raise ProtocolError("No room has that code. Check the invitation.")
        room = room or self._open_room(hello.mode)
        room.admit(peer, hello.name, self._key_prefix + secrets.token_hex(16))
        return room

    def update(self) -> None:
        for room in list(self.rooms.values()):
            try:
                room.update()
            except Exception:  # A bug in one match must not end the others.
                log.exception("a room has failed")
                room.close("The server has met a fault in this room.")
            if not room.members:
                del self.rooms[room.code]
        for address, guesses in list(self._guesses.items()):
            if guesses.available == guesses.capacity:
                del self._guesses[address]

    def close(self, reason: str) -> None:
        for room in self.rooms.values():
            room.close(reason)

    def _limit_guesses(self, address: str, *, correct: bool) -> None:
        """Past the limit even the correct code is refused, or guessing could simply go on."""
        if len(self._guesses) >= _MAX_TRACKED_ADDRESSES or self._guesses[address].available < 1:
            raise ProtocolError("There have been too many wrong codes. Try again in a minute.")
        self._guesses[address].take(not correct)

    def _open_room(self, mode: str) -> Room:
        if len(self.rooms) >= self._max_rooms:
            raise ProtocolError("This server has no free room. Join one with its code.")
        try:
            settings = room_settings.default(self._games, mode)
        except BadInput as error:
            raise ProtocolError(str(error)) from None
        codes = ("".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH)) for _ in count())
        code = next(code for code in codes if code not in self.rooms)
        # The log names a room by a number, since anyone who read its code could enter.
        room_log = partial(log.info, "room %d: %s", next(self._room_numbers))
        self.rooms[code] = Room(self._games, code, settings, room_log)
        return self.rooms[code]
