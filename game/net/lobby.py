"""All the rooms of one server, and who may enter them. No sockets are here."""

import logging
import secrets
from collections import defaultdict
from functools import partial
from itertools import count

from game.engine import BadInput
from game.net import limits
from game.net import messages as m
from game.net.invitation import CODE_LENGTH, CODE_LETTERS
from game.net.messages import ProtocolError
from game.net.room import Peer, Room
from game.session.online_game import OnlineGames

_MAX_TRACKED_ADDRESSES = 10_000

log = logging.getLogger("cellfront.server")


class Lobby:
    def __init__(self, games: OnlineGames, max_rooms: int = limits.MAX_ROOMS) -> None:
        self._games, self._max_rooms, self._room_numbers = games, max_rooms, count(1)
        self.rooms: dict[str, Room] = {}
        """By code."""
        self._guesses: dict[str, limits.RateLimiter] = defaultdict(limits.guess_limiter)
        self._key_prefix = secrets.token_hex(4)
        """Every key starts with it, so a key from before a restart can be told from a late one."""

    def enter(self, peer: Peer, address: str, hello: m.Hello) -> Room:
        m.check_release(hello.version, hello.release)
        if unshared := set(hello.plugins) ^ set(m.installed_plugins()):
            plugin = min(unshared)
            who = "you have" if plugin in hello.plugins else "the server has"
            raise ProtocolError(f"The two games have different plugins: only {who} {plugin!r}.")
        if hello.key and not hello.key.startswith(self._key_prefix):
            raise ProtocolError("The server has been restarted, so the room is gone.")
        room = self.rooms.get(hello.room.upper())
        if room and (member := room.member_with_key(hello.key) or room.held_for(hello.stored_keys)):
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
        codes = ("".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH)) for _ in count())
        code = next(code for code in codes if code not in self.rooms)
        # The log names a room by a number, since anyone who read its code could enter.
        room_log = partial(log.info, "room %d: %s", next(self._room_numbers))
        try:
            self.rooms[code] = Room(self._games, code, mode, room_log)
        except BadInput as error:
            raise ProtocolError(str(error)) from None
        return self.rooms[code]
