"""A few words beside the thing that they are about."""

from pygame import Rect

from game.ui import key_bar, theme
from game.ui.canvas import Canvas, leading
from game.ui.theme import Colour

_WIDTH = 250


def draw_bubble(canvas: Canvas, beside: Rect, message: str, line: Colour) -> None:
    lines = canvas.wrap(message, _WIDTH, theme.SMALL)
    width = max(canvas.measure(text, theme.SMALL) for text in lines)
    rect = Rect(0, 0, width + 20, len(lines) * leading(theme.SMALL) + 14)
    rect.midtop = beside.move(0, 6).midbottom
    if rect.bottom > canvas.rect.bottom - key_bar.HEIGHT:
        rect.bottom = beside.top - 6
    rect.clamp_ip(canvas.rect.inflate(-8, -8))
    canvas.box(rect, theme.PAGE, line)
    canvas.paragraph(message, rect.inflate(-18, -14), theme.SMALL, theme.TEXT)
