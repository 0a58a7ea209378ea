"""All the rooms of a server, and who may come in."""

import logging
import secrets
from collections import defaultdict
from functools import partial
from itertools import count

from game.engine import BadInput
from game.net import limits, terms
from game.net.invitation import CODE_LENGTH, CODE_LETTERS
from game.net.messages import Breach, Hello
from game.net.room import Peer, Room
from game.plugins import registry

_MOST_GUESSERS = 10_000

log = logging.getLogger("cellfront.server")


def plugins() -> tuple[str, ...]:
    return tuple(sorted(registry.available()))


class Rooms:
    def __init__(self, most: int = limits.ROOMS) -> None:
        self._most, self._numbers = most, count(1)
        self.by_code: dict[str, Room] = {}
        self._guesses: dict[str, limits.Allowance] = defaultdict(limits.for_guesses)

    def enter(self, peer: Peer, address: str, hello: Hello) -> Room:
        if odd := set(hello.plugins) ^ set(plugins()):
            who = "you have" if min(odd) in hello.plugins else "the server has"
            raise Breach(f"The two games have different plugins: only {who} {min(odd)!r}.")
        room = self.by_code.get(hello.room.upper())
        if room and (member := room.holder_of(hello.key)):
            room.readmit(peer, member)
            return room
        if hello.room:
            self._check_guess(address, right=bool(room and not hello.key))
        if hello.key:
            raise Breach("You were away too long, and your place has gone.")
        if hello.room and not room:
            raise Breach("No room has that code. Check the invitation.")
        room = room or self._new(hello.mode)
        room.admit(peer, hello.name)
        return room

    def beat(self) -> None:
        for room in list(self.by_code.values()):
            try:
                room.beat()
            except Exception:  # A bug in one match must not end the others.
                log.exception("a room has failed")
                room.close("The server has met a fault in this room.")
            if not room.members:
                del self.by_code[room.code]
        for address in [key for key, one in self._guesses.items() if one.left == one.most]:
            del self._guesses[address]

    def close(self, reason: str) -> None:
        for room in self.by_code.values():
            room.close(reason)

    def _check_guess(self, address: str, *, right: bool) -> None:
        """Once the guesses are spent even the right code is refused, or they would go on."""
        crowded = len(self._guesses) >= _MOST_GUESSERS
        if crowded or self._guesses[address].left < 1:
            raise Breach("There have been too many wrong codes. Try again in a minute.")
        self._guesses[address].take(not right)

    def _new(self, mode: str) -> Room:
        if len(self.by_code) >= self._most:
            raise Breach("This server has no free room. Join one with its code.")
        try:
            first = terms.usual(mode)
        except BadInput as error:
            raise Breach(str(error)) from None
        codes = ("".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH)) for _ in count())
        code = next(code for code in codes if code not in self.by_code)
        # By number, since whoever reads a code in the log could come in.
        self.by_code[code] = Room(
            code, first, partial(log.info, "room %d: %s", next(self._numbers))
        )
        return self.by_code[code]
