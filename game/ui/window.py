"""The game's window. SDL measures it in points, and a sharp screen has more pixels than those."""

import ctypes
import os
import sys
from contextlib import suppress
from math import inf

import pygame

from game.ui import presenters
from game.ui.presenters import CardPresenter, Presenter, SoftwarePresenter

TITLE = "Cellfront"
SIZE, SMALLEST = (1280, 800), (640, 480)
_USUAL_RATE = 60
_BARS = 32, 140
"""The width and height to leave for the window's frame and the desktop's own bars."""
_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_WINDOWS_DPI_SCALING": "1",
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_RENDER_SCALE_QUALITY": "linear",
    "SDL_IME_SHOW_UI": "1",
    "SDL_APP_NAME": TITLE,
    "SDL_VIDEO_X11_WMCLASS": TITLE,
}


def prepare() -> None:
    """Call it before SDL starts."""
    for name, value in _HINTS.items():
        os.environ.setdefault(name, value)
    if sys.platform == "win32":  # Or the task bar shows Python's icon.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(TITLE)


def fitting(desktop: tuple[int, int]) -> tuple[int, int]:
    sides = zip(SMALLEST, SIZE, desktop, _BARS, strict=True)
    width, height = (max(least, min(usual, room - bars)) for least, usual, room, bars in sides)
    return width, height


def _presenter_for(window: "pygame.Window", *, use_card: bool) -> Presenter:
    if use_card and presenters.has_graphics_card():
        with suppress(RuntimeError):
            return CardPresenter(window)
    return SoftwarePresenter(window.get_surface, window.flip)


class GameWindow:
    def __init__(self, size: tuple[int, int], icon: pygame.Surface, *, use_card: bool) -> None:
        if hasattr(pygame, "Window"):
            self.sdl = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True, hidden=True)
            self.sdl.minimum_size = SMALLEST
            self.presenter = _presenter_for(self.sdl, use_card=use_card)
            self.presenter.surface(inf)  # SDL may replace the window to get it, so it is hidden.
            self.sdl.show()
        else:  # pygame 2.6.1 draws only through its display module.
            from pygame._sdl2 import video

            pygame.display.set_mode(size, pygame.RESIZABLE)
            pygame.display.set_caption(TITLE)
            self.sdl = video.Window.from_display_module()
            self.presenter = SoftwarePresenter(
                lambda: pygame.display.get_surface() or pygame.Surface(size), pygame.display.flip
            )
        self.sdl.set_icon(icon)
        self._full_screen = self._maximised = False
        self._windowed_size = self.sdl.size
        rates: list[int] = getattr(pygame.display, "get_desktop_refresh_rates", list)()
        self.frame_rate: int = max(rates, default=0) or _USUAL_RATE
        """That of the fastest display."""
        self.in_flight = False
        """If so, it has no more pixels than the machine can fill in time."""

    def surface(self) -> pygame.Surface:
        presenter = self.presenter
        most = (
            presenters.affordable_pixels(presenter.size, self.frame_rate) if self.in_flight else inf
        )
        return presenter.surface(most)

    @property
    def density(self) -> float:
        """How many of the surface's pixels there are to a point."""
        return self.surface().get_width() / max(1, self.sdl.size[0])

    def pixel(self, point: tuple[int, int]) -> tuple[int, int]:
        return round(point[0] * self.density), round(point[1] * self.density)

    def set_full_screen(self, full_screen: bool) -> None:
        """Full screen uses the window's monitor, and does not change its video mode."""
        if full_screen and not self._full_screen:
            self._windowed_size = self.sdl.size
            self.sdl.set_fullscreen(True)
        elif self._full_screen and not full_screen:
            self.sdl.set_windowed()
            if self._maximised:  # SDL has undone the maximising, but does not know that.
                self.sdl.restore()
                self.sdl.maximize()
            else:  # Older versions of SDL leave this to a window manager, and there may be none.
                self.sdl.size = self._windowed_size
        self._full_screen = full_screen

    def note_maximised(self, maximised: bool) -> None:
        self._maximised = self._maximised if self._full_screen else maximised

    def confine_pointer(self, confined: bool) -> None:
        setattr(self.sdl, "grab_mouse" if hasattr(self.sdl, "grab_mouse") else "grab", confined)

    def close(self) -> None:
        if hasattr(pygame, "Window"):
            del self.presenter  # Its renderer must not outlive the window.
            self.sdl.destroy()
