"""The sandbox's timeline: rewinding, jumping ahead, and messages about endings and memory."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from game.engine import Board
from game.engine.notation import generations_in
from game.rules.sandbox import Sandbox
from game.screens import controls
from game.screens.board.transport import TOOLBAR_HEIGHT
from game.screens.board_view import BoardView
from game.screens.screen import Screen
from game.session.checkpoints import Checkpoints
from game.session.monitors import EndMonitor, MemoryLimit
from game.session.session import Session
from game.session.strides import Strides
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.field import Field
from game.ui.icons import Icon
from game.ui.intents import Bindings, Click, Press
from game.ui.layout import cut_left
from game.ui.widget import Widget

_MOST_TICKS = 150
_LEAPS = 20


class TimelineStatus(NamedTuple):
    state: Sandbox
    knob: int
    """The generation shown, or the one that is being sought."""
    text: str
    colour: theme.Colour
    flag: int | None = None


class Timeline(Widget):
    def __init__(
        self, rect: Rect, read: Callable[[], TimelineStatus], seek: Callable[[int], None]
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


class TimeTravel:
    def __init__(
        self, screen: Screen, session: Session[Sandbox], view: BoardView, stride: Callable[[], int]
    ) -> None:
        self._screen, self._session, self._view = screen, session, view
        self._settings = settings = screen.host.settings
        session.checkpoints = self._checkpoints = Checkpoints(0)
        self.endings = EndMonitor(lambda: settings.endings, screen.host.say)
        session.monitors += [self.endings, MemoryLimit(session.state.board, self._on_memory_limit)]
        self.strides = Strides(session, self._checkpoints, stride, screen.host.say)
        self.strides.on_skip.append(lambda *_: view.wipe_tracks())
        session.on_seek_start.append(view.wipe)
        session.on_seek_step.append(self._leave_tracks)
        session.on_edit.append(self._restart_seek)
        self._field = Field(Rect(0, 0, 0, 0), "go to", lambda: "", self._jump_to, longest=26)
        self._field.placeholder = "Go to…"
        self._outgrown: tuple[Board, str] | None = None
        """The board on which a run was paused for its size, and the text for that."""
        self.follow_settings()

    def update(self, elapsed: float) -> bool:
        return self.strides.update(elapsed, self._screen.host.budget)

    def follow_settings(self) -> None:
        self._checkpoints.set_limit(self._settings.history * 10**6)

    def bindings(self) -> Bindings:
        return {
            **({controls.CANCEL: self._session.stop} if self._session.seeker else {}),
            controls.STEP_BACK: self._step_back,
            controls.JUMP: lambda: self._screen.form.focus_on(self._field),
        }

    def build(self, row: Rect, field: Rect) -> list[Widget]:
        place, self._field.rect = cut_left(row, TOOLBAR_HEIGHT, 10), field
        self._field.hint = controls.JUMP.hint
        back = self._screen.button(place, controls.STEP_BACK, Icon.STEP_BACK)
        return [back, Timeline(row, self._status, self._seek), self._field]

    def _seek(self, generation: int) -> None:
        self._session.running = False
        self._session.seek(generation)

    def _restart_seek(self, before: Sandbox) -> None:
        """A seek carries the state that it set out with, and so would undo a change of name."""
        if seeker := self._session.seeker:
            self._session.stop()
            self._session.seek(seeker.target)

    def _step_back(self) -> None:
        seeker = self._session.seeker
        if generation := seeker.target if seeker else self._session.state.tick:
            self._seek(generation - 1)

    def _jump_to(self, text: str) -> None:
        if text.strip():
            self._seek(generations_in(text))
        if self._field.focused:
            self._field.enter()
            self._screen.form.focus_on(self._view)

    def _leave_tracks(self, before: Sandbox, after: Sandbox) -> None:
        tracks, seeker = self._view.tracks, self._session.seeker
        if tracks and seeker and seeker.target - after.tick < tracks.length:
            tracks.record(before.board)

    def _on_memory_limit(self, megabytes: int) -> None:
        text = f"Paused at the memory limit of {megabytes} MB a generation"
        self._outgrown = self._session.state.board, text
        advice = f"the pattern keeps growing. {controls.PLAY.cap} allows it more"
        self._screen.host.say(f"{text}: {advice}.", bad=True)

    def _status(self) -> TimelineStatus:
        state, seeker = self._session.state, self._session.seeker
        if seeker:
            text = f"Going to generation {seeker.target:,}: {seeker.task.share:.0%}. Esc stops."
            knob = state.tick if seeker.target > state.end else seeker.target
            return TimelineStatus(state, knob, text, theme.FOCUS)
        if self.strides.share and self._session.running:
            text = f"Working on the next step: {self.strides.share:.0%}."
            return TimelineStatus(state, state.tick, text, theme.FOCUS)
        if self._outgrown and self._outgrown[0] is state.board:
            return TimelineStatus(state, state.tick, self._outgrown[1], theme.BAD)
        if settled := self.endings.of(state):
            flag = settled.board.generation
            return TimelineStatus(state, state.tick, self.endings.text(state), theme.GOOD, flag)
        text = f"Timeline: drag it, or press {controls.STEP_BACK.cap}, to rewind"
        if state.tick < state.end:
            text = "Play to replay from here, or draw to change what follows"
        elif not self._settings.history:
            text = "History is off"
        return TimelineStatus(state, state.tick, text, theme.DIM)
