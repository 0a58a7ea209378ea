"""What can happen in flight. A game scores these, hooks react to them, and screens show them."""

from dataclasses import KW_ONLY, dataclass

from game.engine.keys import Ints
from game.flight.geometry import Point
from game.flight.machines import Planting


@dataclass(frozen=True)
class Event:
    at: Point
    _: KW_ONLY
    seat: int | None = None
    """The ship that it belongs to, if any."""


class Shot(Event):
    """A ship has fired its gun."""


class DryFire(Event):
    """A ship has tried to fire without enough ammunition."""


class WallHit(Event):
    """A wall has stopped a bolt."""


class Dash(Event):
    """A dash has begun."""


class Dashing(Event):
    """A ship has flown one tick of a dash."""


class Generation(Event):
    """Life has run for one generation."""


class Graze(Event):
    """A ship has narrowly missed one of the rival's cells."""


class Crash(Event):
    """A ship has hit one of the rival's cells. What that costs is up to the game."""


@dataclass(frozen=True)
class Plant(Event):
    """A seed has landed."""

    planting: Planting


@dataclass(frozen=True)
class ChargeTurned(Event):
    """Charged cells have turned some of the rival's."""

    cells: Ints
    planting: Planting | None
    """The pattern that did it, with these cells in its count, if any was near."""


class DirectHit(Event):
    """A pattern has done its work soon after it was planted, or while it was still in flight."""


@dataclass(frozen=True)
class Absorbed(Event):
    """A held planting has eaten the rival's cells that ran into it."""

    cells: int
    planting: Planting


@dataclass(frozen=True)
class Burst(Event):
    radius: int
    cells: Ints
    """Those that changed sides."""

    @property
    def turned(self) -> int:
        return len(self.cells)


@dataclass(frozen=True)
class Harvest(Event):
    cells: Ints
    spare: int
    """The ammunition that did not fit in the magazine."""
