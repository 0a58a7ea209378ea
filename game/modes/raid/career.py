"""What a player has earned over all their runs. It is worked out from a tally of each run."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import asdict, replace

from game.flight.ships import ShipType, Upgrade
from game.formats.digest import of_text
from game.modes.raid.content import CURRENT_RULES
from game.modes.raid.content.feats import FEATS, Feat, Tally
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.rule_set import Enemy
from game.modes.raid.rules.script import KEY
from game.modes.raid.rules.state import DONE
from game.storage import paths
from game.storage.records import RecordFile

_ZOO = [enemy for enemy in CURRENT_RULES.enemies.values() if enemy.worth]
GUIDE: dict[str, Enemy] = {
    enemy.pattern.name: next(one for one in _ZOO if one.pattern.name == enemy.pattern.name)
    for enemy in _ZOO
}
"""The field guide's entries: for each pattern's name, the first enemy that is made of it."""


def tally_of(raid: Raid) -> Tally:
    settings, stages = raid.settings, raid.route
    won = stages if raid.progress.share == DONE else stages[:-1]
    run = settings.kind, settings.seed, raid.rules.ship.id, settings.threat, settings.field_name
    counts = {
        key: value for key, value in vars(raid.score).items() if key in Tally.__struct_fields__
    }
    goals = tuple(stage.wave.goal for stage in won)
    won_run = raid.won and settings.routed
    return Tally(of_text(str(run)), won_run, raid.rules.ship.id, settings.threat, goals, **counts)


@dataclass(frozen=True)
class Career:
    runs: tuple[Tally, ...] = ()

    @cached_property
    def zoo(self) -> set[str]:
        return {name for run in self.runs for name in run.zoo if name in GUIDE}

    @cached_property
    def progress(self) -> dict[Feat, int]:
        return {feat: min(feat.target, feat.measure(self.runs)) for feat in FEATS}

    @cached_property
    def missing(self) -> dict[str, Feat]:
        """The feats that are not done, by what they unlock."""
        return {feat.unlocks: feat for feat, done in self.progress.items() if done < feat.target}

    @property
    def ships(self) -> list[ShipType]:
        return [ship for ship in CURRENT_RULES.ships.values() if ship.id not in self.missing]

    @property
    def threat(self) -> int:
        """The highest that may be flown."""
        beaten = max((run.threat for run in self.runs if run.won), default=-1)
        return min(beaten + 1, len(CURRENT_RULES.hardships))

    @property
    def needs_lesson(self) -> bool:
        lesson = CURRENT_RULES.route and CURRENT_RULES.route.lesson.goal
        return not any(lesson in run.goals for run in self.runs)

    @property
    def locked(self) -> tuple[str, ...]:
        """The ids of the cards that cannot be offered yet."""
        return tuple(card.id for card in CURRENT_RULES.upgrades.values() if self._locks(card))

    @property
    def earned(self) -> list[str]:
        """Each thing, in words. Those in the guide are just their patterns' names."""
        threats = [f"Threat {level}" for level in range(1, self.threat + 1)]
        feats = [prize(feat) for feat in FEATS if feat.unlocks not in self.missing]
        return [*threats, *feats, *(name for name in GUIDE if name in self.zoo)]

    @property
    def share(self) -> float:
        return len(self.earned) / (len(CURRENT_RULES.hardships) + len(FEATS) + len(GUIDE))

    @property
    def nearest(self) -> Feat | None:
        return max(
            self.missing.values(), key=lambda one: self.progress[one] / one.target, default=None
        )

    def after(self, run: Tally) -> Career:
        return Career(tuple(_merged([*self.runs, run])))

    def without(self, run: Tally) -> Career:
        """As it was before a run that is being resumed. A new run has earned nothing yet."""
        resumed = bool(run.goals)
        return Career(tuple(one for one in self.runs if one.id != run.id)) if resumed else self

    def _locks(self, card: Upgrade) -> bool:
        name = card.seed.patterns[0].name if card.seed else ""
        return card.id in self.missing or (name in GUIDE and name not in self.zoo)


def prize(feat: Feat) -> str:
    if ship := CURRENT_RULES.ships.get(feat.unlocks):
        return f"The ship {ship.name}"
    return f"The upgrade {CURRENT_RULES.upgrades[feat.unlocks].name}"


class CareerFile(RecordFile[Tally]):
    version, title, key, row_type = 1, "file of Raid's progress", "runs", Tally

    @staticmethod
    def path() -> Path:
        return paths.mode_folder(KEY) / "progress.toml"

    @property
    def career(self) -> Career:
        return Career(tuple(self.rows))

    def kept(self, rows: list[Tally]) -> list[Tally]:
        return _merged(rows)


def _merged(runs: list[Tally]) -> list[Tally]:
    """A run is entered again and again as it goes on, and a seed may be flown twice."""
    merged: dict[str, Tally] = {}
    for run in runs:
        old = merged.get(run.id, run)
        best = {key: max(value, getattr(old, key)) for key, value in asdict(run).items()}
        extra = Counter(run.goals) - Counter(old.goals)
        goals, zoo = (*old.goals, *extra.elements()), (*dict.fromkeys(old.zoo + run.zoo),)
        merged[run.id] = replace(Tally(**best), goals=goals, zoo=zoo)
    return [*merged.values()]
