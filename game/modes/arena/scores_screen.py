"""The arcade run's high scores, beside any from the classic run."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.modes.arena.scores import KEPT, Score, ScoreFile
from game.parts.dialogs import BUTTON_HEIGHT, sheet
from game.parts.screen import Host, Screen
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.layout import columns, cut_bottom, cut_top
from game.ui.widget import Drawing, Widget

_ROW, _WIDTH = 36, 420


class ScoresScreen(Screen):
    floats = True

    def __init__(self, host: Host, file: ScoreFile, latest: Score | None = None) -> None:
        super().__init__(host)
        self._latest, old = latest, ScoreFile(classic=True)
        self.tables = {"The route": file.rows} | ({"The classic run": old.rows} if old.rows else {})
        if old.problem:
            host.say(old.problem, bad=True)

    def build(self, area: Rect) -> Sequence[Widget]:
        count, text = len(self.tables), "Stronger opponents multiply every point."
        height = (KEPT + 1) * _ROW + BUTTON_HEIGHT + 16
        widgets, room = sheet(area, _WIDTH * count, height, "High scores", text, theme.FOCUS)
        done = Button(cut_bottom(room, BUTTON_HEIGHT, 16), "done", "Done", self.back, primary=True)
        for table, rect in zip(self.tables.items(), columns(room, count, 40), strict=True):
            widgets.append(Drawing(rect, partial(self._draw_table, *table)))
        return [*widgets, done]

    def _draw_table(self, title: str, scores: list[Score], canvas: Canvas, rect: Rect) -> None:
        room = rect.copy()
        canvas.text(title.upper(), cut_top(room, _ROW, 0).midleft, 14, theme.DIM, bold=True)
        for place in range(KEPT):
            row = cut_top(room, _ROW, 0)
            canvas.text(str(place + 1), row.move(24, 0).midleft, 17, theme.DIM, "midright")
            if place >= len(scores):
                canvas.text("---", row.move(42, 0).midleft, 20, theme.FAINT, bold=True)
                continue
            score = scores[place]
            colour = theme.FOCUS if score == self._latest else theme.TEXT
            canvas.text(score.initials, row.move(42, 0).midleft, 20, colour, bold=True, width=66)
            at = row.move(216, 0).midleft
            canvas.text(f"{score.points:,}", at, 20, colour, "midright", bold=True, width=106)
            facts = f"{score.won} won · {score.date}"
            canvas.text(facts, row.midright, theme.SMALL, theme.DIM, "midright", width=150)
