"""The stars that a solution earns, and the sheet that hands them out."""

from collections.abc import Sequence

from pygame import Rect

from game.modes.puzzle.rules.attempt import MOST_STARS, Attempt
from game.parts.dialogs import Choices, menu, menu_height, sheet
from game.parts.screen import Host, Screen
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.icons import Icon
from game.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget

_WIDTH = 216


def draw_stars(
    canvas: Canvas, centre: Point, stars: int, size: int, *, upright: bool = False
) -> None:
    for number in range(MOST_STARS):
        offset = (number - (MOST_STARS - 1) / 2) * size * 1.1
        at = (centre[0], centre[1] - offset) if upright else (centre[0] + offset, centre[1])
        canvas.icon(Icon.STAR, at, theme.FOCUS if number < stars else theme.LINE, size)


class SolvedScreen(Screen):
    floats = True

    def __init__(self, host: Host, attempt: Attempt, choices: Choices, board: Widget) -> None:
        super().__init__(host)
        self.form.wraps = True
        self._attempt, self._choices, self._board = attempt, choices, board

    def draw_backdrop(self, canvas: Canvas) -> None:
        """All is dimmed but the board."""
        rest, board = canvas.rect.copy(), self._board.rect
        canvas.veil(cut_right(rest, rest.right - board.right, 0), 1)
        canvas.veil(cut_left(rest, board.left, 0), 0.8)
        canvas.veil(cut_top(rest, board.top, 0), 0.3)
        canvas.veil(cut_bottom(rest, rest.bottom - board.bottom, 0), 0.8)

    def build(self, area: Rect) -> Sequence[Widget]:
        """To one side, so that the player can see what they made."""
        used, par, stars = len(self._attempt.pieces), self._attempt.par, self._attempt.stars
        sentences = [
            "You used 1 piece." if used == 1 else f"You used {used} pieces.",
            f"Par is {par}.",
        ]
        if used > par:
            sentences.append("Fewer earn more stars.")
        title, height = "Solved" if used >= par else "Under par!", menu_height(self._choices) + 72
        area = cut_right(area, _WIDTH + 60)
        widgets, room = sheet(area, _WIDTH, height, title, " ".join(sentences), theme.GOOD)
        place = cut_top(room, 72, 0).move(0, -16)
        widgets.append(Drawing(place, lambda canvas, at: draw_stars(canvas, at.center, stars, 56)))
        return [*widgets, *menu(self.host, room, self._choices)]
