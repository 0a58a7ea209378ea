"""Signing a high score."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.parts import controls
from game.parts.dialogs import BUTTON_HEIGHT, sheet
from game.parts.screen import Host, Screen
from game.ui import theme
from game.ui.buttons import Button
from game.ui.initials import Initials
from game.ui.intents import Intent, Press
from game.ui.layout import cut_top
from game.ui.widget import Widget


class InitialsScreen(Screen):
    floats = True

    def __init__(self, host: Host, points: int, signed: Callable[[], None]) -> None:
        super().__init__(host)
        self._points, self._signed = points, signed

    def build(self, area: Rect) -> Sequence[Widget]:
        text = f"{self._points:,} points make the table. Type your initials, or turn the wheels."
        widgets, room = sheet(area, 300, 146 + BUTTON_HEIGHT, "A high score", text, theme.FOCUS)
        settings = self.host.settings
        put = partial(setattr, settings, "initials")
        wheels = Initials(cut_top(room, 130, 16), lambda: settings.initials, put)
        return [*widgets, wheels, Button(room, "save", "Save", self.back, primary=True)]

    def back(self) -> None:
        """Every way out saves the score."""
        self.host.pop()
        self._signed()

    def key(self, press: Press) -> None:
        if press.activates:
            self.back()
        else:
            super().key(press)

    def key_bar(self) -> Sequence[Intent]:
        return controls.CHOOSE, controls.CONFIRM
