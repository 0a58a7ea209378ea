"""Play, step, speed and tracks, for a board whose time the player controls."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

from game.screens import controls
from game.screens.board.drawing_view import DrawingView
from game.screens.screen import Screen
from game.session.clock import FLAT_OUT
from game.session.session import Session
from game.session.strides import is_slow
from game.storage import settings
from game.storage.settings import TRACK_MODES
from game.ui import theme
from game.ui.buttons import Card, PlayButton
from game.ui.canvas import Canvas
from game.ui.choosers import Slider
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent
from game.ui.layout import cut_left, cut_right
from game.ui.widget import Widget
from game.view.tracks import Tracks

TOOLBAR_HEIGHT = 36
_VIEW_BUTTONS = (
    (controls.FIT, Icon.FIT),
    (controls.ZOOM_IN, Icon.ZOOM_IN),
    (controls.ZOOM_OUT, Icon.ZOOM_OUT),
)


class Speed(NamedTuple):
    rate: float
    """Generations a second."""
    stride: int = 1
    """Generations a step. There is then one step a frame, if it can be done in that time."""

    def __str__(self) -> str:
        if self.stride > 1:
            return f"2^{self.stride.bit_length() - 1} a step"
        if self.rate == FLAT_OUT:
            return "Flat out · 0 ms"
        return rate_text(self.rate) if self.rate >= 1 else f"One in {1 / self.rate:g} s"


USUAL_SPEEDS = tuple(map(Speed, (1 / 8, 1 / 4, 1 / 2, *settings.SPEEDS)))
STRIDING_SPEEDS = tuple(Speed(FLAT_OUT, 1 << power) for power in range(6, 31))


def rate_text(rate: float) -> str:
    delay = 1000 / rate
    return f"{rate:,.0f}/s · " + (f"{delay:.0f} ms" if delay >= 10 else f"{delay:.2g} ms")


class Transport:
    def __init__(self, screen: Screen, session: Session[Any], view: DrawingView) -> None:
        self._screen, self._session, self._view = screen, session, view
        self._settings = screen.host.settings
        self.on_speed: Callable[[float], object] = lambda rate: None
        self.speeds, self.stride = USUAL_SPEEDS, 1
        # Time waits for a stroke, or its first cells would die before its last were drawn.
        session.waiting = lambda: view.drawing
        session.on_step.append(lambda before, after: view.record(before.board, after.board))

    @property
    def keys(self) -> Sequence[Intent]:
        return [controls.PAUSE if self._session.running else controls.PLAY]

    def update(self, elapsed: float) -> bool:
        self._follow_track_settings()
        moving = (self._session.running and not self._session.waiting()) or bool(self._view.rings)
        self._view.rings.age(elapsed)
        return self._session.update(elapsed, self._screen.host.budget) or moving

    def bindings(self) -> Bindings:
        return {
            controls.PLAY: self._session.toggle,
            controls.STEP: self._step,
            controls.FASTER: partial(self._change_speed, 1),
            controls.SLOWER: partial(self._change_speed, -1),
            controls.TRACKS: self._cycle_tracks,
        }

    def play_button(self, rect: Rect) -> PlayButton:
        session = self._session
        return PlayButton(
            rect, session.toggle, lambda: session.running, lambda: not session.state.over
        )

    def speed_slider(self, area: Rect) -> Slider[Speed]:
        """Takes its place off the left of `area`."""
        return Slider(
            cut_left(area, min(area.width, 260)).inflate(-12, 0),
            "speed",
            self.speeds,
            self._speed,
            self._set_speed,
            self._speed_text,
            label="Speed",
        )

    def view_controls(self, area: Rect) -> list[Widget]:
        """Zoom and tracks, which take their places off the right of `area`."""
        lamp = Card(cut_right(area, 96), "tracks", self._cycle_tracks, self._draw_lamp)
        lamp.hint = controls.TRACKS.hint
        zoom = [self._screen.button(cut_right(area, area.height), *one) for one in _VIEW_BUTTONS]
        return [*reversed(zoom), lamp]

    def toolbar(self, area: Rect, *extras: tuple[Intent, Icon]) -> list[Widget]:
        """Time on the left, with a mode's own `extras`; the view on the right."""
        button, side = self._screen.button, area.height
        play = self.play_button(cut_left(area, 92))
        left = [button(cut_left(area, side), *one) for one in ((controls.STEP, Icon.STEP), *extras)]
        right = self.view_controls(area)
        return [play, *left, self.speed_slider(area), *right]

    def _step(self) -> None:
        self._session.stop()
        self._follow_track_settings()
        state = self._session.state
        if is_slow(state.board):
            self._session.seek(state.tick + 1)
        else:
            self._session.advance()

    def _set_speed(self, speed: Speed) -> None:
        self._session.speed, self.stride = speed
        self.on_speed(speed.rate)

    def _speed(self) -> Speed:
        return Speed(self._session.speed, self.stride)

    def _speed_text(self, speed: Speed) -> str:
        """The chosen speed, or the one reached while the machine cannot keep up with it."""
        session, clock = self._session, self._session.clock
        lagging = session.running and not session.waiting() and clock.behind and clock.measured
        return rate_text(clock.measured) if lagging else str(speed)

    def _change_speed(self, steps: int) -> None:
        index = self.speeds.index(self._speed()) + steps
        self._set_speed(self.speeds[max(0, min(index, len(self.speeds) - 1))])

    def _cycle_tracks(self) -> None:
        settings = self._settings
        settings.tracks = TRACK_MODES[(TRACK_MODES.index(settings.tracks) + 1) % len(TRACK_MODES)]

    def _follow_track_settings(self) -> None:
        settings = self._settings
        if settings.tracks == "off":
            self._view.tracks = None
            return
        tracks = self._view.tracks = self._view.tracks or Tracks()
        tracks.length, tracks.permanent = settings.track_length, settings.tracks == "permanent"

    def _draw_lamp(self, canvas: Canvas, rect: Rect) -> None:
        mode = self._settings.tracks
        bulb = Rect(rect.left + 9, rect.centery - 6, 12, 12)
        if mode != "off":
            canvas.box(bulb.inflate(6, 6), (36, 84, 80), radius=9)
        canvas.box(bulb, theme.LINE if mode == "off" else theme.GOOD, radius=6)
        canvas.text("Tracks", (rect.left + 29, rect.centery - 7), theme.SMALL)
        canvas.text(mode, (rect.left + 29, rect.centery + 7), 12, theme.DIM)
