"""The column of tools beside the sandbox and the editor."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, repeat

from pygame import Rect

from game.screens import controls
from game.screens.board.drawing_view import DrawingView
from game.screens.board.tools import STATES
from game.screens.screen import Screen
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.layout import cut_grid, cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Widget, heading

PALETTE_WIDTH = 148
_CHIP, _STATE_HEIGHT = 26, 30
_MOST_NAMED = 3
"""With more states than this, each has room for only its number."""
_AREAS_HEIGHT = 2 * _CHIP + 32


class Palette:
    def __init__(self, screen: Screen, view: DrawingView) -> None:
        self._screen, self._view = screen, view
        self._scroll = Scroll()
        self._revealed = 0

    def build(self, area: Rect, buttons: Callable[[Rect], Sequence[Widget]]) -> Widget:
        """The last group is the stamps, and the way to the library and `buttons` end it."""
        hand = self._view.hand
        rest, tools = area.copy(), hand.tools
        marking = any(tool.area for tool in tools)
        height = max(44, min((area.height - 136 - _AREAS_HEIGHT * marking) // 10, 62))
        widgets: list[Widget] = []
        for title, members in groupby(range(len(tools)), lambda index: tools[index].group):
            group = list(members)
            widgets.append(heading(cut_top(rest, 16, 4), title))
            if tools[group[0]].area:
                chips = len(group) - 1
                places = [cut_top(rest, _CHIP), *cut_grid(rest, chips, chips, _CHIP)]
            elif title == STATES:
                across = min(len(group), 1 if len(group) <= _MOST_NAMED else 4)
                places = cut_grid(rest, len(group), across, _STATE_HEIGHT)
            else:
                places = cut_grid(rest, len(group) + (group[-1] == len(tools) - 1), 2, height)
            widgets += map(hand.card, group, places, repeat(self._view.look))
        act = partial(self._screen.perform, controls.LIBRARY)
        library = Card(places[-1], "library", act, _draw_library)
        library.hint = controls.LIBRARY.hint
        return self._scroll.around(area, [*widgets, library, *buttons(cut_top(rest, 30))])

    def follow_hand(self, *, anyway: bool = False) -> None:
        """Scroll to the tool in hand, if that has changed."""
        index = self._view.hand.index
        if anyway or index != self._revealed:
            self._revealed = index
            self._scroll.reveal([w for w in self._scroll.children if isinstance(w, Card)][index])


def _draw_library(canvas: Canvas, rect: Rect) -> None:
    canvas.icon(Icon.LIBRARY, rect.move(0, -8).center, theme.FOCUS, 20)
    canvas.text("Library", (rect.centerx, rect.bottom - 12), theme.SMALL, anchor="center")
