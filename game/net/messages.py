"""The messages between a client and the server, and their JSON encoding."""

import re
from contextlib import suppress
from enum import StrEnum, auto
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.engine import BadInput
from game.net import limits
from game.plugins import registry

VERSION = 4
"""Of these messages."""
RELEASE = "0.3.0"
"""Of the game. Both ends must have the same, since they must have the same rules."""

# Both ends must agree on these, and `str.isprintable` differs between versions of Python.
_CONTROLS = r"\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_ONE_LINE = rf"\A[^{_CONTROLS}]*\Z"
Name = Annotated[str, Meta(max_length=limits.MAX_NAME, pattern=_ONE_LINE)]
Word = Annotated[str, Meta(max_length=64, pattern=_ONE_LINE)]
Reason = Annotated[str, Meta(max_length=limits.MAX_REASON, pattern=_ONE_LINE)]
Count = Annotated[int, Meta(ge=0, lt=1 << 31)]
Seat = Annotated[int, Meta(ge=0, lt=limits.MAX_MEMBERS)]

T = TypeVar("T")


class Message(Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Hello(Message, frozen=True, omit_defaults=False):
    """The first message. Without `room` it opens one for `mode`, and with `key` it reconnects."""

    name: Name
    plugins: Annotated[tuple[Word, ...], Meta(max_length=64)]
    room: Word = ""
    key: Word = ""
    mode: Word = ""
    stored_keys: Annotated[tuple[Word, ...], Meta(max_length=limits.MAX_MEMBERS)] = ()
    """Those that a game left behind on this machine. If none fits, the client is a newcomer."""
    version: int = VERSION
    release: Word = RELEASE


class Rename(Message, frozen=True):
    name: Name


class TakeSeat(Message, frozen=True):
    seat: Seat | None
    """None gives up the seat, in order to watch."""


class SwapSides(Message, frozen=True):
    pass


class Ready(Message, frozen=True):
    ready: bool = True


class RoomSettings(Message, frozen=True):
    """What the room plays. Its owner sends them, and the server passes them on to everyone."""

    mode: Word
    variant: Word
    level: str = ""
    """The map, as the text of a level file, in a game that has maps."""
    options: dict[str, Any] = {}


class Move(Message, frozen=True):
    """A move that the rules may refuse."""

    tick: Count
    move: Word
    """An empty one passes the turn."""


class Controls(Message, frozen=True):
    """They take effect in that tick or, if it has passed, in the next one that is free."""

    tick: Count
    move: Word


class Confirm(Message, frozen=True):
    """The client has reached that tick, and its state has that digest."""

    match_id: Count
    tick: Count
    digest: Word


class Fetch(Message, frozen=True):
    """Asks for the next part of a match's past. After the last part, its ticks come unasked."""

    match_id: Count
    tick: Count


class Ping(Message, frozen=True):
    """The server sends it straight back. Its times are in milliseconds."""

    sent: Count
    round_trip: Count = 0
    """From a client, its own. From the server, the longest of any player's."""


class Pause(Message, frozen=True):
    paused: bool


class Resign(Message, frozen=True):
    pass


class Welcome(Message, frozen=True):
    room: Word
    key: Word
    member_id: Count


class MemberInfo(Struct, frozen=True):
    id: Count
    name: Name
    seat: Seat | None
    ready: bool
    away: bool


class Roster(Message, frozen=True):
    """Who is in the room, with its owner first, and how many matches each side has won."""

    members: Annotated[tuple[MemberInfo, ...], Meta(min_length=1, max_length=limits.MAX_MEMBERS)]
    wins: tuple[Count, Count]


class Player(Struct, frozen=True):
    name: Name
    member_id: Count = 0
    """A bot has none."""


class Start(Message, frozen=True):
    match_id: Count
    settings: RoomSettings
    seed: Count
    players: Annotated[tuple[Player, ...], Meta(max_length=limits.MAX_MEMBERS)]
    """By seat."""
    late: bool = False
    """Whether the client has missed some of the match, and so must fetch it."""


class Ticks(Message, frozen=True):
    """The match has run up to the tick `end`, with those moves, which are as in a replay."""

    end: Count
    moves: tuple[Word, ...] = ()
    digest: Word = ""
    """About once a second, and at each turn, that of the state at the end."""


class Upcoming(Message, frozen=True):
    """Another player's controls, passed on at once. Only `Ticks` makes them certain."""

    tick: Count
    seat: Seat
    move: Word


class Past(Message, frozen=True):
    """A part of what a client has missed, with all that a replay of it would hold."""

    ticks: Ticks
    course: dict[Count, Word]
    checkpoints: tuple[dict[str, Any], ...]
    last: bool


class WaitingFor(StrEnum):
    START = auto()
    RETURN = auto()
    PAUSE = auto()
    MOVE = auto()


class Countdown(Message, frozen=True):
    waiting_for: WaitingFor
    seconds: Count
    seat: Seat | None = None


class StandIn(Message, frozen=True):
    """A bot has taken that seat, and the match goes on."""

    seat: Seat
    reason: Reason


class End(Message, frozen=True):
    forfeit: Seat | None = None
    reason: Reason = ""


class Refused(Message, frozen=True):
    reason: Reason


SetupRequest = Rename | TakeSeat | SwapSides | Ready | RoomSettings
MatchRequest = Move | Controls | Confirm | Fetch | Ping | Pause | Resign
ClientMessage = Hello | SetupRequest | MatchRequest
MatchNews = Ticks | Upcoming | Past | Countdown | StandIn | End | Ping | Refused
ServerMessage = Welcome | Roster | RoomSettings | Start | MatchNews
CLIENT_MESSAGES: msgspec.json.Decoder[ClientMessage] = msgspec.json.Decoder(ClientMessage)
SERVER_MESSAGES: msgspec.json.Decoder[ServerMessage] = msgspec.json.Decoder(ServerMessage)


class ProtocolError(BadInput):
    """The other end has sent an invalid message, or may not join. It ends the connection."""


class _Versioned(Struct):
    """What can be read of another release's greeting."""

    version: Count
    release: Word = ""


def encode(message: Message) -> str:
    return msgspec.json.encode(message).decode()


def decode(text: str | bytes, decoder: msgspec.json.Decoder[T]) -> T:
    try:
        return decoder.decode(text)
    except (ValueError, RecursionError) as error:
        why = str(error).replace(f"`str` matching regex {_ONE_LINE!r}", "one line of text")
    with suppress(msgspec.MsgspecError, UnicodeError, RecursionError):
        stated = msgspec.json.decode(text, type=_Versioned)
        check_release(stated.version, stated.release)
    raise ProtocolError(f"That is not a Cellfront message: {why}")


def check_release(version: int, release: str) -> None:
    if release and release != RELEASE:
        raise ProtocolError(
            f"The server has Cellfront {RELEASE}, and you have {release}. Update the older one."
        )
    if version != VERSION:
        raise ProtocolError(
            f"The games speak different versions, {VERSION} and {version}. Update the older one."
        )


def installed_plugins() -> tuple[str, ...]:
    """For `Hello`. Both ends must have the same."""
    return tuple(sorted(registry.available()))


def one_line(text: str, max_length: int = limits.MAX_REASON) -> str:
    """The text without control characters, so that it is safe to send, show and log."""
    return re.sub(rf"[{_CONTROLS}\ud800-\udfff]", " ", text).strip()[:max_length]
