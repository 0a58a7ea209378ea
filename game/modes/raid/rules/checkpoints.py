"""The pause between two waves, where a whole run is a few numbers."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from game.engine import BadInput
from game.flight.geometry import middle
from game.flight.ships import ShipInput
from game.modes.raid.rules import waves
from game.modes.raid.rules.field import Field
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.settings import RunSettings
from game.modes.raid.rules.state import Progress, Score, Ship
from game.modes.raid.rules.upgrades import Upgrade


class Checkpoint(NamedTuple):
    tick: int
    wave: int
    lives: int
    shields: int
    seeds: tuple[int, ...]
    upgrades: tuple[str, ...]
    score: Score

    @staticmethod
    def of(raid: Raid) -> "Checkpoint":
        seeds, upgrades = tuple(s.seeds for s in raid.ships), tuple(sorted(raid.ranks.elements()))
        return Checkpoint(
            raid.tick, raid.wave, raid.lives, raid.shields, seeds, upgrades, raid.score
        )

    def resumed(self, plan: RunSettings) -> Raid:
        """With the upgrades on offer."""
        stage = plan.stage(self.wave)
        if not (stage and plan.stage(self.wave + 1) and len(self.seeds) == plan.players):
            raise BadInput(f"there is no such rest after wave {self.wave + 1}")
        field = Field.of(stage.board(plan.seed))
        at = field.terrain.nearest_room(*(middle(side // 2) for side in field.terrain.box.size))
        ships = [Ship(*at, ShipInput(seat), seeds) for seat, seeds in enumerate(self.seeds)]
        kept = (
            self.lives,
            Counter(map(Upgrade, self.upgrades)),
            Progress(share=1000),
            replace(self.score),
        )
        raid = Raid(plan, stage, field, ships, *kept, self.tick, self.wave, self.shields)
        waves.move_on(raid)
        return raid
