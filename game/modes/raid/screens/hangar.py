"""What to take on a run: a ship, a level of threat, and the player's own work."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.engine import BadInput
from game.flight.ships import ShipType
from game.formats.level import Level
from game.modes.raid import Options, levels
from game.modes.raid.career import CareerFile
from game.modes.raid.content import CURRENT_RULES, workshop
from game.modes.raid.flights import Loadout
from game.modes.raid.rules.script import KEY
from game.modes.raid.view.card_demo import card_demo
from game.screens.flight import colours
from game.screens.screen import Host, Screen, page_header
from game.storage import library
from game.ui import theme
from game.ui.buttons import Card, Switch
from game.ui.canvas import Canvas
from game.ui.choosers import Carousel
from game.ui.layout import centred, columns, cut_left, cut_top
from game.ui.widget import Drawing, Widget, note


def loadout(host: Host) -> Loadout:
    """What the options ask for, as far as it has been earned."""
    options: Options = host.settings.modes[KEY]
    career, design = CareerFile.current().career, ""
    if options.takes_design:
        with suppress(BadInput):  # The workshop says why a design cannot be taken.
            design = workshop.seed_of(options.design).patterns[0].cells
    ship = CURRENT_RULES.ship.id if options.ship in career.missing else options.ship
    own = _own_levels() if options.own_levels else ()
    threat = min(options.threat, career.threat)
    return Loadout(ship, threat, career.locked, design, career.needs_lesson, own)


def _own_levels() -> tuple[Level, ...]:
    found = (entry.contents for entry in library.own() if not entry.large)
    return tuple(one for one in found if isinstance(one, Level) and not levels.endless_error(one))


class HangarScreen(Screen):
    help_page = KEY

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._options: Options = host.settings.modes[KEY]
        self._career = CareerFile.current().career
        self._show(CURRENT_RULES.ships[loadout(host).ship])

    def build(self, area: Rect) -> Sequence[Widget]:
        header = page_header(
            area, "Hangar", "Choose what your next runs start with.", self.host.pop
        )
        room = centred(area, min(area.width, 1040), min(area.height - 16, 560))
        ships = CURRENT_RULES.ships.values()
        widgets: list[Widget] = [
            Card(rect, ship.id, partial(self._choose, ship), partial(self._draw_card, ship), chosen)
            for ship, rect in zip(ships, columns(cut_top(room, 132, 14), len(ships)), strict=True)
            for chosen in [partial(self._is_chosen, ship)]
        ]
        row = cut_top(room, 250, 14)
        widgets.append(Drawing(cut_left(row, 400, 24), lambda *where: self._demo.draw(*where)))
        widgets.append(Drawing(row, self._draw_ship))
        threat, own = columns(room, 2, 40)
        return [*widgets, *self._threat(threat), *self._own_levels(own), *header]

    def update(self, elapsed: float) -> bool:
        self._demo.update(elapsed)
        return True

    def _threat(self, room: Rect) -> list[Widget]:
        if not (highest := self._career.threat):
            return [note(room, "Win a run to open the levels of threat. Each adds a hardship.", 14)]

        def chosen() -> int:
            return min(self._options.threat, highest)

        def draw(canvas: Canvas, rect: Rect) -> None:
            hardships = CURRENT_RULES.hardships[: chosen()]
            text = "{}: {}".format(*hardships[-1]) if hardships else "There is no hardship."
            names = ", ".join(one.name for one in hardships[:-1])
            canvas.paragraph(text + (f" Also in force: {names}." if names else ""), rect, 14)

        put, label = partial(setattr, self._options, "threat"), "Threat {}".format
        carousel = Carousel(cut_top(room, 40), "threat", range(highest + 1), chosen, put, label)
        return [carousel, Drawing(room, draw)]

    def _own_levels(self, room: Rect) -> list[Widget]:
        get = partial(getattr, self._options, "own_levels")
        put = partial(setattr, self._options, "own_levels")
        switch = Switch(cut_top(room, 40), "own levels", "Let my own levels in", get, put)
        about = "Each act has one stop on a wall level. Yours can be among them, if a ship fits."
        return [switch, note(room, about, 14)]

    def _is_chosen(self, ship: ShipType) -> bool:
        return ship.id == self._options.ship and ship.id not in self._career.missing

    def _choose(self, ship: ShipType) -> None:
        """A ship that has not been earned can still be looked at."""
        self._show(ship)
        if ship.id not in self._career.missing:
            self._options.ship = ship.id

    def _show(self, ship: ShipType) -> None:
        self._ship = ship
        self._demo = card_demo(replace(CURRENT_RULES, ship=ship), "all", lambda: self.host.look)

    def _draw_card(self, ship: ShipType, canvas: Canvas, rect: Rect) -> None:
        room, feat = rect.inflate(-16, -16), self._career.missing.get(ship.id)
        ink = theme.FAINT if feat else theme.TEXT
        canvas.text(ship.name, cut_top(room, 28, 2).center, 20, ink, "center", bold=True)
        text = ship.text
        if feat:
            text = f"To earn it: {feat.words}. So far {self._career.progress[feat]:,}."
        canvas.paragraph(text, room, 13, colours.FLAME if feat else theme.DIM, centred=True)

    def _draw_ship(self, canvas: Canvas, rect: Rect) -> None:
        room, ship = rect.copy(), self._ship
        canvas.text(ship.name, cut_top(room, 30, 2).midleft, 24, colours.GOLD, bold=True)
        canvas.paragraph(" ".join(ship.parts), cut_top(room, 66, 4), 15, theme.TEXT)
        for seed in ship.seeds:
            row = cut_top(room, 44, 4)
            canvas.paragraph(seed.name, cut_left(row, 84), 15, colours.ICE)
            canvas.paragraph(seed.text, row, 14)
