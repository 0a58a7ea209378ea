"""The row of keys along the bottom of every screen. Each can be clicked, too."""

from collections.abc import Callable, Hashable, Sequence
from weakref import ref

from pygame import Rect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Intent
from game.ui.widget import Widget

HEIGHT = 44
_SPACING = 20


class KeyBar(Widget):
    focusable = False

    def __init__(
        self, rect: Rect, actions: Callable[[], Sequence[Intent]], perform: Callable[[Intent], None]
    ) -> None:
        super().__init__(rect)
        self._actions, self._perform = actions, perform
        self.places: dict[Intent, Rect] = {}

    def press(self, at: Point, button: int) -> None:
        for action, rect in self.places.items():
            if rect.collidepoint(at):
                self._perform(action)

    def looks(self) -> Hashable:
        """Each bar draws once, to learn its `places`. Weakly, or its picture keeps a screen."""
        return ref(self), *self._actions()

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, theme.PAGE, radius=0)
        widths = {
            action: cap_width(canvas, action.cap) + 8 + canvas.measure(action.label, 14) + _SPACING
            for action in self._actions()
        }
        # Help and the way out come last, and always stay.
        while len(widths) > 2 and sum(widths.values()) > self.rect.width:
            del widths[list(widths)[-3]]
        x = self.rect.centerx - (sum(widths.values()) - _SPACING) // 2
        self.places = {}
        for action, width in widths.items():
            cap = draw_cap(canvas, action.cap, (x, self.rect.centery))
            canvas.text(action.label, cap.move(8, 0).midright, 14, theme.DIM)
            self.places[action] = Rect(x, cap.top, width - _SPACING, cap.height)
            x += width


def cap_width(canvas: Canvas, text: str) -> int:
    return max(26, canvas.measure(text, theme.SMALL, bold=True) + 16)


def draw_cap(canvas: Canvas, text: str, midleft: tuple[int, int]) -> Rect:
    rect = Rect(0, 0, cap_width(canvas, text), 26)
    rect.midleft = midleft
    canvas.box(rect, theme.PANEL, theme.LINE, radius=5)
    canvas.text(text, rect.center, theme.SMALL, anchor="center", bold=True)
    return rect
