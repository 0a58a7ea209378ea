"""The pause between two waves, where a whole run is a few numbers."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from game.engine import BadInput
from game.modes.raid.rules import waves
from game.modes.raid.rules.field import Field
from game.modes.raid.rules.geometry import middle
from game.modes.raid.rules.plan import Plan
from game.modes.raid.rules.progress import Progress
from game.modes.raid.rules.score import Score
from game.modes.raid.rules.state import Raid
from game.modes.raid.rules.things import Ship, Steer
from game.modes.raid.rules.upgrades import Upgrade


class Rest(NamedTuple):
    tick: int
    wave: int
    lives: int
    shields: int
    seeds: tuple[int, ...]
    upgrades: tuple[Upgrade, ...]
    score: Score

    @staticmethod
    def of(raid: Raid) -> "Rest":
        seeds, upgrades = tuple(s.seeds for s in raid.ships), tuple(sorted(raid.ranks.elements()))
        return Rest(raid.tick, raid.wave, raid.lives, raid.shields, seeds, upgrades, raid.score)

    def resumed(self, plan: Plan) -> Raid:
        """With the upgrades on offer."""
        stage = plan.stage(self.wave)
        if not (stage and plan.stage(self.wave + 1) and len(self.seeds) == plan.players):
            raise BadInput(f"there is no such rest after wave {self.wave + 1}")
        field = Field.of(stage.board(plan.seed))
        at = field.terrain.nearest_room(*(middle(side // 2) for side in field.terrain.box.size))
        ships = [Ship(*at, Steer(seat), seeds) for seat, seeds in enumerate(self.seeds)]
        kept = self.lives, Counter(self.upgrades), Progress(share=1000), replace(self.score)
        raid = Raid(plan, stage, field, ships, *kept, self.tick, self.wave, self.shields)
        waves.move_on(raid)
        return raid


class Rests:
    """A session's `Past`: it can go back, or on, to the start of any wave."""

    def __init__(self, first: Raid, known: Iterable[Rest] = ()) -> None:
        self._first = first
        self.by_tick = {rest.tick: rest for rest in known}

    def note(self, state: Raid) -> None:
        if state.resting:
            self.by_tick[state.tick] = Rest.of(state)

    def edited(self, before: Raid, after: Raid) -> Raid:
        return after

    def start(self, now: Raid, tick: int) -> Raid:
        latest = max((at for at in self.by_tick if at <= tick), default=0)
        return self.by_tick[latest].resumed(now.plan) if latest else self._first
