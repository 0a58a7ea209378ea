"""A table of high scores, and a medal."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pygame import Rect

from game.modes.raid.scores import KEPT, HighScore, Medal
from game.modes.raid.view import colours
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas, Point
from game.ui.icons import Icon
from game.ui.layout import centred, cut_top
from game.ui.widget import Drawing, Widget

_GAP = 4
_METALS = {Medal.BRONZE: (214, 138, 82), Medal.SILVER: (206, 216, 232), Medal.GOLD: colours.GOLD}


def rows(
    area: Rect,
    scores: Callable[[], Sequence[HighScore]],
    watch: Callable[[HighScore], object] | None = None,
) -> Iterator[Widget]:
    """A row that has no replay yet is the one being signed. `watch` makes the rows buttons."""
    height = (area.height + _GAP) // KEPT - _GAP
    for place in range(KEPT):
        rect, draw = cut_top(area, height, _GAP), partial(_draw_row, scores, place, bool(watch))
        if watch and place < len(scores()):
            yield Card(rect, f"score {place + 1}", partial(watch, scores()[place]), draw)
        else:
            yield Drawing(rect, draw)


def draw_medal(canvas: Canvas, at: Point, medal: Medal | None, size: int = 30) -> None:
    """It has a star for each grade, so that its colour is not all that tells it."""
    rect = centred(Rect(at, (0, 0)), size * 2, size)
    colour = _METALS[medal] if medal else theme.FAINT
    canvas.box(rect, colour if medal else theme.PAGE, colour, radius=size // 2)
    count = medal or len(Medal)
    for n in range(count):
        x = at[0] + (n - (count - 1) / 2) * size * 0.54
        canvas.icon(Icon.STAR, (x, at[1]), theme.PAGE if medal else theme.LINE, round(size * 0.56))


def _draw_row(
    scores: Callable[[], Sequence[HighScore]],
    place: int,
    watchable: bool,
    canvas: Canvas,
    rect: Rect,
) -> None:
    row = scores()[place] if place < len(scores()) else None
    new = bool(row and not (row.replay or watchable))
    if not (row and watchable):
        canvas.box(rect, theme.RAISED if new else None, colours.GOLD if new else theme.PANEL)
    y, colour = rect.centery, colours.GOLD if new else theme.TEXT
    canvas.text(
        str(place + 1), (rect.left + 30, y), 15, theme.DIM if row else theme.FAINT, "midright"
    )
    if row:
        canvas.text(row.initials, (rect.left + 44, y), 19, colour, bold=True, width=60)
        canvas.text(f"{row.points:,}", (rect.left + 214, y), 19, colour, "midright", bold=True)
        canvas.text("Won" if row.won else f"Wave {row.wave}", (rect.left + 232, y), 14, theme.DIM)
        canvas.text(
            row.date, (rect.right - 14 - 24 * watchable, y), 14, theme.DIM, "midright", width=90
        )
        if watchable:
            canvas.icon(Icon.PLAY, (rect.right - 20, y), theme.DIM, 14)
