"""The title menu and its page of two-player games. Each card has an animated picture."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.plugins.teams import Teams
from game.screens import controls
from game.screens.animated_picture import Picture
from game.screens.dialogs import Choices, MenuScreen, buttons
from game.screens.menu_info import Menu, MenuEntry
from game.screens.patterns.catalogue import CatalogueScreen
from game.screens.patterns.file_browser import FilesScreen
from game.screens.screen import Host, Screen, page_header
from game.screens.workbench import copy_paste
from game.shell.modes import in_menu_order
from game.shell.records import RecordsScreen
from game.shell.replays import ReplaysScreen
from game.ui import theme
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.intents import PASTE, Bindings, Intent
from game.ui.layout import centred, columns, cut_bottom, cut_grid, cut_left, cut_top
from game.ui.widget import Drawing, Widget

_IDLE_SECONDS_BEFORE_DEMO = 30
_GAP = 14
_VERSUS_TITLE = "Red against Blue"


class TitleScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        first, *others = _entries(Menu.TITLE)
        sides = MenuEntry(
            _VERSUS_TITLE.lower(),
            _VERSUS_TITLE,
            "Beat five bots, or a friend.",
            lambda host: host.push(VersusScreen(host)),
            picture=_entries(Menu.VERSUS)[0].picture,
        )
        self._cards = _Cards(host, [first, sides, *others])

    def update(self, elapsed: float) -> bool:
        if self.host.devices.idle > _IDLE_SECONDS_BEFORE_DEMO and not self.host.look.calm:
            demos = (screens.demo for screens in in_menu_order().values())
            if demo := next(filter(None, demos), None):
                self.host.push(demo(self.host))
        return self._cards.update(elapsed)

    def back(self) -> None:
        """Nothing lies behind the title, so Esc opens the More menu, which has Quit."""
        host, shell = self.host, self.host.bindings()
        choices: Choices = {
            "How to play": shell[controls.HELP],
            **{entry.title: partial(entry.go, host) for entry in _entries(Menu.MORE)},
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
            **{entry.title: partial(entry.go, host) for entry in _entries(Menu.BESIDE)},
            "Records": lambda: host.push(RecordsScreen(host)),
            "More": self.back,
        }
        row = columns(cut_bottom(room, 44, _GAP), len(small), _GAP)
        return [logo, *self._cards.build(room), *buttons(row, small)]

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


class VersusScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._cards = _Cards(host, _entries(Menu.VERSUS))

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Two populations, one board. Play the computer or a friend."
        header = page_header(area, _VERSUS_TITLE, goal, self.host.pop)
        room = centred(area, min(area.width, 1400), area.height - 16)
        strip = cut_bottom(room, 48, 16)
        cards = self._cards.build(room)
        words, places = columns(strip, 2, 16)
        host, join = columns(places, 2, 16)
        return [
            *cards,
            Drawing(words, _draw_invitation),
            Button(host, "host", "Host", self._host),
            Button(join, "join", "Join", self._join),
            *header,
        ]

    def update(self, elapsed: float) -> bool:
        return self._cards.update(elapsed)

    def _host(self) -> None:
        from game.shell.online.room import host_a_room  # Imported late for a faster launch.

        host_a_room(self.host, self._cards.entries[0].id)

    def _join(self) -> None:
        from game.shell.online.join import JoinScreen

        self.host.push(JoinScreen(self.host))


def _draw_invitation(canvas: Canvas, rect: Rect) -> None:
    canvas.text("A friend on another machine", rect.move(14, -10).midleft, 22, bold=True)
    text = "Dogfight, Arena, Duel, or Raid together. One hosts, and the other joins."
    canvas.text(text, rect.move(14, 14).midleft, 14, theme.DIM, width=rect.width - 14)


def _entries(menu: Menu) -> list[MenuEntry]:
    modes = in_menu_order().values()
    return [entry for screens in modes for entry in screens.menu if entry.menu is menu]


class _Cards:
    def __init__(self, host: Host, shown: Sequence[MenuEntry]) -> None:
        self._host, self.entries = host, shown
        self._pictures: dict[str, Picture] = {}

    def build(self, room: Rect) -> list[Card]:
        """The first card is large, and the others stand beside it in two columns."""
        hero, count = cut_left(room, room.width * 48 // 100, _GAP), len(self.entries) - 1
        height = (room.height + _GAP) // -(-count // 2) - _GAP
        places = [hero, *cut_grid(room, count, 2, height, _GAP)]
        cards = []
        for n, (entry, rect) in enumerate(zip(self.entries, places, strict=True)):
            draw = partial(self._draw, entry, n == 0)
            cards.append(Card(rect, entry.id, partial(entry.go, self._host), draw))
        return cards

    def update(self, elapsed: float) -> bool:
        """At most one picture is created in a frame, so that the menu responds from the start."""
        for entry in self.entries:
            if elapsed and entry.picture and entry.id not in self._pictures:
                self._pictures[entry.id] = entry.picture(self._host)
                return True
        passed = 0 if self._host.look.calm else elapsed
        return sum(picture.update(passed) for picture in self._pictures.values()) > 0

    def _draw(self, entry: MenuEntry, large: bool, canvas: Canvas, rect: Rect) -> None:
        room, news = rect.inflate(-12, -12), entry.news()
        alike, size = ([entry], 16) if large else (self.entries[1:], 14)
        lines = min(2, max(len(canvas.wrap(one.about, room.width - 16, size)) for one in alike))
        about = cut_bottom(room, 2 + 20 * lines, 0).inflate(-16, 0)
        title = cut_bottom(room, 50 if large else 30, 2).inflate(-16, 0)
        canvas.box(room, theme.PAGE, radius=0)
        if picture := self._pictures.get(entry.id):
            picture.draw(canvas, room)
        canvas.text(entry.title, title.midleft, 38 if large else 22, bold=True, width=title.width)
        colour = theme.FOCUS if news else theme.DIM
        canvas.paragraph(news or entry.about, about, size, colour)
