"""The pause between two waves, where a whole run is a few numbers."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from game.engine import BadInput
from game.modes.raid.rules.raid import Raid, end_wave
from game.modes.raid.rules.settings import RunSettings
from game.modes.raid.rules.state import DONE, Score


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
        """The run at this point, with the upgrades on offer."""
        stage = plan.stage(self.wave)
        if not (stage and plan.stage(self.wave + 1) and len(self.seeds) == plan.players):
            raise BadInput(f"there is no such checkpoint after wave {self.wave + 1}")
        raid = Raid.on_bare_field(plan, stage)
        raid.tick, raid.wave, raid.lives, raid.shields = self[:4]
        raid.ranks, raid.score = Counter(self.upgrades), replace(self.score)
        raid.progress.share = DONE
        for ship, seeds in zip(raid.ships, self.seeds, strict=True):
            ship.seeds = seeds
        end_wave(raid)
        return raid
