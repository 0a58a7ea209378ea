"""The pattern library."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import accumulate

from pygame import Rect

from game.analysis.classics import Classic
from game.formats.level import Level
from game.parts.levels.gallery import Thumbnail
from game.parts.patterns.picker import PickerScreen
from game.parts.screen import Host
from game.storage import assets
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import cut_left


class CatalogueScreen(PickerScreen[Classic]):
    title = "Pattern library"
    prompt = "Search: gun, diagonal, period 3…"
    row_height = 56

    def __init__(self, host: Host, hold: Callable[[Level], None] | None = None) -> None:
        """Given a way to `hold` one, it offers its patterns as stamps."""
        what = "take it in hand as a stamp" if hold else "open it in the sandbox"
        super().__init__(host, f"Watch a classic run, and press Enter to {what}.")
        self._hold = hold
        self._picture = cache(lambda classic: Thumbnail(classic.level.board))
        self.start_afresh()

    def matching(self, query: str) -> Sequence[Classic]:
        """Those with every word, best first: in the name, in the facts, or in the description."""
        query = re.sub(r"\bp(?=\d)", "period ", query.lower())
        terms = [rf"\b{word}\b" if word.isdecimal() else re.escape(word) for word in query.split()]

        def reach(classic: Classic) -> int:
            texts = classic.name, f"{classic.facts} {classic.kind}s", classic.about
            wider = enumerate(accumulate(f" {text.lower()}" for text in texts), 1)
            return next((n for n, text in wider if all(re.search(w, text) for w in terms)), 0)

        return sorted(filter(reach, assets.classics()), key=reach)

    def draw_row(self, row: Classic, canvas: Canvas, rect: Rect) -> None:
        self._picture(row).draw(canvas, cut_left(rect, 62, 10))
        canvas.text(row.name, rect.move(0, -9).midleft, 16, bold=True, width=rect.width)
        canvas.text(row.facts, rect.move(0, 11).midleft, theme.SMALL, theme.DIM, width=rect.width)

    def look_at(self, row: Classic | None) -> None:
        if row:
            self.preview.show(row.level, row.level.board())
        else:
            self.preview.tell("Nothing matches", "Try a kind, such as spaceship or oscillator.")

    def take(self, row: Classic) -> None:
        if self._hold:
            self.host.pop()
        (self._hold or self.host.open)(row.level)

    def choices(self) -> Mapping[str, Callable[[], object]]:
        stamp = {"Take as a stamp": self.submit} if self._hold else {}
        return {**stamp, "Open in the sandbox": self._open}

    def _open(self) -> None:
        if classic := self.listing.marked:
            self.host.open(classic.level)
