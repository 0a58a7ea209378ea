"""All that a client and a server say to each other, as JSON."""

import re
from enum import StrEnum, auto
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.engine import BadInput
from game.net import limits
from game.play.match import Side

VERSION = 3
"""It goes up with any change to these messages, or to the rules of a mode that they carry."""

# Listed, since `str.isprintable` differs between Pythons, and both ends must agree.
_CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_ONE_LINE = rf"\A[^{_CONTROLS}]*\Z"
Name = Annotated[str, Meta(max_length=limits.LONGEST_NAME, pattern=_ONE_LINE)]
Word = Annotated[str, Meta(max_length=64, pattern=_ONE_LINE)]
Reason = Annotated[str, Meta(max_length=limits.LONGEST_REASON, pattern=_ONE_LINE)]
Count = Annotated[int, Meta(ge=0, lt=1 << 31)]
TickNumber = Annotated[int, Meta(ge=0, le=limits.LAST_TICK)]

T = TypeVar("T")


class Message(Struct, frozen=True, kw_only=True, tag=str.lower, forbid_unknown_fields=True):
    version: int = VERSION


class Hello(Message, frozen=True):
    """With no room it makes one, for that mode. With a key, it comes back to its place."""

    name: Name
    plugins: Annotated[tuple[Word, ...], Meta(max_length=64)]
    room: Word = ""
    key: Word = ""
    mode: Word = ""


class Rename(Message, frozen=True):
    name: Name


class Sit(Message, frozen=True):
    """With no side, to watch."""

    side: Side | None


class Swap(Message, frozen=True):
    pass


class Ready(Message, frozen=True):
    ready: bool = True


class Terms(Message, frozen=True):
    """What is to be played. The room's owner proposes it, and the server tells everyone."""

    mode: Word
    scoring: Word
    level: str


class Play(Message, frozen=True):
    """An empty move passes."""

    tick: TickNumber
    move: Word


class Seen(Message, frozen=True):
    match: Count
    tick: TickNumber
    digest: Word


class Resign(Message, frozen=True):
    pass


class Welcome(Message, frozen=True):
    room: Word
    key: Word
    you: Count


class Person(Struct, frozen=True):
    number: Count
    name: Name
    side: Side | None
    ready: bool
    away: bool


class Roster(Message, frozen=True):
    """The first owns the room."""

    people: Annotated[tuple[Person, ...], Meta(min_length=1, max_length=limits.IN_A_ROOM)]
    wins: tuple[Count, Count]


class Start(Message, frozen=True):
    """A match, and all that has happened in it before that tick."""

    match: Count
    terms: Terms
    seed: Count
    players: tuple[Person, Person]
    tick: TickNumber = 0
    moves: tuple[tuple[TickNumber, Word], ...] = ()
    digest: Word = ""


class Step(Message, frozen=True):
    """The moves of the next tick, in order, and now and then the digest after it."""

    moves: Annotated[tuple[Word, ...], Meta(max_length=8)] = ()
    digest: Word = ""


class Wait(StrEnum):
    START = auto()
    RETURN = auto()
    MOVE = auto()


class Countdown(Message, frozen=True):
    wait: Wait
    seconds: Count
    side: Side | None = None


class End(Message, frozen=True):
    forfeit: Side | None = None
    reason: Reason = ""


class Refused(Message, frozen=True):
    reason: Reason


Request = Hello | Rename | Sit | Swap | Ready | Terms | Play | Seen | Resign
Answer = Welcome | Roster | Terms | Start | Step | Countdown | End | Refused
REQUESTS: msgspec.json.Decoder[Request] = msgspec.json.Decoder(Request)
ANSWERS: msgspec.json.Decoder[Answer] = msgspec.json.Decoder(Answer)


class Breach(BadInput):
    """What no honest program sends, or one that may not come in. It ends the connection."""


class _Envelope(Struct):
    version: Count


def encode(message: Message) -> str:
    return msgspec.json.encode(message).decode()


def decode(text: str | bytes, kinds: msgspec.json.Decoder[T]) -> T:
    try:
        version = msgspec.json.decode(text, type=_Envelope).version
        if version == VERSION:
            return kinds.decode(text)
    except (ValueError, RecursionError) as error:
        why = str(error).replace(f"`str` matching regex {_ONE_LINE!r}", "one line of text")
        raise Breach(f"That is not a Cellfront message: {why}") from None
    raise Breach(
        f"The two games speak different versions, {VERSION} and {version}. Update the older one."
    )


def plain(text: str, longest: int = limits.LONGEST_REASON) -> str:
    """One line that is safe to send, to show and to log."""
    return re.sub(rf"[{_CONTROLS}\ud800-\udfff]", " ", text).strip()[:longest]
