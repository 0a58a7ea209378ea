"""Widgets that choose among values, by click or with the left and right arrows."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from typing import Generic, TypeVar

from pygame import Rect

from game.ui import fonts, theme
from game.ui.canvas import Canvas, Point
from game.ui.icons import Icon
from game.ui.intents import Click, Press
from game.ui.layout import columns, weighted_columns
from game.ui.theme import Colour
from game.ui.widget import Widget

T = TypeVar("T")


class Chooser(Widget, Generic[T]):
    wraps = False

    def __init__(
        self,
        rect: Rect,
        id: str,
        values: Sequence[T],
        get: Callable[[], T],
        put: Callable[[T], object],
        show: Callable[[T], str] = str,
        label: str = "",
    ) -> None:
        super().__init__(rect, id, label)
        self.values, self.get, self.put, self.show = values, get, put, show

    @property
    def index(self) -> int:
        """The position of the value among the choices, or -1 if it is none of them."""
        return self.values.index(self.get()) if self.get() in self.values else -1

    def cache_key(self) -> Hashable:
        return self.index, self.show(self.values[0]), self.show(self.get())

    def key(self, press: Press) -> bool:
        if press.sideways:
            self.choose(self.index + press.sideways)
        return bool(press.sideways)

    def choose(self, index: int) -> None:
        count = len(self.values)
        value = self.values[index % count if self.wraps else max(0, min(index, count - 1))]
        if value != self.get():
            self.put(value)


class Segments(Chooser[T]):
    """Every value side by side."""

    # With wrapping, the arrows can get round a value that `put` refuses.
    wraps = True

    def press(self, at: Point, button: Click) -> None:
        if button is Click.PRIMARY:
            self.choose(sum(at[0] >= rect.left for rect in self._segments()[1:]))

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, theme.WELL, theme.LINE)
        for value, rect in zip(self.values, self._segments(), strict=True):
            chosen = value == self.get()
            if chosen:
                canvas.box(rect, theme.RAISED, theme.FOCUS)
            colour = theme.TEXT if chosen else theme.DIM
            canvas.text(self.show(value), rect.center, 14, colour, "center", width=rect.width - 2)

    def _segments(self) -> list[Rect]:
        """They are equally wide, unless that leaves too little room for the longest label."""
        widths = [fonts.width(self.show(value), 14, False) + 14 for value in self.values]
        if max(widths) * len(widths) <= self.rect.width:
            return columns(self.rect, len(widths), 0)
        return weighted_columns(self.rect, widths)


class Carousel(Chooser[T]):
    """One value between two arrows."""

    wraps = True

    def press(self, at: Point, button: Click) -> None:
        if button is Click.PRIMARY:
            self.choose(self.index + (-1 if at[0] < self.rect.left + self.rect.width / 3 else 1))

    def draw(self, canvas: Canvas) -> None:
        self.draw_background(canvas)
        canvas.icon(Icon.LEFT, self.rect.move(16, 0).midleft, theme.DIM, 14)
        canvas.icon(Icon.RIGHT, self.rect.move(-16, 0).midright, theme.DIM, 14)
        room = self.rect.width - 56
        canvas.text(self.show(self.get()), self.rect.center, anchor="center", width=room)


class Slider(Chooser[T]):
    """A label and the value above a track."""

    def press(self, at: Point, button: Click) -> None:
        self.drag(at)

    def drag(self, at: Point) -> None:
        track = self._track
        self.choose(round((at[0] - track.left) / track.width * (len(self.values) - 1)))

    def draw(self, canvas: Canvas) -> None:
        _caption(canvas, self.rect, self.label, self.show(self.get()))
        track = self._track
        filled = track.width * self.index // max(1, len(self.values) - 1)
        canvas.box(track, theme.LINE, radius=2)
        canvas.box(Rect(track.topleft, (filled, track.height)), theme.DIM, radius=2)
        knob = Rect(track.left + filled - 7, track.centery - 7, 14, 14)
        canvas.box(knob, theme.FOCUS if self.hovered else theme.TEXT)

    @property
    def _track(self) -> Rect:
        return Rect(self.rect.left + 9, self.rect.bottom - 11, self.rect.width - 18, 4)


class Swatches(Segments[str]):
    """Named colours, with the chosen one shown again beside its name."""

    def __init__(
        self,
        rect: Rect,
        id: str,
        label: str,
        colours: Mapping[str, Colour],
        get: Callable[[], str],
        put: Callable[[str], object],
    ) -> None:
        super().__init__(rect, id, list(colours), get, put, label=label)
        self._colours = colours

    def _segments(self) -> list[Rect]:
        row = Rect(self.rect.left, self.rect.top + 20, self.rect.width, self.rect.height - 20)
        return columns(row, len(self.values), 0)

    def draw(self, canvas: Canvas) -> None:
        chosen = self.values[max(0, self.index)]
        _caption(canvas, Rect(self.rect.topleft, (self.rect.width - 22, 0)), self.label, chosen)
        sample = Rect(self.rect.right - 18, self.rect.top + 2, 16, 14)
        canvas.box(sample, self._colours[chosen], theme.DIM, radius=3)
        for name, rect in zip(self.values, self._segments(), strict=True):
            canvas.box(rect.inflate(-8, -8), self._colours[name], theme.FAINT, radius=4)
            if name == chosen:
                canvas.box(rect, line=theme.FOCUS, thickness=2)


class Digits(Widget):
    """The numbers from 0 to 8 after a label, each of them on or off."""

    _COUNT = 9

    def __init__(
        self,
        rect: Rect,
        id: str,
        label: str,
        get: Callable[[], Collection[int]],
        put: Callable[[frozenset[int]], object],
    ) -> None:
        super().__init__(rect, id, label)
        self._get, self._put = get, put
        self._cursor = 3

    def cache_key(self) -> Hashable:
        return frozenset(self._get())

    def press(self, at: Point, button: Click) -> None:
        if button is Click.PRIMARY and at[0] >= self._row.left:
            self._cursor = _place(self._row, self._COUNT, at)
            self._toggle()

    def key(self, press: Press) -> bool:
        self._cursor = (self._cursor + press.sideways) % self._COUNT
        if press.activates:
            self._toggle()
        return press.activates or bool(press.sideways)

    def draw(self, canvas: Canvas) -> None:
        canvas.text(self.label, self.rect.move(2, 0).midleft, theme.SMALL, theme.DIM)
        for digit, rect in enumerate(columns(self._row, self._COUNT, 2)):
            on = digit in self._get()
            canvas.box(rect, theme.GOOD if on else theme.WELL, None if on else theme.LINE, radius=4)
            colour = theme.PAGE if on else theme.DIM
            canvas.text(str(digit), rect.center, theme.SMALL, colour, "center", bold=on)

    def draw_focus(self, canvas: Canvas) -> None:
        rect = columns(self._row, self._COUNT, 2)[self._cursor]
        canvas.box(rect.inflate(6, 8), line=theme.TEXT, radius=6, thickness=2)

    @property
    def _row(self) -> Rect:
        return Rect(self.rect.left + 56, self.rect.top, self.rect.width - 56, self.rect.height)

    def _toggle(self) -> None:
        self._put(frozenset(self._get()) ^ {self._cursor})


def _place(row: Rect, count: int, at: Point) -> int:
    return max(0, min(int((at[0] - row.left) * count / row.width), count - 1))


def _caption(canvas: Canvas, rect: Rect, label: str, value: str) -> None:
    y = rect.top + 9
    if canvas.measure(f"{label}   {value}", theme.SMALL) < rect.width:
        canvas.text(label, (rect.left + 4, y), theme.SMALL, theme.DIM)
    canvas.text(value, (rect.right - 4, y), theme.SMALL, anchor="midright")
