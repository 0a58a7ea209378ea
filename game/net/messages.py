"""The messages between a client and the server, and their JSON encoding."""

import re
from enum import StrEnum, auto
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.engine import BadInput
from game.net import limits
from game.plugins import registry
from game.rules.match import Side

VERSION = 3
"""Raise it with any change to these messages, or to the rules of a mode that is played online."""
MAX_MOVES_A_TICK = 8

# Both ends must agree on these, and `str.isprintable` differs between versions of Python.
_CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_ONE_LINE = rf"\A[^{_CONTROLS}]*\Z"
Name = Annotated[str, Meta(max_length=limits.MAX_NAME, pattern=_ONE_LINE)]
Word = Annotated[str, Meta(max_length=64, pattern=_ONE_LINE)]
Reason = Annotated[str, Meta(max_length=limits.MAX_REASON, pattern=_ONE_LINE)]
Count = Annotated[int, Meta(ge=0, lt=1 << 31)]
TickNumber = Annotated[int, Meta(ge=0, le=limits.MAX_TICK)]

T = TypeVar("T")


class Message(Struct, frozen=True, kw_only=True, tag=str.lower, forbid_unknown_fields=True):
    version: int = VERSION


class Hello(Message, frozen=True):
    """The first message. Without `room` it opens one for `mode`, and with `key` it reconnects."""

    name: Name
    plugins: Annotated[tuple[Word, ...], Meta(max_length=64)]
    room: Word = ""
    key: Word = ""
    mode: Word = ""


class Rename(Message, frozen=True):
    name: Name


class TakeSeat(Message, frozen=True):
    side: Side | None
    """None gives up the seat, in order to watch."""


class SwapSides(Message, frozen=True):
    pass


class Ready(Message, frozen=True):
    ready: bool = True


class RoomSettings(Message, frozen=True):
    """What the room plays. Its owner sends them, and the server passes them on to everyone."""

    mode: Word
    scoring: Word
    level: str
    """The map, as the text of a level file."""


class Move(Message, frozen=True):
    tick: TickNumber
    move: Word
    """An empty one passes the turn."""


class Confirm(Message, frozen=True):
    """The client has reached that tick, and its state has that digest."""

    match_id: Count
    tick: TickNumber
    digest: Word


class Resign(Message, frozen=True):
    pass


class Welcome(Message, frozen=True):
    room: Word
    key: Word
    member_id: Count


class MemberInfo(Struct, frozen=True):
    id: Count
    name: Name
    side: Side | None
    ready: bool
    away: bool


class Roster(Message, frozen=True):
    """Who is in the room, with its owner first, and how many matches each side has won."""

    members: Annotated[tuple[MemberInfo, ...], Meta(min_length=1, max_length=limits.MAX_MEMBERS)]
    wins: tuple[Count, Count]


class Start(Message, frozen=True):
    """A match's settings and, for a client that arrives late, all its moves before `tick`."""

    match_id: Count
    settings: RoomSettings
    seed: Count
    players: tuple[MemberInfo, MemberInfo]
    tick: TickNumber = 0
    moves: tuple[tuple[TickNumber, Word], ...] = ()
    digest: Word = ""


class Step(Message, frozen=True):
    """The moves of the next tick, in order, and at some ticks the digest after them."""

    moves: Annotated[tuple[Word, ...], Meta(max_length=MAX_MOVES_A_TICK)] = ()
    digest: Word = ""


class WaitingFor(StrEnum):
    START = auto()
    RETURN = auto()
    MOVE = auto()


class Countdown(Message, frozen=True):
    waiting_for: WaitingFor
    seconds: Count
    side: Side | None = None


class End(Message, frozen=True):
    forfeit: Side | None = None
    reason: Reason = ""


class Refused(Message, frozen=True):
    reason: Reason


ClientMessage = (
    Hello | Rename | TakeSeat | SwapSides | Ready | RoomSettings | Move | Confirm | Resign
)
ServerMessage = Welcome | Roster | RoomSettings | Start | Step | Countdown | End | Refused
CLIENT_MESSAGES: msgspec.json.Decoder[ClientMessage] = msgspec.json.Decoder(ClientMessage)
SERVER_MESSAGES: msgspec.json.Decoder[ServerMessage] = msgspec.json.Decoder(ServerMessage)


class ProtocolError(BadInput):
    """The other end has sent an invalid message, or may not join. It ends the connection."""


class _Versioned(Struct):
    version: Count


def encode(message: Message) -> str:
    return msgspec.json.encode(message).decode()


def decode(text: str | bytes, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        version = msgspec.json.decode(text, type=_Versioned).version
        if version == VERSION:
            return decoder.decode(text)
    except (ValueError, RecursionError) as error:
        why = str(error).replace(f"`str` matching regex {_ONE_LINE!r}", "one line of text")
        raise ProtocolError(f"That is not a Cellfront message: {why}") from None
    raise ProtocolError(
        f"The two games speak different versions, {VERSION} and {version}. Update the older one."
    )


def installed_plugins() -> tuple[str, ...]:
    """For `Hello`. Both ends must have the same."""
    return tuple(sorted(registry.available()))


def one_line(text: str, max_length: int = limits.MAX_REASON) -> str:
    """The text without control characters, so that it is safe to send, show and log."""
    return re.sub(rf"[{_CONTROLS}\ud800-\udfff]", " ", text).strip()[:max_length]
