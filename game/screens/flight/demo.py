"""Bots in flight, as the picture on a menu's card."""

from collections.abc import Callable
from typing import Any

from pygame import Rect

from game.flight.geometry import SECOND
from game.screens.flight.field_view import FieldView, Scenery
from game.screens.screen import Host
from game.session.session import Session
from game.ui.canvas import Canvas

_SKIPPED = 5 * SECOND


class Demo:
    """It hurries through the first seconds of a fight, as fast as the frames have time for."""

    def __init__(
        self,
        host: Host,
        begin: Callable[[], Session[Any]],
        ended: Callable[[Any], bool],
        scenery: Scenery[Any],
    ) -> None:
        self._host, self._new_session, self._ended = host, begin, ended
        self._begin()
        self._field = FieldView(lambda: self._session.state, lambda: host.look, scenery)
        self._field.announces = self._field.has_words = False
        self._field.ahead = lambda: self._session.ahead

    def update(self, elapsed: float) -> bool:
        if self._ended(self._session.state):
            self._begin()
            self._field.begin()
        session, before = self._session, self._session.state
        while session.state.tick < _SKIPPED and self._host.budget.has_time:
            session.advance()
            self._field.age(1 / SECOND)
        session.update(elapsed, self._host.budget)
        self._field.age(elapsed)
        return bool(elapsed) or session.state is not before

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        self._field.draw_close_up(canvas, rect)

    def _begin(self) -> None:
        self._session = self._new_session()
        self._session.on_step.append(lambda *states: self._field.follow(*states))
        self._session.running = True
