"""The widgets of one screen, with the focus, the pointer and any error message."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from pygame import Rect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import NEXT_WIDGET, Click, Press, Wheel
from game.ui.popups import draw_bubble
from game.ui.widget import Widget


class Form:
    """Sends input to widgets. If one raises an `error_type`, its message is shown beside it."""

    def __init__(self, error_type: type[Exception]) -> None:
        self._error_type = error_type
        self._roots: Sequence[Widget] = ()
        self._held: Widget | None = None
        self._button = Click.PRIMARY
        self._clicked: Widget | None = None
        self._hovered: Widget | None = None
        self._pointer: Point = (-1, -1)
        self.home: Widget | None = None
        """Where the focus starts, and where it goes back to."""
        self.focus: Widget | None = None
        self.wraps = False
        """Whether going past the top or the bottom comes round to the other end."""
        self.error: tuple[Widget, str] | None = None

    @property
    def widgets(self) -> list[Widget]:
        return [widget for root in self._roots for widget in (root, *root.children)]

    def show(self, widgets: Sequence[Widget], home: Widget | None = None) -> None:
        """Replace the widgets. The focus stays with the one of the same kind and id."""
        self._roots = widgets
        self.home = home or next((widget for widget in self.widgets if widget.focusable), None)
        self._held = self._same_widget(self._held)
        same = self._same_widget(self.focus)
        self.focus_on(same or self.home)
        self._hover()

    def focus_on(self, widget: Widget | None) -> None:
        if widget is self.focus:
            return
        before, self.focus, self._clicked = self.focus, widget, None
        if before:
            before.focused = False
            with self._showing_errors(before):
                before.leave()
        if widget:
            widget.focused = True
            widget.enter()
            for root in self._roots:
                if widget in root.children:
                    root.reveal(widget)

    def move(self, at: Point) -> None:
        self._pointer = at
        if self._held:
            with self._showing_errors(self._held):
                self._held.drag(at)
        self._hover()

    def press(self, at: Point, button: Click) -> None:
        if self._held and button != self._button:
            return
        self.release(button)
        self.error = None
        self.move(at)
        widget = self._hovered
        self.focus_on(widget if widget and widget.takes_text else self.home)
        self._clicked = self.focus
        if widget:
            self._held, self._button = widget if widget.grabs_pointer else None, button
            with self._showing_errors(widget):
                widget.press(at, button)

    def release(self, button: Click | None = None) -> None:
        if self._held and button in (None, self._button):
            held, self._held = self._held, None
            with self._showing_errors(held):
                held.release()

    def drop_pointer(self) -> None:
        """Call it when another screen opens, since the button's release will go to that screen."""
        self.release()
        self.move((-1, -1))

    def wheel(self, turn: Wheel) -> None:
        any(widget.wheel(self._pointer, turn) for widget in self._under_pointer())
        self._hover()

    def type(self, text: str) -> None:
        if self.focus:
            self.focus.type(text)

    def key(self, press: Press) -> bool:
        """Offer a key to the focused widget, then use it to move the focus."""
        self.error = None
        if not self.focus:
            return False
        with self._showing_errors(self.focus):
            if self.focus.key(press):
                return True
        if self.error:
            return True
        if press.activates and self.focus is self._clicked:
            self.focus_on(self.home)  # It had the focus only because it was clicked.
            return False
        stops = [w for w in self.widgets if w is self.focus or (w.focusable and w.usable)]
        if press.means(NEXT_WIDGET):
            self.focus_on(
                stops[(stops.index(self.focus) + (-1 if press.shift else 1)) % len(stops)]
            )
        elif press.direction:
            self.focus_on(self._neighbour(self.focus, press.direction, stops))
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        for root in self._roots:
            self._draw(canvas, root)
            with canvas.clipped(root.rect):
                for child in root.children:
                    if child.rect.colliderect(root.rect):
                        self._draw(canvas, child)
        if self.error:
            widget, message = self.error
            draw_bubble(canvas, widget.error_anchor(), message, theme.BAD)
        elif self.focus and self.focus.hint and self.focus is not self.home:
            draw_bubble(canvas, self.focus.rect, self.focus.hint, theme.DIM)
        elif self._hovered and self._hovered.hint and not self._held:
            draw_bubble(canvas, self._hovered.rect, self._hovered.hint, theme.DIM)

    @staticmethod
    def _draw(canvas: Canvas, widget: Widget) -> None:
        if (looks := widget.cache_key()) is None:
            widget.draw(canvas)
        else:
            key = type(widget).__name__, widget.id, widget.label, widget.hovered, looks
            canvas.draw_cached(key, widget.rect, partial(widget.draw, canvas))
        if widget.focused:
            widget.draw_focus(canvas)

    @contextmanager
    def _showing_errors(self, widget: Widget) -> Iterator[None]:
        try:
            yield
        except self._error_type as error:
            message = str(error)
            self.error = widget, message[:1].upper() + message[1:]

    def _same_widget(self, old: Widget | None) -> Widget | None:
        if old is None or old in self.widgets:
            return old
        return next((w for w in self.widgets if type(w) is type(old) and w.id == old.id), None)

    def _under_pointer(self) -> list[Widget]:
        """From the front to the back."""
        roots = (root for root in self._roots if root.rect.collidepoint(self._pointer))
        found = [widget for root in roots for widget in (root, *root.children)]
        return [
            w for w in reversed(found) if w.takes_pointer and w.rect.collidepoint(self._pointer)
        ]

    def _hover(self) -> None:
        if self._hovered:
            self._hovered.hovered = False
        self._hovered = self._held or next(iter(self._under_pointer()), None)
        if self._hovered:
            self._hovered.hovered = True
            self._hovered.hover(self._pointer)

    def _neighbour(self, start: Widget, direction: tuple[int, int], stops: list[Widget]) -> Widget:
        """The nearest widget that way, preferring those in the same scrolling list."""
        siblings = {*next((root.children for root in self._roots if start in root.children), ())}

        def distance(widget: Widget) -> tuple[bool, float]:
            along, across = _gaps(start.rect, widget.rect, direction)
            return not (widget in siblings and (direction[1] or not across)), along + 3 * across

        ahead = (
            w for w in stops if w is not start and _gaps(start.rect, w.rect, direction)[0] >= 0
        )
        around = stops[0 if direction[1] > 0 else -1] if self.wraps and direction[1] else start
        return min(ahead, key=distance, default=around)


def _gaps(start: Rect, end: Rect, direction: tuple[int, int]) -> tuple[int, int]:
    """How far `end` lies beyond `start` in a direction, and how far off to the side."""
    gaps = {
        (1, 0): end.left - start.right,
        (-1, 0): start.left - end.right,
        (0, 1): end.top - start.bottom,
        (0, -1): start.top - end.bottom,
    }
    dx, dy = direction
    return gaps[direction], max(0, gaps[dy, dx], gaps[-dy, -dx])
