"""The figures around a Clash: the clock and the shares above it, and a card for each team."""

from pygame import Rect

from game.engine import Layer
from game.modes.clash.rules import Clash
from game.parts.readouts import draw_gauge, draw_share_bar
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import cut_top

HEADER_HEIGHT, CARD_WIDTH, CARD_HEIGHT = 90, 128, 130


def draw_header(canvas: Canvas, rect: Rect, match: Clash, goal: str, *, urgent: bool) -> None:
    settings, top = match.settings, rect.top + 24
    canvas.text(
        settings.level.name, (rect.left + 4, top), 17, bold=True, width=rect.width // 3 - 20
    )
    if urgent:
        clock = f"{settings.limit - match.tick:,} to go"
        canvas.text(clock, (rect.centerx, top), 32, theme.FOCUS, "center", bold=True)
    else:
        clock = f"Generation {match.tick:,} of {settings.limit:,}"
        canvas.text(clock, (rect.centerx, top), 20, anchor="center", bold=True)
    population = f"Population {match.board.population:,}"
    canvas.text(population, (rect.right - 4, top), colour=theme.DIM, anchor="midright")
    bar = Rect(rect.left + 4, rect.top + 45, rect.width - 8, 14)
    draw_share_bar(canvas, bar, match.board, ticks=True)
    colour = theme.FOCUS if urgent else theme.DIM
    canvas.text(goal, (rect.centerx, rect.top + 76), 14, colour, "center", width=rect.width)


def draw_team(canvas: Canvas, rect: Rect, match: Clash, team: Layer, name: str, note: str) -> None:
    room, leading = rect.inflate(-20, -16), team == match.leader
    title = cut_top(room, 18, 2)
    canvas.text(name.upper(), title.midleft, 15, team.colour, bold=True, width=room.width)
    cells, colour = match.populations[team.name], theme.FOCUS if leading else theme.TEXT
    size = 40 if cells < 10_000 else 24
    canvas.text(f"{cells:,}", cut_top(room, 42, 2).midleft, size, colour, bold=True)
    canvas.text(note, cut_top(room, 14, 5).midleft, theme.SMALL, theme.DIM, width=room.width)
    left, line = match.reserves[team.name], cut_top(room, 16, 5)
    canvas.text("To drop", line.midleft, theme.SMALL, theme.DIM)
    canvas.text(str(left), line.midright, anchor="midright", bold=True)
    draw_gauge(canvas, cut_top(room, 8), left / max(1, match.settings.reserve), team.colour)
