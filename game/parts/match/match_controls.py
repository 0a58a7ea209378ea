"""Pause, mute and the menu in any match; speed and skipping for those who only watch."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from game.parts import controls
from game.parts.dialogs import pause_menu
from game.parts.match.labels import MatchLabels
from game.parts.screen import Host, toggle_mute
from game.session.session import Session
from game.ui.buttons import PlayButton
from game.ui.choosers import Segments, Slider
from game.ui.intents import Bindings, Intent
from game.ui.layout import cut_bottom, cut_left
from game.ui.widget import Widget

_FACTORS = (0.5, 1, 2, 4)


class MatchControls:
    def __init__(
        self, host: Host, session: Session[Any], labels: MatchLabels, speed: float, leap: int
    ) -> None:
        """`speed` is the mode's own, and `leap` the ticks that an arrow key skips in a replay."""
        self._host, self._session, self._labels = host, session, labels
        self._usual_speed, self._leap = speed, leap
        self.stops: Sequence[int] = ()
        """The ticks at which waves start, from 0, if any other would take too long to reach."""
        self._set_factor(1)

    def back(self) -> None:
        if self._labels.replay:
            self._host.pop()
        elif self._session.state.over:
            self._session.result_delay.wait()
        else:
            text = "The match goes on!" if self._labels.remote else "The match waits for you."
            self._host.push(pause_menu(self._host, text, self._labels.menu))

    def bindings(self) -> Bindings:
        bindings: dict[Intent, Callable[[], object]] = {
            controls.MUTE: partial(toggle_mute, self._host),
            controls.PLAY: self._toggle_pause,
        }
        if self._labels.remote:
            del bindings[controls.PLAY]
        if self._labels.humans or self._labels.remote:
            return bindings
        return bindings | {
            controls.FASTER: partial(self._change_speed, 1),
            controls.SLOWER: partial(self._change_speed, -1),
            controls.EARLIER: lambda: self._jump(self._session.state.tick - self._leap),
            controls.LATER: self._skip_on,
        }

    def key_bar(self, playing_keys: Sequence[Intent]) -> Sequence[Intent]:
        play = controls.PAUSE if self._session.running else controls.PLAY
        keys = playing_keys if self._labels.humans else (play, controls.FASTER, controls.SLOWER)
        if self._labels.remote:
            keys = [key for key in playing_keys if self._labels.humans and key != controls.PLAY]
        if self._labels.replay:
            return *keys, controls.EARLIER, controls.LATER, controls.HELP, controls.BACK
        return *keys, controls.MUTE, controls.HELP, controls.MENU

    def build(self, area: Rect) -> Sequence[Widget]:
        """Taken off the bottom of `area`."""
        if self._labels.humans or self._labels.remote:
            return []
        session, replay, row = self._session, self._labels.replay, cut_bottom(area, 36)
        play, speeds = cut_left(row, 92), cut_left(row, 190, 14)
        widgets: list[Widget] = [
            PlayButton(
                play,
                self._toggle_pause,
                lambda: session.running,
                lambda: replay or not session.state.over,
            ),
            Segments(
                speeds, "speed", _FACTORS, lambda: self._factor, self._set_factor, "{:g}x".format
            ),
        ]
        if replay:
            ticks = self.stops or range(session.furthest + 1)
            widgets.append(
                Slider(row, "replay", ticks, self._now, self._jump, self._name, "Replay")
            )
        return widgets

    def _now(self) -> int:
        return self._stop_before(self._session.state.tick)

    def _name(self, tick: float) -> str:
        if self.stops:
            return f"Wave {self.stops.index(tick) + 1}"
        return f"{tick / max(1, self._session.furthest):.0%}"

    def _stop_before(self, tick: int) -> int:
        return max((stop for stop in self.stops if stop <= tick), default=tick)

    def _toggle_pause(self) -> None:
        if self._session.state.over:
            self._jump(0)
        self._session.toggle()

    def _jump(self, tick: float) -> None:
        self._session.jump(self._stop_before(max(0, int(tick))))

    def _skip_on(self) -> None:
        now = self._session.state.tick
        if not self.stops:
            self._jump(now + self._leap)
        elif later := [stop for stop in self.stops if stop > now]:
            self._jump(later[0])

    def _set_factor(self, factor: float) -> None:
        self._factor, self._session.speed = factor, factor * self._usual_speed

    def _change_speed(self, steps: int) -> None:
        index = _FACTORS.index(self._factor) + steps
        self._set_factor(_FACTORS[max(0, min(index, len(_FACTORS) - 1))])
