"""What the Arena and Duel screens share: time, thought, the frame around the board, and the end."""

from collections.abc import Sequence
from functools import partial
from time import perf_counter
from typing import Generic

from pygame import Rect

from game.engine import Board
from game.parts import controls
from game.parts.board.view import BoardView
from game.parts.dialogs import pause_menu
from game.parts.match import scoreboard
from game.parts.match.effects import Effects
from game.parts.match.labels import MatchLabels
from game.parts.screen import Host, Screen
from game.session.clock import Clock
from game.session.playback import Playback
from game.session.result_delay import ResultDelay
from game.session.session import Session, State
from game.ui.buttons import Button, PlayButton
from game.ui.canvas import Canvas
from game.ui.choosers import Segments, Slider
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent, Press
from game.ui.layout import cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.look import Look
from game.view.sparks import Sparks
from game.view.synth import Cue
from game.work import Urgency

_SPEEDS = (0.5, 1, 2, 4)
_HEADER, _WIDE = 90, 1000


class MatchScreen(Screen, Generic[State]):
    beats_a_second: float
    leap: int
    """The generations that an arrow key skips in a replay."""
    flank_widths: tuple[int, int]
    """In a narrow window, and in any other."""
    view: BoardView

    def __init__(
        self, host: Host, session: Session[State], labels: MatchLabels, sparks: Sparks
    ) -> None:
        super().__init__(host)
        self.session, self.labels, self.sparks = session, labels, sparks
        self.effects = Effects(sparks, self.sound, lambda: self.look.calm, labels.humans)
        self.paused = False
        self.speed: float = 1
        self._clock = Clock()
        self.result_delay = ResultDelay(lambda: self.labels.conclude(self.match))

    @property
    def match(self) -> State:
        return self.session.state

    @property
    def board(self) -> Board:
        return self.match.board

    @property
    def look(self) -> Look:
        return self.host.look.for_teams()

    @property
    def waiting(self) -> bool:
        """Whether time stands still for a reason of the mode's own."""
        raise NotImplementedError

    def beat(self) -> None:
        """Move the match on."""
        raise NotImplementedError

    def clock(self, generation: int) -> str:
        raise NotImplementedError

    def goal(self) -> str:
        raise NotImplementedError

    def flanks(self, left: Rect, right: Rect) -> Sequence[Widget]:
        """What stands on red's side of the board, and on blue's."""
        raise NotImplementedError

    def playing_keys(self) -> Sequence[Intent]:
        raise NotImplementedError

    def sound(self, cue: Cue, across: float) -> None:
        self.host.sound(cue, across)

    def advance(self) -> None:
        """Make the next generation, and show it."""
        before = self.match
        self.session.advance()
        self.view.record(before.board, self.board)
        self.effects.stepped(before, self.match)

    def update(self, elapsed: float) -> bool:
        before, moving = self.match, bool(self.sparks or self.view.rings)
        budget = self.host.budget
        self.effects.age(elapsed)
        self.view.rings.age(elapsed)
        if before.over:
            self.result_delay.wait(elapsed)
        elif not self.paused:
            deadline = perf_counter() + budget.seconds(
                Urgency.SOON if self.session.ready else Urgency.NOW
            )
            while self.session.think() and perf_counter() < deadline:
                pass
            if not self.waiting:
                self._clock.run(
                    elapsed, self.speed * self.beats_a_second, self._beat_if_ready, budget.seconds()
                )
        return moving or self.match is not before

    def resize(self, canvas: Canvas) -> None:
        self.view.scale = canvas.scale
        self.view.fit(self.board.box)
        super().resize(canvas)

    def home(self) -> Widget:
        return self.view

    def key(self, press: Press) -> None:
        if self.labels.humans:
            super().key(press)
        else:
            self.shortcut(press)

    def back(self) -> None:
        if isinstance(self.session, Playback):
            self.host.pop()
        elif self.match.over:
            self.result_delay.wait()
        else:
            self.host.push(pause_menu(self.host, "The match waits for you.", self.labels.menu))

    def toggle_pause(self) -> None:
        if self.match.over and isinstance(self.session, Playback):
            self.seek(0)
        self.paused = not self.paused

    def seek(self, generation: float) -> None:
        if isinstance(self.session, Playback):
            self.paused |= self.match.over
            self.session.seek(int(generation))
            self.view.wipe()

    def bindings(self) -> Bindings:
        bindings = {
            **super().bindings(),
            controls.MUTE: self._toggle_mute,
            controls.PLAY: self.toggle_pause,
        }
        if self.labels.humans:
            return bindings
        return bindings | {
            controls.FASTER: partial(self._change_speed, 1),
            controls.SLOWER: partial(self._change_speed, -1),
            controls.EARLIER: lambda: self.seek(self.match.generation - self.leap),
            controls.LATER: lambda: self.seek(self.match.generation + self.leap),
        }

    def key_bar(self) -> Sequence[Intent]:
        if self.labels.humans:
            return *self.playing_keys(), controls.MUTE, controls.HELP, controls.MENU
        keys = controls.PAUSE if self._running else controls.PLAY, controls.FASTER, controls.SLOWER
        if isinstance(self.session, Playback):
            return *keys, controls.EARLIER, controls.LATER, controls.HELP, controls.BACK
        return *keys, controls.MUTE, controls.HELP, controls.MENU

    def build(self, area: Rect) -> Sequence[Widget]:
        area = Rect(14, 0, area.width - 28, area.height)
        flank = self.flank_widths[area.width >= _WIDE]
        left, right = cut_left(area, flank, 12), cut_right(area, flank, 12)
        label, icon = (
            ("Back", Icon.LEFT) if isinstance(self.session, Playback) else ("Menu", Icon.MENU)
        )
        widgets = [
            Button(cut_top(left, _HEADER, 0).inflate(0, -52), "back", label, self.back, icon=icon),
            Drawing(cut_top(right, _HEADER, 0), self._draw_caption),
            Drawing(cut_top(area, _HEADER, 0), self._draw_header),
            *self.transport(area),
            *self.flanks(left, right),
        ]
        for widget in widgets:  # Each has a key, and the arrows must never leave the board.
            widget.focusable = False
        return [self.view.place(area), *widgets]

    def transport(self, area: Rect) -> Sequence[Widget]:
        """Pause and speed for those who only watch, taken off the bottom of `area`."""
        if self.labels.humans:
            return []
        row = cut_bottom(area, 36)
        widgets: list[Widget] = [
            PlayButton(
                cut_left(row, 92),
                self.toggle_pause,
                lambda: self._running,
                lambda: isinstance(self.session, Playback) or not self.match.over,
            ),
            Segments(
                cut_left(row, 190, 14),
                "speed",
                _SPEEDS,
                lambda: self.speed,
                partial(setattr, self, "speed"),
                "{:g}x".format,
            ),
        ]
        if isinstance(self.session, Playback):
            moments = range(self.session.end.generation + 1)
            now, show = (
                lambda: self.match.generation,
                lambda at: f"{at / max(1, moments[-1]):.0%}",
            )
            widgets.append(Slider(row, "replay", moments, now, self.seek, show, label="Replay"))
        return widgets

    @property
    def _running(self) -> bool:
        return not (self.paused or self.match.over)

    def _beat_if_ready(self) -> bool:
        if self.waiting or self.match.over or not self.session.ready:
            return False
        self.beat()
        return True

    def _change_speed(self, steps: int) -> None:
        self.speed = _SPEEDS[max(0, min(_SPEEDS.index(self.speed) + steps, len(_SPEEDS) - 1))]

    def _toggle_mute(self) -> None:
        settings = self.host.settings
        settings.muted = not settings.muted
        self.host.say("Sound is off." if settings.muted else "Sound is on.")

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        match = self.match
        goal = f"{self.labels.verdict(match)}." if match.over else self.goal()
        clock = self.clock(match.generation)
        scoreboard.draw_header(canvas, rect, match, self.labels.names, clock, goal, self.look)

    def _draw_caption(self, canvas: Canvas, rect: Rect) -> None:
        scoreboard.draw_caption(canvas, rect, self.match.level.name, self.labels.caption)
