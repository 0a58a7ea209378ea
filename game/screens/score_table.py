"""A table of high scores, the initials that sign a new one, and a screen for each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from game.screens import controls
from game.screens.dialogs import BUTTON_HEIGHT, sheet
from game.screens.screen import Host, Screen
from game.storage.scores import KEPT, Score, ScoreFile
from game.ui import theme
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.initials import Initials
from game.ui.intents import Intent, Press
from game.ui.layout import columns, cut_bottom, cut_top
from game.ui.widget import Drawing, Widget, heading

_GAP, _ROW, _WIDTH = 4, 36, 440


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


class ScoresScreen(Screen):
    is_overlay = True

    def __init__(
        self, host: Host, files: Mapping[str, ScoreFile[Any]], new: Score | None = None
    ) -> None:
        """The first of the files is the one in use. Any other is shown if it has scores."""
        super().__init__(host)
        self._new, self._file = new, next(iter(files.values()))
        self.tables = {
            title: one.rows for title, one in files.items() if one.rows or one is self._file
        }

    def build(self, area: Rect) -> Sequence[Widget]:
        count, text = len(self.tables), "Stronger opponents multiply every point."
        height = (KEPT + 1) * _ROW + BUTTON_HEIGHT + 16
        widgets, room = sheet(area, _WIDTH * count, height, "High scores", text, theme.FOCUS)
        place = cut_bottom(room, BUTTON_HEIGHT, 16)
        self._done = Button(place, "done", "Done", self.back, primary=True)
        for (title, table), rect in zip(self.tables.items(), columns(room, count, 24), strict=True):
            widgets.append(heading(cut_top(rect, _ROW - 8), title))
            widgets += rows(rect, table.copy, new=self._new, watch=self._watch)
        return [*widgets, self._done]

    def home(self) -> Widget | None:
        return self._done

    def _watch(self, row: Score) -> None:
        self.host.open(self._file.replay_path(row))


class InitialsScreen(Screen):
    is_overlay = True

    def __init__(
        self, host: Host, file: ScoreFile[Any], row: Score, signed: Callable[[], None]
    ) -> None:
        super().__init__(host)
        self._file, self._row, self._signed = file, row, signed

    def build(self, area: Rect) -> Sequence[Widget]:
        text = (
            f"{self._row.points:,} points make the table. Type your initials, or turn the wheels."
        )
        widgets, room = sheet(area, 300, 146 + BUTTON_HEIGHT, "A high score", text, theme.FOCUS)
        wheels = initials(cut_top(room, 130, 16), self.host, self._file, self._row)
        return [*widgets, wheels, Button(room, "save", "Save", self.back, primary=True)]

    def back(self) -> None:
        self.host.pop()
        self._signed()

    def key(self, press: Press) -> None:
        if press.activates:
            self.back()
        else:
            super().key(press)

    def key_bar(self) -> Sequence[Intent]:
        return controls.CHOOSE, controls.CONFIRM
