"""A table of high scores, and the initials that sign a new one."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from game.screens.screen import Host
from game.storage.scores import KEPT, Score, ScoreFile
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.initials import Initials
from game.ui.layout import cut_top
from game.ui.widget import Drawing, Widget

_GAP = 4


def rows(
    area: Rect,
    scores: Callable[[], Sequence[Score]],
    *,
    new: Score | None = None,
    watch: Callable[[Any], object] | None = None,
) -> Iterator[Widget]:
    """The row `new` is highlighted. With `watch`, each row that has a replay is a button."""
    height, shown = (area.height + _GAP) // KEPT - _GAP, scores()
    for place in range(KEPT):
        rect, draw = cut_top(area, height, _GAP), partial(_draw_row, scores, place, new)
        if watch and place < len(shown) and shown[place].replay:
            yield Card(
                rect, f"score {place + 1}", partial(watch, shown[place]), partial(draw, True)
            )
        else:
            yield Drawing(rect, partial(draw, False))


def initials(rect: Rect, host: Host, file: ScoreFile[Any], row: Score) -> Initials:
    """The field for initials. The score is stored already, and each letter updates it."""

    def amend(text: str) -> None:
        host.settings.initials = text
        if failure := file.set_initials(row, text):
            host.say(failure, bad=True)

    return Initials(rect, lambda: host.settings.initials, amend)


def _draw_row(
    scores: Callable[[], Sequence[Score]],
    place: int,
    new: Score | None,
    button: bool,
    canvas: Canvas,
    rect: Rect,
) -> None:
    shown = scores()
    row = shown[place] if place < len(shown) else None
    lit = bool(row and new and row.id == new.id)
    if lit or not button:
        canvas.box(rect, theme.RAISED if lit else None, theme.FOCUS if lit else theme.PANEL)
    y, colour = rect.centery, theme.FOCUS if lit else theme.TEXT
    canvas.text(
        str(place + 1), (rect.left + 30, y), 15, theme.DIM if row else theme.FAINT, "midright"
    )
    if row:
        canvas.text(row.initials, (rect.left + 44, y), 19, colour, bold=True, width=60)
        points = f"{row.points:,}"
        canvas.text(points, (rect.left + 214, y), 19, colour, "midright", bold=True, width=106)
        canvas.text(row.achievement, (rect.left + 232, y), 14, theme.DIM, width=70)
        at = rect.right - 14 - 24 * button, y
        canvas.text(row.date, at, 14, theme.DIM, "midright", width=90)
        if button:
            canvas.icon(Icon.PLAY, (rect.right - 20, y), theme.DIM, 14)
