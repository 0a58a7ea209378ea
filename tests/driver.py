"""Plays the real game through posted events, as a mouse, a keyboard and gamepads would."""

import time
from unittest.mock import patch
from urllib.parse import urlsplit

import pygame

from game.engine import Box
from game.net import connection, server
from game.screens import dialogs
from game.shell.app import App
from game.ui import pads

_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}
_BUTTONS = {name: button for button, name in pads.BUTTONS.items()}
_TRIGGERS = {name: axis for axis, name in pads.TRIGGERS.items()}


def _loopback_only(self, opened=connection.Connection._open):
    """Random typing makes names and addresses, and none of them may be tried."""
    if urlsplit(self._url).hostname not in (server.LOOPBACK, "::1"):
        raise ConnectionRefusedError
    return opened(self)


connection.Connection._open, server.ALL_ADDRESSES, server.PORT = _loopback_only, server.LOOPBACK, 0


def _called(widget, name):
    """Whether its label ends so, or else its id."""
    return widget.label.endswith(name) or widget.id.lower().endswith(name.lower())


class Driver:
    patient = True
    """Whether it sits out a long job, however slow the machine is."""

    def __init__(self, level=None):
        self.app = App(level)
        self.director = self.app.director
        self._mod = 0
        self.wait()

    @property
    def scene(self):
        return self.director.screen

    @property
    def surface(self):
        return self.director.canvas.surface

    @property
    def screen(self):
        return type(self.scene).__name__.removesuffix("Screen")

    @property
    def session(self):
        return self.scene.session

    @property
    def board(self):
        return self.scene.view.board()

    @property
    def complaint(self):
        widget, message = self.scene.form.error
        return widget.id, message

    def wait(self, seconds=0.0, frames=1):
        # On a busy machine, a progress bar would swallow the keys that follow in the same frame.
        delay = 30 if self.patient else dialogs._SECONDS_BEFORE_PROGRESS
        with patch.object(dialogs, "_SECONDS_BEFORE_PROGRESS", delay):
            for _ in range(frames):
                self.app.frame(seconds / frames)
        while self.patient and self.screen == "Waiting":
            self.scene.task.run(30)
            self.app.frame(0)

    def until(self, done, seconds=10):
        """For what another thread brings."""
        deadline = time.monotonic() + seconds
        while not done():
            assert time.monotonic() < deadline, f"it never happened, on the screen {self.screen}"
            time.sleep(0.003)
            self.wait(0.05)

    def post(self, kind, **attributes):
        pygame.event.post(pygame.event.Event(kind, attributes))

    def keys(self, line):
        for chord in line.split():
            self.press(chord)
        self.wait()

    def press(self, chord):
        *modifiers, name = chord.split("+")
        key = pygame.key.key_code({"plus": "+", "enter": "return"}.get(name, name))
        scancode = getattr(pygame, f"KSCAN_{name.upper()}", 0)
        mod = sum(_MODIFIERS[modifier] for modifier in modifiers)
        self.post(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod)
        self.post(pygame.KEYUP, key=key, scancode=scancode, mod=mod)

    def hold(self, line, seconds):
        """Hold those keys down together."""
        keys = [{"key": 0, "scancode": getattr(pygame, f"KSCAN_{n.upper()}")} for n in line.split()]
        for key in keys:
            self.post(pygame.KEYDOWN, **key)
        self.wait(seconds, frames=10)
        for key in keys:
            self.post(pygame.KEYUP, **key)
        self.wait()

    def key_down(self, name):
        """By pygame's name for it, such as `w`, `space`, `return` or `rshift`."""
        self._mod |= getattr(pygame, f"KMOD_{name.upper()}", 0)
        self._key(pygame.KEYDOWN, name)

    def key_up(self, name):
        self._mod &= ~getattr(pygame, f"KMOD_{name.upper()}", 0)
        self._key(pygame.KEYUP, name)

    def _key(self, kind, name):
        name = {"enter": "return"}.get(name, name).upper()
        key = getattr(pygame, f"K_{name.lower() if len(name) == 1 else name}")
        self.post(kind, key=key, scancode=getattr(pygame, f"KSCAN_{name}"), mod=self._mod)
        self.wait()

    def plug(self, id=0, model=""):
        """There is no device for SDL to open, so only that step is left out."""
        with patch.object(pads, "connect", lambda index: pads.Pad(index, model)):
            self.post(pygame.CONTROLLERDEVICEADDED, device_index=id)
            self.wait()

    def unplug(self, id=0):
        self.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=id)
        self.wait()

    def pad(self, line, id=0):
        for name in line.split():
            self.post_button(name, True, id)
            self.post_button(name, False, id)
        self.wait()

    def pad_down(self, name, id=0):
        self.post_button(name, True, id)
        self.wait()

    def pad_up(self, name, id=0):
        self.post_button(name, False, id)
        self.wait()

    def stick(self, side, x, y, id=0):
        """From -1 to 1, dead zone included. It stays there."""
        axes = {"left": pads.LEFT_STICK, "right": pads.RIGHT_STICK}[side]
        for axis, tilt in zip(axes, (x, y), strict=True):
            self.post_axis(axis, tilt, id)
        self.wait()

    def post_button(self, name, down, id=0):
        if f"pad:{name}" in _TRIGGERS:
            self.post_axis(_TRIGGERS[f"pad:{name}"], down, id)
        else:
            kind = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
            self.post(kind, instance_id=id, button=_BUTTONS[f"pad:{name}"])

    def post_axis(self, axis, tilt, id=0):
        value = round(tilt * pads.FULL_TILT)
        self.post(pygame.CONTROLLERAXISMOTION, instance_id=id, axis=axis, value=value)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.wait()

    def tab_to(self, label):
        for _ in self.scene.form.widgets:
            if _called(self.scene.form.focus, label):
                return
            self.keys("tab")
        raise AssertionError(f"Tab never reaches {label!r}")

    def choose(self, label):
        """By the keyboard."""
        self._descend_to(label)
        self.tab_to(label)
        self.keys("enter")

    def drag(self, *pixels, button=1):
        self.stroke(*pixels, button=button)
        self.wait()

    def stroke(self, *pixels, button):
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixels[0], button=button)
        for pixel in pixels[1:]:
            self.post(pygame.MOUSEMOTION, pos=pixel)
        self.post(pygame.MOUSEBUTTONUP, pos=pixels[-1], button=button)

    def wheel(self, pixel, clicks):
        self.post(pygame.MOUSEMOTION, pos=pixel)
        self.post(pygame.MOUSEWHEEL, y=clicks)
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=4)
        self.wait()

    def widget(self, label):
        found = [w for w in self.scene.form.widgets if _called(w, label)]
        assert found, f"the screen {self.screen} has no {label!r}"
        return found[-1]

    def click(self, label, across=0.5):
        """Click the last widget that is so called, that far along its width."""
        self._descend_to(label)
        rect = self.director.canvas.pixels(self.widget(label).rect)
        self.drag((rect.left + int(across * rect.width), rect.centery))

    def _descend_to(self, label):
        """From the title, to the menu one level down that has it."""
        for menu in ("More", "Red against Blue") if self.screen == "Title" else ():
            if any(_called(widget, label) for widget in self.scene.form.widgets):
                return
            if self.screen != "Title":
                self.director.pop()
            self.widget(menu).act()
            self.wait()

    def enter(self, label, text):
        self.drag(self.director.canvas.pixels(self.field(label).rect).center)
        self.type(text)
        self.keys("enter")

    def field(self, label):
        return next(w for w in self.scene.form.widgets if w.takes_text and _called(w, label))

    def at(self, x, y):
        return self.scene.view.camera.rect(Box(x, y, 1, 1)).center

    def colour(self, x, y):
        return self.surface.get_at(self.at(x, y))[:3]

    def set_size(self, size):
        window = self.app.window.sdl
        if hasattr(window, "minimum_size"):  # pygame 2.6.1 has none.
            window.minimum_size = 1, 1  # A tiling window manager may ignore it.
        window.size = size

    def resize(self, size):
        self.set_size(size)
        self.wait()
