"""What has gone wrong in other packages' plugins: logged at once, and kept for the window."""

import logging
from collections import deque

_log = logging.getLogger(__name__)
_untold = deque[str](maxlen=4)


def report(name: str, what: str) -> None:
    _log.warning("the plugin %r %s", name, what)
    _untold.append(f"The plugin {name!r} {what}")


def news() -> list[str]:
    """The reports since the last call."""
    return [_untold.popleft() for _ in range(len(_untold))]
