"""The system's clipboard, which X11, pygame-ce and pygame each reach in their own way."""

from collections.abc import Callable
from types import ModuleType

import pygame

_UTF8 = "text/plain;charset=utf-8"
_LONGEST_FOR_X11 = 16_000_000
"""In bytes. SDL hands a text to X11 in one request, and dies if that is too long."""


def get() -> str | None:
    """None if there is no clipboard to ask, or it does not answer."""
    x11 = _x11()
    text: str | None = x11.get() if x11 else _get_from_sdl()
    return text and text.rstrip("\0").replace("\r\n", "\n")


def getter() -> Callable[[], str | None]:
    """`get` for another thread. SDL works only in this one, and X11 may take a while."""
    if _x11():
        return get
    text = get()
    return lambda: text


def put(text: str) -> bool:
    """Whether there was a clipboard to take it."""
    if x11 := _x11():
        x11.put(text)
        return True
    data = text.encode(errors="replace")
    if pygame.display.get_driver() == "x11" and len(data) > _LONGEST_FOR_X11:
        return False
    try:
        if hasattr(pygame.scrap, "put_text"):
            pygame.scrap.put_text(text)
        else:
            pygame.scrap.init()
            pygame.scrap.put(_UTF8, data)
    except (pygame.error, NotImplementedError, ValueError):
        return False
    return True


def _x11() -> ModuleType | None:
    if pygame.display.get_driver() != "x11":
        return None
    from game.ui import x11_clipboard  # Its library is installed only where X11 is usual.

    return x11_clipboard if x11_clipboard.reachable() else None


def _get_from_sdl() -> str | None:
    try:
        if hasattr(pygame.scrap, "get_text"):
            return pygame.scrap.get_text()
        pygame.scrap.init()
        return (pygame.scrap.get(_UTF8) or b"").decode(errors="replace")
    except (pygame.error, NotImplementedError):
        return None
    except UnicodeError:
        return ""
