"""A side panel with tabs."""

from collections.abc import Callable, Iterator, Mapping

from pygame import Rect

from game.ui import theme
from game.ui.choosers import Segments
from game.ui.layout import cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Drawing, Widget

Tab = Callable[[Rect], Iterator[Widget]]


class Panel:
    def __init__(self, tabs: Mapping[str, Tab], rebuild: Callable[[], None]) -> None:
        self._tabs, self._rebuild = tabs, rebuild
        self._tab = next(iter(tabs))
        self._scroll = Scroll()

    def build(self, area: Rect) -> list[Widget]:
        back = Drawing(area.copy(), lambda canvas, rect: canvas.box(rect, theme.PANEL, theme.LINE))
        area = area.inflate(-24, -20)
        tabs = Segments(
            cut_top(area, 32, 12), "tab", list(self._tabs), lambda: self._tab, self._open
        )
        return [back, tabs, self._scroll.holding(area, list(self._tabs[self._tab](area.copy())))]

    def _open(self, tab: str) -> None:
        self._tab = tab
        self._scroll.rewind()
        self._rebuild()
