"""Finds the moment that decided a round, as it is played."""

from collections import deque

from game.flight.geometry import SECOND
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import Downed, Phase, side_of
from game.rules.match import Side, ahead

_BEFORE, _AFTER = 3 * SECOND // 2, SECOND // 2
_TOOK_THE_LEAD, _DOWNED_A_SHIP = 2, 1
_EARLY = 8 * SECOND
"""A lead that is taken sooner than this is not yet worth anything."""


class Highlights:
    """It is when the winner took the lead for good, or else their last down, or else the end."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._recent: deque[Dogfight] = deque(maxlen=_BEFORE + _AFTER)
        self._due: dict[int, tuple[Side, int]] = {}
        """By the tick at which a clip is complete: whose moment it is, and how much it counts."""
        self._best: dict[Side, tuple[int, list[Dogfight]]] = {}

    def record(self, before: Dogfight, fight: Dogfight) -> None:
        if fight.phase is Phase.BRIEFING:
            self.forget()
        if before.phase is not Phase.FIGHT:
            return
        self._recent.append(fight)
        for event in fight.events:
            if isinstance(event, Downed) and event.seat is not None:
                self._due[fight.tick + _AFTER] = side_of(event.seat).rival, _DOWNED_A_SHIP
        leader = _leader(fight)
        if leader is not None and leader is not _leader(before) and fight.fought > _EARLY:
            self._due[fight.tick + _AFTER] = leader, _TOOK_THE_LEAD
        for tick in [one for one in self._due if one <= fight.tick or not fight.under_way]:
            side, weight = self._due.pop(tick)
            if weight >= self._best.get(side, (0, []))[0]:
                self._best[side] = weight, [*self._recent]

    def of(self, fight: Dogfight) -> tuple[str, list[Dogfight]]:
        """A title and the states of the moment, for a round that has just ended."""
        winner = _leader(fight)
        if winner is None or winner not in self._best:
            return "The last seconds", [*self._recent]
        weight, states = self._best[winner]
        what = "takes the lead" if weight == _TOOK_THE_LEAD else "makes sure of it"
        return f"{str(winner).title()} {what}", states


def _leader(fight: Dogfight) -> Side | None:
    """Of the round or, in the last one, of the match."""
    return fight.leader if fight.is_last_round else ahead(fight.points[-1])
