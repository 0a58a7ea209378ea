"""The screens on which a player rebinds keys and gamepad buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.screens import controls
from game.screens.dialogs import BUTTON_HEIGHT, Choices, MenuScreen, sheet
from game.screens.screen import Host, Screen, page_header
from game.shell.modes import in_menu_order
from game.ui import intents, key_bar, keymap, theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.choosers import Segments
from game.ui.intents import Bindings, Intent, Press, cap_of, legend
from game.ui.keymap import Context
from game.ui.layout import centred, columns, cut_bottom, cut_top
from game.ui.scroll import Listing
from game.ui.widget import Widget

_RESET = Intent("as usual", "backspace delete pad:x", "As usual")
_RESET_ALL = Intent("all as usual", "ctrl+backspace pad:y", "All as usual")
_MODIFIERS_ONLY = ("@lgui", "@rgui", "@lmeta", "@rmeta", "@lsuper", "@rsuper")
_BINDABLE_MODIFIERS = ("@lctrl", "@rctrl", "@lshift", "@rshift")


class Row(NamedTuple):
    intent: Intent
    pad: bool

    @property
    def name(self) -> str:
        return (self.intent.about or self.intent.label).partition(" (also")[0]


def contexts() -> list[Context]:
    """Each mode's contexts, with the keys that work on every screen added."""
    everywhere = controls.HELP, controls.FULL_SCREEN, controls.QUIT
    return [
        Context(title, (*rebindable, *everywhere), (controls.BACK, *fixed))
        for screens in in_menu_order().values()
        for title, rebindable, fixed in screens.contexts
    ]


class KeysScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._contexts = contexts()
        self.listing = Listing(34, self._draw_row, self._ask)
        self._show(self._contexts[0])

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Choose an action, and then press what you want for it."
        header = page_header(area, "Keys and buttons", goal, self.host.pop)
        room = centred(area, min(area.width, 900), area.height - 8)
        tabs = Segments(
            cut_top(room, 34, 8),
            "mode",
            self._contexts,
            lambda: self._context,
            self._show,
            lambda one: one.title,
        )
        change, usual, every = columns(cut_bottom(room, BUTTON_HEIGHT, 8), 3)
        self.listing.rect = room
        buttons = [self.button(usual, _RESET), self.button(every, _RESET_ALL)]
        first = Button(change, "change", "Change", self.listing.activate, primary=True)
        return [tabs, self.listing, first, *buttons, *header]

    def key(self, press: Press) -> None:
        if press.activates and not isinstance(self.form.focus, Button):
            self.listing.activate()
        elif not self.listing.key(press):
            super().key(press)

    def bindings(self) -> Bindings:
        return {**super().bindings(), _RESET: self._reset, _RESET_ALL: self._reset_all}

    def key_bar(self) -> Sequence[Intent]:
        keys = controls.BROWSE, legend("Left, Right", "Mode"), legend("Enter", "Change")
        return *keys, _RESET, _RESET_ALL, controls.BACK

    def _show(self, context: Context) -> None:
        self._context = context
        rows = (
            Row(intent, pad)
            for pad in (False, True)
            for intent in dict.fromkeys(context.rebindable)
        )
        self.listing.show(
            [row for row in rows if keymap.on_device(row.intent.default_keys, pad=row.pad)]
        )

    def _ask(self, row: Row) -> None:
        self.host.push(ListeningScreen(self.host, row, lambda name: self._bind(row, [name])))

    def _reset(self) -> None:
        if row := self.listing.selected:
            self._bind(row, keymap.on_device(row.intent.default_keys, pad=row.pad))

    def _reset_all(self) -> None:
        choices: Choices = {"Keep mine": lambda: None, "Reset them": partial(self._store, {})}
        text = "In every mode, they go back to how the game came."
        self.host.push(MenuScreen(self.host, "Reset all keys?", text, choices))

    def _bind(self, row: Row, names: Sequence[str]) -> None:
        found = [(n, one) for n in names for one in keymap.conflicts(row.intent, n, self._contexts)]

        def bind() -> None:
            keymap.bind(row.intent, names, [one.intent for _, one in found], pad=row.pad)
            self._store(dict(intents.rebound))

        if not found:
            bind()
            return
        name, conflict = found[0]
        uses = (f"'{Row(one.intent, row.pad).name}' in {one.context.title}" for _, one in found)
        if conflict.fixed:
            self.host.say(f"{cap_of(name)} is for {next(uses)}, which cannot change.", bad=True)
        else:
            choices: Choices = {"Leave it there": lambda: None, "Take it from there": bind}
            text = f"It is for {', '.join(uses)}."
            self.host.push(MenuScreen(self.host, f"{cap_of(name)} is taken", text, choices))

    def _store(self, chosen: dict[str, str]) -> None:
        self.host.settings.keys = chosen
        keymap.use(chosen)

    def _draw_row(self, row: Row, canvas: Canvas, rect: Rect) -> None:
        names, x = keymap.on_device(row.intent.keys, pad=row.pad), rect.centerx + 40
        changed = names != keymap.on_device(row.intent.default_keys, pad=row.pad)
        colour = theme.BAD if not names else theme.FOCUS if changed else theme.TEXT
        canvas.text(row.name, rect.midleft, colour=colour, width=rect.width // 2 - 50)
        device = "Gamepad" if row.pad else "" if names else "No key"
        canvas.text(device, (x - 10, rect.centery), theme.SMALL, theme.DIM, "midright")
        for cap in dict.fromkeys(map(cap_of, names)):
            x = key_bar.draw_cap(canvas, cap, (x, rect.centery)).right + 6


class ListeningScreen(Screen):
    is_overlay = True

    def __init__(self, host: Host, row: Row, on_chosen: Callable[[str], object]) -> None:
        super().__init__(host)
        self._row, self._on_chosen = row, on_chosen
        self._held: Intent | None = None
        """A Ctrl or Shift that is down. It is chosen itself if no other key joins it."""

    def build(self, area: Rect) -> Sequence[Widget]:
        title = "Press a button" if self._row.pad else "Press a key"
        widgets, room = sheet(area, 340, BUTTON_HEIGHT, title, f"For '{self._row.name}'.")
        return [*widgets, Button(room, "cancel", "Cancel", self.host.pop)]

    def key_bar(self) -> Sequence[Intent]:
        return (controls.CANCEL,)

    def key(self, press: Press) -> None:
        if press.means(controls.BACK):
            self.host.pop()
        elif press.repeat or bool(press.pad) != self._row.pad or not press.name:
            pass
        elif press.name.rpartition("+")[2] in _MODIFIERS_ONLY:
            self._held = None
        elif press.name in _BINDABLE_MODIFIERS:
            self._held = Intent("", press.name)
        else:
            self._choose(press.name)

    def update(self, elapsed: float) -> bool:
        if self._held and not self.host.devices.holds(self._held):
            self._choose(self._held.keys)
        return False

    def _choose(self, name: str) -> None:
        self.host.pop()
        self._on_chosen(name)
