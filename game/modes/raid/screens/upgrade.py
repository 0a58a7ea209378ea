"""Between two waves: a choice of cards, and a look at what comes next."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.modes.raid import wording
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.stage import Stage
from game.modes.raid.screens.introductions import ENEMY_ROW, introductions, new_enemies
from game.modes.raid.view.card_demo import card_demo
from game.screens.dialogs import sheet
from game.screens.flight import colours
from game.screens.flight.cards import CARD_HEIGHT, Choice, Picker, draw_card
from game.screens.screen import Host, Screen
from game.ui.buttons import Card
from game.ui.intents import Bindings, Intent
from game.ui.layout import columns, cut_top
from game.ui.widget import Widget, heading


class UpgradeScreen(Screen):
    is_overlay = True

    def __init__(self, host: Host, raid: Raid, choice: Choice) -> None:
        super().__init__(host)
        self._raid, self._picker = raid, Picker(host, raid.choices, choice)
        self._whose = choice.whose
        self._demos = [
            card_demo(raid.rules, raid.rules.upgrades[name].demo, lambda: host.look, ranks)
            for name in raid.offer
            for ranks in [[name] * (raid.ranks[name] + 1)]
        ]

    def build(self, area: Rect) -> Sequence[Widget]:
        raid = self._raid
        settled = raid.ways[0] if len(raid.ways) == 1 else None
        new = new_enemies(raid, settled) if settled else []
        height = CARD_HEIGHT + 44 * bool(settled) + ENEMY_ROW * bool(new)
        title = "Choose two cards, one at a time" if raid.picks > 1 else "Choose a card"
        title = f"{self._whose} chooses this card" if self._whose else title
        owned = (
            f"You have {wording.build(raid)}." if raid.ranks else "It is yours for the whole run."
        )
        widgets, room = sheet(area, 860, height, title, owned, colours.GOLD)
        for place, rect in enumerate(columns(cut_top(room, CARD_HEIGHT, 16), len(raid.offer), 16)):
            upgrade, demo = raid.rules.upgrades[raid.offer[place]], self._demos[place]
            draw = partial(draw_card, upgrade, raid.ranks[upgrade.id], place, demo)
            widgets.append(Card(rect, upgrade.id, partial(self._picker.take, place), draw))
        if settled:
            widgets.append(heading(cut_top(room, 22), _heading(raid, settled)))
        return [*widgets, *introductions(room, new, self._picker), self._picker.note(area)]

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
