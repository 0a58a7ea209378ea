"""A pattern's name, author and comments, in full."""

from collections.abc import Sequence
from functools import partial
from textwrap import wrap

from pygame import Rect

from game.formats.level import Level
from game.screens import controls
from game.screens.dialogs import BUTTON_HEIGHT, sheet
from game.screens.screen import Host, Screen
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas, line_height
from game.ui.intents import Bindings, Intent, Press, Wheel, legend
from game.ui.layout import cut_bottom
from game.ui.scroll import Scroll
from game.ui.widget import Drawing, Widget

_WIDTH = 760
_MOST_LETTERS, _LETTERS_A_LINE = 100_000, 96
_LINE = line_height(theme.BODY)


class AboutScreen(Screen):
    is_overlay = True

    def __init__(self, host: Host, level: Level) -> None:
        super().__init__(host)
        self._level = level
        self._scroll = Scroll()
        comments = level.text[:_MOST_LETTERS] or "It has no comments."
        texts = [(f"Warning: {warning}.", theme.BAD) for warning in level.warnings]
        texts += [(line, theme.TEXT) for line in comments.splitlines()]
        self._lines = [
            (line, colour) for text, colour in texts for line in wrap(text, _LETTERS_A_LINE) or [""]
        ]

    def build(self, area: Rect) -> Sequence[Widget]:
        height = min(len(self._lines) * _LINE, area.height - 240) + BUTTON_HEIGHT + 16
        author = f"By {self._level.author}" if self._level.author else "What its file says of it."
        widgets, room = sheet(area, _WIDTH, height, self._level.name or "This board", author)
        close = Button(cut_bottom(room, BUTTON_HEIGHT, 16), "close", "Close", self.host.pop)
        lines = [
            Drawing(Rect(room.left, room.top + n * _LINE, room.width, _LINE), partial(_draw, *line))
            for n, line in enumerate(self._lines)
        ]
        return [*widgets, self._scroll.around(room, lines), close]

    def bindings(self) -> Bindings:
        return {**super().bindings(), controls.ABOUT: self.back}

    def key(self, press: Press) -> None:
        if press.direction:
            self._scroll.wheel((0, 0), Wheel(-press.direction[1]))
        else:
            super().key(press)

    def key_bar(self) -> Sequence[Intent]:
        return legend("Arrows", "Scroll"), controls.BACK


def _draw(line: str, colour: theme.Colour, canvas: Canvas, rect: Rect) -> None:
    canvas.text(line, rect.midleft, colour=colour, width=rect.width)
