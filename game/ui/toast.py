"""A message that shows over any screen for a while."""

from pygame import Rect

from game.ui import theme
from game.ui.canvas import Canvas, leading

_WIDTH = 620
_LETTERS_A_SECOND = 18


class Toast:
    def __init__(self) -> None:
        self.message = ""
        self._line = theme.GOOD
        self._seconds = 0.0
        self._shown = ""

    def show(self, message: str, *, bad: bool = False) -> None:
        self.message = message
        self._line = theme.BAD if bad else theme.GOOD
        self._seconds = (4 if bad else 1.5) + min(len(message), 200) / _LETTERS_A_SECOND

    def hurry(self) -> None:
        """The player has moved on, so the message need not stay long."""
        self._seconds = min(self._seconds, 1.0)

    def update(self, elapsed: float) -> bool:
        """Let time pass, and say whether the message has just come or gone."""
        before = self._shown
        self._seconds -= elapsed
        self._shown = self.message = self.message if self._seconds > 0 else ""
        return self._shown != before

    def draw(self, canvas: Canvas, *, high: bool) -> None:
        """`high` keeps it clear of a dialog's buttons, or of a field with dangers on it."""
        if lines := canvas.wrap(self.message, _WIDTH):
            width = max(map(canvas.measure, lines)) + 2
            rect = Rect(0, 0, width, len(lines) * leading(theme.BODY))
            rect.midbottom = canvas.rect.move(0, -164).midbottom
            rect.top = 18 if high else rect.top
            canvas.box(rect.inflate(32, 20), theme.PAGE, self._line, thickness=2)
            canvas.paragraph(self.message, rect, colour=theme.TEXT, centred=True)
