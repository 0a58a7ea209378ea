"""The row of keys along the bottom of every screen. Each can be clicked, too."""

from collections.abc import Callable, Hashable, Sequence
from weakref import ref

from pygame import Rect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import PAD_CAPS, Click, Intent
from game.ui.widget import Widget

HEIGHT = 44
_SPACING = 20
_LEGENDS_ON_A_PAD = {
    **dict.fromkeys(("Arrows", "Up, Down", "Left, Right"), "D-pad"),
    "Enter": "A",
    "Esc": "B",
    "Tab": "RB",
    "Any key": "Any button",
}


class KeyBar(Widget):
    focusable = False

    def __init__(
        self, rect: Rect, intents: Callable[[], Sequence[Intent]], perform: Callable[[Intent], None]
    ) -> None:
        super().__init__(rect)
        self.by_pad = False
        """Whether it shows a gamepad's buttons in place of keys."""
        self._intents, self._perform = intents, perform
        self._layouts: dict[Hashable, list[tuple[Intent, Rect]]] = {}
        """Where each key was drawn, by cache key, because a cached picture is not drawn again."""

    @property
    def _places(self) -> list[tuple[Intent, Rect]]:
        return self._layouts.get(self.cache_key(), [])

    def press(self, at: Point, button: Click) -> None:
        for intent, rect in self._places:
            if rect.collidepoint(at):
                self._perform(intent)

    def cache_key(self) -> Hashable:
        """It includes the bar itself, so that each bar draws once and learns where its keys are.

        The reference is weak, or the cache would keep closed screens alive.
        """
        return ref(self), *self._shown()

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, theme.PAGE, radius=0)
        intents = list(self._shown().items())
        widths = [
            cap_width(canvas, cap) + 8 + canvas.measure(label, 14) + _SPACING
            for (cap, label), _ in intents
        ]
        # Help and the way out come last, and always stay.
        while len(widths) > 2 and sum(widths) > self.rect.width:
            del intents[-3], widths[-3]
        x = self.rect.centerx - (sum(widths) - _SPACING) // 2
        places = self._layouts[self.cache_key()] = []
        for ((text, _), intent), width in zip(intents, widths, strict=True):
            cap = draw_cap(canvas, text, (x, self.rect.centery))
            canvas.text(intent.label, cap.move(8, 0).midright, 14, theme.DIM)
            places.append((intent, Rect(x, cap.top, width - _SPACING, cap.height)))
            x += width

    def _shown(self) -> dict[tuple[str, str], Intent]:
        """The intents to show, by cap and label."""
        intents = self._intents()
        if self.by_pad:
            return {(cap, one.label): one for one in intents if (cap := pad_cap(one))}
        return {(one.cap, one.label): one for one in intents}


def pad_cap(intent: Intent) -> str:
    """The name of the intent's gamepad button. It is empty if there is none."""
    if isinstance(intent.pad_cap, tuple):
        return ", ".join(filter(None, map(pad_cap, intent.pad_cap)))
    if not intent.default_keys:
        return intent.pad_cap or _LEGENDS_ON_A_PAD.get(intent.cap, "")
    return intent.pad_cap or next(filter(None, map(PAD_CAPS.get, intent.keys.split())), "")


def cap_width(canvas: Canvas, text: str) -> int:
    return max(26, canvas.measure(text, theme.SMALL, bold=True) + 16)


def draw_cap(canvas: Canvas, text: str, midleft: tuple[int, int]) -> Rect:
    rect = Rect(0, 0, cap_width(canvas, text), 26)
    rect.midleft = midleft
    canvas.box(rect, theme.PANEL, theme.LINE, radius=5)
    canvas.text(text, rect.center, theme.SMALL, anchor="center", bold=True)
    return rect
