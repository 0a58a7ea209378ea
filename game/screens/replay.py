"""Watching a replay of any game, and the buttons that lead there when a game has ended."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from pygame import Rect

from game.engine import BadInput
from game.screens import controls
from game.screens.dialogs import Choices, Detour, MenuScreen, wait
from game.screens.readouts import clock
from game.screens.screen import Host, Screen, toggle_mute
from game.session.replay import Playback, Players, Replay
from game.session.session import Session
from game.storage import replays
from game.ui import theme
from game.ui.buttons import Button, PlayButton
from game.ui.canvas import Canvas
from game.ui.choosers import Segments, Slider
from game.ui.intents import Bindings, Intent, Press
from game.ui.layout import cut_bottom, cut_left, cut_right
from game.ui.widget import Widget
from game.view.music import SILENCE, Music

_SKIP_SECONDS, _CLIP_SECONDS = 5, 10
_FACTORS = (0.5, 1, 2, 4)


class SpeedControls:
    def __init__(
        self, session: Session[Any], toggle: Callable[[], None], enabled: Callable[[], bool]
    ) -> None:
        """`toggle` pauses and plays. The session's present speed counts as 1x."""
        self._session, self._toggle, self._enabled = session, toggle, enabled
        self._usual_speed, self._factor = session.speed, 1.0

    @property
    def keys(self) -> Sequence[Intent]:
        play = controls.PAUSE if self._session.running else controls.PLAY
        return play, controls.FASTER, controls.SLOWER

    def bindings(self) -> Bindings:
        return {
            controls.PLAY: self._toggle,
            controls.FASTER: partial(self._change_speed, 1),
            controls.SLOWER: partial(self._change_speed, -1),
        }

    def build(self, row: Rect) -> list[Widget]:
        """The controls take their room from the left of `row`."""
        play, speeds = cut_left(row, 92), cut_left(row, 190, 14)
        return [
            PlayButton(play, self._toggle, lambda: self._session.running, self._enabled),
            Segments(speeds, "speed", _FACTORS, lambda: self._factor, self._set, "{:g}x".format),
        ]

    def _set(self, factor: float) -> None:
        self._factor, self._session.speed = factor, factor * self._usual_speed

    def _change_speed(self, steps: int) -> None:
        index = _FACTORS.index(self._factor) + steps
        self._set(_FACTORS[max(0, min(index, len(_FACTORS) - 1))])


class Scene(Protocol):
    """A game on screen, whoever is playing it. It runs its session."""

    @property
    def music(self) -> Music: ...
    def build(self, area: Rect) -> Sequence[Widget]: ...
    def update(self, elapsed: float) -> bool:
        """Let time pass, and say whether anything moved."""


SceneMaker = Callable[[Screen, Playback], Scene]


class ReplayScreen(Screen):
    session: Session[Any]

    def __init__(self, host: Host, playback: Playback, scene: SceneMaker) -> None:
        super().__init__(host)
        self._replay, self.session = replay, _ = playback
        self.help_page, self.scene = replay.game.id, scene(self, playback)
        self.in_flight = not self.view
        self._speed = SpeedControls(self.session, self._toggle_pause, lambda: True)
        self._stride = round(replay.game.tick_rate) if replay.game.checkpoints else 1
        """The ticks between the slider's stops. A long game has one for each second."""
        self._plays_on = False
        """Whether it plays again when the seek that is under way has arrived."""
        self._skip = 1 if self.session.shows_moves else round(_SKIP_SECONDS * replay.game.tick_rate)
        self.session.running = not self.session.over

    @property
    def music(self) -> Music:
        return self.scene.music if self.session.running else SILENCE

    def build(self, area: Rect) -> Sequence[Widget]:
        row = cut_bottom(area, 36).inflate(-32, 0)
        ticks = range(0, self.session.furthest + 1, self._stride)
        speed, clip = (
            self._speed.build(row),
            Button(cut_right(row, 70, 14), "gif", "GIF", self._offer_clips),
        )
        slider = Slider(row, "replay", ticks, self._position, self._jump, self._name, "Replay")
        return [*self.scene.build(area), *speed, slider, clip]

    def draw_backdrop(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.PAGE)

    def bindings(self) -> Bindings:
        return {
            **super().bindings(),
            **self._speed.bindings(),
            controls.MUTE: partial(toggle_mute, self.host),
            controls.EARLIER: partial(self._skip_by, -1),
            controls.LATER: partial(self._skip_by, 1),
        }

    def key_bar(self) -> Sequence[Intent]:
        return *self._speed.keys, controls.EARLIER, controls.LATER, controls.HELP, controls.BACK

    def key(self, press: Press) -> None:
        """The arrows skip, until Tab has taken the focus to a control."""
        if press.sideways and self.form.focus is self.form.home:
            self.perform(controls.LATER if press.sideways > 0 else controls.EARLIER)
        else:
            super().key(press)

    def update(self, elapsed: float) -> bool:
        if self._plays_on and not self.session.seeker:
            self._plays_on, self.session.running = False, not self.session.over
        return self.scene.update(elapsed)

    def _offer_clips(self) -> None:
        replay, now = self._replay, self.session.state.tick
        length = round(_CLIP_SECONDS * replay.game.tick_rate)
        choices: Choices = {
            f"The last {_CLIP_SECONDS} seconds": partial(
                self.host.save_clip, replay, now - length, max(now, length)
            ),
            "The whole replay": partial(self.host.save_clip, replay, 0, replay.result.tick),
        }
        text = "More than half a minute is sped up to fit into that."
        self.host.push(MenuScreen(self.host, "Save a GIF", text, choices))

    def _position(self) -> int:
        seeker = self.session.seeker
        return (seeker.target if seeker else self.session.state.tick) // self._stride * self._stride

    def _name(self, tick: float) -> str:
        if self._stride > 1:
            return clock(int(tick) // self._stride)
        return f"{tick / max(1, self.session.furthest):.0%}"

    def _toggle_pause(self) -> None:
        if self.session.seeker:
            self._plays_on = not self._plays_on
            return
        if self.session.over:
            self.session.jump(0)
        self.session.toggle()

    def _jump(self, tick: float) -> None:
        """A long game may have a minute to run through, so the window does not wait for it."""
        session, target = self.session, max(0, min(int(tick), self.session.furthest))
        if self._stride == 1:
            session.jump(target)
        else:
            self._plays_on, session.running = self._plays_on or session.running, False
            session.seek(target)

    def _skip_by(self, way: int) -> None:
        self._jump(self._position() + way * self._skip)


def clip_choice(host: Host, session: Session[Any], players: Players | None = None) -> Choices:
    """For the pause menu of a game that is being recorded."""

    def save() -> None:
        replay = Replay.of(session, players)
        end = replay.result.tick
        host.save_clip(replay, end - round(_CLIP_SECONDS * replay.game.tick_rate), end)

    label = f"Save the last {_CLIP_SECONDS} seconds as a GIF"
    return {label: Detour(save)} if session.state.tick else {}


class ReplayButtons:
    def __init__(self, host: Host, replay: Replay) -> None:
        self._host, self._replay, self._saved = host, replay, False

    def build(self, watch: Rect, save: Rect) -> list[Button]:
        return [
            Button(watch, "watch replay", "Watch replay", self._watch),
            Button(save, "save replay", "Save replay", self._save, enabled=lambda: not self._saved),
        ]

    def _watch(self) -> None:
        wait(self._host, "Opening", "The replay", self._replay.playback, self._host.open)

    def _save(self) -> None:
        try:
            if not self._saved:
                replays.save(self._replay)
        except BadInput as error:
            self._host.say(f"Not saved. {error}", bad=True)
        else:
            self._saved = True
            self._host.say("Saved. It is under More, Replays, on the title menu.")
