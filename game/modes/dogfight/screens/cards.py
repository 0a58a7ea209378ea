"""Between two rounds: a choice of cards, for the round's loser first."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.engine import Edge
from game.flight import planting
from game.flight.field import Field
from game.flight.geometry import middle
from game.flight.ships import Ship, Upgrade
from game.formats import picture
from game.formats.level import Level
from game.modes.dogfight.rules.dangers import TEAMS, Dangers
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import Damage, Phase
from game.modes.dogfight.view.announcements import for_side, takes
from game.modes.dogfight.view.scenery import SIDE_COLOURS, DogfightScenery
from game.plugins.player import Player
from game.plugins.teams import Teams
from game.plugins.walls import Walls
from game.rules.match import Side, ahead
from game.screens.dialogs import sheet
from game.screens.flight.cards import CARD_HEIGHT, CardDemo, Choice, Picker, draw_card, yard_for
from game.screens.screen import Host, Screen
from game.ui.buttons import Card
from game.ui.intents import Bindings, Intent
from game.ui.layout import columns
from game.ui.widget import Widget

_COLONY = picture.read(
    "oo...o..\noo..o.o.\n.....o..\n........\n.oo.....\no..o..oo\n.oo...oo"
).marks["o"]


class CardsScreen(Screen):
    is_overlay = True

    def __init__(
        self,
        host: Host,
        fight: Dogfight,
        names: Sequence[str],
        choice: Choice,
    ) -> None:
        super().__init__(host)
        self._fight, self._names, self._side = fight, names, fight.choosers[0]
        self._picker = Picker(host, len(fight.offer), choice)
        self._whose = choice.whose
        self._cards = [fight.rules.cards[name] for name in fight.offer]
        scenery = DogfightScenery()
        scenery.has_hills = False
        self._demos = [
            CardDemo(
                _yard(fight, self._side, card), scenery, card.demo, lambda: host.look, self._side
            )
            for card in self._cards
        ]

    def build(self, area: Rect) -> Sequence[Widget]:
        fight, side, name = self._fight, self._side, self._names[self._side]
        (red, blue), winner = fight.points[-1], ahead(fight.points[-1])
        result = f"round {fight.round}, {max(red, blue)} to {min(red, blue)}."
        text = "A level round." if winner is None else takes(self._names[winner], result)
        if len(fight.choosers) > 1:
            text += " The loser chooses first, and a card is kept for the whole match."
        else:
            taken = fight.rules.cards[fight.cards[side.rival][-1]]
            text += " " + takes(self._names[side.rival], f"the card {taken.name}.")
        title = "Choose a card" if name == "You" else f"{name}: choose a card"
        title = f"{self._whose} is choosing" if self._whose else title
        width = 292 * len(self._cards) - 16
        widgets, room = sheet(area, width, CARD_HEIGHT, title, text, SIDE_COLOURS[side])
        for place, rect in enumerate(columns(room, len(self._cards), 16)):
            card = self._cards[place]
            worded = replace(card, texts=tuple(for_side(text, side) for text in card.texts))
            draw = partial(
                draw_card, worded, fight.cards[side].count(card.id), place, self._demos[place]
            )
            widgets.append(Card(rect, card.id, partial(self._picker.take, place), draw))
        return [*widgets, self._picker.note(area)]

    def bindings(self) -> Bindings:
        return self._picker.bindings()

    def key_bar(self) -> Sequence[Intent]:
        return self._picker.key_bar()

    def update(self, elapsed: float) -> bool:
        for demo in self._demos:
            demo.update(elapsed)
        return self._picker.update(elapsed)


def _yard(fight: Dogfight, side: Side, card: Upgrade) -> Dogfight:
    """That side's ship has the card, and faces the other ship and its cells."""
    rules, box = replace(fight.rules, bombs=()), yard_for(card.seed)
    y, own, other = box.height // 2, side.team.glyph, side.rival.team.glyph
    marks = {own: _COLONY.moved(16, y + 3), other: _COLONY.moved(box.width - 17, y - 6)}
    board = Level(marks, box, Edge.DEAD, plugins=(Player(), Teams(), Walls())).board()
    field = Field.of(planting.with_charge_of(rules.ship.stats, board))
    starts = tuple(
        (middle(10 if one is side else box.width - 4), middle(y + 5 * (one is not side)))
        for one in Side
    )
    ranks = [(card, fight.cards[side].count(card.id) + 1)]
    ships = [
        Ship.new(rules.ship, TEAMS[one], one, starts[one], ranks * (one is side)) for one in Side
    ]
    ships[side].energy = ships[side].stats.most_energy
    yard = replace(
        fight,
        settings=replace(fight.settings, rules=rules),
        field=field,
        ships=ships,
        starts=starts,
    )
    yard.dangers, yard.phase, yard.tick, yard.since = Dangers.on(field), Phase.FIGHT, 0, 0
    yard.damage, yard.plantings = (Damage(),) * len(Side), ()
    return yard
