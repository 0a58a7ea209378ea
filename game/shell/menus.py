"""The modes' entries in the menus, and the cards that show them by a living picture."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game import mode_registry
from game.parts.living_picture import Picture
from game.parts.menu_info import Menu, MenuEntry
from game.parts.screen import Host
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.layout import cut_bottom

_WIDE = 1200
"""In a narrower layout, a caption has two lines."""


def entries(menu: Menu) -> list[MenuEntry]:
    modes = mode_registry.in_menu_order().values()
    return [entry for screens in modes for entry in screens.menu if entry.menu is menu]


class Cards:
    def __init__(self, host: Host, shown: Sequence[MenuEntry]) -> None:
        self._host, self.entries = host, shown
        self._pictures: dict[str, Picture] = {}

    def build(self, places: Sequence[Rect], *, hero: bool = False) -> list[Card]:
        return [
            Card(
                rect,
                entry.id,
                partial(entry.go, self._host),
                partial(self._draw, entry, hero and not n),
            )
            for n, (entry, rect) in enumerate(zip(self.entries, places, strict=True))
        ]

    def update(self, elapsed: float) -> bool:
        """A frame makes one picture at most, so that the menu answers from the start."""
        for entry in self.entries:
            if elapsed and entry.picture and entry.id not in self._pictures:
                self._pictures[entry.id] = entry.picture(self._host)
                return True
        moving = () if self._host.look.calm else self._pictures.values()
        return sum(picture.update(elapsed) for picture in moving) > 0

    def _draw(self, entry: MenuEntry, large: bool, canvas: Canvas, rect: Rect) -> None:
        room, news = rect.inflate(-12, -12), entry.news()
        lines = 1 if large or canvas.rect.width >= _WIDE else 2
        about = cut_bottom(room, 2 + 20 * lines, 0).inflate(-16, 0)
        title = cut_bottom(room, 50 if large else 30, 2).inflate(-16, 0)
        canvas.box(room, theme.PAGE, radius=0)
        if picture := self._pictures.get(entry.id):
            picture.draw(canvas, room)
        canvas.text(entry.title, title.midleft, 38 if large else 22, bold=True, width=title.width)
        colour = theme.FOCUS if news else theme.DIM
        canvas.paragraph(news or entry.about, about, 16 if large else 14, colour)
