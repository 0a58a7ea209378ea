"""Ties a screen of flight to a match on a server, which it shows as it is predicted."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from game.flight.events import Event
from game.flight.geometry import SECOND
from game.flight.moves import Choose
from game.flight.new_events import NewEvents
from game.flight.ships import ShipInput, copy
from game.screens.flight import controls
from game.screens.flight.cards import Choice
from game.screens.flight.controls import Device
from game.screens.flight.field_view import FieldView
from game.screens.flight.strip import STRIP_HEIGHT
from game.screens.match.labels import MatchLabels
from game.screens.readouts import draw_notice
from game.screens.screen import Screen
from game.session.session import Session
from game.session.state import Controller
from game.ui.canvas import Canvas
from game.ui.intents import Intent, legend
from game.ui.layout import cut_top
from game.ui.widget import Drawing, Widget

_QUALITIES = {0.12: "Good line", 0.25: "Fair line"}
"""By the longest round trip, in seconds."""
_HURRY = SECOND // 2
"""Ticks that are further behind the server than this pass unseen and unheard."""


class OnlineFlight:
    def __init__(
        self, screen: Screen, labels: MatchLabels, never_predicted: tuple[type[Event], ...]
    ) -> None:
        match = labels.remote
        assert match and match.rollback and match.pacing
        self._screen, self._host, self._notice = screen, screen.host, labels.notice
        self.match, self._rollback, self._pacing = match, match.rollback, match.pacing
        self.session: Session[Any] = Session(self._rollback.state)
        """What is shown. It never runs by itself, and each event is in only one of its states."""
        self._new_events = partial(NewEvents, never_predicted)
        self._events, self._hurried = self._new_events(), False
        self._offer: Screen | None = None
        self._pausing = False
        match.session.on_step.append(lambda before, after: self._events.confirm(after))
        match.on_refusal.append(partial(self._host.say, bad=True))
        self._rollback.on_step.append(self._show)

    @property
    def devices(self) -> dict[int, Device]:
        return {} if self.match.seat is None else {self.match.seat: controls.EVERYTHING}

    @property
    def offers(self) -> bool:
        """Whether the choice that the match waits for should come up now."""
        match = self.match
        return match.turn is not None and match.caught_up and not (match.move_pending or match.end)

    @property
    def pause_text(self) -> str:
        if self.match.seat is None:
            return "The game goes on."
        minutes = self.match.online.pause_time // 60
        time = "a minute" if minutes == 1 else f"{minutes} minutes"
        return f"Everybody waits for you. You may pause for {time} in all."

    def watch(self, field: FieldView[Any]) -> None:
        """Call it once the player has been attached to the session."""
        self._field, field.ahead = field, lambda: self._pacing.ahead
        self._rollback.on_correction.append(field.correct)
        for seat, player in self.session.controllers.items():
            self._rollback.controller = _UnlessCovered(player, seat, lambda: self._covered)

    def offer(self, screen: Callable[[Choice], Screen], pause: Callable[[], None]) -> None:
        """Show the choice to everybody, until it has been made by the player whose turn it is."""
        match, seat = self.match, self.match.turn
        assert seat is not None
        whose = "" if seat == match.seat else match.players[seat].name

        def note() -> str:
            seconds = match.seconds_to_move
            left = f"{whose} has" if whose else "You have"
            return self._notice() or ("" if seconds is None else f"{left} {seconds} s to choose.")

        self._offer = screen(Choice(lambda place: match.play(Choose(place)), pause, whose, note))
        self._host.push(self._offer)

    def background_update(self, elapsed: float) -> None:
        """Any other screen on top pauses the match, for as long as the server allows."""
        pausing = self._covered and self._host.stack[-1] is not self._offer
        if pausing != self._pausing:
            self._pausing = pausing
            self.match.pause(paused=pausing)
        if self._covered:
            self._field.age(elapsed)

    def build(self, area: Rect) -> Widget:
        """The notice lies over the figures, so that the players can see the field that waits."""

        def draw(canvas: Canvas, rect: Rect) -> None:
            draw_notice(canvas, rect, "" if self._covered else self._notice())

        return Drawing(cut_top(area.copy(), STRIP_HEIGHT + 6), draw)

    def legend(self) -> Sequence[Intent]:
        trip = self._pacing.round_trip
        quality = next((word for most, word in _QUALITIES.items() if trip < most), "Poor line")
        return [legend(f"{round(1000 * trip, -1):.0f} ms", quality)]

    @property
    def _covered(self) -> bool:
        return self._host.stack[-1] is not self._screen

    def _show(self, _: object, state: Any) -> None:
        session, before, shown = self.session, self.session.state, copy(state)
        if self._offer in self._host.stack:
            self._host.show(*(one for one in self._host.stack if one is not self._offer))
        hurried, self._hurried = self._hurried, self.match.behind > _HURRY
        if self._hurried:
            self._events = self._new_events()
        shown.events = self._events.take(self._rollback.predicted)
        session.show(shown)
        if hurried and not self._hurried:
            session.on_seek(before)
        elif not self._hurried:
            session.on_step(before, shown)


class _UnlessCovered:
    """A `Controller` that lets go while a menu has the keys."""

    def __init__(self, player: Controller, seat: int, covered: Callable[[], bool]) -> None:
        self._player, self._seat, self._covered = player, seat, covered

    def look(self, state: Any) -> None:
        self._player.look(state)

    def think(self, seconds: float) -> None:
        pass

    def ready(self, state: Any) -> bool:
        return True

    def move(self, state: Any) -> object | None:
        if not self._covered():
            return self._player.move(state)
        held = state.ships[self._seat].input
        idle = ShipInput(self._seat, aim=held.aim, slot=held.slot)
        return None if idle == held else idle
