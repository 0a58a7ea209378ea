"""The title menu: five ways in, each with a living picture."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game import mode_registry
from game.parts import controls
from game.parts.bench import copy_paste
from game.parts.dialogs import Choices, MenuScreen, buttons
from game.parts.menu_info import Menu, MenuEntry
from game.parts.patterns.catalogue import CatalogueScreen
from game.parts.patterns.file_browser import FilesScreen
from game.parts.screen import Host, Screen
from game.plugins.teams import Teams
from game.shell import versus
from game.shell.menus import Cards, entries
from game.shell.records import RecordsScreen
from game.shell.replays import ReplaysScreen
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.intents import PASTE, Bindings, Intent
from game.ui.layout import centred, columns, cut_bottom, cut_grid, cut_left, cut_top
from game.ui.widget import Drawing, Widget

_PATIENCE = 30
"""Seconds without input before a mode shows itself off."""
_GAP = 14


class TitleScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        first, *others = entries(Menu.TITLE)
        sides = MenuEntry(
            versus.TITLE.lower(),
            versus.TITLE,
            "Beat five bots, or a friend.",
            lambda host: host.push(versus.VersusScreen(host)),
            picture=entries(Menu.VERSUS)[0].picture,
        )
        self._cards = Cards(host, [first, sides, *others])

    def update(self, elapsed: float) -> bool:
        if self.host.devices.idle > _PATIENCE and not self.host.look.calm:
            demos = (screens.demo for screens in mode_registry.in_menu_order().values())
            if demo := next(filter(None, demos), None):
                self.host.push(demo(self.host))
        return self._cards.update(elapsed)

    def back(self) -> None:
        """There is nothing behind the title, but Quit is under More."""
        host, shell = self.host, self.host.bindings()
        choices: Choices = {
            "How to play": shell[controls.HELP],
            **{entry.title: partial(entry.go, host) for entry in entries(Menu.MORE)},
            "Patterns": self._show_library,
            "Open a file": self._browse,
            "Replays": lambda: host.push(ReplaysScreen(host)),
            "Settings": shell[controls.SETTINGS],
            "Quit": shell[controls.QUIT],
        }
        host.push(MenuScreen(host, "More", "Tools, files and settings.", choices))

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            controls.LIBRARY: self._show_library,
            controls.IMPORT: self._browse,
            PASTE: partial(copy_paste.read_clipboard, self.host, self.host.open),
        }

    def key_bar(self) -> Sequence[Intent]:
        keys = PASTE, controls.FULL_SCREEN, controls.HELP, controls.BACK.relabelled("More")
        return controls.CHOOSE, controls.CONFIRM, *keys

    def build(self, area: Rect) -> Sequence[Widget]:
        host = self.host
        room = centred(area, min(area.width - 56, 1400), min(area.height - 16, 820))
        logo = Drawing(cut_top(room, 104), _draw_logo)
        small: Choices = {
            **{entry.title: partial(entry.go, host) for entry in entries(Menu.BESIDE)},
            "Records": lambda: host.push(RecordsScreen(host)),
            "More": self.back,
        }
        row = columns(cut_bottom(room, 44, _GAP), len(small), _GAP)
        hero, count = cut_left(room, room.width * 48 // 100, _GAP), len(self._cards.entries) - 1
        rows = -(-count // 2)
        places = cut_grid(room, count, 2, (room.height + _GAP) // rows - _GAP, _GAP)
        return [logo, *self._cards.build([hero, *places], hero=True), *buttons(row, small)]

    def _show_library(self) -> None:
        self.host.push(CatalogueScreen(self.host))

    def _browse(self) -> None:
        self.host.push(FilesScreen(self.host, self.drop))


def _draw_logo(canvas: Canvas, rect: Rect) -> None:
    x = rect.centerx - canvas.measure("CELLFRONT", 72, bold=True) // 2
    for word, team in zip(("CELL", "FRONT"), Teams.layers, strict=False):
        canvas.text(word, (x, rect.top + 38), 72, team.colour, bold=True)
        x += canvas.measure(word, 72, bold=True)
    text = "Conway's Game of Life, with sides to take."
    canvas.text(text, (rect.centerx, rect.top + 86), 17, theme.DIM, "center")
