"""Messages that are drawn over a screen: a bubble beside a widget, and a toast."""

from pygame import Rect

from game.ui import key_bar, theme
from game.ui.canvas import Canvas, line_height
from game.ui.theme import Colour

_BUBBLE_WIDTH, _TOAST_WIDTH = 250, 620
_LETTERS_A_SECOND = 18


def draw_bubble(canvas: Canvas, beside: Rect, message: str, line: Colour) -> None:
    lines = canvas.wrap(message, _BUBBLE_WIDTH, theme.SMALL)
    width = max(canvas.measure(text, theme.SMALL) for text in lines)
    rect = Rect(0, 0, width + 20, len(lines) * line_height(theme.SMALL) + 14)
    rect.midtop = beside.move(0, 6).midbottom
    if rect.bottom > canvas.rect.bottom - key_bar.HEIGHT:
        rect.bottom = beside.top - 6
    rect.clamp_ip(canvas.rect.inflate(-8, -8))
    canvas.box(rect, theme.PAGE, line)
    canvas.paragraph(message, rect.inflate(-18, -14), theme.SMALL, theme.TEXT)


class Toast:
    """A message that shows over any screen, for as long as it takes to read."""

    def __init__(self) -> None:
        self.message = ""
        self._line = theme.GOOD
        self._seconds = 0.0
        self._shown = ""

    def show(self, message: str, *, bad: bool = False) -> None:
        self.message = message
        self._line = theme.BAD if bad else theme.GOOD
        self._seconds = (4 if bad else 1.5) + min(len(message), 200) / _LETTERS_A_SECOND

    def shorten(self) -> None:
        """The player has moved on, so the message need not stay long."""
        self._seconds = min(self._seconds, 1.0)

    def update(self, elapsed: float) -> bool:
        """Returns whether the message has just appeared or gone."""
        before = self._shown
        self._seconds -= elapsed
        self._shown = self.message = self.message if self._seconds > 0 else ""
        return self._shown != before

    def draw(self, canvas: Canvas, *, high: bool) -> None:
        """`high` keeps it clear of a dialog's buttons, or of a field with dangers on it."""
        if lines := canvas.wrap(self.message, _TOAST_WIDTH):
            width = max(map(canvas.measure, lines)) + 2
            rect = Rect(0, 0, width, len(lines) * line_height(theme.BODY))
            rect.midbottom = canvas.rect.move(0, -164).midbottom
            rect.top = 18 if high else rect.top
            canvas.box(rect.inflate(32, 20), theme.PAGE, self._line, thickness=2)
            canvas.paragraph(self.message, rect, colour=theme.TEXT, centred=True)
