"""A side panel with tabs."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import NamedTuple

from pygame import Rect

from game.ui import theme
from game.ui.choosers import Segments
from game.ui.layout import cut_right, cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Drawing, Widget

PANEL_WIDTH = 262


class Tab(NamedTuple):
    id: str
    title: str
    build: Callable[[Rect], Iterator[Widget]]


class Panel:
    def __init__(self, rebuild: Callable[[], None], *tabs: Tab) -> None:
        self._tabs, self._rebuild = tabs, rebuild
        self._tab = tabs[0]
        self._scroll = Scroll()
        self.shown = True

    def toggle(self) -> None:
        self.shown = not self.shown
        self._rebuild()

    def build(self, room: Rect) -> list[Widget]:
        """Taken off the right of `room`, if it is shown."""
        if not self.shown:
            return []
        area = cut_right(room, PANEL_WIDTH, 10)
        back = Drawing(area, lambda canvas, rect: canvas.box(rect, theme.PANEL, theme.LINE))
        area = area.inflate(-24, -20)
        row, title = cut_top(area, 32, 12), attrgetter("title")
        tabs = Segments(row, "tab", self._tabs, lambda: self._tab, self._open, title)
        return [back, tabs, self._scroll.around(area, list(self._tab.build(area.copy())))]

    def _open(self, tab: Tab) -> None:
        self._tab = tab
        self._scroll.to_top()
        self._rebuild()
