"""Lines of text that a gamepad can fill in too."""

from collections.abc import Callable

from pygame import Rect

from game.net import limits
from game.parts.keypad import KeypadScreen
from game.parts.screen import Host
from game.ui.field import Field
from game.ui.intents import Press


class Entry(Field):
    def __init__(
        self, host: Host, rect: Rect, setting: str, longest: int, then: Callable[[], object] = bool
    ) -> None:
        """It keeps the setting of that name."""

        def put(text: str) -> None:
            setattr(host.settings, setting, text.strip())
            then()

        super().__init__(rect, setting, lambda: getattr(host.settings, setting), put, longest)
        self._host = host

    def key(self, press: Press) -> bool:
        if press.pad and press.activates:
            self._host.push(KeypadScreen(self._host, self.text, self._put, self._longest))
            return True
        return not press.pad and super().key(press)


def name_entry(host: Host, rect: Rect, then: Callable[[], object] = bool) -> Entry:
    entry = Entry(host, rect, "name", limits.LONGEST_NAME, then)
    entry.placeholder = "Your name"
    return entry
