"""The bar along which the run can be dragged."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from game.rules.sandbox import Sandbox
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Press
from game.ui.widget import Widget

_MOST_TICKS = 150
_LEAPS = 20


class Reading(NamedTuple):
    state: Sandbox
    knob: int
    """The generation shown, or the one that is being sought."""
    text: str
    colour: theme.Colour
    flag: int | None = None


class Timeline(Widget):
    def __init__(
        self, rect: Rect, read: Callable[[], Reading], seek: Callable[[int], None]
    ) -> None:
        super().__init__(rect, "timeline")
        self._read, self._seek = read, seek

    def press(self, at: Point, button: Click) -> None:
        self.drag(at)

    def drag(self, at: Point) -> None:
        state, track = self._read().state, self._track
        share = max(0, min((at[0] - track.left) / track.width, 1))
        self._seek(state.edit_log.first + round(share * (state.end - state.edit_log.first)))

    def key(self, press: Press) -> bool:
        if press.sideways:
            state, knob, *_ = self._read()
            leap = max(1, (state.end - state.edit_log.first) // _LEAPS)
            self._seek(max(state.edit_log.first, min(knob + leap * press.sideways, state.end)))
        return bool(press.sideways)

    def draw(self, canvas: Canvas) -> None:
        state, knob, text, colour, flag = self._read()
        track, first = self._track, state.edit_log.first
        last = max(state.end, knob)

        def x(generation: int) -> int:
            return track.left + track.width * (generation - first) // max(1, last - first)

        y, end = self.rect.top + 8, f"{last:,}"
        room = self.rect.width - canvas.measure(end, theme.SMALL) - 16
        canvas.text(text, (self.rect.left + 2, y), theme.SMALL, colour, width=room)
        canvas.text(end, (self.rect.right - 2, y), theme.SMALL, theme.DIM, "midright")
        canvas.box(track, theme.LINE, radius=2)
        canvas.box(Rect(track.topleft, (x(knob) - track.left, track.height)), theme.DIM, radius=2)
        edits = state.edit_log.segments[1:]
        ticks = [
            (segment.generation, theme.FOCUS) for segment in edits[:: len(edits) // _MOST_TICKS + 1]
        ]
        ticks += [] if flag is None else [(flag, theme.GOOD)]
        for generation, ink in ticks:
            canvas.box(Rect(x(generation) - 1, track.top - 4, 2, 12), ink, radius=0)
        knob_colour = theme.FOCUS if self.hovered else theme.TEXT
        canvas.box(Rect(x(knob) - 6, track.centery - 6, 12, 12), knob_colour)

    @property
    def _track(self) -> Rect:
        return Rect(self.rect.left + 8, self.rect.bottom - 9, self.rect.width - 16, 4)
