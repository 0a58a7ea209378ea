"""What a player can achieve over many runs. Each feat unlocks a ship or an upgrade."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from game.formats.tables import Count
from game.modes.raid.content import bosses


class Tally(Struct, frozen=True, omit_defaults=True):
    """What one run has achieved. Its numbers are named as in `Score`."""

    id: str
    won: bool = False
    ship: str = ""
    threat: Count = 0
    goals: tuple[str, ...] = ()
    """That of each wave that was won."""
    zoo: tuple[str, ...] = ()
    by_life: Count = 0
    wholes: Count = 0
    harvested: Count = 0
    grazes: Count = 0
    planted: Count = 0
    direct_hits: Count = 0
    lost: Count = 0
    picked_up: Count = 0
    best_planting: Count = 0
    best_multiplier: Count = 0


Runs = Sequence[Tally]


class Feat(NamedTuple):
    unlocks: str
    """The id of a ship or an upgrade."""
    text: str
    """With `{}` for the target."""
    target: int
    measure: Callable[[Runs], int]

    @property
    def words(self) -> str:
        return self.text.format(self.target)


def _total(runs: Runs, of: str) -> int:
    return sum(getattr(run, of) for run in runs)


def _best(runs: Runs, of: str) -> int:
    return max((getattr(run, of) for run in runs), default=0)


def _stops(runs: Runs, goals: Sequence[str]) -> list[str]:
    return [goal for run in runs for goal in run.goals if goal in goals]


def _kinds_turned(runs: Runs) -> int:
    return len({name for run in runs for name in run.zoo})


def _ships_that_won(runs: Runs) -> int:
    return len({run.ship for run in runs if run.won})


_BOSSES = [goal.id for goal in bosses.OF_THE_ROUTE]

FEATS = (
    Feat("harpoon", "Beat a boss", 1, lambda runs: len(_stops(runs, _BOSSES))),
    Feat("mason", "Plant {:,} patterns", 900, partial(_total, of="planted")),
    Feat("forager", "Take {:,} pick-ups", 200, partial(_total, of="picked_up")),
    Feat("sapper", "Have {:,} near misses", 140, partial(_total, of="grazes")),
    Feat("hermit", "Turn {:,} cells with Life", 61_000, partial(_total, of="by_life")),
    Feat("contagion", "Turn {:,} cells with Life", 3000, partial(_total, of="by_life")),
    Feat("martyr", "Turn {:,} enemies whole", 720, partial(_total, of="wholes")),
    Feat("thunder", "Turn {:,} cells with one pattern", 300, partial(_best, of="best_planting")),
    Feat("capacitor", "Raise the multiplier to {}", 9, partial(_best, of="best_multiplier")),
    Feat("overclock", "Score {:,} direct hits", 1750, partial(_total, of="direct_hits")),
    Feat("will", "Lose {} ships", 29, partial(_total, of="lost")),
    Feat("dawn", "Grow {} gardens", 12, lambda runs: len(_stops(runs, ["garden"]))),
    Feat("dynamo", "Score {:,} direct hits", 1170, partial(_total, of="direct_hits")),
    Feat("reaper", "Harvest {:,} cells", 18_300, partial(_total, of="harvested")),
    Feat("drill", "Beat {} bosses", 12, lambda runs: len(_stops(runs, _BOSSES))),
    Feat("trail", "Win {} stops", 110, lambda runs: sum(len(run.goals) for run in runs)),
    Feat("volley", "Plant {:,} patterns", 4900, partial(_total, of="planted")),
    Feat("static", "Have {:,} near misses", 295, partial(_total, of="grazes")),
    Feat("orchard", "Turn {} kinds of enemy whole", 20, _kinds_turned),
    Feat("twin", "Beat all {} bosses", 6, lambda runs: len({*_stops(runs, _BOSSES)})),
    Feat("thumb", "Win a run", 1, partial(_total, of="won")),
    Feat("halo", "Win with {} different ships", 4, _ships_that_won),
    Feat("fuse", "Win at threat {}", 5, lambda runs: _best([r for r in runs if r.won], "threat")),
)  # fmt: skip
