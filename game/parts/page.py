"""The top of a screen that fills the window."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.layout import cut_left, cut_top
from game.ui.widget import Drawing, Widget


def page_header(area: Rect, title: str, goal: str, back: Callable[[], None]) -> Sequence[Widget]:
    """Take the top of a page, with its title, what to do there, and the way back."""
    area.inflate_ip(-64, 0)
    header = cut_top(area, 88, 0)
    button = Button(cut_left(header, 96, 20).inflate(0, -50), "back", "Back", back, icon=Icon.LEFT)

    def draw(canvas: Canvas, rect: Rect) -> None:
        canvas.text(title, rect.move(0, -11).midleft, 28, bold=True)
        canvas.text(goal, rect.move(0, 18).midleft, colour=theme.DIM, width=rect.width)

    return button, Drawing(header, draw)
