"""A run of Raid at one tick."""

from __future__ import annotations

from collections import Counter
from copy import copy
from dataclasses import dataclass
from typing import ClassVar

from game.engine import BadInput, Board, Chance
from game.modes.raid.rules import waves
from game.modes.raid.rules.field import Field
from game.modes.raid.rules.geometry import SECOND, Point
from game.modes.raid.rules.plan import Plan, Stage
from game.modes.raid.rules.progress import Phase, Progress
from game.modes.raid.rules.score import Score
from game.modes.raid.rules.script import KEY
from game.modes.raid.rules.things import (
    Bolt,
    Choose,
    Event,
    Foe,
    Happening,
    PickUp,
    Resign,
    Ship,
    Steer,
)
from game.modes.raid.rules.upgrades import Upgrade

RULES = 1
"""A replay says under which it was flown."""
LONGEST_RUN = 3600 * SECOND


@dataclass
class Raid:
    """`act` and `step` hand a copy to the rules to change. Once returned, a state never changes."""

    mode: ClassVar[str] = KEY

    plan: Plan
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
    arrivals: tuple[Foe, ...] = ()
    foes: tuple[Foe, ...] = ()
    pick_ups: tuple[PickUp, ...] = ()
    events: tuple[Event, ...] = ()
    """Of the tick that led here."""

    @staticmethod
    def start(plan: Plan) -> Raid:
        if not (stage := plan.stage(0)):
            raise BadInput("there is no wave to fly")
        ships = [Ship(0, 0, Steer(seat)) for seat in range(plan.players)]
        field, ranks = Field.of(stage.board(plan.seed)), Counter(stage.script.upgrades)
        raid = Raid(plan, stage, field, ships, plan.ships, ranks, Progress(), Score())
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
    def resting(self) -> bool:
        return self.progress.phase is Phase.CHOOSING

    def act(self, move: Steer | Choose | Resign) -> Raid:
        raid = self._draft()
        if isinstance(move, Steer):
            raid.ships[move.seat].steer = move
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

    def tell(self, what: Happening, at: Point, amount: int = 0, about: object = None) -> None:
        self.events += (Event(what, at, amount, about),)

    def chance(self, *key: int | str) -> Chance:
        """By the wave and not the tick, so that a seed deals everyone the same cards."""
        return Chance(self.plan.seed, self.wave, *key)

    def _draft(self) -> Raid:
        raid = copy(self)
        raid.ships, raid.progress, raid.score = (
            [*map(copy, self.ships)],
            copy(self.progress),
            copy(self.score),
        )
        return raid
