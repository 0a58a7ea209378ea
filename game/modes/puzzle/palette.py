"""The cards that offer a puzzle's pieces, with how many of each are left."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.formats.puzzle import PieceKind
from game.modes.puzzle.placer import PieceHand
from game.modes.puzzle.rules.attempt import Attempt
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import GAP, cut_top
from game.ui.widget import Drawing, Widget, heading
from game.view.look import Look

WIDTH = 112
_TALLEST_CARD = 92


def cards(
    area: Rect, hand: PieceHand, attempt: Callable[[], Attempt], look: Callable[[], Look], keep: int
) -> list[Widget]:
    """Take them off the top of `area`, and leave at least the height `keep`."""

    def draw_left(kind: PieceKind, canvas: Canvas, rect: Rect) -> None:
        left, at = attempt().left(kind), (rect.right - 8, rect.top + 13)
        colour = theme.FOCUS if left else theme.FAINT
        canvas.text(f"{left} left", at, 13, colour, "midright", bold=True)

    widgets: list[Widget] = [heading(cut_top(area, 16), "Pieces")]
    height = min(_TALLEST_CARD, (area.height - keep) // len(hand.kinds) - GAP)
    for index, kind in enumerate(hand.kinds):
        rect = cut_top(area, height)
        widgets += hand.card(index, rect, look), Drawing(rect, partial(draw_left, kind))
    return widgets


def draw_par(canvas: Canvas, rect: Rect, attempt: Attempt) -> None:
    canvas.text(f"Par {attempt.par}", (rect.left + 2, rect.top + 14), 17, bold=True)
    used = f"{len(attempt.pieces)} used"
    canvas.text(used, (rect.right - 2, rect.top + 14), 14, theme.DIM, "midright")
