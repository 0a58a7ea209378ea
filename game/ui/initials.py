"""Three letters on wheels, as on an arcade cabinet. They can be typed, too."""

from collections.abc import Callable
from string import ascii_uppercase, digits

from pygame import Rect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.icons import Icon
from game.ui.intents import DELETE_BEFORE, Click, Press, Wheel
from game.ui.layout import columns
from game.ui.widget import Widget

LENGTH = 3
_WHEEL = ascii_uppercase + digits + "-"


class Initials(Widget):
    takes_text = True

    def __init__(self, rect: Rect, get: Callable[[], str], put: Callable[[str], object]) -> None:
        super().__init__(rect, "initials")
        self._get, self._put = get, put
        self._place = 0

    @property
    def text(self) -> str:
        return self._get()[:LENGTH].ljust(LENGTH, "-")

    def type(self, text: str) -> None:
        for letter in filter(str.isalnum, text.upper()):
            self._set(letter)
            self._move(1)

    def key(self, press: Press) -> bool:
        if press.means(DELETE_BEFORE):
            self._set("-")
            self._move(-1)
        elif press.sideways:
            before = self._place
            self._move(press.sideways)
            return self._place != before  # Up and down are taken, so this is the way out.
        elif press.direction:
            self._spin(-press.direction[1])
        return press.means(DELETE_BEFORE) or bool(press.direction)

    def press(self, at: Point, button: Click) -> None:
        self.wheel(at, Wheel(1 if at[1] < self.rect.centery else -1))

    def wheel(self, at: Point, turn: Wheel) -> bool:
        self._place = 0
        self._move(int((at[0] - self.rect.left) * LENGTH / self.rect.width))
        self._spin(turn.clicks)
        return True

    def draw(self, canvas: Canvas) -> None:
        for place, rect in enumerate(columns(self.rect, LENGTH, 12)):
            chosen = self.focused and place == self._place
            canvas.box(rect, theme.PANEL, theme.FOCUS if chosen else theme.LINE, 7, 1 + chosen)
            canvas.text(self.text[place], rect.center, 52, anchor="center", bold=True)
            canvas.icon(Icon.UP, rect.move(0, 16).midtop, theme.DIM)
            canvas.icon(Icon.DOWN, rect.move(0, -16).midbottom, theme.DIM)

    def draw_focus(self, canvas: Canvas) -> None:
        """The chosen letter shows it."""

    def _move(self, places: int) -> None:
        self._place = max(0, min(self._place + places, LENGTH - 1))

    def _spin(self, steps: int) -> None:
        self._set(_WHEEL[(_WHEEL.find(self.text[self._place]) + steps) % len(_WHEEL)])

    def _set(self, letter: str) -> None:
        self._put(self.text[: self._place] + letter + self.text[self._place + 1 :])
