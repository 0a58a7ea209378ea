"""The stars that a solution earns, and the sheet that hands them out."""

from collections.abc import Sequence

from pygame import Rect

from game.modes.puzzle.rules.attempt import MOST_STARS, Attempt
from game.parts.dialogs import Choices, MenuScreen
from game.parts.screen import Host
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.icons import Icon
from game.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget


def draw_stars(
    canvas: Canvas, centre: Point, stars: int, size: int, *, upright: bool = False
) -> None:
    for number in range(MOST_STARS):
        offset = (number - (MOST_STARS - 1) / 2) * size * 1.1
        at = (centre[0], centre[1] - offset) if upright else (centre[0] + offset, centre[1])
        canvas.icon(Icon.STAR, at, theme.FOCUS if number < stars else theme.LINE, size)


def pieces(count: int) -> str:
    return "1 piece" if count == 1 else f"{count} pieces"


class SolvedScreen(MenuScreen):
    width, extra_height = 216, 72

    def __init__(self, host: Host, attempt: Attempt, choices: Choices, board: Widget) -> None:
        used, par = len(attempt.pieces), attempt.par
        text = f"You used {pieces(used)}. Par is {par}."
        if used > par:
            text += " Fewer earn more stars."
        super().__init__(host, "Solved" if used >= par else "Under par!", text, choices, theme.GOOD)
        self._stars, self._board = attempt.stars, board

    def draw_backdrop(self, canvas: Canvas) -> None:
        """All is dimmed but the board."""
        rest, board = canvas.rect.copy(), self._board.rect
        canvas.veil(cut_right(rest, rest.right - board.right, 0), 1)
        canvas.veil(cut_left(rest, board.left, 0), 0.8)
        canvas.veil(cut_top(rest, board.top, 0), 0.3)
        canvas.veil(cut_bottom(rest, rest.bottom - board.bottom, 0), 0.8)

    def build(self, area: Rect) -> Sequence[Widget]:
        """To one side, so that the player can see what they made."""
        return super().build(cut_right(area, self.width + 60))

    def extras(self, room: Rect) -> Sequence[Widget]:
        rect = cut_top(room, self.extra_height, 0).move(0, -16)
        return [Drawing(rect, lambda canvas, at: draw_stars(canvas, at.center, self._stars, 56))]
