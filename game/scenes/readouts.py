"""Figures and bars that report on a board."""

from pygame import Rect

from game.engine import Board
from game.plugins.teams import team_layers, team_populations
from game.ui import theme
from game.ui.canvas import Canvas


def draw_figure(canvas: Canvas, rect: Rect, label: str, value: str) -> None:
    x, y = rect.midright
    canvas.text(label.upper(), (x, y - 16), 12, theme.DIM, "midright", bold=True)
    size = 26 if len(value) < 9 else 18
    canvas.text(value, (x, y + 6), size, anchor="midright", bold=True)


def draw_share_bar(canvas: Canvas, rect: Rect, board: Board) -> None:
    """Each team's share of the coloured cells."""
    populations = team_populations(board)
    total = sum(populations.values())
    canvas.box(rect, theme.LINE, radius=rect.height)
    left, so_far = rect.left, 0
    for team in team_layers(board) if total else ():
        so_far += populations[team.name]
        right = rect.left + rect.width * so_far // total
        with canvas.clipped(Rect(left, rect.top, right - left, rect.height)):
            canvas.box(rect, team.colour, radius=rect.height)
        left = right
