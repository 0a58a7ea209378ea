"""A player's view of a room, kept up to date from the server's messages."""

from functools import partial
from math import ceil
from time import monotonic
from typing import Any

from game.engine import BadInput
from game.net import limits, room_settings
from game.net import messages as m
from game.net.client_match import ClientMatch
from game.net.connection import Connection, ConnectionEnded, ConnectionLost, Event
from game.net.invitation import Invitation
from game.session.online_game import OnlineGames
from game.session.session import Signal
from game.storage import held_seats

_MAX_EVENTS_AN_UPDATE = 50
"""So that a flood from the server cannot hold up a frame."""
_MAX_SILENCE = 2
"""In seconds. During a match, the server sends something every second."""


class Client:
    def __init__(
        self, games: OnlineGames, invitation: Invitation, name: str = "", mode: str = ""
    ) -> None:
        self._games, self.invitation, self.member_id = games, invitation, 0
        self.roster: m.Roster | None = None
        self.settings: m.RoomSettings | None = None
        self.preview: Any = None
        """The first state of the match that the room is set to play."""
        self.match: ClientMatch | None = None
        """The latest match, which may have ended."""
        self.close_reason = ""
        """It is empty until the connection has ended for good."""
        self.on_refusal = Signal()
        """It is called with the reason when the server refuses anything but a move."""
        self._lost: ConnectionLost | None = None
        self._last_event_at = monotonic()
        name = m.one_line(name, limits.MAX_NAME)
        self._held: held_seats.HeldSeat | None = None
        held = (one.secret for one in held_seats.waiting() if one.invitation == str(invitation))
        keys = tuple(map(partial(m.one_line, max_length=64), held))[: limits.MAX_MEMBERS]
        hello = m.Hello(name, m.installed_plugins(), invitation.room, "", mode, keys)
        self.connection = Connection(invitation.url, hello)

    @property
    def members(self) -> tuple[m.MemberInfo, ...]:
        return self.roster.members if self.roster else ()

    @property
    def me(self) -> m.MemberInfo | None:
        return next((member for member in self.members if member.id == self.member_id), None)

    @property
    def in_room(self) -> bool:
        return bool(self.me and self.preview)

    @property
    def active_match(self) -> ClientMatch | None:
        return self.match if self.match and not self.match.finished else None

    @property
    def notice(self) -> str:
        """What the player is waiting for, if anything."""
        if self._lost:
            seconds = max(0, ceil(self._lost.retry_until - monotonic()))
            return f"Your connection is lost. Trying again for {seconds} s."
        if not (match := self.active_match):
            return ""
        if monotonic() - self._last_event_at > _MAX_SILENCE:
            return "Waiting for the server…"
        match match.countdown:
            case m.Countdown(m.WaitingFor.PAUSE, seconds, int(seat)):
                return f"{match.players[seat].name} has paused the game, for at most {seconds} s."
            case m.Countdown(m.WaitingFor.RETURN, seconds, int(seat)):
                player = self.seated(seat)
                why = "has lost the connection" if player and player.away else "is not responding"
                return f"{match.players[seat].name} {why}, and has {seconds} s to come back."
            case m.Countdown(m.WaitingFor.START, seconds) if match.state.tick:
                return f"The match goes on in {seconds}."
        return ""

    def seated(self, seat: int) -> m.MemberInfo | None:
        return next((member for member in self.members if member.seat == seat), None)

    def update(self, elapsed: float, budget: float) -> bool:
        """Handle events, catch up for `budget` seconds, and return whether anything changed."""
        changes = 0
        try:
            if self.match:
                self.match.wait(elapsed)
            while changes < _MAX_EVENTS_AN_UPDATE and not self.close_reason:
                if not (event := self.connection.poll()):
                    break
                changes, self._last_event_at = changes + 1, monotonic()
                self._handle(event)
                if isinstance(event, m.RoomSettings | m.Start):  # One map is enough for a frame.
                    break
            changes += bool(self.match and self.match.catch_up(elapsed, budget))
        except BadInput as error:
            self.close_reason, self.match = m.one_line(str(error)), None
            self.close()
        self._hold_seat()
        return bool(changes)

    def close(self, *, keep_seat: bool = False) -> None:
        """With `keep_seat`, a match that is under way waits for the game to be started again."""
        held = self._held and self._held.release(keep=keep_seat)
        self._held = None
        self.connection.close(final=not (held and keep_seat))

    def _hold_seat(self) -> None:
        playing = self.match and self.match.seat is not None and not self.match.end
        if self._held:
            (self._held.hold if playing and not self.close_reason else self._held.release)()

    def _handle(self, event: Event) -> None:
        current = self.match
        match event:
            case ConnectionEnded(reason):
                self.close_reason, self._lost = reason or "The server has hung up.", None
            case ConnectionLost():
                self._lost = event
                if current:
                    current.disconnected = True
            case m.Welcome(room, key, member_id):
                self.invitation = self.invitation._replace(room=room)
                own = held_seats.Key(str(self.invitation), key)
                self._held = self._held or held_seats.HeldSeat(own)
                self.member_id, self._lost = member_id, None
            case m.Roster():
                self.roster = event
            case m.RoomSettings():
                if event != self.settings:
                    self.preview = room_settings.first_state(self._games, event, seed=0)
                self.settings = event
            case m.Start() if current and current.id == event.match_id:
                current.resume(event)
            case m.Start():
                self.match = ClientMatch(self._games, event, self.member_id, self.connection.send)
            case m.Refused(reason) if not (current and current.move_pending and not current.end):
                self.on_refusal(reason)
            case _ if current:
                current.receive(event)
