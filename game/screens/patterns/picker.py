"""A search field, a list, and a preview of the marked row."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from pygame import Rect

from game.screens import controls, dialogs
from game.screens.patterns.preview import Preview
from game.screens.screen import Screen
from game.ui.field import Field
from game.ui.intents import Press, legend
from game.ui.layout import columns, cut_bottom, cut_left, cut_top
from game.ui.scroll import Listing
from game.ui.widget import Widget

T = TypeVar("T")
KEYS = legend("Type", "Search"), controls.BROWSE, controls.CONFIRM, controls.FOCUS


class Picker(Generic[T]):
    """Typing narrows the list, the arrows move through it, and Enter submits."""

    def __init__(
        self,
        screen: Screen,
        prompt: str,
        listing: Listing[T],
        matching: Callable[[str], Sequence[T]],
        look_at: Callable[[T | None], object],
    ) -> None:
        """`look_at` fills the preview."""
        self._screen, self._matching, self._look_at = screen, matching, look_at
        self.listing, self.preview, self.query = listing, Preview(), ""
        self.search = Field(Rect(0, 0, 0, 0), "search", lambda: self.query, self._look_for, 1000)
        self.search.placeholder = prompt
        self._previewed: tuple[T | None] | None = None

    def start_afresh(self) -> None:
        self.search.enter()
        self.query = ""
        self.listing.show(self._matching(""))

    def build(
        self, area: Rect, choices: dialogs.Choices, enabled: Callable[[], object]
    ) -> list[Widget]:
        """`choices` stand under the preview."""
        left = cut_left(area, min(420, area.width * 2 // 5), 16)
        self.search.rect, self.listing.rect = cut_top(left, 36, 8), left
        buttons = dialogs.buttons(columns(cut_bottom(area, 40, 10), len(choices), 10), choices)
        buttons[0].primary = True
        for button in buttons:
            button.enabled = enabled
        return [self.search, self.listing, self.preview.build(area), *buttons]

    def key(self, press: Press, submit: Callable[[], object]) -> bool:
        """Whether the key was of any use here."""
        self._look_for(self.search.text)
        if submitted := press.activates and self.search.focused:
            submit()
        return submitted or self.listing.key(press)

    def update(self, elapsed: float) -> bool:
        self._look_for(self.search.text)
        if changed := self._previewed != (self.listing.selected,):
            self._previewed = (self.listing.selected,)
            self._look_at(self.listing.selected)
        return self.preview.update(elapsed, self._screen.host.budget.seconds()) or changed

    def _look_for(self, query: str) -> None:
        if query != self.query:
            self.query = query
            self.listing.show(self._matching(query))
