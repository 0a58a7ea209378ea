"""The window and the loop."""

import gc
import os
import signal
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from math import dist, inf
from pathlib import Path
from time import perf_counter, sleep
from weakref import ref

import pygame

from game import mode_registry, notices
from game.engine import BadInput
from game.formats.files import naming
from game.formats.level import Level
from game.screens.screen import Host, Screen, reporting
from game.session.replay import Playback
from game.shell.director import Director
from game.storage import own_rules, paths
from game.storage.settings import SettingsFile
from game.ui import fonts, keymap, pads, window
from game.ui.canvas import Canvas
from game.ui.devices import Composing, Devices, Event, PadEvent, Pointer, WindowEvent
from game.ui.field import Field
from game.ui.intents import Click, Press, Wheel
from game.ui.key_bar import KeyBar
from game.ui.window import GameWindow

_HEADROOM = 1.25
"""A display that is waited for sets the pace. This bounds it if the waiting fails."""
_LONGEST_FRAME = 0.25
_SAVE_SETTINGS_EVERY = 2.0
_DOUBLE_CLICK = 0.3
_HEADLESS_DRIVERS = ("offscreen", "dummy")
_NO_DISPLAY = "there is no display to open a window on; 'cellfront run FILE' works without one"


def play(
    level: Level | Playback | None,
    frames: int | None = None,
    screenshot: Path | None = None,
    first: Callable[[Host], Screen] | None = None,
) -> None:
    """Run the game until the player quits, or for that many frames. `first` is pushed on top."""
    app = App(level)
    if hasattr(signal, "SIGHUP"):  # The terminal has closed. SDL handles the other signals.
        signal.signal(signal.SIGHUP, lambda *_: setattr(app.director, "finished", True))
    try:
        if first:
            app.director.push(first(app.director))
        app.frame(0)
        last = perf_counter()
        while not app.director.finished and app.frames != frames:
            sleep(max(0, last + app.frame_seconds - perf_counter()))
            before, last = last, perf_counter()
            app.frame(min(last - before, _LONGEST_FRAME))
        if screenshot:
            with naming(screenshot), screenshot.open("wb") as file:
                pygame.image.save(app.director.canvas.surface, file, "screenshot.png")
    finally:
        app.close()


class App:
    def __init__(self, level: Level | Playback | None = None) -> None:
        _start_pygame()
        self._file = SettingsFile(mode_registry.options())
        size = (
            window.SIZE if _is_headless() else window.fitting(pygame.display.get_desktop_sizes()[0])
        )
        icon = pygame.image.load(paths.shipped("assets") / "icon.png")
        self.window = GameWindow(size, icon, use_card=self._file.settings.graphics_card)
        self.window.set_full_screen(self._file.settings.full_screen)
        self._keys = self._file.settings.keys
        keymap.use(self._keys)
        self.director = Director(
            self._file.settings, Canvas(self.window.surface()), Devices(self.window)
        )
        self.frames = 0
        self.frame_seconds = 0.0
        """From the start of the last frame to the next. It is 0 if work was left undone."""
        self._clock = self._stored_at = 0.0
        self._last_click: tuple[object, tuple[int, int], float] = None, (0, 0), -inf
        if self._file.problem:
            notices.report(self._file.problem)
        self.director.begin(level)
        self._top = ref(self.director.screen)

    def frame(self, elapsed: float) -> None:
        """Input, then time, then drawing; a frame in which nothing happened is not drawn."""
        director = self.director
        self._clock += elapsed
        events = director.devices.poll(elapsed)
        changed = self._sync_window() or not self.frames
        for event in events:
            with reporting(director):
                self._handle(event)
            self._notice_new_screen()
            changed = True
        focus = director.screen.form.focus
        director.devices.expect_text(
            director.canvas.pixels(focus.rect) if focus and focus.takes_text else None
        )
        self._store_settings()
        changed |= director.update(elapsed) | self._show_notices()
        self._notice_new_screen()
        rate = self.window.frame_rate * (
            _HEADROOM if changed and self.window.presenter.waits else 1
        )
        self.frame_seconds = 0 if director.budget.overrun else 1 / rate
        if changed:
            self._sync_window()  # Another screen may have come, with another number of pixels.
            self._draw()
        if not self.frames:
            pads.start()  # The first picture need not wait while SDL looks for them.
        self.frames += 1

    def close(self) -> None:
        self.director.finished = True
        with ExitStack() as cleanup:
            cleanup.callback(pygame.quit)
            cleanup.callback(self.window.close)
            cleanup.callback(pads.stop, self.director.devices.pads)
            cleanup.callback(fonts.forget)
            cleanup.callback(self._file.store)
            self.director.close()

    def _handle(self, event: Event) -> None:
        director = self.director
        screen, form = director.screen, director.screen.form
        match event:
            case Press():
                director.toast.shorten()
                screen.key(event)
            case Pointer(pixel, down=Click() as button):
                director.toast.shorten()
                self._click(pixel, button)
            case Pointer(pixel, up=button):
                form.move(director.canvas.units(pixel))
                if button:
                    form.release(button)
            case Wheel():
                form.wheel(event)
            case Composing(text) if isinstance(form.focus, Field):
                form.focus.composing = text
            case str():
                form.type(event)
            case Path() if own_rules.is_rule_file(event):
                director.open(event)
            case Path():
                screen.drop(event)
            case WindowEvent.FOCUS_LOST:
                screen.lose_focus()
            case PadEvent.CONNECTED if self.frames > 1 or not director.toast.message:
                director.say("Gamepad connected")  # It must not hide a message from the launch.
            case PadEvent.DISCONNECTED:
                director.say("Gamepad disconnected")
                screen.lose_focus()
            case WindowEvent.CLOSED:
                director.quit()

    def _notice_new_screen(self) -> None:
        """A new screen inherits neither a held direction nor a captured pointer."""
        director = self.director
        if director.screen is not self._top():
            self._top = ref(director.screen)
            director.devices.stop_repeating()
            director.devices.capture_pointer(False)

    def _draw(self) -> None:
        director = self.director
        for widget in director.screen.form.widgets:
            if isinstance(widget, KeyBar):
                widget.by_pad = director.devices.by_pad
        director.draw()
        self.window.presenter.present()

    def _click(self, pixel: tuple[int, int], button: Click) -> None:
        """The second half of a double click is not meant for the screen that the first opened."""
        director = self.director
        screen, (last_screen, last_pixel, then) = director.screen, self._last_click
        self._last_click = ref(screen), pixel, self._clock
        doubled = 0 < self._clock - then < _DOUBLE_CLICK and dist(pixel, last_pixel) < 4
        if ref(screen) == last_screen or not doubled:
            screen.form.press(director.canvas.units(pixel), button)

    def _sync_window(self) -> bool:
        """Enter or leave full screen, and rebuild the screens if the size or a key has changed."""
        self.window.set_full_screen(self.director.settings.full_screen)
        self.window.in_flight = self.director.screen.in_flight
        canvas, surface = self.director.canvas, self.window.surface()
        keys, self._keys = self._keys, self.director.settings.keys
        if surface is canvas.surface and surface.get_size() == canvas.size and keys == self._keys:
            return False
        self.director.resize(Canvas(surface))
        return True

    def _show_notices(self) -> bool:
        """This comes last in a frame, so that no other message replaces a notice unseen."""
        if news := notices.take():
            self.director.say("\n".join(news), bad=True)
        return bool(news)

    def _store_settings(self) -> None:
        if self._clock - self._stored_at >= _SAVE_SETTINGS_EVERY:
            self._stored_at = self._clock
            try:
                self._file.store()
            except BadInput as error:
                self.director.say(f"The settings were not saved. {error}", bad=True)


def _start_pygame() -> None:
    """Start only what the game uses; the sound device waits for the first sound."""
    window.prepare()
    try:
        pygame.display.init()
    except pygame.error as error:
        raise BadInput(f"{_NO_DISPLAY} ({error})") from None
    if _is_headless() and pygame.display.get_driver() not in os.environ.get("SDL_VIDEODRIVER", ""):
        pygame.quit()
        raise BadInput(_NO_DISPLAY)
    pygame.font.init()
    _freeze_loaded_objects()


@cache
def _freeze_loaded_objects() -> None:
    """Keep the garbage collector from scanning the modules, which would cost a frame each time."""
    gc.freeze()


def _is_headless() -> bool:
    return pygame.display.get_driver() in _HEADLESS_DRIVERS
