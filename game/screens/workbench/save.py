"""Saving the board as one of the player's own levels."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from pygame import Rect

from game.engine import BadInput
from game.formats.level import Origin
from game.screens import controls
from game.screens.dialogs import BUTTON_HEIGHT, MenuScreen, sheet, wait
from game.screens.screen import Host, Screen
from game.storage import library
from game.ui.buttons import Button
from game.ui.field import Field
from game.ui.intents import Intent, Press
from game.ui.layout import columns, cut_top
from game.ui.widget import Widget


class SaveScreen(Screen):
    is_overlay = True

    def __init__(
        self,
        host: Host,
        name: str,
        write: Callable[[str], Path],
        saved: Callable[[str, Origin], None],
    ) -> None:
        """`write` saves the board under a name. It is called in a thread."""
        super().__init__(host)
        self._write_as, self._saved = write, saved
        unused = (one for n in count(1) if not library.has(one := f"My level {n}"))
        self._name = name or next(unused)
        self._field = Field(Rect(0, 0, 0, 0), "name", lambda: self._name, self._rename)

    def build(self, area: Rect) -> Sequence[Widget]:
        text = "Type a name, or keep this one. You will find it in Wall levels, under Yours."
        widgets, room = sheet(area, 380, 2 * BUTTON_HEIGHT + 14, "Save as a level", text)
        self._field.rect = cut_top(room, BUTTON_HEIGHT, 14)
        save, cancel = columns(room, 2)
        return [
            *widgets,
            self._field,
            Button(save, "save", "Save", self._save, primary=True),
            Button(cancel, "cancel", "Cancel", self.host.pop),
        ]

    def key_bar(self) -> Sequence[Intent]:
        return controls.CONFIRM, controls.BACK

    def key(self, press: Press) -> None:
        submitted = press.activates and self.form.focus is self._field
        super().key(press)
        if submitted:
            self._save()

    def _rename(self, name: str) -> None:
        self._name = name.strip()

    def _save(self) -> None:
        if not self._name:
            self.form.error = self._field, "A level needs a name."
        elif library.is_newer(library.path_for(self._name)):
            self.form.error = self._field, "A level from a newer Cellfront has that name."
        elif library.has(self._name):
            text = f"You already have a level saved as {library.path_for(self._name).name}."
            choices = {"Choose another name": lambda: None, "Replace it": self._write}
            self.host.push(MenuScreen(self.host, "Replace that level?", text, choices))
        else:
            self._write()

    def _write(self) -> None:
        def write(name: str) -> Path:
            try:
                return self._write_as(name)
            except BadInput as error:
                raise BadInput(f"Not saved. {error}") from None

        wait(self.host, "Saving", self._name, partial(write, self._name), self._finish)

    def _finish(self, path: Path) -> None:
        self.host.pop()
        self.host.say(f"Saved as {path}")
        self._saved(self._name, Origin.of(path))
