"""The ways in which red plays blue."""

from collections.abc import Sequence

from pygame import Rect

from game.parts.menu_info import Menu
from game.parts.screen import Host, Screen, page_header
from game.shell.menus import Cards, entries
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_bottom, cut_grid
from game.ui.widget import Drawing, Widget

TITLE = "Red against Blue"


class VersusScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._cards = Cards(host, entries(Menu.VERSUS))

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Two populations, one board. Play the computer or a friend."
        header = page_header(area, TITLE, goal, self.host.pop)
        room = centred(area, min(area.width, 1100), area.height - 16)
        strip, count = cut_bottom(room, 48, 0), len(self._cards.entries)
        rows = -(-count // 2)
        cards = self._cards.build(cut_grid(room, count, 2, room.height // rows - 16, 16))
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
        from game.shell.online.room import host_a_room  # Only now, so that the game starts sooner.

        host_a_room(self.host)

    def _join(self) -> None:
        from game.shell.online.join import JoinScreen

        self.host.push(JoinScreen(self.host))


def _draw_invitation(canvas: Canvas, rect: Rect) -> None:
    canvas.text("A friend on another machine", rect.move(14, -10).midleft, 22, bold=True)
    text = "Arena or Duel. One hosts, and the other joins."
    canvas.text(text, rect.move(14, 14).midleft, 14, theme.DIM)
