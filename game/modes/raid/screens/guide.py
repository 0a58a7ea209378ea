"""What has been earned: the field guide to Life's zoo, and the feats."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.flight.ships import Seed
from game.modes.raid.career import GUIDE, CareerFile, prize
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.content.feats import FEATS, Feat
from game.modes.raid.rules.script import KEY
from game.modes.raid.view import portraits
from game.screens.flight import colours
from game.screens.readouts import draw_gauge
from game.screens.screen import Host, Screen, page_header
from game.ui import theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.choosers import Segments
from game.ui.layout import centred, cut_bottom, cut_grid, cut_right, cut_top
from game.ui.widget import Drawing, Widget

_PAGES = {
    "Field guide": "Turn an enemy whole to enter it here. From then on it can be yours to plant.",
    "Feats": "Each unlocks a ship, or an upgrade that can then be offered.",
}
_SEEDS: dict[str, Seed] = {
    seed.patterns[0].name: seed
    for seed in (*CURRENT_RULES.ship.seeds, *(one.seed for one in CURRENT_RULES.upgrades.values()))
    if seed
}


class GuideScreen(Screen):
    help_page = KEY

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._career, self._page = CareerFile.current().career, next(iter(_PAGES))
        self._cards: dict[str, Card] = {}
        self._name, self._age = next(iter(GUIDE)), 0.0

    def build(self, area: Rect) -> Sequence[Widget]:
        header = page_header(area, self._page, _PAGES[self._page], self.host.pop)
        room = centred(area, min(area.width, 1040), min(area.height - 16, 600))
        tabs = Segments(cut_top(room, 38, 12), "page", [*_PAGES], lambda: self._page, self._turn_to)
        return [tabs, *(self._feats if self._page == "Feats" else self._entries)(room), *header]

    def update(self, elapsed: float) -> bool:
        """The entry that is shown follows the focus."""
        self._age += elapsed
        focused = (name for name, card in self._cards.items() if card is self.form.focus)
        self._name = next(focused, self._name)
        return self._page != "Feats"

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.rebuild()

    def _entries(self, room: Rect) -> list[Widget]:
        page = Drawing(cut_right(room, 290, 24), self._draw_entry)
        rows = -(-len(GUIDE) // 6)
        places = cut_grid(room, len(GUIDE), 6, (room.height + 8) // rows - 8)
        self._cards = {
            name: Card(
                rect, name, partial(setattr, self, "_name", name), partial(self._draw_card, name)
            )
            for name, rect in zip(GUIDE, places, strict=True)
        }
        return [*self._cards.values(), page]

    def _feats(self, room: Rect) -> list[Widget]:
        rows = -(-len(FEATS) // 2)
        places = cut_grid(room, len(FEATS), 2, (room.height + 4) // rows - 4, 4)
        return [
            Drawing(
                rect, partial(self._draw_feat, feat), (feat.unlocks, self._career.progress[feat])
            )
            for feat, rect in zip(FEATS, places, strict=True)
        ]

    def _draw_card(self, name: str, canvas: Canvas, rect: Rect) -> None:
        room, known = rect.inflate(-12, -12), name in self._career.zoo
        label, ink = cut_bottom(room, 18, 2), theme.TEXT if known else theme.FAINT
        canvas.text(name if known else "?", label.center, 13, ink, "center", width=label.width)
        colour, seconds = (colours.BLUE, self._age) if known else (theme.LINE, 0)
        portraits.draw(canvas, room, GUIDE[name].pattern, colour, seconds)

    def _draw_entry(self, canvas: Canvas, rect: Rect) -> None:
        room, enemy, seed = rect.copy(), GUIDE[self._name], _SEEDS[self._name]
        known, frame = self._name in self._career.zoo, cut_top(room, 190, 10)
        canvas.box(frame, theme.WELL, theme.LINE)
        colour = colours.BLUE if known else theme.LINE
        portraits.draw(canvas, frame.inflate(-16, -16), enemy.pattern, colour, self._age * known)
        canvas.text(self._name if known else "Unknown", cut_top(room, 30, 2).midleft, 24, bold=True)
        if not known:
            canvas.paragraph("Turn all of one before it loses its shape.", room)
            return
        canvas.paragraph(_behaviour(self._name), cut_top(room, 44, 4), 15, theme.TEXT)
        for title, text, ink in (
            ("As an enemy", enemy.advice, colours.FLAME),
            (f"As yours: {seed.name}, {seed.cost} energy", seed.text, colours.ICE),
        ):
            canvas.text(title, cut_top(room, 22, 2).midleft, 15, ink, bold=True, width=room.width)
            canvas.paragraph(text, cut_top(room, 64, 4), 14)

    def _draw_feat(self, feat: Feat, canvas: Canvas, rect: Rect) -> None:
        done, room = self._career.progress[feat], rect.inflate(-20, -6)
        earned = done == feat.target
        canvas.box(rect, theme.PANEL)
        gauge = cut_right(room, 130, 10)
        words, name = room.move(0, -8).midleft, room.move(0, 10).midleft
        canvas.text(feat.words, words, 15, bold=True, width=room.width)
        canvas.text(prize(feat), name, 13, theme.GOOD if earned else theme.DIM, width=room.width)
        figure = "Earned" if earned else f"{done:,} of {feat.target:,}"
        canvas.text(figure, gauge.move(0, -8).midright, 13, theme.DIM, "midright")
        bar = centred(gauge, gauge.width, 6).move(0, 9)
        draw_gauge(canvas, bar, done / feat.target, theme.GOOD if earned else theme.FOCUS)


def _behaviour(name: str) -> str:
    pattern = GUIDE[name].pattern
    period, squares = pattern.period, max(map(abs, pattern.moves))
    if not period:
        return f"It starts from {len(pattern.squares.points()[0])} cells, and grows much larger."
    if squares:
        return f"It moves {squares} square{'s' * (squares > 1)} every {period} generations."
    return f"It stays in its place, and repeats every {period} generations."
