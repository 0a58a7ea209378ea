"""The moment of a win: fireworks over the board, the stars one by one, and any new bests."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.modes.puzzle.rules.attempt import MOST_STARS, Attempt, BestResults
from game.screens.dialogs import Choices, menu, menu_height, sheet
from game.screens.fireworks import Fireworks
from game.screens.screen import Host, Screen
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.music import Music
from game.view.synth import Cue

_WIDTH, _STARS_HEIGHT, _ROW, _STAR_SIZE = 212, 72, 26, 56
_STAR_SECONDS, _SWELL_SECONDS = 0.3, 0.25
_TRIUMPH = 0.9
"""How intense the music is."""


class Win(NamedTuple):
    attempt: Attempt
    measures: BestResults
    earlier: BestResults
    """The player's bests until now."""
    milestone: str
    """A banner such as "Chapter complete!", or an empty string."""


class SolvedScreen(Screen):
    is_overlay = True

    def __init__(self, host: Host, win: Win, choices: Choices, board: Widget, music: int) -> None:
        super().__init__(host)
        self.form.wraps = True
        self.win, self._choices, self._board, self._theme = win, choices, board, music
        self._fireworks = Fireworks(theme.GOOD, calm=host.look.calm)
        self._age = 0.0

    @property
    def music(self) -> Music:
        return Music(self._theme, _TRIUMPH)

    @property
    def stars_shown(self) -> int:
        return min(self.win.attempt.stars, int(self._age / _STAR_SECONDS))

    def update(self, elapsed: float) -> bool:
        before, landing = self.stars_shown, self._age < (MOST_STARS + 1) * _STAR_SECONDS
        self._age += elapsed
        if self.stars_shown > before:
            self.host.sound(Cue.MULTIPLIER if self.stars_shown == MOST_STARS else Cue.PICK_UP)
        return self._fireworks.update(elapsed) or landing

    def dim(self, canvas: Canvas) -> None:
        """Everything but the board."""
        rest, board = canvas.rect.copy(), self._board.rect
        canvas.fade(cut_right(rest, rest.right - board.right, 0), 1)
        canvas.fade(cut_left(rest, board.left, 0), 0.8)
        canvas.fade(cut_top(rest, board.top, 0), 0.3)
        canvas.fade(cut_bottom(rest, rest.bottom - board.bottom, 0), 0.8)

    def draw_backdrop(self, canvas: Canvas) -> None:
        board = self._board.rect
        self._fireworks.draw(canvas, board)
        if self.win.milestone:
            self._draw_milestone(canvas, Rect(board.left, board.top + 24, board.width, 72))

    def build(self, area: Rect) -> Sequence[Widget]:
        """The panel stands to one side, so that the player can see what they made."""
        used, par = len(self.win.attempt.pieces), self.win.attempt.par
        text = f"Par is {par}." + (" Fewer pieces earn more stars." if used > par else "")
        table_height = _ROW * (len(BestResults._fields) + 1)
        height = menu_height(self._choices) + _STARS_HEIGHT + table_height
        title, area = "Solved" if used >= par else "Under par!", cut_right(area, _WIDTH + 64)
        widgets, room = sheet(area, _WIDTH, height, title, text, theme.GOOD)
        stars = Drawing(cut_top(room, _STARS_HEIGHT, 0).move(0, -20), self._draw_stars)
        table = Drawing(cut_top(room, table_height, 0).move(0, -16), self._draw_measures)
        return [*widgets, stars, table, *menu(self.host, room, self._choices)]

    def _draw_milestone(self, canvas: Canvas, rect: Rect) -> None:
        canvas.fade(rect, 0.8)
        canvas.text(self.win.milestone, rect.center, 40, theme.FOCUS, "center", bold=True)

    def _draw_stars(self, canvas: Canvas, rect: Rect) -> None:
        for number, place in enumerate(columns(rect.inflate(-36, 0), MOST_STARS, 0), 1):
            won = number <= self.stars_shown
            swell = max(0, 1 - (self._age - number * _STAR_SECONDS) / _SWELL_SECONDS)
            size = _STAR_SIZE + round(40 * swell) * (won and not self.host.look.calm)
            canvas.icon(Icon.STAR, place.center, theme.FOCUS if won else theme.LINE, size)

    def _draw_measures(self, canvas: Canvas, rect: Rect) -> None:
        def draw_row(name: str, now: object, best: object, colour: theme.Colour) -> None:
            row = cut_top(room, _ROW, 0)
            canvas.text(name, row.midleft, colour=theme.DIM)
            canvas.text(str(now), row.move(-76, 0).midright, colour=colour, anchor="midright")
            canvas.text(str(best), row.midright, colour=colour, anchor="midright")

        room = rect.copy()
        draw_row("", "Now", "Best", theme.DIM)
        for name, now, best in zip(
            BestResults._fields, self.win.measures, self.win.earlier, strict=True
        ):
            if now < best:
                draw_row(name.title(), now, "New best", theme.FOCUS)
            else:
                draw_row(name.title(), now, best or now, theme.TEXT)
