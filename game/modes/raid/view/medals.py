"""A mission's medal."""

from pygame import Rect

from game.modes.raid.scores import Medal
from game.screens.flight import colours
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.icons import Icon
from game.ui.layout import centred

_METALS = {Medal.BRONZE: (214, 138, 82), Medal.SILVER: (206, 216, 232), Medal.GOLD: colours.GOLD}


def draw_medal(canvas: Canvas, at: Point, medal: Medal | None, size: int = 30) -> None:
    """It has a star for each grade, so that its colour is not all that tells it."""
    rect = centred(Rect(at, (0, 0)), size * 2, size)
    colour = _METALS[medal] if medal else theme.FAINT
    canvas.box(rect, colour if medal else theme.PAGE, colour, radius=size // 2)
    count = medal or len(Medal)
    for n in range(count):
        x = at[0] + (n - (count - 1) / 2) * size * 0.54
        canvas.icon(Icon.STAR, (x, at[1]), theme.PAGE if medal else theme.LINE, round(size * 0.56))
