"""A page with a search field, a list, and a preview of the marked row."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from pygame import Rect

from game.parts import controls, dialogs
from game.parts.page import page_header
from game.parts.patterns.preview import Preview
from game.parts.screen import Host, Screen
from game.ui.canvas import Canvas
from game.ui.field import Field
from game.ui.intents import Intent, Press, legend
from game.ui.layout import columns, cut_bottom, cut_left, cut_top
from game.ui.listing import Listing
from game.ui.widget import Widget

T = TypeVar("T")


class PickerScreen(Screen, Generic[T]):
    """Typing narrows the list, the arrows move through it, and Enter takes the marked row."""

    help_page = "Patterns"
    title = prompt = ""
    row_height = 30

    def __init__(self, host: Host, goal: str) -> None:
        super().__init__(host)
        self.goal, self.query = goal, ""
        self.listing = Listing(self.row_height, self.draw_row, self.take)
        self.preview = Preview()
        self._search = Field(Rect(0, 0, 0, 0), "search", lambda: self.query, self._look_for, 1000)
        self._search.placeholder = self.prompt
        self._previewed: tuple[T | None] | None = None
        self._scale = 1.0

    @property
    def typed(self) -> str:
        return self._search.text

    def matching(self, query: str) -> Sequence[T]:
        raise NotImplementedError

    def draw_row(self, row: T, canvas: Canvas, rect: Rect) -> None:
        raise NotImplementedError

    def look_at(self, row: T | None) -> None:
        """Fill the preview."""
        raise NotImplementedError

    def take(self, row: T) -> None:
        raise NotImplementedError

    def choices(self) -> Mapping[str, Callable[[], object]]:
        """The buttons under the preview."""
        raise NotImplementedError

    def above(self, area: Rect) -> Sequence[Widget]:
        """What stands over the list and the preview, taken off the top of `area`."""
        return []

    def can_choose(self) -> bool:
        return self.listing.marked is not None

    def submit(self) -> None:
        self.listing.take()

    def start_afresh(self) -> None:
        self._search.enter()
        self.query = ""
        self.listing.show(self.matching(""))

    def home(self) -> Widget:
        return self._search

    def resize(self, canvas: Canvas) -> None:
        self._scale = canvas.scale
        super().resize(canvas)
        self.update(0)

    def build(self, area: Rect) -> Sequence[Widget]:
        header = page_header(area, self.title, self.goal, self.host.pop)
        area.height -= 6
        above = self.above(area)
        left = cut_left(area, min(420, area.width * 2 // 5), 16)
        self._search.rect = cut_top(left, 36, 8)
        self.listing.rect = left
        choices = self.choices()
        places = columns(cut_bottom(area, 40, 10), len(choices), 10)
        buttons = dialogs.buttons(places, choices)
        buttons[0].primary = True
        for button in buttons:
            button.enabled = self.can_choose
        preview = self.preview.build(area, self._scale)
        return [self._search, self.listing, preview, *buttons, *above, *header]

    def key(self, press: Press) -> None:
        self._look_for(self.typed)
        if press.activates and self.form.focus is self._search:
            self.submit()
        elif not self.listing.key(press):
            super().key(press)

    def key_bar(self) -> Sequence[Intent]:
        return (
            legend("Type", "Search"),
            controls.BROWSE,
            controls.CONFIRM,
            controls.FOCUS,
            controls.BACK,
        )

    def update(self, elapsed: float) -> bool:
        self._look_for(self.typed)
        if changed := self._previewed != (self.listing.marked,):
            self._previewed = (self.listing.marked,)
            self.look_at(self.listing.marked)
        return self.preview.update(elapsed, self.host.budget.seconds()) or changed

    def _look_for(self, query: str) -> None:
        if query != self.query:
            self.query = query
            self.listing.show(self.matching(query))
