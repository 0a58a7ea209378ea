"""The panel that counts each kind of object."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.analysis.lens import Lens
from game.analysis.survey import Survey
from game.engine import Mask
from game.screens.board.tools import draw_cells
from game.screens.board_view import BoardView
from game.screens.lens.graph import Graph
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.scroll import Scroll
from game.ui.widget import Drawing, Widget
from game.view import tints

_ROW = 34
_LARGEST_PICTURE = 28


class CensusPanel:
    def __init__(
        self, lens: Callable[[], Lens | None], graph: Callable[[], Graph], view: BoardView
    ) -> None:
        self._lens, self._graph, self._view = lens, graph, view
        self._scroll = Scroll()
        self._pictures: dict[str, Mask | None] = {}
        """Kept while their kind is on the board, so that they do not flicker through its phases."""
        self._list = Rect(0, 0, 0, 0)
        self._rows = 0

    def build(self, area: Rect) -> list[Widget]:
        back = Drawing(area.copy(), lambda canvas, rect: canvas.box(rect, theme.PANEL, theme.LINE))
        area = area.inflate(-24, -20)
        graph = Drawing(cut_bottom(area, 136, 10), self._draw_graph)
        heading = Drawing(cut_top(area, 40, 4), self._draw_heading)
        self._list, self._rows = area, -1
        return [back, heading, self._fitted(), graph]

    @property
    def _survey(self) -> Survey | None:
        lens = self._lens()
        return lens.survey if lens else None

    def _fitted(self) -> Scroll:
        """With a row for each kind."""
        census = self._survey.census if self._survey else {}
        self._pictures = {name: mask for name, mask in self._pictures.items() if name in census}
        rows = len(census)
        if rows != self._rows:
            self._rows, rest = rows, self._list.copy()
            drawings = [
                Drawing(cut_top(rest, _ROW, 0), partial(self._draw, n)) for n in range(rows)
            ]
            self._scroll.around(self._list, drawings)
        return self._scroll

    def _draw_graph(self, canvas: Canvas, rect: Rect) -> None:
        self._graph().draw(canvas, rect, self._view.board().generation)

    def _draw_heading(self, canvas: Canvas, rect: Rect) -> None:
        self._fitted()
        lens, survey = self._lens(), self._survey
        text = "Counting…"
        if lens and survey:
            text = "1 object" if len(survey.objects) == 1 else f"{len(survey.objects):,} objects"
            if lens.window:
                text = f"{text}, mid-view only"
            elif survey.changing:
                text = f"{text}; {survey.changing:,} cells changing"
            when = f"generation {survey.board.generation:,}"
            canvas.text(when, (rect.right, rect.top + 11), theme.SMALL, theme.DIM, "midright")
        canvas.text("Census", (rect.left, rect.top + 10), 18, bold=True)
        canvas.text(text, (rect.left, rect.top + 30), theme.SMALL, theme.DIM, width=rect.width)

    def _draw(self, number: int, canvas: Canvas, rect: Rect) -> None:
        if not (survey := self._survey):
            return
        name, count = list(survey.census.items())[number]
        kind = next(found.kind for found in survey.objects if found.name == name)
        if name not in self._pictures:
            stamp = survey.picture(name)
            self._pictures[name] = stamp.mask if max(stamp.size) <= _LARGEST_PICTURE else None
        rect = rect.copy()
        place, figure = cut_left(rect, 34, 8).inflate(-4, -4), cut_right(rect, 46, 0)
        colour = tints.COLOURS[kind]
        if (mask := self._pictures[name]) is None:
            canvas.icon(Icon.SELECT, place.center, colour)
        else:
            draw_cells(canvas, place, mask, colour, 7, self._view.look().shape(kind))
        canvas.text(name.capitalize(), rect.midleft, 14, width=rect.width)
        canvas.text(f"{count:,}", figure.midright, anchor="midright", bold=True)
