"""The bot match that the title screen shows when it is left alone."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import Rect

from game.formats.level import Mode
from game.modes.arena.match_screen import ArenaScreen
from game.parts.match import start_match
from game.parts.screen import Host
from game.parts.seeds import fresh_seed
from game.storage import library
from game.ui.buttons import Pressable
from game.ui.intents import Bindings, Intent, Press
from game.ui.widget import Widget
from game.view.synth import Cue

_ANY_KEY = Intent("leave", "", "Any key", "Back to the menu")
_PLAYERS = ("master", "master")


class AttractScreen(ArenaScreen):
    def __init__(self, host: Host) -> None:
        maps = library.shipped(Mode.ARENA.value)
        level = library.load(maps[fresh_seed() % len(maps)].path)
        labels = replace(
            start_match.labels_for(_PLAYERS), caption="Demonstration", conclude=lambda _: host.pop()
        )
        super().__init__(host, start_match.new_match(Mode.ARENA, level, _PLAYERS), labels)

    def sound(self, cue: Cue, across: float) -> None:
        """Nobody asked for this match, so it keeps quiet."""

    def key(self, press: Press) -> None:
        self.host.pop()

    def bindings(self) -> Bindings:
        return {_ANY_KEY: self.host.pop}

    def key_bar(self) -> Sequence[Intent]:
        return [_ANY_KEY]

    def transport(self, area: Rect) -> Sequence[Widget]:
        return []

    def build(self, area: Rect) -> Sequence[Widget]:
        return [*super().build(area), Pressable(area, "anywhere", self.host.pop)]
