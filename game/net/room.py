"""A room on the server: who is in it, where they sit, and what they play. It has no socket."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

from game.engine import BadInput
from game.net import limits, terms
from game.net import messages as m
from game.net.limits import BEATS
from game.net.messages import Breach
from game.net.referee import Referee
from game.play.match import Pair, Side, with_entry


class Peer(Protocol):
    """A connection. Neither call waits."""

    def post(self, text: str) -> None: ...
    def dismiss(self, reason: str) -> None: ...


@dataclass(eq=False)
class Member:
    number: int
    name: str
    side: Side | None
    peer: Peer | None = None
    key: str = field(default_factory=lambda: secrets.token_hex(16))
    ready: bool = False
    away_for: int = 0

    @property
    def person(self) -> m.Person:
        name = self.name.strip() or f"Player {self.number}"
        return m.Person(self.number, name, self.side, self.ready, self.peer is None)


class Room:
    def __init__(self, code: str, first: m.Terms, log: Callable[[str], object]) -> None:
        self.code, self._terms, self._log = code, first, log
        self.members: list[Member] = []
        """The first owns the room."""
        self._referee: Referee | None = None
        self._wins: Pair = (0, 0)
        self._idle = 0
        self._numbers, self._matches = count(1), count(1)

    @property
    def playing(self) -> Referee | None:
        return self._referee if self._referee and not self._referee.end else None

    def holder_of(self, key: str) -> Member | None:
        given = key.encode()
        return next(
            (x for x in self.members if secrets.compare_digest(x.key.encode(), given)), None
        )

    def admit(self, peer: Peer, name: str) -> None:
        """To a free seat if there is one, and else to watch."""
        if len(self.members) >= limits.IN_A_ROOM:
            raise Breach(f"That room is full: it holds {limits.IN_A_ROOM}.")
        side = next((side for side in Side if not self._seated(side)), None)
        self.members.append(member := Member(next(self._numbers), name, side))
        self._log(f"{member.person.name!r} joins")
        self._connect(member, peer, self.playing)

    def readmit(self, peer: Peer, member: Member) -> None:
        if member.peer:
            member.peer.dismiss("You have come back on another connection.")
        self._connect(member, peer, self._referee)  # They may have missed its end.

    def receive(self, peer: Peer, request: m.Request) -> None:
        if member := self._member_at(peer):
            self._idle = 0
            try:
                self._grant(member, request)
            except Breach:
                raise
            except BadInput as error:
                peer.post(m.encode(m.Refused(m.plain(str(error)))))

    def lose(self, peer: Peer) -> None:
        """Their place is kept for a while."""
        if member := self._member_at(peer):
            member.peer, member.ready = None, False
            self._tell_roster()

    def leave(self, peer: Peer) -> None:
        if member := self._member_at(peer):
            self._remove(member, "has left")

    def beat(self) -> None:
        self._idle += 1
        if referee := self.playing:
            referee.beat([x.side for x in self.members if x.side is not None and not x.peer])
            self._conclude(referee)
        for member in [member for member in self.members if not member.peer]:
            member.away_for += 1
            if member.away_for > limits.TO_RETURN * BEATS:
                self._remove(member, "did not come back")
        if self._idle > limits.IDLE_ROOM * BEATS:
            self.close(f"Nothing has happened in the room for {limits.IDLE_ROOM // 60} minutes.")

    def close(self, reason: str) -> None:
        members, self.members = self.members, []
        for peer in filter(None, (member.peer for member in members)):
            peer.dismiss(reason)

    def _grant(self, member: Member, request: m.Request) -> None:
        match request:
            case m.Hello():
                raise Breach("You are in a room already.")
            case m.Seen():
                if self._referee:
                    self._referee.confirm(member.side, request)
            case m.Play() | m.Resign():
                self._play(member.side, request)
            case _:
                if self.playing:
                    raise BadInput("A match is being played.")
                self._arrange(member, request)
                self._tell_roster()
                self._start_if_ready()

    def _play(self, side: Side | None, request: m.Play | m.Resign) -> None:
        if not (referee := self.playing):
            return  # It crossed with the end.
        if side is None:
            raise Breach("A watcher cannot move.")
        if isinstance(request, m.Play):
            referee.play(side, request)
        else:
            referee.forfeit(side, "has given up")
            self._conclude(referee)

    def _arrange(self, member: Member, request: m.Request) -> None:
        match request:
            case m.Rename(name):
                member.name = name
            case m.Ready(ready):
                member.ready = ready and member.side is not None
            case m.Sit(side) if side is member.side:
                pass
            case m.Sit(side):
                if side is not None and self._seated(side):
                    raise BadInput("That seat is taken.")
                member.side, self._wins = side, (0, 0)
                self._unready()
            case _ if member is not self.members[0]:
                raise BadInput(f"Only {self.members[0].person.name} can change that.")
            case m.Swap():
                for one in self.members:
                    one.side = None if one.side is None else one.side.rival
                self._wins = self._wins[::-1]
                self._unready()
            case m.Terms():
                self._terms = terms.checked(request)
                self._unready()
                self._tell(self._terms)

    def _start_if_ready(self) -> None:
        red, blue = map(self._seated, Side)
        if red and blue and red.ready and blue.ready:
            self._unready()
            players = red.person, blue.person
            start = m.Start(next(self._matches), self._terms, secrets.randbits(30), players)
            self._referee = Referee(start, self._tell)
            self._log(f"{self._terms.mode}, {players[0].name!r} against {players[1].name!r}")
            for message in self._referee.story():
                self._tell(message)
            self._tell_roster()

    def _conclude(self, referee: Referee) -> None:
        if referee.end:
            if (winner := referee.winner) is not None:
                self._wins = with_entry(self._wins, winner, self._wins[winner] + 1)
            self._log("red {}, blue {}. {}".format(*referee.match.score, referee.end.reason))
            self._tell_roster()

    def _connect(self, member: Member, peer: Peer, referee: Referee | None) -> None:
        member.peer, member.away_for = peer, 0
        peer.post(m.encode(m.Welcome(self.code, member.key, member.number)))
        peer.post(m.encode(self._terms))
        self._tell_roster()
        for message in referee.story() if referee else ():
            peer.post(m.encode(message))

    def _remove(self, member: Member, deed: str) -> None:
        self.members.remove(member)
        if member.side is not None:
            if referee := self.playing:
                referee.forfeit(member.side, deed)
            self._wins = (0, 0)
        self._log(f"{member.person.name!r} {deed}")
        self._tell_roster()

    def _unready(self) -> None:
        for member in self.members:
            member.ready = False

    def _seated(self, side: Side) -> Member | None:
        return next((member for member in self.members if member.side is side), None)

    def _member_at(self, peer: Peer) -> Member | None:
        return next((member for member in self.members if member.peer is peer), None)

    def _tell_roster(self) -> None:
        self._tell(m.Roster(tuple(member.person for member in self.members), self._wins))

    def _tell(self, message: m.Message) -> None:
        text = m.encode(message)
        for peer in filter(None, (member.peer for member in self.members)):
            peer.post(text)
