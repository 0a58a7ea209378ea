"""A run of Raid at one tick."""

from __future__ import annotations

from collections import Counter
from copy import copy
from dataclasses import dataclass
from typing import ClassVar

from game.engine import BadInput, Board, Chance
from game.flight.geometry import SECOND, Point
from game.flight.ships import ShipInput
from game.modes.raid.rules import waves
from game.modes.raid.rules.field import Field
from game.modes.raid.rules.script import KEY
from game.modes.raid.rules.settings import RunSettings, Stage
from game.modes.raid.rules.state import (
    Bolt,
    Choose,
    Event,
    EventType,
    Phase,
    Pickup,
    Progress,
    Resign,
    Score,
    Ship,
    SpawnedEnemy,
)
from game.modes.raid.rules.upgrades import Upgrade

LONGEST_RUN = 3600 * SECOND


@dataclass
class Raid:
    """`act` and `step` hand a copy to the rules to change. Once returned, a state never changes."""

    mode: ClassVar[str] = KEY

    settings: RunSettings
    stage: Stage
    field: Field
    ships: list[Ship]
    lives: int
    ranks: Counter[Upgrade]
    progress: Progress
    score: Score
    tick: int = 0
    wave: int = 0
    """How many are behind it."""
    shields: int = 0
    offer: tuple[Upgrade, ...] = ()
    bolts: tuple[Bolt, ...] = ()
    arrivals: tuple[SpawnedEnemy, ...] = ()
    enemies: tuple[SpawnedEnemy, ...] = ()
    pick_ups: tuple[Pickup, ...] = ()
    events: tuple[Event, ...] = ()
    """Of the tick that led here."""

    @staticmethod
    def start(plan: RunSettings) -> Raid:
        if not (stage := plan.stage(0)):
            raise BadInput("there is no wave to fly")
        ships = [Ship(0, 0, ShipInput(seat)) for seat in range(plan.players)]
        field, ranks = Field.of(stage.board(plan.seed)), Counter(stage.script.upgrades)
        raid = Raid(plan, stage, field, ships, plan.lives, ranks, Progress(), Score())
        waves.begin(raid, stage)
        return raid

    @property
    def board(self) -> Board:
        return self.field.board

    @property
    def over(self) -> bool:
        return self.progress.phase in (Phase.WON, Phase.LOST) or self.tick >= LONGEST_RUN

    @property
    def won(self) -> bool:
        return self.progress.phase is Phase.WON

    @property
    def between_waves(self) -> bool:
        return self.progress.phase is Phase.CHOOSING

    def act(self, move: ShipInput | Choose | Resign) -> Raid:
        raid = self._draft()
        if isinstance(move, ShipInput):
            raid.ships[move.seat].input = move
        elif isinstance(move, Resign):
            raid.lives, raid.offer = 0, ()
        elif move.place < len(self.offer):
            waves.choose(raid, self.offer[move.place])
        else:
            raise BadInput("that upgrade is not on offer")
        return raid

    def step(self) -> Raid:
        raid = self._draft()
        raid.tick, raid.events = self.tick + 1, ()
        waves.advance(raid)
        return raid

    def tell(self, what: EventType, at: Point, amount: int = 0, about: object = None) -> None:
        self.events += (Event(what, at, amount, about),)

    def chance(self, *key: int | str) -> Chance:
        """By the wave and not the tick, so that a seed deals everyone the same cards."""
        return Chance(self.settings.seed, self.wave, *key)

    def _draft(self) -> Raid:
        raid = copy(self)
        raid.ships, raid.progress, raid.score = (
            [*map(copy, self.ships)],
            copy(self.progress),
            copy(self.score),
        )
        return raid
