"""What every mode with a board on screen shares: time, the camera, the hand and their controls."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.engine import Board, Box, Squares
from game.engine.squares import NOWHERE
from game.parts import controls
from game.parts.board.drawing_view import DrawingView, Stroke
from game.parts.board.tools import Hand
from game.parts.screen import Host, Screen
from game.play.placing import landed
from game.play.shapes import Square, Stamp, line
from game.session.clock import Clock
from game.storage.settings import SPEEDS, TRACK_MODES
from game.ui import theme
from game.ui.buttons import Button, Card, PlayButton
from game.ui.canvas import Canvas
from game.ui.choosers import Slider
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent
from game.ui.layout import columns, cut_left, cut_right
from game.ui.widget import Widget
from game.view.look import Look
from game.view.tracks import Tracks

TOOLBAR_HEIGHT = 36
_PAN_STEP = 28


class BoardScreen(Screen):
    def __init__(self, host: Host, hand: Hand, speed: int) -> None:
        super().__init__(host)
        self.hand = hand
        self.speed = speed
        self.running = False
        self.view = DrawingView(self)
        self._clock = Clock()

    @property
    def board(self) -> Board:
        raise NotImplementedError

    @property
    def over(self) -> bool:
        """Whether there are no more generations to come."""
        return False

    def advance(self) -> None:
        """Make the next generation."""
        raise NotImplementedError

    def stroke(self, stroke: Stroke) -> None:
        raise NotImplementedError

    def show_menu(self) -> None:
        raise NotImplementedError

    def board_keys(self) -> Sequence[Intent]:
        """The middle of the key bar while the board has the focus."""
        raise NotImplementedError

    def tap(self, square: Square) -> None:
        """A stroke has ended on the square where it began."""

    def lift(self, square: Square) -> None:
        """A stroke that has moved ends on that square."""

    def annotate(self, canvas: Canvas, look: Look) -> None:
        """Draw on the board, under the hand."""

    def ghost(self, square: Square) -> tuple[Squares, bool]:
        """Where the hand would draw, and whether it may."""
        return self.footprint(Stroke(square, square)), True

    def can_reshape(self) -> bool:
        return self.hand.tool.stamp is not None

    def reshape(self, change: Callable[[Stamp], Stamp]) -> None:
        self.hand.reshape(change)

    def footprint(self, stroke: Stroke) -> Squares:
        stamp = self.hand.tool.stamp
        if stamp and not stroke.erasing:
            return landed(self.board, stamp.at(stroke.end)) if stroke.first else NOWHERE
        return line(stroke.start, stroke.end)

    @property
    def look(self) -> Look:
        return self.host.look

    def set_speed(self, speed: float) -> None:
        self.speed = int(speed)

    def view_box(self) -> Box:
        return self.board.box

    def fit(self) -> None:
        self.view.fit(self.view_box())

    def home(self) -> Widget:
        return self.view

    def resize(self, canvas: Canvas) -> None:
        self.view.scale = canvas.scale
        self.view.by_keyboard |= self.host.devices.by_keyboard
        super().resize(canvas)

    def update(self, elapsed: float) -> bool:
        self._follow_track_settings()
        moving = self.running or bool(self.view.rings)
        self.view.rings.age(elapsed)
        # Time waits for a stroke, or its first cells would die before its last were drawn.
        if self.running and not self.view.drawing:
            self._clock.run(elapsed, self.speed, self._step, self.host.budget.seconds())
        return moving

    def halt(self) -> None:
        self.running = False

    def back(self) -> None:
        if self.form.focus is self.view:
            self.show_menu()
        else:
            self.form.focus_on(self.view)

    def bindings(self) -> Bindings:
        hand, view = self.hand, self.view
        picks = zip(controls.PICKS[:9], range(len(hand.tools)), strict=False)
        return {
            **super().bindings(),
            **{pan: partial(self._pan, direction) for pan, direction in controls.PANS.items()},
            **{pick: partial(hand.take, index) for pick, index in picks},
            controls.PICKS[9]: hand.next_stamp,
            controls.PREVIOUS_TOOL: lambda: hand.take(hand.index - 1),
            controls.NEXT_TOOL: lambda: hand.take(hand.index + 1),
            **self.time_bindings(),
            controls.TURN: partial(self.reshape, Stamp.turned),
            controls.FLIP: partial(self.reshape, Stamp.flipped),
            controls.ZOOM_IN: partial(view.zoom, 1),
            controls.ZOOM_OUT: partial(view.zoom, -1),
            controls.FIT: self.fit,
        }

    def time_bindings(self) -> Bindings:
        return {
            controls.PLAY: self._toggle_running,
            controls.STEP: self._single_step,
            controls.FASTER: partial(self._change_speed, 1),
            controls.SLOWER: partial(self._change_speed, -1),
            controls.TRACKS: self._cycle_tracks,
        }

    def key_bar(self) -> Sequence[Intent]:
        play = [controls.PAUSE if self.running else controls.PLAY] if self.time_bindings() else []
        if self.form.focus and self.form.focus.takes_text:
            return controls.KEEP, controls.FOCUS, controls.HELP, controls.DISCARD
        if self.form.focus is not self.view:
            return *self.focus_keys(), controls.FOCUS, *play, controls.HELP, controls.TO_BOARD
        place = [controls.PLACE if self.hand.tool.stamp else controls.DRAW]
        if self.view.by_keyboard:
            place = [controls.CURSOR, controls.PUT]
        shape = [controls.TURN, controls.FLIP] if self.hand.tool.stamp else []
        tab = [controls.FOCUS] * self.view.by_keyboard
        return *place, *shape, *play, *tab, *self.board_keys(), controls.HELP, controls.MENU

    def button(self, rect: Rect, intent: Intent, icon: Icon | None = None) -> Button:
        act = partial(self.perform, intent)
        return Button(rect, intent.id, intent.label, act, icon=icon, hint=intent.hint)

    def menu_button(self, rect: Rect) -> Button:
        return Button(rect, "menu", "Menu", self.show_menu, icon=Icon.MENU)

    def stamp_buttons(self, rect: Rect) -> list[Button]:
        pairs = zip(columns(rect, 2), (controls.TURN, controls.FLIP), strict=True)
        buttons = [self.button(place, intent) for place, intent in pairs]
        for button in buttons:
            button.enabled = self.can_reshape
        return buttons

    def toolbar(self, area: Rect, extras: Sequence[tuple[Intent, Icon]]) -> list[Widget]:
        """Time on the left, with a mode's own `extras`; the view on the right."""
        side = area.height
        play = PlayButton(
            cut_left(area, 92), self._toggle_running, lambda: self.running, lambda: not self.over
        )
        timing = [(controls.STEP, Icon.STEP), *extras]
        left = [self.button(cut_left(area, side), intent, icon) for intent, icon in timing]
        lamp = Card(cut_right(area, 96), "tracks", self._cycle_tracks, self._draw_lamp)
        lamp.hint = controls.TRACKS.hint
        views = (
            (controls.FIT, Icon.FIT),
            (controls.ZOOM_IN, Icon.ZOOM_IN),
            (controls.ZOOM_OUT, Icon.ZOOM_OUT),
        )
        right = [self.button(cut_right(area, side), intent, icon) for intent, icon in views]
        speed = Slider(
            cut_left(area, min(area.width, 260)).inflate(-12, 0),
            "speed",
            SPEEDS,
            lambda: self.speed,
            self.set_speed,
            lambda speed: self._clock.describe(int(speed), running=self.running),
            label="Speed",
        )
        return [play, *left, speed, *reversed(right), lamp]

    def _step(self) -> bool:
        before = self.board
        self.advance()
        if self.board is not before:
            self.view.record(before, self.board)
        return self.running

    def _single_step(self) -> None:
        self.running = False
        self._follow_track_settings()
        self._step()

    def _toggle_running(self) -> None:
        self.running = not (self.running or self.over)

    def _change_speed(self, steps: int) -> None:
        index = max(0, min(SPEEDS.index(self.speed) + steps, len(SPEEDS) - 1))
        self.set_speed(SPEEDS[index])

    def _pan(self, direction: tuple[int, int]) -> None:
        self.view.pan(direction[0] * _PAN_STEP, direction[1] * _PAN_STEP)

    def _cycle_tracks(self) -> None:
        settings = self.host.settings
        settings.tracks = TRACK_MODES[(TRACK_MODES.index(settings.tracks) + 1) % len(TRACK_MODES)]

    def _follow_track_settings(self) -> None:
        settings = self.host.settings
        if settings.tracks == "off":
            self.view.tracks = None
            return
        tracks = self.view.tracks = self.view.tracks or Tracks()
        tracks.length, tracks.permanent = settings.track_length, settings.tracks == "permanent"

    def _draw_lamp(self, canvas: Canvas, rect: Rect) -> None:
        mode = self.host.settings.tracks
        bulb = Rect(rect.left + 9, rect.centery - 6, 12, 12)
        if mode != "off":
            canvas.box(bulb.inflate(6, 6), (36, 84, 80), radius=9)
        canvas.box(bulb, theme.LINE if mode == "off" else theme.GOOD, radius=6)
        canvas.text("Tracks", (rect.left + 29, rect.centery - 7), theme.SMALL)
        canvas.text(mode, (rect.left + 29, rect.centery + 7), 12, theme.DIM)
