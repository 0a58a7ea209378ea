"""What the player must be told, whichever screen or command met it: a damaged file, say.

A notice is logged at once, and kept until the window shows it.
"""

import logging
from collections import deque

_log = logging.getLogger(__name__)
_untold = deque[str](maxlen=8)


def report(message: str) -> None:
    _log.warning("%s", message)
    _untold.append(message)


def take() -> list[str]:
    """The notices since the last call."""
    return [_untold.popleft() for _ in range(len(_untold))]
