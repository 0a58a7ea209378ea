"""The column of tools beside the sandbox and the editor."""

from itertools import groupby

from pygame import Rect

from game.parts import controls
from game.parts.board.board_controls import BoardScreen
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.layout import cut_grid, cut_top
from game.ui.widget import Widget, heading

_CHIP = 26
_AREAS_HEIGHT = 2 * _CHIP + 32


def palette(screen: BoardScreen, area: Rect) -> list[Widget]:
    """The last group is the stamps, and the way to the library ends it."""
    rest, tools = area.copy(), screen.hand.tools
    marking = any(tool.area for tool in tools)
    height = max(44, min((area.height - 136 - _AREAS_HEIGHT * marking) // 10, 62))
    widgets: list[Widget] = []
    for title, members in groupby(range(len(tools)), lambda index: tools[index].group):
        group = list(members)
        last = title == tools[-1].group
        widgets.append(heading(cut_top(rest, 16, 4), title))
        if tools[group[0]].area:
            places = [cut_top(rest, _CHIP), *cut_grid(rest, len(group) - 1, len(group) - 1, _CHIP)]
        else:
            places = cut_grid(rest, len(group) + last, 2, height)
        for index, rect in zip(group, places, strict=False):
            widgets.append(screen.hand.card(index, rect, lambda: screen.look))
    library = Card(places[-1], "library", lambda: screen.perform(controls.LIBRARY), _draw_library)
    library.hint = controls.LIBRARY.hint
    return [*widgets, library, *screen.stamp_buttons(cut_top(rest, 30))]


def _draw_library(canvas: Canvas, rect: Rect) -> None:
    canvas.icon(Icon.LIBRARY, rect.move(0, -8).center, theme.FOCUS, 20)
    canvas.text("Library", (rect.centerx, rect.bottom - 12), theme.SMALL, anchor="center")
