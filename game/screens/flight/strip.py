"""The strip of figures above a field."""

from collections.abc import Callable

from pygame import Rect, Surface

from game.ui.canvas import Canvas

STRIP_HEIGHT = 54
_REFRESH = 1 / 20


class Strip:
    """It is drawn anew only now and then, since its text would cost a tenth of every frame."""

    def __init__(self, draw: Callable[[Canvas, Rect], None]) -> None:
        self._draw, self._age = draw, 0.0
        self._picture: Surface | None = None

    def update(self, elapsed: float) -> None:
        self._age += elapsed

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        area = canvas.pixels(rect).clip(canvas.surface.get_rect())
        if self._picture and self._picture.get_size() == area.size and 0 < self._age < _REFRESH:
            canvas.surface.blit(self._picture, area)
        else:
            self._draw(canvas, rect)
            self._picture, self._age = canvas.surface.subsurface(area).copy() if area else None, 0
