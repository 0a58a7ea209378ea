"""Which events to show in a predicted game, where a tick may be run several times."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from game.flight.events import Event
from game.flight.geometry import SECOND

_PATIENCE = SECOND // 3
"""A predicted event may come true this many ticks late, and still be the same event."""
_Kind = tuple[type[Event], int | None]


class NewEvents:
    """Gives each event once: when it is first predicted, or else when it is confirmed."""

    def __init__(self, never_predicted: tuple[type[Event], ...]) -> None:
        self._never_predicted = never_predicted
        self._confirmed: list[Event] = []
        self._given: list[tuple[int, _Kind]] = []
        """The events that were given before they were confirmed, each with its tick."""

    def confirm(self, world: Any) -> None:
        self._given = [one for one in self._given if one[0] + _PATIENCE >= world.tick]
        for event in world.events:
            if given := next((one for one in self._given if one[1] == _kind(event)), None):
                self._given.remove(given)
            else:
                self._confirmed.append(event)

    def take(self, predicted: Sequence[Any]) -> tuple[Event, ...]:
        """`predicted` are the states after the last confirmed one, as they are now."""
        new, self._confirmed = self._confirmed, []
        given = Counter(kind for _, kind in self._given)
        for world in predicted:
            for event in world.events:
                given[kind := _kind(event)] -= 1
                if given[kind] < 0 and not isinstance(event, self._never_predicted):
                    self._given.append((world.tick, kind))
                    new.append(event)
        return tuple(new)


def _kind(event: Event) -> _Kind:
    return type(event), event.seat
