"""The only reader of the keyboard, mouse and gamepads. It turns pygame's events into ours."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import chain
from pathlib import Path
from sys import platform
from typing import NamedTuple

import pygame

from game.ui import keyboard, keymap, pads
from game.ui.intents import Click, Intent, Press, Wheel
from game.ui.pads import Pad
from game.ui.window import GameWindow

_COMMAND_KEYS = pygame.KMOD_CTRL | pygame.KMOD_GUI
_CLICKS = {
    pygame.BUTTON_LEFT: Click.PRIMARY,
    pygame.BUTTON_MIDDLE: Click.MIDDLE,
    pygame.BUTTON_RIGHT: Click.SECONDARY,
}
_NEVER_TEXT = {"tab", "up", "down", "f1", "f5", "f11"}
_MODIFIERS = {"lshift", "rshift", "lctrl", "rctrl", "@lshift", "@rshift", "@lctrl", "@rctrl"}
_PAD_EVENTS = {
    pygame.CONTROLLERDEVICEREMOVED,
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
    pygame.CONTROLLERAXISMOTION,
}
_SCROLLING_PANS = platform == "darwin"
_POINTS_A_LINE, _SWIPE_CLICK_EVERY = 10, 0.25
_REPEAT_AFTER, _REPEAT_EVERY = 0.3, 0.035


class Pointer(NamedTuple):
    """The pointer has moved, and perhaps a button has gone down or come up."""

    pixel: tuple[int, int]
    down: Click | None = None
    up: Click | None = None


class Composing(NamedTuple):
    """What an input method has so far, before the player has chosen among its candidates."""

    text: str


class WindowEvent(Enum):
    FOCUS_LOST = auto()
    CLOSED = auto()
    OTHER = auto()


class PadEvent(Enum):
    CONNECTED = auto()
    DISCONNECTED = auto()


Event = Press | Pointer | Wheel | Composing | str | Path | WindowEvent | PadEvent
"""A string is typed text, and a path is a file that was dropped."""


class Devices:
    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self.by_keyboard = False
        """Whether the player last navigated with keys or a gamepad, and not with the mouse."""
        self.by_pad = False
        """Whether the last input came from a gamepad."""
        self.idle = 0.0
        """Seconds since the last input."""
        self.pad_slots = pads.PadSlots()
        self._point: tuple[int, int] | None = None
        self._pointer_captured = False
        self._clicks: set[Click] = set()
        self._held: dict[int, Press] = {}
        self._repeating: pygame.event.Event | None = None
        self._repeat_in = 0.0
        self._field: pygame.Rect | None = None
        self._composing = False
        self._since_click = _SWIPE_CLICK_EVERY
        keyboard.forget_layout()
        pygame.key.stop_text_input()

    @property
    def pointer(self) -> tuple[int, int] | None:
        """The pixel where the mouse was last seen."""
        return self._point and self._window.pixel(self._point)

    @property
    def pads(self) -> list[Pad]:
        """All the connected gamepads."""
        return self.pad_slots.of_player(0, players=1)

    def holds(self, intent: Intent) -> bool:
        """Whether one of its keys is down. For a gamepad, use `Pad.holds`."""
        return any(press.means(intent) for press in self._held.values())

    def holds_button(self, click: Click) -> bool:
        return click in self._clicks

    def capture_pointer(self, captured: bool) -> None:
        """Hide the pointer and keep it in the window, so that no click lands outside."""
        if captured != self._pointer_captured:
            self._pointer_captured = captured
            pygame.mouse.set_visible(not captured)  # Before the grab, or SDL goes relative.
            self._window.confine_pointer(captured)

    def stop_repeating(self) -> None:
        """Keys and buttons that are down now do not repeat until they are pressed again."""
        self._repeating = None
        for pad in self.pads:
            pad.stop_repeating()

    def expect_text(self, field: pygame.Rect | None) -> None:
        """Text input is on only in a field, or an input method would swallow the shortcuts."""
        if field and field != self._field:  # The input method opens beside the field.
            points = [round(value / self._window.density) for value in field]
            pygame.key.set_text_input_rect(pygame.Rect(points))
        if bool(field) != bool(self._field):
            self._composing = False
            (pygame.key.start_text_input if field else pygame.key.stop_text_input)()
        self._field = field

    def poll(self, elapsed: float) -> Iterator[Event]:
        """This frame's events. Each one updates the held keys and buttons as it is yielded."""
        self.idle += elapsed
        self._since_click += elapsed
        for pad in self.pads:
            pad.update(elapsed)
        events = map(self._translated, [*_queued(), *self._repeats(elapsed)])
        return (event for event in chain(events, self._pad_repeats()) if event is not None)

    def _translated(self, event: pygame.event.Event) -> Event | None:
        match event.type:
            case pygame.KEYDOWN if not self._composing:  # Else the input method takes the key.
                return self._pressed(event)
            case pygame.KEYUP:
                self._held.pop(getattr(event, "scancode", 0), None)
            case pygame.KEYMAPCHANGED:
                keyboard.forget_layout()
            case pygame.TEXTEDITING:
                self._composing = bool(event.text)
                return Composing(event.text)
            case pygame.TEXTINPUT:
                self._composing = False
                return str(event.text)
            case pygame.MOUSEMOTION:
                return Pointer(self._note_mouse(event.pos))
            case pygame.MOUSEBUTTONDOWN if event.button in _CLICKS:
                self._clicks.add(_CLICKS[event.button])
                return Pointer(self._note_mouse(event.pos), down=_CLICKS[event.button])
            case pygame.MOUSEBUTTONUP if event.button in _CLICKS:
                self._point = event.pos
                self._clicks.discard(_CLICKS[event.button])
                return Pointer(self._window.pixel(event.pos), up=_CLICKS[event.button])
            case pygame.MOUSEWHEEL:
                return self._scrolled(event)
            case pygame.CONTROLLERDEVICEADDED:
                return self._plugged(event.device_index)
            case kind if kind in _PAD_EVENTS:
                pad = self._pad(event.instance_id)
                return self._from_pad(pad, event) if pad else None
            case pygame.DROPFILE:
                return Path(event.file)
            case pygame.WINDOWFOCUSLOST:
                self._held.clear()
                self._clicks.clear()
                self.stop_repeating()
                return WindowEvent.FOCUS_LOST
            case pygame.WINDOWMAXIMIZED | pygame.WINDOWRESTORED:
                self._window.note_maximised(event.type == pygame.WINDOWMAXIMIZED)
            case pygame.QUIT | pygame.WINDOWCLOSE:
                return WindowEvent.CLOSED
        return WindowEvent.OTHER

    def _note_mouse(self, point: tuple[int, int]) -> tuple[int, int]:
        self.by_keyboard, self.by_pad, self.idle = False, False, 0
        self._point = point
        return self._window.pixel(point)

    def _scrolled(self, event: pygame.event.Event) -> Wheel:
        self.by_pad, self.idle = False, 0
        zooms = bool(pygame.key.get_mods() & _COMMAND_KEYS)
        if not _SCROLLING_PANS:
            return Wheel(event.y, zooms, event.y)
        # One swipe sends dozens of events, and goes on sending them as it slows down.
        due = self._since_click >= _SWIPE_CLICK_EVERY
        if clicks := max(-1, min(event.y, 1)) * due:
            self._since_click = 0
        pixels = _POINTS_A_LINE * self._window.density
        return Wheel(clicks, zooms, event.y, (-event.precise_x * pixels, event.precise_y * pixels))

    def _note_pad(self) -> None:
        self.by_keyboard, self.by_pad, self.idle = True, True, 0

    def _pad(self, id: int) -> Pad | None:
        return next((pad for pad in self.pads if pad.id == id), None)

    def _plugged(self, index: int) -> PadEvent | None:
        pad = pads.connect(index)
        if not pad or self._pad(pad.id):  # SDL may announce a pad twice.
            return None
        self.pad_slots.add(pad)
        return PadEvent.CONNECTED

    def _from_pad(self, pad: Pad, event: pygame.event.Event) -> Event | None:
        if event.type == pygame.CONTROLLERDEVICEREMOVED:
            pad.close()
            self.by_pad &= bool(self.pads)
            return PadEvent.DISCONNECTED
        sticks = pad.left, pad.right
        if event.type == pygame.CONTROLLERAXISMOTION:
            press = pad.set_axis(event.axis, event.value)
        else:
            press = pad.set_button(event.button, down=event.type == pygame.CONTROLLERBUTTONDOWN)
        if not press and sticks == (pad.left, pad.right):
            return None
        self._note_pad()
        return press or WindowEvent.OTHER

    def _pad_repeats(self) -> Iterator[Press]:
        """These come after the frame's other events, which may have stopped the repeating."""
        for press in filter(None, map(Pad.repeat, self.pads)):
            self._note_pad()
            yield press

    def _pressed(self, event: pygame.event.Event) -> Press:
        mod, repeat = getattr(event, "mod", 0), getattr(event, "repeated", False)
        command, shift = bool(mod & _COMMAND_KEYS), bool(mod & pygame.KMOD_SHIFT)
        key, scancode = event.key, getattr(event, "scancode", 0)
        if key == pygame.K_3 and shift and keyboard.is_hungarian():
            key, scancode = pygame.K_PLUS, 0
        names = keymap.with_top_row_digit(keyboard.names_of(key, scancode))
        self._held[getattr(event, "scancode", 0)] = Press(names)
        self._repeating, self._repeat_in = event, _REPEAT_EVERY if repeat else _REPEAT_AFTER
        command &= names.isdisjoint(_MODIFIERS)  # By themselves they are keys like any other.
        held = "shift+ctrl+" if shift and any(len(name) == 1 for name in names) else "ctrl+"
        chords = frozenset(held + name for name in names) if command else names
        press = Press(chords, repeat, command, shift, not (command or names & _NEVER_TEXT))
        self.by_keyboard |= press.activates or bool(press.direction)
        self.by_pad, self.idle = False, 0
        return press

    def _repeats(self, elapsed: float) -> list[pygame.event.Event]:
        """Repeat the last key while it is held. pygame's own repeats look like new presses."""
        if self._repeating and not pygame.key.get_pressed()[self._repeating.key]:
            self._repeating = None
        self._repeat_in -= elapsed
        if not self._repeating or self._repeat_in > 0:
            return []
        again = {**self._repeating.dict, "mod": pygame.key.get_mods(), "repeated": True}
        return [pygame.event.Event(pygame.KEYDOWN, again)]


def _queued() -> list[pygame.event.Event]:
    """pygame's events, without those in which SDL reports a gamepad again as a joystick.

    A trembling stick would have every frame drawn, and pygame 2.6.1 fails on the removal of a
    joystick whose arrival it missed. Blocking them would silence the pad's own events too.
    """
    pygame.event.clear((pygame.JOYAXISMOTION, pygame.JOYDEVICEREMOVED))
    return pygame.event.get(pump=False)
