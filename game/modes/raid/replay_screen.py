"""Watching a run again."""

from collections.abc import Sequence

from pygame import Rect

from game.flight.geometry import SECOND
from game.modes.raid.recording import checkpoints_of
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import KEY
from game.modes.raid.scene import Scene
from game.parts import controls
from game.parts.match.labels import MatchLabels
from game.parts.match.match_controls import MatchControls
from game.parts.screen import Host, Screen
from game.session.recording import Playback
from game.session.session import Session
from game.ui.intents import Bindings, Intent, Press
from game.ui.widget import Widget
from game.view.music import SILENCE, Music


class RaidReplayScreen(Screen):
    help_page = KEY
    session: Session[Raid]

    def __init__(self, host: Host, playback: Playback) -> None:
        super().__init__(host)
        self.session = session = playback.session
        self.scene = Scene(host, session)
        labels = MatchLabels(("", ""), replay=True)
        self._controls = MatchControls(host, session, labels, SECOND, leap=2 * SECOND)
        self._controls.stops = [0, *(checkpoint.tick + 1 for checkpoint in checkpoints_of(session))]
        session.running = True

    @property
    def music(self) -> Music | None:
        return self.scene.music if self.session.running else SILENCE

    def build(self, area: Rect) -> Sequence[Widget]:
        room = area.inflate(-32, 0)
        bar = self._controls.build(room)
        return [*self.scene.build(room.inflate(32, 0)), *bar]

    def bindings(self) -> Bindings:
        return {**super().bindings(), **self._controls.bindings()}

    def key_bar(self) -> Sequence[Intent]:
        return self._controls.key_bar(())

    def key(self, press: Press) -> None:
        if press.sideways and self.form.focus is self.form.home:
            self._controls.bindings()[controls.LATER if press.sideways > 0 else controls.EARLIER]()
        else:
            super().key(press)

    def update(self, elapsed: float) -> bool:
        self.scene.update(elapsed)
        return True
