"""The bot match that the title screen shows when it is left alone."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import Rect

from game.modes.arena import GAME
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.rule_sets import HILLS
from game.modes.arena.scene import ArenaScene
from game.modes.arena.view import ArenaView
from game.rules.match import MatchSettings
from game.screens.match.labels import MatchLabels
from game.screens.screen import Host, Screen, fresh_seed
from game.session.replay import new_session
from game.session.session import Session
from game.storage import library
from game.ui.buttons import Pressable
from game.ui.intents import Bindings, Intent, Press
from game.ui.widget import Widget
from game.view.music import SILENCE

_ANY_KEY = Intent("leave", "", "Back to the menu", fixed_cap="Any key")
_PLAYERS = ("veteran", "tactician")


class AttractScreen(Screen):
    """Nobody asked for this match, so it is silent, and any input ends it."""

    music = SILENCE
    session: Session[Arena]
    view: ArenaView

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        maps = library.shipped("arena")
        level = maps[fresh_seed() % len(maps)].level
        self.session = new_session(GAME, MatchSettings(level, fresh_seed(), HILLS), _PLAYERS)
        labels = MatchLabels.of(_PLAYERS)
        labels = replace(labels, caption="Demonstration", conclude=lambda _: host.pop())
        self._scene = ArenaScene(self, self.session, labels, silent=True)

    def update(self, elapsed: float) -> bool:
        return self._scene.update(elapsed)

    def key(self, press: Press) -> None:
        self.host.pop()

    def bindings(self) -> Bindings:
        return {_ANY_KEY: self.host.pop}

    def key_bar(self) -> Sequence[Intent]:
        return [_ANY_KEY]

    def build(self, area: Rect) -> Sequence[Widget]:
        widgets = self._scene.build(area)
        return [*widgets, Pressable(area, "anywhere", self.host.pop)]
