"""Key presses, the actions that they stand for, and their repetition while held."""

import sys
from dataclasses import dataclass

import pygame

COMMAND = "Cmd" if sys.platform == "darwin" else "Ctrl"
COMMAND_KEYS = pygame.KMOD_CTRL | pygame.KMOD_GUI
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
_SCANCODES = 512
_DELAY, _INTERVAL = 0.3, 0.035


@dataclass(frozen=True)
class Press:
    key: int
    scancode: int = 0
    command: bool = False
    shift: bool = False
    repeat: bool = False

    @staticmethod
    def of(event: pygame.event.Event) -> "Press":
        mod = getattr(event, "mod", 0)
        key, scancode = event.key, getattr(event, "scancode", 0)
        if key == pygame.K_3 and mod & pygame.KMOD_SHIFT and _hungarian():
            key, scancode = pygame.K_PLUS, 0
        return Press(
            key,
            scancode,
            command=bool(mod & COMMAND_KEYS),
            shift=bool(mod & pygame.KMOD_SHIFT),
            repeat=getattr(event, "repeated", False),
        )

    @property
    def activates(self) -> bool:
        return self.key in ENTER and not self.repeat

    @property
    def sideways(self) -> int:
        """-1 for the left arrow, 1 for the right, else 0."""
        return ARROWS.get(self.key, (0, 0))[0]


def _hungarian() -> bool:
    """There + is Shift+3, which SDL reports as 3. The layout is known by its 0, left of 1."""
    only_left_of_one = (scancode == pygame.KSCAN_GRAVE for scancode in range(_SCANCODES))
    return pygame.key.ScancodeWrapper(only_left_of_one)[pygame.K_0]


@dataclass(frozen=True)
class Intent:
    """Something that a player can do. `keys` follow the keyboard's layout, `places` do not."""

    cap: str
    label: str
    about: str
    keys: tuple[int, ...] = ()
    places: tuple[int, ...] = ()
    command: bool = False
    repeats: bool = False

    def answers(self, press: Press) -> bool:
        if press.command != self.command or (press.repeat and not self.repeats):
            return False
        return press.key in self.keys or press.scancode in self.places


class Repeater:
    """Repeats the last key while it is held. pygame's own repeats cannot be told from presses."""

    def __init__(self) -> None:
        self._held: pygame.event.Event | None = None
        self._wait = 0.0

    def pressed(self, event: pygame.event.Event) -> None:
        self._held = event
        self._wait = _INTERVAL if Press.of(event).repeat else _DELAY

    def due(self, elapsed: float) -> list[pygame.event.Event]:
        if self._held and not pygame.key.get_pressed()[self._held.key]:
            self._held = None
        self._wait -= elapsed
        if not self._held or self._wait > 0:
            return []
        again = {**self._held.dict, "mod": pygame.key.get_mods(), "repeated": True}
        return [pygame.event.Event(pygame.KEYDOWN, again)]
