"""Pause, mute and the menu in any match, and the speed for those who only watch."""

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
from game.ui.choosers import Segments
from game.ui.intents import Bindings, Intent
from game.ui.layout import cut_bottom, cut_left
from game.ui.widget import Widget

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
        """Taken off the left of `row`."""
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


class MatchControls:
    def __init__(self, host: Host, session: Session[Any], labels: MatchLabels) -> None:
        self._host, self._session, self._labels = host, session, labels
        self._watching = not (labels.humans or labels.remote)
        self._speed = SpeedControls(session, session.toggle, lambda: not session.state.over)

    def back(self) -> None:
        if self._session.state.over:
            self._session.result_delay.wait()
        else:
            text = "The match goes on!" if self._labels.remote else "The match waits for you."
            self._host.push(pause_menu(self._host, text, self._labels.menu))

    def bindings(self) -> Bindings:
        mute = {controls.MUTE: partial(toggle_mute, self._host)}
        if self._watching:
            return {**mute, **self._speed.bindings()}
        return mute if self._labels.remote else {**mute, controls.PLAY: self._session.toggle}

    def key_bar(self, playing_keys: Sequence[Intent]) -> Sequence[Intent]:
        keys = self._speed.keys if self._watching else playing_keys
        if self._labels.remote:
            keys = [key for key in playing_keys if self._labels.humans and key != controls.PLAY]
        return *keys, controls.MUTE, controls.HELP, controls.MENU

    def build(self, area: Rect) -> Sequence[Widget]:
        """Taken off the bottom of `area`."""
        return self._speed.build(cut_bottom(area, 36)) if self._watching else []
