"""Keys on the screen, so that a gamepad can fill in a line of text."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.parts import controls
from game.parts.screen import Host, Screen
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent
from game.ui.layout import centred, columns, cut_grid, cut_top
from game.ui.widget import Drawing, Widget, plate

_KEYS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ./:#"
_ACROSS, _KEY = 10, 52
_RUB_OUT = Intent("rub out", "backspace pad:x", "Rub out", repeats=True)
_DONE = Intent("done", "end pad:y", "Done")


class KeypadScreen(Screen):
    floats = True

    def __init__(self, host: Host, text: str, put: Callable[[str], object], longest: int) -> None:
        super().__init__(host)
        self._text, self._put, self._longest = text, put, longest

    def build(self, area: Rect) -> Sequence[Widget]:
        whole = centred(area, 640, 412)
        room = whole.inflate(-48, -48)
        widgets: list[Widget] = [
            plate(whole),
            Drawing(cut_top(room, 64, 16), self._draw_text),
        ]
        for key, rect in zip(_KEYS, cut_grid(room, len(_KEYS), _ACROSS, _KEY), strict=True):
            widgets.append(Button(rect, f"key {key}", key, partial(self._add, key)))
        clear, rub_out, done = columns(cut_top(room, _KEY), 3)
        return [
            *widgets,
            Button(clear, "clear", "Clear", partial(setattr, self, "_text", "")),
            self.button(rub_out, _RUB_OUT),
            Button(done, _DONE.id, _DONE.label, self._finish, primary=True),
        ]

    def bindings(self) -> Bindings:
        return {**super().bindings(), _RUB_OUT: self._rub_out, _DONE: self._finish}

    def key_bar(self) -> Sequence[Intent]:
        return controls.CHOOSE, controls.CONFIRM, _RUB_OUT, _DONE, controls.CANCEL

    def _add(self, key: str) -> None:
        self._text = (self._text + key)[: self._longest]

    def _rub_out(self) -> None:
        self._text = self._text[:-1]

    def _finish(self) -> None:
        self.host.pop()
        self._put(self._text)

    def _draw_text(self, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.PAGE, theme.LINE)
        canvas.text(f"{self._text[-32:]}_", rect.center, 28, theme.FOCUS, "center", bold=True)
