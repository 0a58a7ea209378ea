"""A window onto more widgets than fit."""

from collections.abc import Sequence

from pygame import Rect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Wheel
from game.ui.widget import Widget

_NOTCH = 60
_BAR = 8
_MARGIN = 4
"""Room for a child's focus ring."""


class Scroll(Widget):
    """Outlives its children, so that a new layout keeps the place that was scrolled to."""

    focusable = False

    def __init__(self) -> None:
        super().__init__(Rect(0, 0, 0, 0))
        self._offset = self._overflow = 0
        self._dragging = False

    def holding(self, area: Rect, children: Sequence[Widget]) -> "Scroll":
        """Show `children`, laid out from the top of `area`. The bar stands to the right of it."""
        self.rect = area.inflate(2 * _MARGIN, 2 * _MARGIN)
        self.rect.width += _BAR
        self.children = children
        bottom = max((child.rect.bottom for child in children), default=0)
        self._overflow = max(0, bottom - area.bottom)
        offset, self._offset = self._offset, 0
        self._scroll(offset)
        return self

    def rewind(self) -> None:
        self._scroll(-self._offset)

    def reveal(self, child: Widget) -> None:
        # With room above for a heading.
        above = child.rect.top - self.rect.top - 40
        below = child.rect.bottom - self.rect.bottom + 2 * _MARGIN
        self._scroll(above if above < 0 else max(0, below))

    def wheel(self, at: Point, turn: Wheel) -> bool:
        self._scroll(-turn.lines * _NOTCH)
        return True

    def press(self, at: Point, button: Click) -> None:
        self._dragging = at[0] >= self.rect.right - 2 * _BAR
        self.drag(at)

    def drag(self, at: Point) -> None:
        if self._dragging and self._overflow:
            thumb = self._thumb.height
            share = (at[1] - self.rect.top - thumb / 2) / max(1, self.rect.height - thumb)
            self._scroll(round(share * self._overflow) - self._offset)

    def draw(self, canvas: Canvas) -> None:
        if self._overflow:
            thumb = self._thumb
            canvas.box(Rect(thumb.left, self.rect.top, thumb.width, self.rect.height), theme.WELL)
            canvas.box(thumb, theme.FAINT)

    @property
    def _thumb(self) -> Rect:
        room = self.rect.height
        height = max(24, room * room // (room + self._overflow))
        top = self.rect.top + (room - height) * self._offset // self._overflow
        return Rect(self.rect.right - _BAR, top, _BAR - 2, height)

    def _scroll(self, distance: int) -> None:
        offset = max(0, min(self._offset + distance, self._overflow))
        for child in self.children:
            child.rect.y += self._offset - offset
        self._offset = offset
