"""Drawing in layout units, which the canvas scales to the window's pixels."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property

import pygame
from pygame import Rect

from game.ui import fonts, icons, theme
from game.ui.icons import Icon
from game.ui.theme import Colour

Point = tuple[float, float]

_DESIGN_SIZE = (1280, 800)
_SMALLEST_LAYOUT = (940, 705)
_LEGIBLE_SCALE, _MIN_SCALE = 0.85, 0.25
_MAX_TEXT_LENGTH = 600
_MAX_CACHED = 300


class Canvas:
    """The layout is about 1280 x 800 units. In a small window it shrinks, down to 940 x 705,
    so that the text stays legible.
    """

    def __init__(self, surface: pygame.Surface) -> None:
        self.surface = surface
        self.size = width, height = surface.get_size()

        def fitting(size: tuple[int, int]) -> float:
            return min(width / size[0], height / size[1])

        scale = min(max(fitting(_DESIGN_SIZE), _LEGIBLE_SCALE), fitting(_SMALLEST_LAYOUT))
        self.scale = max(_MIN_SCALE, scale)
        # A window too small even for that shows the layout's top left corner.
        self.rect = Rect((0, 0), _SMALLEST_LAYOUT).union(
            (0, 0, round(width / self.scale), round(height / self.scale))
        )
        self._cache: dict[Hashable, pygame.Surface] = {}

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, rect: Rect) -> Rect:
        left, top = self.px(rect.left), self.px(rect.top)
        return Rect(left, top, self.px(rect.right) - left, self.px(rect.bottom) - top)

    def units(self, pixel: Point) -> Point:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def box(
        self,
        rect: Rect,
        fill: Colour | None = None,
        line: Colour | None = None,
        radius: int = 7,
        thickness: int = 1,
    ) -> None:
        area, corner = self.pixels(rect), self.px(radius)
        if fill:
            pygame.draw.rect(self.surface, fill, area, border_radius=corner)
        if line:
            pygame.draw.rect(self.surface, line, area, max(1, self.px(thickness)), corner)

    def fade(self, rect: Rect, opacity: float, colour: Colour = theme.PAGE) -> None:
        """Fade what is drawn towards a colour."""
        area = self.pixels(rect)
        picture = pygame.Surface(area.size)
        picture.fill(colour)
        picture.set_alpha(round(255 * opacity))
        self.surface.blit(picture, area)

    def image(self, image: pygame.Surface, at: Point, anchor: str = "center") -> None:
        self.surface.blit(image, image.get_rect(**{anchor: (self.px(at[0]), self.px(at[1]))}))

    def icon(self, icon: Icon, centre: Point, colour: Colour = theme.TEXT, size: int = 18) -> None:
        self.image(icons.render(icon, max(1, self.px(size)), colour), centre)

    def measure(self, text: str, size: int = theme.BODY, *, bold: bool = False) -> int:
        return round(fonts.width(text, self._font_size(size), bold) / self.scale)

    def text(
        self,
        text: str,
        at: Point,
        size: int = theme.BODY,
        colour: Colour = theme.TEXT,
        anchor: str = "midleft",
        *,
        bold: bool = False,
        width: int | None = None,
    ) -> None:
        """Draw one line. If it is wider than `width`, it is made a little smaller, or cut short."""
        text = text[:_MAX_TEXT_LENGTH]
        if width is not None:
            sizes = range(size, size - 1 - size // 7, -1)
            if fits := next((n for n in sizes if self.measure(text, n, bold=bold) <= width), 0):
                size = fits
            else:
                text = text[: self._fitting(text, size, bold, width - size)].rstrip() + "…"
        self.image(fonts.render(text, self._font_size(size), colour, bold), at, anchor)

    def wrap(self, text: str, width: int, size: int = theme.BODY) -> list[str]:
        lines = []
        for paragraph in text[:_MAX_TEXT_LENGTH].splitlines():
            rest = " ".join(paragraph.split())
            while rest:
                cut = max(1, self._fitting(rest, size, False, width))
                if cut < len(rest) and (space := rest.rfind(" ", 1, cut + 1)) > 0:
                    cut = space
                lines.append(rest[:cut])
                rest = rest[cut:].lstrip()
        return lines

    def paragraph(
        self,
        text: str,
        rect: Rect,
        size: int = theme.BODY,
        colour: Colour = theme.DIM,
        *,
        centred: bool = False,
    ) -> None:
        """Draw wrapped text. It is cut short if `rect` has no room for it all."""
        lines = self.wrap(text, rect.width, size)
        room = max(1, rect.height // line_height(size))
        lines[room - 1 :] = [" ".join(lines[room - 1 :])]
        x, anchor = (rect.centerx, "center") if centred else (rect.left, "midleft")
        for number, line in enumerate(lines):
            y = rect.top + (number + 0.5) * line_height(size)
            self.text(line, (x, y), size, colour, anchor, width=rect.width)

    def draw_cached(self, key: Hashable, rect: Rect, draw: Callable[[], None]) -> None:
        """Draw within `rect`, or reuse the picture that was drawn there with the same key."""
        area = self.pixels(rect).clip(self.surface.get_rect())
        if not (area.width and area.height):
            return
        if not (picture := self._cache.get(key := (key, *area))):
            if len(self._cache) > _MAX_CACHED:
                self._cache.clear()
            screen, self.surface = self.surface, self._scratch
            self.surface.fill((0, 0, 0, 0), area)
            try:
                draw()
            finally:
                self.surface = screen
            picture = self._cache[key] = self._scratch.subsurface(area).copy()
        self.surface.blit(picture, area)

    @cached_property
    def _scratch(self) -> pygame.Surface:
        return pygame.Surface(self.size, pygame.SRCALPHA)

    @contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def _font_size(self, size: int) -> int:
        return max(4, self.px(size))

    def _fitting(self, text: str, size: int, bold: bool, width: int) -> int:
        """How many letters of `text` fit in `width`."""
        if self.measure(text, size, bold=bold) <= width:
            return len(text)
        return bisect_right(
            range(1, len(text) + 1), width, key=lambda n: self.measure(text[:n], size, bold=bold)
        )


def line_height(size: int) -> int:
    return round(size * 1.3)
