"""The ways in which red plays blue."""

from collections.abc import Sequence

from pygame import Rect

from game.parts.menu_entry import Menu
from game.parts.page import page_header
from game.parts.screen import Host, Screen
from game.shell.menus import Cards, entries
from game.ui.layout import centred, cut_grid
from game.ui.widget import Widget

TITLE = "Red against Blue"


class VersusScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._cards = Cards(host, entries(Menu.VERSUS))

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Two populations, one board. Play the computer or a friend."
        header = page_header(area, TITLE, goal, self.host.pop)
        room, count = (
            centred(area, min(area.width, 1100), area.height - 16),
            len(self._cards.entries),
        )
        rows = -(-count // 2)
        return [*self._cards.build(cut_grid(room, count, 2, room.height // rows - 12, 16)), *header]

    def update(self, elapsed: float) -> bool:
        return self._cards.update(elapsed)
