"""Key presses, the actions that they stand for, and their repetition while held."""

import sys
from dataclasses import dataclass, replace

import pygame

COMMAND = "Cmd" if sys.platform == "darwin" else "Ctrl"
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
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
        command = bool(mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
        return Press(
            event.key, getattr(event, "scancode", 0), command, bool(mod & pygame.KMOD_SHIFT)
        )

    @property
    def activates(self) -> bool:
        return self.key in ENTER and not self.repeat

    @property
    def sideways(self) -> int:
        """-1 for the left arrow, 1 for the right, else 0."""
        return ARROWS.get(self.key, (0, 0))[0]


@dataclass(frozen=True)
class Action:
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
        self._press: Press | None = None
        self._wait = 0.0

    def pressed(self, press: Press) -> None:
        self._press, self._wait = replace(press, repeat=True), _DELAY

    def due(self, elapsed: float) -> Press | None:
        if self._press and not pygame.key.get_pressed()[self._press.key]:
            self._press = None
        self._wait -= elapsed
        if not self._press or self._wait > 0:
            return None
        self._wait = _INTERVAL
        return self._press
