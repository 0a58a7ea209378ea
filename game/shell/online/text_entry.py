"""Text fields that a gamepad can fill in too, with a keyboard on the screen."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.net import limits
from game.screens import controls
from game.screens.screen import Host, Screen
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.field import Field
from game.ui.intents import Bindings, Intent, Press
from game.ui.layout import centred, columns, cut_grid, cut_top
from game.ui.widget import Drawing, Widget, plate

_KEYS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ./:#"
_COLUMNS, _KEY_HEIGHT = 10, 52
_ERASE = Intent("erase letter", "backspace pad:x", "Erase", repeats=True)
_DONE = Intent("done", "end pad:y", "Done")


class KeypadScreen(Screen):
    is_overlay = True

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
        for key, rect in zip(_KEYS, cut_grid(room, len(_KEYS), _COLUMNS, _KEY_HEIGHT), strict=True):
            widgets.append(Button(rect, f"key {key}", key, partial(self._add, key)))
        clear, erase, done = columns(cut_top(room, _KEY_HEIGHT), 3)
        return [
            *widgets,
            Button(clear, "clear", "Clear", partial(setattr, self, "_text", "")),
            self.button(erase, _ERASE),
            Button(done, _DONE.id, _DONE.label, self._finish, primary=True),
        ]

    def bindings(self) -> Bindings:
        return {**super().bindings(), _ERASE: self._erase, _DONE: self._finish}

    def key_bar(self) -> Sequence[Intent]:
        return controls.CHOOSE, controls.CONFIRM, _ERASE, _DONE, controls.CANCEL

    def _add(self, key: str) -> None:
        self._text = (self._text + key)[: self._longest]

    def _erase(self) -> None:
        self._text = self._text[:-1]

    def _finish(self) -> None:
        self.host.pop()
        self._put(self._text)

    def _draw_text(self, canvas: Canvas, rect: Rect) -> None:
        canvas.box(rect, theme.PAGE, theme.LINE)
        canvas.text(f"{self._text[-32:]}_", rect.center, 28, theme.FOCUS, "center", bold=True)


class SettingField(Field):
    """Edits the player's setting of that name."""

    def __init__(
        self,
        host: Host,
        rect: Rect,
        setting: str,
        longest: int,
        on_change: Callable[[], object] = bool,
    ) -> None:
        def put(text: str) -> None:
            setattr(host.settings, setting, text.strip())
            on_change()

        super().__init__(rect, setting, lambda: getattr(host.settings, setting), put, longest)
        self._host = host

    def key(self, press: Press) -> bool:
        if press.pad and press.activates:
            self._host.push(KeypadScreen(self._host, self.text, self._put, self._longest))
            return True
        return not press.pad and super().key(press)


def name_field(host: Host, rect: Rect, on_change: Callable[[], object] = bool) -> SettingField:
    field = SettingField(host, rect, "name", limits.MAX_NAME, on_change)
    field.placeholder = "Your name"
    return field
