"""What a Clash sounds like, and where it flashes."""

from collections.abc import Collection

import pygame

from game.engine import Layer
from game.modes.clash.rules import Clash
from game.parts.board.view import BoardView
from game.parts.screen import Host
from game.session.inputs import Input
from game.session.session import Session
from game.ui.canvas import Canvas
from game.view.music import SILENCE, Music
from game.view.synth import Cue

FINALE = 150
"""The last generations, in which a bomb decides the most."""
_THEME = 3
_COUNTED, _COUNT_EVERY = 75, 15
_FRAMED_FOR = 15
_CLEAR_LEAD = 10
"""A smaller one changes hands too often to be worth a sound."""


def in_finale(match: Clash) -> bool:
    left = match.settings.limit - match.tick
    return left <= min(FINALE, match.tick) and not match.over


class Effects:
    def __init__(
        self, host: Host, session: Session[Clash], view: BoardView, humans: Collection[Layer]
    ) -> None:
        self._host, self._session, self._view, self._humans = host, session, view, humans
        self._leader: Layer | None = None
        session.on_input.append(self._dropped)
        session.on_step.append(self._stepped)

    @property
    def music(self) -> Music:
        """It rises as time runs out, and while a rival is ahead."""
        match = self._session.state
        if match.over:
            return SILENCE
        if in_finale(match):
            return Music(_THEME, 1)
        behind = self._leader is not None and not self._welcome(self._leader)
        danger = 0.25 + 0.4 * match.tick / match.settings.limit + 0.25 * behind
        return Music(_THEME, danger if self._session.running else 0)

    def update(self, elapsed: float) -> bool:
        flying = bool(self._view.sparks)
        self._view.sparks.age(elapsed)
        return flying

    def draw(self, canvas: Canvas) -> None:
        """Recent drops are framed, because five new cells are lost in a soup."""
        camera, since = self._view.camera, self._session.state.tick - _FRAMED_FOR
        for tick, _, (team, squares) in reversed(self._session.inputs):
            if tick <= since:
                break
            frame = camera.rect(squares.bounds().grown(2))
            pygame.draw.rect(canvas.surface, team.colour, frame, canvas.px(2), canvas.px(10))
        self._view.sparks.draw(canvas.surface, camera)

    def _dropped(self, one: Input) -> None:
        team, box = one.move.team, one.move.squares.bounds()
        middle = box.x + box.width / 2, box.y + box.height / 2
        cue = Cue.PLACE if team in self._humans else Cue.RIVAL_PLACE
        self._host.sound(cue, middle[0] / self._session.state.board.box.width)
        if not self._host.look.calm:
            self._view.sparks.burst(middle, team.colour, 14)
            self._view.sparks.flash(middle, team.colour)

    def _stepped(self, before: Clash, after: Clash) -> None:
        leader, left = after.leader, after.settings.limit - after.tick
        if after.over:
            self._host.sound(Cue.VICTORY if leader and self._welcome(leader) else Cue.DEFEAT)
        elif in_finale(after) and not in_finale(before):
            self._host.sound(Cue.WARNING)
        elif left <= _COUNTED and left % _COUNT_EVERY == 0:
            self._host.sound(Cue.COUNT)
        elif leader and leader != self._leader and after.lead(leader) >= _CLEAR_LEAD:
            self._host.sound(Cue.LEAD_WON if self._welcome(leader) else Cue.LEAD_LOST)
            self._leader = leader

    def _welcome(self, leader: Layer) -> bool:
        return leader in self._humans or not self._humans
