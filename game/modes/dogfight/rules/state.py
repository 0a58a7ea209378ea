"""The data of a Dogfight: its settings, its state at one tick, and the events that only it has."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Annotated, NamedTuple

from msgspec import Meta

from game.engine import Board, Box, Chance
from game.flight.events import Event
from game.flight.field import Field
from game.flight.geometry import Point
from game.flight.machines import Placed, Planting
from game.flight.ships import Bolt, Ship
from game.formats.level import Level
from game.modes.dogfight.rules import maps
from game.modes.dogfight.rules.dangers import Dangers
from game.modes.dogfight.rules.rule_set import RuleSet
from game.rules.hills import Round
from game.rules.match import Pair, Side, ahead

MOST_SHIPS_A_SIDE = 2


@dataclass(frozen=True, eq=False)
class DogfightSettings:
    level: Level
    seed: int
    rules: RuleSet
    ships_a_side: Annotated[int, Meta(ge=1, le=MOST_SHIPS_A_SIDE)] = 1
    lesson: bool = False
    """Whether blue practises before the first round."""

    @cached_property
    def map(self) -> Level:
        return maps.MAPS.map_of(self.level)


def side_of(seat: int) -> Side:
    """Red and blue have the seats in turn."""
    return Side(seat % 2)


class Phase(Enum):
    PRACTICE = auto()
    BRIEFING = auto()  # The ships wait at their starts.
    FIGHT = auto()
    ENDED = auto()
    CHOOSING = auto()
    OVER = auto()


class Damage(NamedTuple):
    hits: int = 0
    last_hit: int = 0
    """A tick."""


class Bomb(NamedTuple):
    """One of plain cells that has been announced."""

    placed: Placed
    lands: int


class Hit(Event):
    """A bolt has hit that ship, and has not downed it."""


@dataclass(frozen=True)
class Downed(Event):
    by_cells: bool
    points: int
    """What the other side gets for it."""


class Returned(Event):
    """A downed ship is back at its start."""


class BombLanded(Event):
    """A bomb of plain cells has landed."""


@dataclass(frozen=True)
class HillScored(Event):
    side: Side
    points: int
    taken: bool
    """Whether the side did not have it a second ago."""


@dataclass
class DogfightState(ABC):
    """What the rules and the hooks of cards read and change. It is flight's `World`."""

    settings: DogfightSettings
    field: Field
    dangers: Dangers
    ships: list[Ship]
    starts: tuple[Point, ...] = ()
    damage: tuple[Damage, ...] = ()
    """Like the ships and their starts, by seat."""
    tick: int = 0
    phase: Phase = Phase.BRIEFING
    since: int = 0
    """The tick in which the phase began."""
    lesson_step: int = 0
    points: tuple[Pair, ...] = ()
    """Those of each round so far, with this one."""
    course: tuple[Pair, ...] = ((0, 0),)
    """The score after each second of fighting."""
    downs: Pair = (0, 0)
    downs_by_cells: Pair = (0, 0)
    """Both count what a side has done to the other."""
    hill_sets: tuple[Round, ...] = ()
    holders: tuple[Side | None, ...] = ()
    """For each hill, the side that had it when it last scored."""
    cards: tuple[tuple[str, ...], ...] = ((), ())
    """By side."""
    offer: tuple[str, ...] = ()
    choosers: tuple[Side, ...] = ()
    """The sides that have yet to take a card, in order."""
    bolts: tuple[Bolt, ...] = ()
    plantings: tuple[Planting, ...] = ()
    bombs: tuple[Bomb, ...] = ()
    events: tuple[Event, ...] = ()
    """What happened in the tick that led here."""

    @abstractmethod
    def emit(self, event: Event) -> None: ...

    @property
    def rules(self) -> RuleSet:
        return self.settings.rules

    @property
    def board(self) -> Board:
        return self.field.board

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def under_way(self) -> bool:
        """Whether the ships can fly."""
        return self.phase in (Phase.FIGHT, Phase.PRACTICE)

    @property
    def round(self) -> int:
        """The first is 1."""
        return len(self.points)

    @property
    def is_last_round(self) -> bool:
        return self.round == len(self.rules.worths)

    @property
    def score(self) -> Pair:
        return sum(red for red, _ in self.points), sum(blue for _, blue in self.points)

    @property
    def leader(self) -> Side | None:
        return ahead(self.score)

    @property
    def fought(self) -> int:
        """The ticks of this round's fight so far."""
        if self.phase is Phase.FIGHT:
            return self.tick - self.since
        return 0 if self.phase in (Phase.PRACTICE, Phase.BRIEFING) else self.rules.round_time

    @property
    def in_finale(self) -> bool:
        return self.phase is Phase.FIGHT and self.fought > self.rules.round_time - self.rules.finale

    @property
    def worth(self) -> int:
        """The number by which points are multiplied just now."""
        return self.rules.worths[self.round - 1] * (1 + self.in_finale)

    @property
    def hills(self) -> Round:
        return self._hills_at(self.fought)

    @property
    def coming_hills(self) -> tuple[Box, ...]:
        """The next hills, if they are shown yet."""
        later = self._hills_at(self.fought + self.rules.hill_notice)
        return () if later is self.hills else later

    def tallies(self) -> list[Pair]:
        """Each side's live cells in each hill."""
        kinds, areas = self.field.kinds, map(self.field.terrain.area, self.hills)
        cells = (kinds.take(area).tobytes() for area in areas)
        return [(one.count(self.ships[0].team), one.count(self.ships[1].team)) for one in cells]

    def hits_on(self, seat: int) -> int:
        """Those that its hull has not yet mended."""
        hits, last_hit = self.damage[seat]
        return hits if self.tick - last_hit < self.rules.mend_time else 0

    def chance(self, *key: int | str) -> Chance:
        return Chance(self.settings.seed, "dogfight", self.round, *key)

    def _hills_at(self, fought: int) -> Round:
        number = max(0, fought - 1) // self.rules.hill_stay
        return self.hill_sets[min(number, len(self.hill_sets) - 1)]
