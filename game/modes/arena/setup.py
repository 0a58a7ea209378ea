"""The Arena's own row on the setup screen: the scoring, and the stamps."""

from functools import partial

from pygame import Rect

from game.modes.arena import Options, lesson
from game.modes.arena.rack_screen import RackScreen
from game.modes.arena.rules.arena import Arena
from game.parts.match.style import Players
from game.parts.screen import Host, Screen
from game.play.match import Side
from game.storage.settings import HUMAN
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.choosers import Segments
from game.ui.layout import cut_left, cut_top
from game.ui.widget import Drawing, Widget


def option_row(screen: Screen, area: Rect) -> list[Widget]:
    host, row = screen.host, cut_top(area, 36)
    options: Options = host.settings.modes[Arena.mode]

    def usable(side: Side) -> bool:
        return _has_hills(host) and (options.red, options.blue).count(HUMAN) > side

    def choose(side: Side) -> None:
        if usable(side):
            host.push(RackScreen(host, side))

    def draw_note(canvas: Canvas, rect: Rect) -> None:
        hills = _has_hills(host)
        text = "Three hills that move." if hills else "All ground counts. Standard stamps only."
        canvas.text(text, rect.midleft, 14, theme.DIM, width=rect.width)

    cut_left(row, 56, 0)
    get, put = partial(getattr, options, "scoring"), partial(setattr, options, "scoring")
    widgets: list[Widget] = [
        Segments(cut_left(row, 208, 8), "scoring", [*Arena.scorings], get, put, str.title)
    ]
    for side, label in zip(Side, ("Your stamps", "Player 2's stamps"), strict=True):
        act, enabled = partial(choose, side), partial(usable, side)
        widgets.append(Button(cut_left(row, 200, 8), f"{side} stamps", label, act, enabled=enabled))
    return [*widgets, Drawing(row.move(8, 0), draw_note)]


def handicapped(host: Host, players: Players) -> Players:
    """Only hills have a lesson."""
    return lesson.held_back(host.settings, players) if _has_hills(host) else players


def _has_hills(host: Host) -> bool:
    return bool(Arena.scorings[host.settings.modes[Arena.mode].scoring].hills)
