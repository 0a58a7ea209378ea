"""An Arena match on screen, whoever is playing it: the board, the frame around it and the music."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.modes.arena.announcer import Announcer
from game.modes.arena.hills_view import LAST_SECONDS, draw_clock_and_lamps
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.rule_sets import SECOND
from game.modes.arena.view import ArenaView
from game.parts.match.frame import FrameStyle, MatchFrame
from game.parts.match.labels import MatchLabels
from game.parts.readouts import clock
from game.parts.screen import Screen
from game.session.inputs import Input
from game.session.session import Session
from game.ui.widget import Widget
from game.view.music import BOSS_THEME, SILENCE, Music


class ArenaScene:
    def __init__(
        self,
        screen: Screen,
        session: Session[Arena],
        labels: MatchLabels,
        view: ArenaView | None = None,
        *,
        silent: bool = False,
    ) -> None:
        """Without a `view`, it makes one that is only for watching."""
        self._session, self._labels = session, labels
        screen.view = self._view = view or ArenaView(screen.host, session)
        self.frame = MatchFrame(screen, session, self._view, labels, self._style(), silent=silent)
        self._announcer = announcer = Announcer(self._view.callouts, self.frame.effects, labels)
        if labels.remote:
            labels.remote.on_sent.append(lambda move: announcer.moved(move, session.state))
        session.on_input.append(self._announce)
        session.on_step.append(announcer.stepped)

    @property
    def music(self) -> Music:
        match = self._session.state
        if match.over:
            return SILENCE
        if match.hills and match.seconds_left <= match.hills.rules.final_phase:
            return Music(BOSS_THEME, 1 if match.seconds_left <= LAST_SECONDS else 0.7)
        rules = match.rules
        gone = match.second / rules.seconds if match.hills else max(match.score) / rules.target
        return Music(match.seed % BOSS_THEME, 0.2 + 0.8 * gone)

    def build(
        self,
        area: Rect,
        flanks: Callable[[Rect, Rect], Sequence[Widget]] = lambda left, right: (),
        below: Callable[[Rect], Sequence[Widget]] = lambda area: (),
    ) -> list[Widget]:
        return self.frame.build(area, flanks, below)

    def update(self, elapsed: float) -> bool:
        return self.frame.update(elapsed) | self._view.callouts.age(elapsed)

    def _style(self) -> FrameStyle:
        session, rules = self._session, self._session.state.rules
        style = FrameStyle(
            f"Tracks are ground. Hold more of it to score. First to {rules.target} wins.",
            lambda tick: clock(rules.seconds - tick // SECOND),
            "{:,} ground",
            (100, 128),
            flanked=self._labels.humans,
        )
        if not rules.hills:
            return style
        return style._replace(
            goal="Tracks are ground. Each hill in which you have more scores every second.",
            draw_middle=lambda canvas, room: draw_clock_and_lamps(
                canvas, room, session.state, self._view.look()
            ),
        )

    def _announce(self, one: Input) -> None:
        """A player's own move online was announced when it was sent."""
        if not (self._labels.remote and one.seat in self._labels.humans):
            self._announcer.moved(one.move, self._session.state)
