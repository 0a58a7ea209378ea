"""Which squares are on which pixels."""

from math import ceil, floor, log2

import numpy as np
from pygame import Rect

from game.engine import Box
from game.engine.tree import DEEPEST
from game.view import hexagons

_FARTHEST = 2.0**-56
_ZOOMS = (*(2.0**-n for n in range(56, 0, -1)), 1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 26, 34, 48, 64)
_WORLD = Box(-(1 << DEEPEST - 1), -(1 << DEEPEST - 1), 1 << DEEPEST, 1 << DEEPEST)

Pixel = tuple[float, float]


class Camera:
    """`zoom` is pixels a square: a whole number, or one over a power of two."""

    def __init__(self) -> None:
        self.viewport = Rect(0, 0, 1, 1)
        self.x = self.y = 0.0
        self.zoom: float = 8
        self.hexagonal = False
        """Whether squares are drawn as hexagons, so that a box leans like a parallelogram."""

    @property
    def pitch(self) -> float:
        """The pixels from one row to the next."""
        return hexagons.pitch(self.zoom) if self.hexagonal else self.zoom

    @property
    def shrink(self) -> int:
        """How many squares share a pixel along each side. It is 1 unless zoomed far out."""
        return max(1, round(1 / self.zoom))

    def fit(self, box: Box, closest: int = 64) -> None:
        width, height = max(1, box.width), max(1, box.height)  # An empty plane has no size.
        room = min(
            self.viewport.width / (width + self._lean(height)), self.viewport.height / height
        )
        zoom = floor(room) if room >= 1 else 2.0 ** floor(log2(max(room, _FARTHEST)))
        self.zoom = min(zoom, closest)
        self.x, self.y = box.x + box.width / 2, box.y + box.height / 2

    def pan(self, dx: float, dy: float) -> None:
        """Slide the board by that many pixels."""
        self.x -= dx / self.zoom + self._lean(dy / self.pitch)
        self.y -= dy / self.pitch

    def zoom_by(self, steps: int, about: Pixel) -> None:
        """Zoom in, or out if `steps` is negative, and keep the square at a pixel in place."""
        dx, dy = about[0] - self.viewport.centerx, about[1] - self.viewport.centery
        self.pan(-dx, -dy)
        for _ in range(abs(steps)):
            closer = next((zoom for zoom in _ZOOMS if zoom > self.zoom), self.zoom)
            farther = next((zoom for zoom in reversed(_ZOOMS) if zoom < self.zoom), self.zoom)
            self.zoom = closer if steps > 0 else farther
        self.pan(dx, dy)

    def keep_near(self, box: Box) -> None:
        self.x = max(box.x, min(self.x, box.right))
        self.y = max(box.y, min(self.y, box.bottom))

    def drag_to(self, x: float, y: float, slack: float) -> None:
        """Move just enough to bring the view's middle within `slack` squares of that point."""
        self.x, self.y = (
            max(x - slack, min(self.x, x + slack)),
            max(y - slack, min(self.y, y + slack)),
        )

    def reveal(self, x: int, y: int) -> None:
        rect = self.rect(Box(x, y, 1, 1))
        inside = rect.clamp(self.viewport)
        self.pan(inside.x - rect.x, inside.y - rect.y)

    def square_at(self, pixel: Pixel) -> tuple[int, int]:
        left, top = self._origin
        x, y = floor(pixel[0]) - left, floor(pixel[1]) - top
        if not self.hexagonal:
            return floor(x / self.zoom), floor(y / self.zoom)
        side = ceil(self.zoom)
        pairs, y = divmod(y, 2 * ceil(self.pitch))
        sides, x = divmod(x, side)
        column, row = map(int, hexagons.nearest(np.array(x), np.array(y), side))
        return (sides + pairs + column) * self.shrink, (2 * pairs + row) * self.shrink

    def rect(self, box: Box) -> Rect:
        """The pixels of `box`, cut off far outside the viewport so that they fit a `Rect`."""
        left, top = self._origin
        x, y, right, bottom = (
            max(-(2**20), min(edge, 2**20))
            for edge in (
                left + floor((box.x - self._lean(box.bottom - 1)) * self.zoom),
                top + floor(box.y * self.pitch),
                left + ceil((box.right - self._lean(box.y)) * self.zoom),
                top + ceil(box.bottom * self.pitch),
            )
        )
        return Rect(x, y, right - x, bottom - y)

    def outline(self, box: Box) -> list[Pixel]:
        """The corners of the part of `box` that is near the view, clockwise."""
        box = box.overlap(self.visible(None).grown(8 * self.shrink))
        rect, lean = self.rect(box), self._lean(self.zoom)
        if not box.area:
            return []
        left, right, slide = rect.left - lean / 2, rect.right + lean / 2, lean * box.height
        top, bottom = rect.top, rect.bottom
        return [(left + slide, top), (right, top), (right - slide, bottom), (left, bottom)]

    def visible(self, within: Box | None) -> Box:
        """The squares in view, rounded out to whole pixels."""
        x, y = self.square_at(self.viewport.topleft)
        last_x, last_y = self.square_at((self.viewport.right - 1, self.viewport.bottom - 1))
        box = Box(x, y, last_x - x + self.shrink, last_y - y + self.shrink)
        if self.hexagonal:
            box = box.grown(2 * self.shrink)
        if within is None:
            return box.overlap(_WORLD)
        width, height = (side + -side % self.shrink for side in within.size)
        return box.overlap(Box(0, 0, width, height))

    @property
    def _origin(self) -> tuple[int, int]:
        """The pixel at the top left of square (0, 0)."""
        x, y = self.viewport.center
        return x - round((self.x - self._lean(self.y)) * self.zoom), y - round(self.y * self.pitch)

    def _lean(self, rows: float) -> float:
        """How many squares to the left a row is drawn, if it is that many further down."""
        return rows / 2 if self.hexagonal else 0
