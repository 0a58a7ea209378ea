"""How a connection ends, as both sides see it."""

from websockets import CloseCode, ConnectionClosed

from game.net.messages import plain

_LONGEST = 123
"""The bytes that a closing frame holds."""


def fitted(reason: str) -> str:
    return plain(reason).encode()[:_LONGEST].decode(errors="ignore")


def lost(closed: ConnectionClosed) -> bool:
    """Whether nobody meant it to end. A ping that goes unanswered is an internal error."""
    frame = closed.rcvd or closed.sent
    return frame is None or frame.code == CloseCode.INTERNAL_ERROR
