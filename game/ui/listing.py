"""A list of any length with one row marked. Only the rows in view cost anything."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from pygame import Rect

from game.ui import intents, theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Press, Wheel
from game.ui.widget import Widget

T = TypeVar("T")
_BAR = 14
_NOTCH = 3


class Listing(Widget, Generic[T]):
    """A click marks a row, and a second one takes it."""

    focusable = False

    def __init__(
        self, height: int, paint: Callable[[T, Canvas, Rect], None], take: Callable[[T], object]
    ) -> None:
        super().__init__(Rect(0, 0, 0, 0), "list")
        self._height, self._paint, self._take = height, paint, take
        self.rows: Sequence[T] = ()
        self._index = self._top = 0
        self._pointer: Point = (0, 0)
        self._sliding = self._picked = False

    @property
    def marked(self) -> T | None:
        return self.rows[self._index] if self.rows else None

    def show(self, rows: Sequence[T], index: int = 0) -> None:
        self.rows, self._top = rows, 0
        self._mark(index)
        self._picked = False

    def take(self) -> None:
        if self.rows:
            self._take(self.rows[self._index])

    def key(self, press: Press) -> bool:
        page = self._page
        steps = {intents.UP: -1, intents.DOWN: 1, intents.PAGE_UP: -page, intents.PAGE_DOWN: page}
        if step := sum(step for intent, step in steps.items() if press.means(intent)):
            self._mark(self._index + step)
        return bool(step)

    def hover(self, at: Point) -> None:
        self._pointer = at

    def press(self, at: Point, button: Click) -> None:
        self._sliding = at[0] >= self.rect.right - _BAR
        index = self._top + int(at[1] - self.rect.top) // self._height
        if self._sliding:
            self.drag(at)
        elif button is Click.PRIMARY and index == self._index and self._picked:
            self.take()
        elif index < len(self.rows):
            self._mark(index)

    def drag(self, at: Point) -> None:
        if self._sliding:
            share = (at[1] - self.rect.top) / self.rect.height
            self._scroll_to(round(share * len(self.rows) - self._page / 2))

    def wheel(self, at: Point, turn: Wheel) -> bool:
        self._scroll_to(self._top - turn.lines * _NOTCH)
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, theme.WELL, theme.LINE)
        with canvas.clipped(self.rect.inflate(-2, -2)):
            for place, row in enumerate(self.rows[self._top : self._top + self._page + 1]):
                top = self.rect.top + place * self._height
                rect = Rect(
                    self.rect.left + 3, top + 3, self.rect.width - _BAR - 3, self._height - 3
                )
                if self._top + place == self._index:
                    canvas.box(rect, theme.RAISED, theme.FOCUS)
                elif self.hovered and rect.collidepoint(self._pointer):
                    canvas.box(rect, theme.PANEL)
                self._paint(row, canvas, rect.inflate(-12, -6))
        if (hidden := len(self.rows) - self._page) > 0:
            room = self.rect.height - 8
            length = max(24, room * self._page // len(self.rows))
            top = self.rect.top + 4 + (room - length) * min(self._top, hidden) // hidden
            canvas.box(Rect(self.rect.right - 10, top, 6, length), theme.FAINT)

    @property
    def _page(self) -> int:
        return max(1, self.rect.height // self._height)

    def _mark(self, index: int) -> None:
        self._picked = True
        self._index = max(0, min(index, len(self.rows) - 1))
        self._scroll_to(max(self._index - self._page + 1, min(self._top, self._index)))

    def _scroll_to(self, top: int) -> None:
        self._top = max(0, min(top, len(self.rows) - self._page))
