"""Watching or saving the game that has just ended."""

from collections.abc import Callable

from pygame import Rect

from game.engine import BadInput
from game.parts.screen import Host
from game.session.recording import Recording
from game.storage import replays
from game.ui.buttons import Button


class ReplayButtons:
    def __init__(self, host: Host, recording: Callable[[], Recording]) -> None:
        self._host, self._recording, self._saved = host, recording, False

    def build(self, watch: Rect, save: Rect) -> list[Button]:
        return [
            Button(watch, "watch replay", "Watch replay", self._watch),
            Button(save, "save replay", "Save replay", self._save, enabled=lambda: not self._saved),
        ]

    def _watch(self) -> None:
        self._host.open(self._recording().playback())

    def _save(self) -> None:
        try:
            if not self._saved:
                replays.save(self._recording())
        except BadInput as error:
            self._host.say(f"Not saved. {error}", bad=True)
        else:
            self._saved = True
            self._host.say("Saved. It is under More, Replays, on the title menu.")
