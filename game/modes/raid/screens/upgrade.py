"""Between two waves: a choice of cards, and a look at what comes next."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from pygame import Rect

from game.flight.ships import Upgrade
from game.formats.picture import from_picture
from game.modes.raid import wording
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.stage import Stage
from game.modes.raid.screens.choice import ENEMY_ROW, Picker, new_enemies
from game.modes.raid.view.card_demo import CardDemo
from game.screens.dialogs import sheet
from game.screens.flight import colours
from game.screens.gallery import Thumbnail
from game.screens.screen import Host, Screen
from game.ui import key_bar, theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.intents import Bindings, Intent
from game.ui.layout import columns, cut_right, cut_top
from game.ui.widget import Widget, heading

_CARD = 318


class UpgradeScreen(Screen):
    is_overlay = True

    def __init__(
        self, host: Host, raid: Raid, choose: Callable[[int], None], pause: Callable[[], None]
    ) -> None:
        super().__init__(host)
        self._picker = Picker(host, raid, choose, pause)
        self._demos = [
            CardDemo(raid.rules, raid.rules.upgrades[name].demo, lambda: host.look, ranks)
            for name in raid.offer
            for ranks in [[name] * (raid.ranks[name] + 1)]
        ]

    def build(self, area: Rect) -> Sequence[Widget]:
        raid = self._picker.raid
        settled = raid.ways[0] if len(raid.ways) == 1 else None
        new = new_enemies(raid, settled) if settled else []
        height = _CARD + 44 * bool(settled) + ENEMY_ROW * bool(new)
        title = "Choose two cards, one at a time" if raid.picks > 1 else "Choose a card"
        owned = (
            f"You have {wording.build(raid)}." if raid.ranks else "It is yours for the whole run."
        )
        widgets, room = sheet(area, 860, height, title, owned, colours.GOLD)
        for place, rect in enumerate(columns(cut_top(room, _CARD, 16), len(raid.offer), 16)):
            upgrade, demo = raid.rules.upgrades[raid.offer[place]], self._demos[place]
            draw = partial(_draw_upgrade, upgrade, raid.ranks[upgrade.id], place, demo)
            widgets.append(Card(rect, upgrade.id, partial(self._picker.take, place), draw))
        if settled:
            widgets.append(heading(cut_top(room, 22), _heading(raid, settled)))
        return [*widgets, *self._picker.introductions(room, new)]

    def bindings(self) -> Bindings:
        return self._picker.bindings()

    def key_bar(self) -> Sequence[Intent]:
        return self._picker.key_bar()

    def update(self, elapsed: float) -> bool:
        for demo in self._demos:
            demo.update(elapsed)
        return self._picker.update(elapsed)


def _heading(raid: Raid, coming: Stage) -> str:
    if coming.sector != raid.stage.sector and not raid.settings.field_name:
        return f"Next: sector {coming.sector + 1}, {coming.level.name}"
    if coming.region and not coming.goal.boss:
        return f"Next: {wording.goal(coming)}"
    what = "the boss" if coming.goal.boss else f"wave {raid.wave + 2}"
    return f"Next: {what}, {coming.wave.name or coming.level.name}"


def _draw_upgrade(
    upgrade: Upgrade, rank: int, place: int, demo: CardDemo, canvas: Canvas, rect: Rect
) -> None:
    """A later rank's text builds on the first, so the card shows both."""
    room = rect.inflate(-20, -20)
    demo.draw(canvas, cut_top(room, 150, 8))
    row = cut_top(room, 36, 6)
    key_bar.draw_cap(canvas, str(place + 1), row.midleft)
    if upgrade.icon:
        _icon(upgrade.icon).draw(canvas, cut_right(row.copy(), row.height))
    elif upgrade.seed:
        canvas.text(
            str(upgrade.seed.cost), row.move(0, -6).midright, 15, theme.GOOD, "midright", bold=True
        )
        canvas.text("ENERGY", row.move(0, 9).midright, 10, theme.GOOD, "midright")
    name = wording.upgrade_name(upgrade, rank + 1)
    colour = colours.GOLD if rank else theme.TEXT
    canvas.text(name, row.center, 22, colour, "center", bold=True, width=row.width - 76)
    if rank:
        canvas.paragraph(f"You have: {upgrade.texts[0]}", cut_top(room, 54), 13, centred=True)
    canvas.paragraph(upgrade.texts[rank], room, 15, theme.TEXT, centred=True)


@cache
def _icon(picture: str) -> Thumbnail:
    rows = [f".{row}." for row in ["", *picture.split(), ""]]
    return Thumbnail(lambda: from_picture("\n".join(rows), edge="dead"))
