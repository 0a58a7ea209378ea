"""Figures and bars that report on a board."""

from collections.abc import Mapping

from pygame import Rect

from game.engine import Board, Layer
from game.plugins.teams import team_layers
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import centred


def draw_heading(canvas: Canvas, rect: Rect, name: str, goal: str, colour: theme.Colour) -> None:
    """A board's name, over a line or two on what to do."""
    lines = 2 if len(canvas.wrap(goal, rect.width, 14)) > 1 else 1
    top = rect.centery - 1 - 9 * lines
    canvas.text(name, (rect.left + 2, top), theme.LARGE, bold=True, width=rect.width)
    canvas.paragraph(goal, Rect(rect.left + 2, top + 13, rect.width, 36), 14, colour)


def figure(number: int) -> str:
    """The number in full, or as a power of ten if it is too long."""
    return f"{number:,}" if number < 10**11 else f"{number:.3e}".replace("e+", " x 10^")


def clock(seconds: int) -> str:
    return "{}:{:02}".format(*divmod(seconds, 60))


def draw_tag(
    canvas: Canvas, text: str, at: tuple[int, int], anchor: str, colour: theme.Colour
) -> None:
    """A small label over a board."""
    tag = Rect(0, 0, canvas.measure(text, theme.SMALL) + 16, 20)
    setattr(tag, anchor, at)
    canvas.box(tag, theme.PAGE, theme.LINE, radius=10)
    canvas.text(text, tag.center, theme.SMALL, colour, "center")


def draw_figure(canvas: Canvas, rect: Rect, label: str, value: str) -> None:
    x, y = rect.midright
    canvas.text(label.upper(), (x, y - 16), 12, theme.DIM, "midright", bold=True)
    size = 26 if len(value) < 9 else 18
    canvas.text(value, (x, y + 6), size, anchor="midright", bold=True)


def draw_share_bar(canvas: Canvas, rect: Rect, board: Board, *, ticks: bool = False) -> None:
    """Each team's share of the coloured cells."""
    populations = {team: len(board[team.name]) for team in team_layers(board)}
    draw_shares(canvas, rect, populations, ticks=ticks)


def draw_shares(canvas: Canvas, rect: Rect, amounts: Mapping[Layer, int], *, ticks: bool) -> None:
    """`ticks` mark where the shares would meet if they were equal."""
    total = sum(amounts.values())
    canvas.box(rect, theme.LINE, radius=rect.height)
    left, so_far = rect.left, 0
    for team, amount in amounts.items() if total else ():
        so_far += amount
        right = rect.left + rect.width * so_far // total
        with canvas.clipped(Rect(left, rect.top, right - left - 2 * (so_far < total), rect.height)):
            canvas.box(rect, team.colour, radius=rect.height)
        left = right
    for share in range(1, len(amounts)) if ticks else ():
        x = rect.left + rect.width * share // len(amounts)
        canvas.box(Rect(x - 1, rect.top - 4, 2, rect.height + 8), theme.TEXT, radius=0)


def draw_gauge(canvas: Canvas, rect: Rect, share: float, colour: theme.Colour) -> None:
    canvas.box(rect, theme.RAISED)
    if share:
        canvas.box(Rect(rect.topleft, (max(rect.height, rect.width * share), rect.height)), colour)


def draw_gain(canvas: Canvas, beside: Rect, within: Rect, gain: int) -> None:
    """What a move is worth, on a tag above it, or below if there is no room."""
    tag = Rect(0, 0, 44, 20)
    tag.midbottom = beside.move(0, -5).midtop
    if tag.top < within.top:
        tag.top = beside.bottom + 5
    tag.clamp_ip(within)
    canvas.box(tag, theme.PAGE, theme.LINE, radius=10)
    colour = theme.FOCUS if gain > 0 else theme.DIM
    canvas.text(f"{gain:+}", tag.center, theme.SMALL, colour, "center", bold=True)


def draw_notice(canvas: Canvas, rect: Rect, text: str, size: int = 20) -> None:
    """A line on a plate, in the middle of the rectangle. With no text there is no plate."""
    if text:
        width = min(rect.width, canvas.measure(text, size, bold=True) + 64)
        plate = centred(rect, width, min(rect.height - 12, 72))
        canvas.box(plate, theme.PAGE, theme.FOCUS, 12, 2)
        canvas.text(text, plate.center, size, theme.FOCUS, "center", bold=True, width=width - 16)
