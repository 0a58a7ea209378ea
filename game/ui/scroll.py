"""Widgets that scroll: a panel of other widgets, and a list of rows."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from pygame import Rect

from game.ui import intents, theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Press, Wheel
from game.ui.widget import Widget

T = TypeVar("T")
_UNITS_A_NOTCH, _ROWS_A_NOTCH = 60, 3
_BAR_WIDTH, _LIST_BAR_WIDTH = 8, 14
_MARGIN = 4
"""Room for a child's focus ring."""


class Scroll(Widget):
    """A panel of widgets. A screen keeps it between layouts, so that it keeps its position."""

    focusable = False

    def __init__(self) -> None:
        super().__init__(Rect(0, 0, 0, 0))
        self._offset = self._overflow = 0
        self._dragging = False

    def around(self, area: Rect, children: Sequence[Widget]) -> "Scroll":
        """Show `children`, laid out from the top of `area`. The bar stands to the right of it."""
        self.rect = area.inflate(2 * _MARGIN, 2 * _MARGIN)
        self.rect.width += _BAR_WIDTH
        self.children = children
        bottom = max((child.rect.bottom for child in children), default=0)
        self._overflow = max(0, bottom - area.bottom)
        offset, self._offset = self._offset, 0
        self._scroll(offset)
        return self

    def to_top(self) -> None:
        self._scroll(-self._offset)

    def reveal(self, child: Widget) -> None:
        # Leave room above it for a heading.
        above = child.rect.top - self.rect.top - 40
        below = child.rect.bottom - self.rect.bottom + 2 * _MARGIN
        self._scroll(above if above < 0 else max(0, below))

    def wheel(self, at: Point, turn: Wheel) -> bool:
        self._scroll(-turn.lines * _UNITS_A_NOTCH)
        return True

    def press(self, at: Point, button: Click) -> None:
        self._dragging = at[0] >= self.rect.right - 2 * _BAR_WIDTH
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
        return Rect(self.rect.right - _BAR_WIDTH, top, _BAR_WIDTH - 2, height)

    def _scroll(self, distance: int) -> None:
        offset = max(0, min(self._offset + distance, self._overflow))
        for child in self.children:
            child.rect.y += self._offset - offset
        self._offset = offset


class Listing(Widget, Generic[T]):
    """Draws only the rows in view. A click selects a row, and a second click activates it."""

    focusable = False

    def __init__(
        self,
        row_height: int,
        paint: Callable[[T, Canvas, Rect], None],
        on_activate: Callable[[T], object],
    ) -> None:
        super().__init__(Rect(0, 0, 0, 0), "list")
        self._row_height, self._paint, self._on_activate = row_height, paint, on_activate
        self.rows: Sequence[T] = ()
        self._index = self._top = 0
        self._pointer: Point = (0, 0)
        self._dragging_bar = self._selected_by_player = False

    @property
    def selected(self) -> T | None:
        return self.rows[self._index] if self.rows else None

    def show(self, rows: Sequence[T], index: int = 0) -> None:
        self.rows, self._top = rows, 0
        self._select(index)
        self._selected_by_player = False

    def activate(self) -> None:
        if self.rows:
            self._on_activate(self.rows[self._index])

    def key(self, press: Press) -> bool:
        page = self._rows_in_view
        steps = {intents.UP: -1, intents.DOWN: 1, intents.PAGE_UP: -page, intents.PAGE_DOWN: page}
        if step := sum(step for intent, step in steps.items() if press.means(intent)):
            self._select(self._index + step)
        return bool(step)

    def hover(self, at: Point) -> None:
        self._pointer = at

    def press(self, at: Point, button: Click) -> None:
        self._dragging_bar = at[0] >= self.rect.right - _LIST_BAR_WIDTH
        index = self._top + int(at[1] - self.rect.top) // self._row_height
        if self._dragging_bar:
            self.drag(at)
        elif button is Click.PRIMARY and index == self._index and self._selected_by_player:
            self.activate()
        elif index < len(self.rows):
            self._select(index)

    def drag(self, at: Point) -> None:
        if self._dragging_bar:
            share = (at[1] - self.rect.top) / self.rect.height
            self._scroll_to(round(share * len(self.rows) - self._rows_in_view / 2))

    def wheel(self, at: Point, turn: Wheel) -> bool:
        self._scroll_to(self._top - turn.lines * _ROWS_A_NOTCH)
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, theme.WELL, theme.LINE)
        with canvas.clipped(self.rect.inflate(-2, -2)):
            for place, row in enumerate(self.rows[self._top : self._top + self._rows_in_view + 1]):
                top = self.rect.top + place * self._row_height
                rect = Rect(
                    self.rect.left + 3,
                    top + 3,
                    self.rect.width - _LIST_BAR_WIDTH - 3,
                    self._row_height - 3,
                )
                if self._top + place == self._index:
                    canvas.box(rect, theme.RAISED, theme.FOCUS)
                elif self.hovered and rect.collidepoint(self._pointer):
                    canvas.box(rect, theme.PANEL)
                self._paint(row, canvas, rect.inflate(-12, -6))
        if (hidden := len(self.rows) - self._rows_in_view) > 0:
            room = self.rect.height - 8
            length = max(24, room * self._rows_in_view // len(self.rows))
            top = self.rect.top + 4 + (room - length) * min(self._top, hidden) // hidden
            canvas.box(Rect(self.rect.right - 10, top, 6, length), theme.FAINT)

    @property
    def _rows_in_view(self) -> int:
        return max(1, self.rect.height // self._row_height)

    def _select(self, index: int) -> None:
        self._selected_by_player = True
        self._index = max(0, min(index, len(self.rows) - 1))
        self._scroll_to(max(self._index - self._rows_in_view + 1, min(self._top, self._index)))

    def _scroll_to(self, top: int) -> None:
        self._top = max(0, min(top, len(self.rows) - self._rows_in_view))
