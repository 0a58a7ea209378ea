"""One page of medals, stars and best scores, with the looks that the stars have unlocked."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.engine import BadInput
from game.rules import stamps
from game.screens.board.tools import draw_cells
from game.screens.menu_info import Record
from game.screens.screen import Host, Screen, page_header
from game.shell.modes import in_menu_order
from game.ui import theme
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.layout import centred, columns, cut_bottom, cut_top
from game.ui.widget import Drawing, Widget, heading, plate
from game.view import hulls
from game.view.look import Look, mix
from game.view.unlocks import HULLS, PALETTES

_GLIDER = stamps.posed(stamps.GLIDER, 0).mask


class RecordsScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._suggested: Widget | None = None

    def build(self, area: Rect) -> Sequence[Widget]:
        modes = in_menu_order().values()
        self.records = [record for screens in modes for record in screens.records()]
        self._stars = sum(screens.stars() for screens in modes)
        best = min(self.records, key=lambda record: record.share)
        header = page_header(area, "Records", f"Try next: {best.suggestion}.", self.host.pop)
        room = centred(area, min(area.width, 1200), min(area.height - 12, 700))
        looks = self._looks(cut_bottom(room, 108, 10))
        top, above = cut_top(room, room.height // 2 - 6, 12), len(self.records) // 2
        places = [*columns(top, above, 12), *columns(room, len(self.records) - above, 12)]
        widgets: list[Widget] = []
        for record, rect in zip(self.records, places, strict=True):
            place, act = cut_bottom(rect.inflate(-28, -24), 36), partial(record.go, self.host)
            button = Button(place, record.title, record.suggestion, act, primary=record is best)
            self._suggested = button if record is best else self._suggested
            widgets += [plate(rect), Drawing(rect, partial(_draw_record, record)), button]
        return [*widgets, *looks, *header]

    def home(self) -> Widget | None:
        return self._suggested

    def on_uncovered(self) -> None:
        self.rebuild()  # Something may have been played.

    def _looks(self, area: Rect) -> list[Widget]:
        widgets: list[Widget] = [
            heading(cut_top(area, 18), "Palettes, and looks for your ship, for puzzle stars")
        ]
        looks: list[tuple[str, str, str, int, Callable[[str, Canvas, Rect], None]]] = [
            ("palette", "", "Your own", 0, self._draw_palette),
            *(
                ("palette", name, name, one.stars, self._draw_palette)
                for name, one in PALETTES.items()
            ),
            *(("hull", name, name, one.stars, _draw_hull) for name, one in HULLS.items()),
        ]
        for (key, value, name, stars, draw), rect in zip(
            looks, columns(area, len(looks)), strict=True
        ):
            choose, chosen = (
                partial(self._choose, key, value, stars),
                partial(self._is_chosen, key, value),
            )
            paint = partial(self._draw_look, name, stars, partial(draw, value))
            widgets.append(Card(rect, name, choose, paint, chosen))
        return widgets

    def _is_chosen(self, key: str, value: str) -> bool:
        return value == (self.host.look.hull if key == "hull" else self.host.settings.palette)

    def _choose(self, key: str, value: str, stars: int) -> None:
        if stars > self._stars:
            raise BadInput(f"It takes {stars} stars, and you have {self._stars}.")
        setattr(self.host.settings, key, value)

    def _draw_look(
        self,
        name: str,
        stars: int,
        draw: Callable[[Canvas, Rect], None],
        canvas: Canvas,
        rect: Rect,
    ) -> None:
        room = rect.inflate(-12, -12)
        line = cut_bottom(room, 16, 4)
        draw(canvas, room)
        if stars <= self._stars:
            canvas.text(name, line.center, theme.SMALL, anchor="center")
            return
        canvas.fade(room, 0.6, theme.PANEL)
        canvas.icon(Icon.STAR, line.move(-16, 0).center, theme.DIM, 14)
        canvas.text(str(stars), line.move(-5, 0).center, 14, theme.DIM, bold=True)

    def _draw_palette(self, name: str, canvas: Canvas, rect: Rect) -> None:
        s = self.host.settings
        look = Look.named(s.cell_colour, s.track_colour, s.background).wearing(name, "")
        canvas.box(rect, look.background, radius=4)
        for colour, shift in ((mix(look.background, look.track, 0.5), -5), (look.cell, 4)):
            draw_cells(canvas, rect.move(shift, shift), _GLIDER, colour, 10, "")


def _draw_hull(name: str, canvas: Canvas, rect: Rect) -> None:
    canvas.image(hulls.ship(canvas.px(13), name, hulls.UP), rect.center)


def _draw_record(record: Record, canvas: Canvas, rect: Rect) -> None:
    room = rect.inflate(-28, -20)
    cut_bottom(room, 44)
    canvas.text(record.title, cut_top(room, 28, 2).midleft, 22, bold=True)
    places = columns(cut_top(room, 50), len(record.figures))
    for (label, value), place in zip(record.figures.items(), places, strict=True):
        canvas.text(value, place.move(0, -8).midleft, 26, theme.FOCUS, bold=True, width=place.width)
        canvas.text(label, place.move(0, 16).midleft, theme.SMALL, theme.DIM)
    record.draw_trophies(canvas, room)
