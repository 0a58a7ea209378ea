"""The base class of widgets, and those that only draw."""

from collections.abc import Callable, Hashable, Sequence

from pygame import Rect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Press, Wheel


class Widget:
    """A rectangle that draws itself. It reads its value through a function, and keeps no copy."""

    focusable = True
    takes_pointer = True
    """If not, clicks pass through to whatever is behind it."""
    grabs_pointer = True
    """Whether a press on it captures the pointer, and ignores other buttons, until the release."""
    takes_text = False
    """Whether it accepts typed text. Only such a widget takes the focus when it is clicked."""

    def __init__(self, rect: Rect, id: str = "", label: str = "") -> None:
        self.rect = rect
        self.id = id
        """It identifies the widget from one layout to the next. The label is only for display."""
        self.label = label
        self.hint = ""
        self.hovered = self.focused = False
        self.children: Sequence[Widget] = ()

    @property
    def usable(self) -> bool:
        """Tab and the arrow keys skip a widget that is not."""
        return True

    def draw(self, canvas: Canvas) -> None:
        pass

    def cache_key(self) -> Hashable:
        """Everything that its picture depends on. With None, it is drawn anew in every frame."""
        return None

    def press(self, at: Point, button: Click) -> None:
        pass

    def drag(self, at: Point) -> None:
        pass

    def release(self) -> None:
        pass

    def hover(self, at: Point) -> None:
        pass

    def wheel(self, at: Point, turn: Wheel) -> bool:
        """Returns whether it handled the wheel."""
        return False

    def key(self, press: Press) -> bool:
        """Returns whether it handled the key."""
        return False

    def type(self, text: str) -> None:
        pass

    def enter(self) -> None:
        """Called when it gains the focus."""

    def leave(self) -> None:
        """Called when it loses the focus."""

    def reveal(self, child: "Widget") -> None:
        """Bring a child into view."""

    def draw_focus(self, canvas: Canvas) -> None:
        canvas.box(self.rect.inflate(8, 8), line=theme.TEXT, radius=11, thickness=2)

    def error_anchor(self) -> Rect:
        """An error about this widget is shown beside this rectangle."""
        return self.rect

    def draw_background(self, canvas: Canvas, *, chosen: bool = False) -> None:
        fill = theme.RAISED if self.hovered else theme.PANEL
        canvas.box(self.rect, fill, theme.FOCUS if chosen else theme.LINE, thickness=1 + chosen)


class Drawing(Widget):
    """A widget that takes no input, and is drawn by a function."""

    focusable = takes_pointer = False

    def __init__(
        self, rect: Rect, paint: Callable[[Canvas, Rect], None], cache_key: Hashable = None
    ) -> None:
        """If it never changes, pass all that `paint` depends on as `cache_key`."""
        super().__init__(rect)
        self._paint, self._cache_key = paint, cache_key

    def cache_key(self) -> Hashable:
        return self._cache_key

    def draw(self, canvas: Canvas) -> None:
        self._paint(canvas, self.rect)


def plate(rect: Rect) -> Drawing:
    """The background of a dialog, or of a group of widgets."""
    return Drawing(rect, lambda canvas, rect: canvas.box(rect, theme.WELL, theme.LINE, radius=12))


def heading(rect: Rect, text: str) -> Drawing:
    def paint(canvas: Canvas, rect: Rect) -> None:
        canvas.text(text.upper(), rect.midleft, theme.SMALL, theme.DIM, bold=True, width=rect.width)

    return Drawing(rect, paint)


def note(rect: Rect, text: str, size: int = theme.SMALL, *, centred: bool = False) -> Drawing:
    return Drawing(rect, lambda canvas, rect: canvas.paragraph(text, rect, size, centred=centred))
