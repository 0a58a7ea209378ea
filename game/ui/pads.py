"""Gamepads with two sticks, by SDL's mapping. Their state is read only from events."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from math import hypot
from typing import TYPE_CHECKING

import pygame

from game.ui.intents import Intent, Press

if TYPE_CHECKING:
    from pygame._sdl2.controller import Controller

BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "pad:a",
    pygame.CONTROLLER_BUTTON_B: "pad:b",
    pygame.CONTROLLER_BUTTON_X: "pad:x",
    pygame.CONTROLLER_BUTTON_Y: "pad:y",
    pygame.CONTROLLER_BUTTON_START: "pad:start",
    pygame.CONTROLLER_BUTTON_BACK: "pad:back",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "pad:lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "pad:rb",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "pad:up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "pad:down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "pad:left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "pad:right",
}
TRIGGERS = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "pad:lt",
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "pad:rt",
}
LEFT_STICK = pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY
RIGHT_STICK = pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY
FULL_TILT = 32767
_DEAD_ZONE = 0.24
_PRESS_AT, _RELEASE_AT = 0.5, 0.3
"""The gap between these thresholds keeps a trembling finger from pressing twice."""
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.09


def start() -> None:
    """SDL then announces the pads that are plugged in. If this fails, the game has no pads."""
    with suppress(ImportError, RuntimeError):
        from pygame._sdl2 import controller

        controller.init()


def stop(pads: Iterable[Pad]) -> None:
    """Call it before `pygame.quit`, or pygame 2.6.1 cannot start its gamepads again."""
    for pad in pads:
        pad.close()
    with suppress(ImportError, RuntimeError):
        from pygame._sdl2 import controller

        controller.quit()


def connect(index: int) -> Pad | None:
    """The pad that SDL has announced, unless it has gone again or cannot be opened."""
    with suppress(ImportError, RuntimeError):
        from pygame._sdl2.controller import Controller

        controller = Controller(index)
        joystick = controller.as_joystick()
        return Pad(joystick.get_instance_id(), joystick.get_guid(), controller)
    return None


class PadSlots:
    """Numbers the pads. An unplugged pad keeps its slot, so nobody's pad changes players."""

    def __init__(self) -> None:
        self._slots: list[Pad] = []

    def of_player(self, player: int, players: int) -> list[Pad]:
        """The connected pads of one player. The slots are dealt to the players in turn."""
        return [pad for pad in self._slots[player::players] if pad.connected]

    def add(self, pad: Pad) -> None:
        """It takes a free slot, and prefers one that a pad of the same model has left."""
        free = [old for old in self._slots if not old.connected]
        if free:
            old = next((old for old in free if old.model == pad.model), free[0])
            self._slots[self._slots.index(old)] = pad
        else:
            self._slots.append(pad)


class Pad:
    def __init__(self, id: int, model: str = "", controller: Controller | None = None) -> None:
        self.id = id
        """SDL gives a pad a new one each time that it is plugged in."""
        self.model, self.connected = model, True
        self._controller = controller
        self._axes: dict[int, float] = {}
        self._buttons: set[str] = set()
        self._stick_button: str | None = None
        """The D-pad button that the left stick is acting as."""
        self._must_centre = False
        self._repeating: str | None = None
        self._repeat_in = 0.0

    @property
    def left(self) -> tuple[float, float]:
        """The left stick, with y downwards. Its length is 0 in the dead zone, and at most 1."""
        return _outside_dead_zone(*self._stick(LEFT_STICK))

    @property
    def right(self) -> tuple[float, float]:
        return _outside_dead_zone(*self._stick(RIGHT_STICK))

    def holds(self, intent: Intent) -> bool:
        return any(map(self._holds, intent.keys.split()))

    def set_button(self, button: int, *, down: bool) -> Press | None:
        name = BUTTONS.get(button)
        return self._set(name, down=down) if name else None

    def set_axis(self, axis: int, value: int) -> Press | None:
        self._axes[axis] = value / FULL_TILT
        if name := TRIGGERS.get(axis):
            enough = _RELEASE_AT if name in self._buttons else _PRESS_AT
            return self._set(name, down=self._axes[axis] > enough)
        return self._stick_as_d_pad() if axis in LEFT_STICK else None

    def update(self, elapsed: float) -> None:
        self._repeat_in -= elapsed

    def repeat(self) -> Press | None:
        """The last direction again, if it is still held and its time has come."""
        if not self._repeating or not self._holds(self._repeating) or self._repeat_in > 0:
            return None
        self._repeat_in = _REPEAT_EVERY
        return Press(frozenset({self._repeating}), repeat=True, pad=self)

    def stop_repeating(self) -> None:
        """A stick that is tilted now presses nothing more until it has returned to the centre."""
        self._repeating, self._must_centre = None, hypot(*self._stick(LEFT_STICK)) > _RELEASE_AT

    def close(self) -> None:
        """It then reads as being at rest, in case a screen still refers to it."""
        self.connected = False
        self._axes, self._buttons, self._stick_button = {}, set(), None
        if self._controller:
            self._controller.quit()

    def _stick(self, axes: tuple[int, int]) -> tuple[float, float]:
        return self._axes.get(axes[0], 0.0), self._axes.get(axes[1], 0.0)

    def _holds(self, name: str) -> bool:
        return name in self._buttons or name == self._stick_button

    def _set(self, name: str, *, down: bool) -> Press | None:
        if not down:
            self._buttons.discard(name)
        elif name not in self._buttons:
            self._buttons.add(name)
            return self._press(name)
        return None

    def _stick_as_d_pad(self) -> Press | None:
        """One direction at a time, or a slanting push would move a menu's focus twice."""
        x, y = self._stick(LEFT_STICK)
        reach = {"pad:left": -x, "pad:right": x, "pad:up": -y, "pad:down": y}
        self._must_centre &= hypot(x, y) > _RELEASE_AT
        if self._stick_button and reach[self._stick_button] > _RELEASE_AT:
            return None
        way = max(reach, key=reach.__getitem__)
        self._stick_button = way if reach[way] > _PRESS_AT else None
        return self._press(way) if self._stick_button and not self._must_centre else None

    def _press(self, name: str) -> Press:
        press = Press(frozenset({name}), shift=name == "pad:lb", pad=self)
        if press.direction:
            self._repeating, self._repeat_in = name, _REPEAT_AFTER
        return press


def _outside_dead_zone(x: float, y: float) -> tuple[float, float]:
    length = hypot(x, y)
    if length <= _DEAD_ZONE:
        return 0.0, 0.0
    scale = (min(length, 1) - _DEAD_ZONE) / (1 - _DEAD_ZONE) / length
    return x * scale, y * scale
