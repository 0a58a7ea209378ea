"""The last step of a frame, from the surface on which it was drawn to the screen."""

import sys
from collections.abc import Callable
from functools import cache, partial
from math import ceil, sqrt
from pathlib import Path
from time import perf_counter
from typing import Protocol

import pygame
from pygame import Surface

Size = tuple[int, int]

_ALWAYS_AFFORDABLE = 1920 * 1200
"""In pixels."""
_COPIES_A_FRAME = 24
"""A frame of flight has time to spare if the whole picture could be copied this often in it."""
_CARDS = "dri/renderD*", "nvidia[0-9]*", "dxg"
"""In `/dev`. Without one of them, Linux would imitate a card on the processor, very slowly."""


class Presenter(Protocol):
    waits: bool
    """Whether `present` waits for the display."""

    @property
    def size(self) -> Size:
        """The window's, in pixels."""

    def surface(self, most_pixels: float) -> Surface:
        """The surface to draw on. It stays the same object while its size does."""

    def present(self) -> None: ...


class SoftwarePresenter:
    """Draws straight on the window, or on a smaller surface that the processor enlarges."""

    waits = False

    def __init__(self, window: Callable[[], Surface], flip: Callable[[], None]) -> None:
        self._window, self._flip = window, flip
        self._small: Surface | None = None

    @property
    def size(self) -> Size:
        return self._window().get_size()

    def surface(self, most_pixels: float) -> Surface:
        """It shrinks only by a whole factor, since any other would make lines uneven."""
        width, height = self.size
        factor = round(sqrt(width * height / most_pixels) + 0.2)
        size = width // max(1, factor), height // max(1, factor)
        if factor <= 1:
            self._small = None
        elif not (self._small and self._small.get_size() == size):
            self._small = Surface(size, 0, self._window())
        return self._small or self._window()

    def present(self) -> None:
        if self._small:
            pygame.transform.scale(self._small, self.size, self._window())
        self._flip()


class CardPresenter:
    """SDL's renderer enlarges each frame, and shows it in step with the display."""

    waits = True

    def __init__(self, window: "pygame.Window", *, accelerated: bool = True) -> None:
        """It raises `RuntimeError` if there is no such renderer."""
        from pygame._sdl2 import video

        self._renderer = video.Renderer(window, accelerated=int(accelerated), vsync=True)
        self._new_texture = partial(video.Texture, self._renderer, streaming=True)
        self._resize((1, 1))

    @property
    def size(self) -> Size:
        return self._renderer.get_viewport().size

    def surface(self, most_pixels: float) -> Surface:
        width, height = self.size
        factor = max(1, sqrt(width * height / most_pixels))
        if (size := (ceil(width / factor), ceil(height / factor))) != self._surface.get_size():
            self._resize(size)
        return self._surface

    def present(self) -> None:
        self._texture.update(self._surface)
        self._texture.draw()
        self._renderer.present()

    def _resize(self, size: Size) -> None:
        self._surface, self._texture = Surface(size, depth=32), self._new_texture(size)


def has_graphics_card() -> bool:
    if pygame.display.get_driver() in ("dummy", "offscreen"):
        return False
    return sys.platform != "linux" or any(any(Path("/dev").glob(name)) for name in _CARDS)


@cache
def affordable_pixels(size: Size, frame_rate: int) -> float:
    """How many of a window's pixels this machine can fill in flight, judged by copying them."""
    pixels = size[0] * size[1]
    if pixels <= _ALWAYS_AFFORDABLE:
        return _ALWAYS_AFFORDABLE
    return max(_ALWAYS_AFFORDABLE, pixels / (_copy_seconds(size) * _COPIES_A_FRAME * frame_rate))


def _copy_seconds(size: Size) -> float:
    source, target, times = Surface(size, depth=32), Surface(size, depth=32), []
    source.fill((1, 1, 1))
    for _ in range(3):
        start = perf_counter()
        target.blit(source, (0, 0))
        times.append(perf_counter() - start)
    return min(times)
