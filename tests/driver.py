"""Plays the real game through posted events, as a mouse and a keyboard would."""

import pygame

from game.engine import Box
from game.shell.app import App

_MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}


def _called(widget, name):
    """Whether its label ends so, or else its id."""
    return widget.label.endswith(name) or widget.id.lower().endswith(name.lower())


class Driver:
    patient = True
    """Whether it sits out a long job, however slow the machine is."""

    def __init__(self, level=None):
        self.app = App(level)
        self.director = self.app.director
        self.wait()

    @property
    def scene(self):
        return self.director.screen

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
        widget, message = self.scene.form.complaint
        return widget.id, message

    def wait(self, seconds=0.0, frames=1):
        for _ in range(frames):
            self.app.frame(seconds / frames)
        while self.patient and self.screen == "Waiting":
            self.scene.task.run(30)
            self.app.frame(0)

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

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.wait()

    def tab_to(self, label):
        for _ in self.scene.form.widgets:
            if _called(self.scene.form.focus, label):
                return
            self.keys("tab")
        raise AssertionError(f"Tab never reaches {label!r}")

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
        return [w for w in self.scene.form.widgets if _called(w, label)][-1]

    def click(self, label, across=0.5):
        """Click the last widget that is so called, that far along its width."""
        rect = self.director.canvas.pixels(self.widget(label).rect)
        self.drag((rect.left + int(across * rect.width), rect.centery))

    def enter(self, label, text):
        self.drag(self.director.canvas.pixels(self.field(label).rect).center)
        self.type(text)
        self.keys("enter")

    def field(self, label):
        return next(w for w in self.scene.form.widgets if w.takes_text and _called(w, label))

    def at(self, x, y):
        return self.scene.view.camera.rect(Box(x, y, 1, 1)).center

    def colour(self, x, y):
        return pygame.display.get_surface().get_at(self.at(x, y))[:3]

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.wait()
