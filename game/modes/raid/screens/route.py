"""Between two stops: the act's map, and a card for each way on."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.engine import Board
from game.modes.raid import wording
from game.modes.raid.rules import spawning
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.stage import Stage
from game.modes.raid.view import portraits, route_map
from game.screens.dialogs import sheet
from game.screens.flight import colours
from game.screens.flight.cards import Choice, Picker
from game.screens.gallery import Thumbnail
from game.screens.screen import Host, Screen
from game.ui import key_bar, theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent
from game.ui.layout import centred, columns, cut_bottom, cut_right, cut_top
from game.ui.widget import Drawing, Widget

_MAP, _CARD, _WIDEST_CARD = 168, 326, 300
_MOST_PORTRAITS = 7


class RouteScreen(Screen):
    is_overlay = True

    def __init__(self, host: Host, raid: Raid, choice: Choice) -> None:
        super().__init__(host)
        self._raid, self._picker = raid, Picker(host, raid.choices, choice)
        self._whose = choice.whose
        self._cards: list[Card] = []

    def build(self, area: Rect) -> Sequence[Widget]:
        ways, route = self._raid.ways, self._raid.rules.route
        assert route
        region = route.regions[ways[0].region]
        title, light = (
            f"Act {ways[0].sector + 1}: {region.name}",
            colours.PALETTES[region.palette].light,
        )
        text = f"{self._whose} chooses the next stop." if self._whose else "Choose your next stop."
        widgets, room = sheet(area, 860, _MAP + 16 + _CARD, title, f"{region.about} {text}", light)
        widgets.append(Drawing(cut_top(room, _MAP, 16), self._draw_map))
        room = centred(room, min(room.width, _WIDEST_CARD * len(ways)), room.height)
        self._cards = [
            Card(
                rect,
                f"way {n + 1}",
                partial(self._picker.take, n),
                partial(_draw_stop, stage, n, picture),
            )
            for n, (stage, rect) in enumerate(zip(ways, columns(room, len(ways), 16), strict=True))
            for picture in [Thumbnail(partial(_preview, stage))]
        ]
        return [*widgets, *self._cards, self._picker.note(area)]

    def bindings(self) -> Bindings:
        return self._picker.bindings()

    def key_bar(self) -> Sequence[Intent]:
        return self._picker.key_bar()

    def update(self, elapsed: float) -> bool:
        return self._picker.update(elapsed)

    def _draw_map(self, canvas: Canvas, rect: Rect) -> None:
        pointed = (n for n, card in enumerate(self._cards) if card.hovered)
        focused = (n for n, card in enumerate(self._cards) if card is self.form.focus)
        place = next(pointed, next(focused, 0))
        route_map.draw_act(canvas, rect, self._raid, self._raid.stage.exits[place])


def _preview(stage: Stage) -> Board:
    return spawning.left_alone(stage, 1, 0).board


def _draw_stop(stage: Stage, place: int, picture: Thumbnail, canvas: Canvas, rect: Rect) -> None:
    room = rect.inflate(-20, -20)
    picture.draw(canvas, cut_top(room, 104, 4))
    patterns = [*dict.fromkeys(enemy.pattern for enemy in stage.enemies)][:_MOST_PORTRAITS]
    strip = centred(cut_top(room, 30, 2), 34 * len(patterns), 28)
    for pattern, frame in zip(patterns, columns(strip, len(patterns), 6), strict=True):
        portraits.draw(canvas, frame, pattern, colours.RED, 0)
    row = cut_top(room, 30, 0)
    key_bar.draw_cap(canvas, str(place + 1), row.midleft)
    name = stage.level.name if stage.detour else wording.stop_name(stage)
    canvas.text(name, row.center, 20, anchor="center", bold=True, width=row.width - 60)
    canvas.paragraph(f"{wording.goal(stage)}.", cut_top(room, 42, 2), 14, centred=True)
    row = cut_top(room, 22, 4)
    canvas.text("Danger", row.midleft, 14, theme.DIM)
    assert stage.rules.route
    for n in reversed(range(len(stage.rules.route.pace_percents))):
        pip = cut_right(row, 30, 4).inflate(0, -12)
        canvas.box(pip, colours.RED if n < stage.danger else theme.LINE, radius=3)
    text, colour = cut_bottom(room, 38, 0), route_map.colour_of(stage.reward)
    canvas.text(stage.reward.name, room.midleft, 17, colour, bold=True)
    canvas.paragraph(stage.reward.text, text, 14)
