"""The arcade run's high scores, and the initials for a new one."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.modes.arena.saves import ArcadeScore, ArcadeScores, ClassicScores
from game.parts import controls, score_table
from game.parts.dialogs import BUTTON_HEIGHT, sheet
from game.parts.screen import Host, Screen
from game.storage.scores import KEPT
from game.ui import theme
from game.ui.buttons import Button
from game.ui.intents import Intent, Press
from game.ui.layout import columns, cut_bottom, cut_top
from game.ui.widget import Widget, heading

_ROW, _WIDTH = 36, 440


class ScoresScreen(Screen):
    """It also shows any scores from the classic run."""

    is_overlay = True

    def __init__(self, host: Host, new: ArcadeScore | None = None) -> None:
        super().__init__(host)
        self._new, self._file, classic = new, ArcadeScores(), ClassicScores().rows
        self.tables = {"The route": self._file.rows}
        if classic:
            self.tables["The classic run"] = classic

    def build(self, area: Rect) -> Sequence[Widget]:
        count, text = len(self.tables), "Stronger opponents multiply every point."
        height = (KEPT + 1) * _ROW + BUTTON_HEIGHT + 16
        widgets, room = sheet(area, _WIDTH * count, height, "High scores", text, theme.FOCUS)
        place = cut_bottom(room, BUTTON_HEIGHT, 16)
        self._done = Button(place, "done", "Done", self.back, primary=True)
        for (title, rows), rect in zip(self.tables.items(), columns(room, count, 24), strict=True):
            widgets.append(heading(cut_top(rect, _ROW - 8), title))
            widgets += score_table.rows(rect, rows.copy, new=self._new, watch=self._watch)
        return [*widgets, self._done]

    def home(self) -> Widget | None:
        return self._done

    def _watch(self, row: ArcadeScore) -> None:
        self.host.open(self._file.replay_path(row))


class InitialsScreen(Screen):
    is_overlay = True

    def __init__(self, host: Host, row: ArcadeScore, signed: Callable[[], None]) -> None:
        super().__init__(host)
        self._row, self._signed = row, signed

    def build(self, area: Rect) -> Sequence[Widget]:
        text = (
            f"{self._row.points:,} points make the table. Type your initials, or turn the wheels."
        )
        widgets, room = sheet(area, 300, 146 + BUTTON_HEIGHT, "A high score", text, theme.FOCUS)
        wheels = score_table.initials(cut_top(room, 130, 16), self.host, ArcadeScores(), self._row)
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
