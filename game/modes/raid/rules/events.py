"""What can happen in a run, beside the events of flight."""

from dataclasses import dataclass

from game.flight.events import Event
from game.flight.machines import Placed
from game.modes.raid.rules.rule_set import Enemy, PickupType
from game.modes.raid.rules.state import SpawnedEnemy


class WaveBegun(Event):
    """A wave's briefing has begun."""


class BossPhaseBegun(Event):
    """The parts of a boss's next phase have been announced."""


class EnemyAnnounced(Event):
    """An enemy is about to land."""


class ZoneDamaged(Event):
    """There is red in the zone."""


class ZoneLost(Event):
    """On a route, the zone has taken all the damage that it can. That costs a ship."""


class LifeWon(Event):
    """The players have earned another ship."""


@dataclass(frozen=True)
class EnemyLanded(Event):
    enemy: SpawnedEnemy


@dataclass(frozen=True)
class ShipHit(Event):
    shielded: bool
    cause: Enemy | None = None
    """The enemy that did it, if that is known."""
    debris: bool = False
    """Whether that had lost its shape."""


@dataclass(frozen=True)
class PickedUp(Event):
    pickup: PickupType


@dataclass(frozen=True)
class EnemyTurned(Event):
    """All of it has become blue before it lost its shape."""

    enemy: Enemy
    points: int
    placed: Placed


@dataclass(frozen=True)
class PartBeaten(Event):
    """A held enemy, or a part of a boss, has been turned."""

    enemy: Enemy
    points: int


@dataclass(frozen=True)
class MachineHit(Event):
    """Life has run into a held enemy."""

    damage: int


@dataclass(frozen=True)
class WaveWon(Event):
    points: int
