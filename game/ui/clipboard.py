"""The system's clipboard, which pygame-ce and pygame reach in different ways."""

import pygame

_UTF8 = "text/plain;charset=utf-8"


def get() -> str | None:
    """None if there is no clipboard to ask."""
    try:
        if hasattr(pygame.scrap, "get_text"):
            text = pygame.scrap.get_text()
        else:
            pygame.scrap.init()
            text = (pygame.scrap.get(_UTF8) or b"").decode(errors="replace")
    except (pygame.error, NotImplementedError):
        return None
    except UnicodeError:
        return ""
    return text.rstrip("\0").replace("\r\n", "\n")


def put(text: str) -> bool:
    """Whether there was a clipboard to take it."""
    try:
        if hasattr(pygame.scrap, "put_text"):
            pygame.scrap.put_text(text)
        else:
            pygame.scrap.init()
            pygame.scrap.put(_UTF8, text.encode(errors="replace"))
    except (pygame.error, NotImplementedError, ValueError):
        return False
    return True
