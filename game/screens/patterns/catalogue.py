"""The pattern library."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate

from pygame import Rect

from game.analysis.classics import Classic
from game.formats.level import Level
from game.screens import controls
from game.screens.gallery import Thumbnail
from game.screens.patterns.picker import KEYS, Picker
from game.screens.screen import Host, Screen, page_header
from game.storage import assets
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.intents import Intent, Press
from game.ui.layout import cut_left
from game.ui.scroll import Listing
from game.ui.widget import Widget


class CatalogueScreen(Screen):
    help_page = "patterns"

    def __init__(self, host: Host, hold: Callable[[Level], None] | None = None) -> None:
        """Given a way to `hold` one, it offers its patterns as stamps."""
        super().__init__(host)
        self._hold = hold
        self._picture = cache(lambda classic: Thumbnail(classic.level.board))
        self.listing = Listing(56, self._draw_row, self._take)
        prompt = "Search: gun, diagonal, period 3…"
        self.picker = Picker(self, prompt, self.listing, self._matching, self._look_at)
        self.picker.start_afresh()
        self.view = self.picker.preview.view

    def home(self) -> Widget:
        return self.picker.search

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = "Watch a classic run, and press Enter to open it in the sandbox."
        choices = {"Open in the sandbox": self._open}
        if self._hold:
            goal = "Watch a classic run, and press Enter to take it in hand as a stamp."
            choices = {"Take as a stamp": self.listing.activate, **choices}
        header = page_header(area, "Pattern library", goal, self.host.pop)
        area.height -= 6
        return [*self.picker.build(area, choices, lambda: self.listing.selected), *header]

    def key(self, press: Press) -> None:
        if not self.picker.key(press, self.listing.activate):
            super().key(press)

    def key_bar(self) -> Sequence[Intent]:
        return *KEYS, controls.BACK

    def update(self, elapsed: float) -> bool:
        return self.picker.update(elapsed)

    def _matching(self, query: str) -> Sequence[Classic]:
        """Those with every word, best first: in the name, in the facts, or in the description."""
        query = re.sub(r"\bp(?=\d)", "period ", query.lower())
        terms = [
            rf"(?<!\S){word}\b" if word.isdecimal() else re.escape(word) for word in query.split()
        ]

        def reach(classic: Classic) -> int:
            texts = classic.name, f"{classic.facts} {classic.kind}s", classic.about
            wider = enumerate(accumulate(f" {text.lower()}" for text in texts), 1)
            return next((n for n, text in wider if all(re.search(w, text) for w in terms)), 0)

        return sorted(filter(reach, assets.classics()), key=reach)

    def _draw_row(self, row: Classic, canvas: Canvas, rect: Rect) -> None:
        self._picture(row).draw(canvas, cut_left(rect, 62, 10))
        canvas.text(row.name, rect.move(0, -9).midleft, 16, bold=True, width=rect.width)
        canvas.text(row.facts, rect.move(0, 11).midleft, theme.SMALL, theme.DIM, width=rect.width)

    def _look_at(self, row: Classic | None) -> None:
        if row:
            self.picker.preview.show(row.level, row.level.board())
        else:
            self.picker.preview.tell(
                "Nothing matches", "Try a kind, such as spaceship or oscillator."
            )

    def _take(self, row: Classic) -> None:
        if self._hold:
            self.host.pop()
        (self._hold or self.host.open)(row.level)

    def _open(self) -> None:
        if classic := self.listing.selected:
            self.host.open(classic.level)
