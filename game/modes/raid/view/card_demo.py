"""The yard in which a card or a ship shows what it does."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from game.engine import Edge
from game.formats import picture
from game.formats.level import Level
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.rule_set import RuleSet
from game.modes.raid.rules.script import KEY, Part, Script, Wave
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.modes.raid.rules.state import Phase
from game.modes.raid.view.scenery import RaidScenery
from game.screens.flight.cards import LARGE_YARD, CardDemo, yard_for
from game.view.look import Look

_GARDEN = picture.read("BB...B..\nBB..B.B.\n.....B..\n........\n.BB.....\nB..B..BB\n.BB...BB")
_TARGETS = (
    Part("spaceship", (-7, -2), pose=4),
    Part("glider", (-9, -12), pose=1),
    Part("bomb", (-11, 6)),
)
"""From the middle of the yard's right edge."""


def card_demo(
    rules: RuleSet,
    demo: str,
    look: Callable[[], Look],
    ranks: Sequence[str] = (),
    *,
    large: bool = False,
) -> CardDemo:
    """`ranks` has an upgrade's id for each rank."""
    return CardDemo(_yard(rules, demo, tuple(ranks), large=large), RaidScenery(), demo, look)


def _yard(rules: RuleSet, demo: str, upgrades: tuple[str, ...], *, large: bool) -> Raid:
    cards = (rules.upgrades[name].seed for name in upgrades)
    seeds = (seed for seed in (*rules.ship.seeds, *cards) if seed and seed.id == demo)
    box = LARGE_YARD if large else yard_for(next(seeds, None))
    middle, right = box.height // 2, box.width
    parts = [one._replace(at=(right + one.at[0], middle + one.at[1])) for one in _TARGETS]
    parts.append(Part("wall", (14, box.height - 2), size=(12, 2)))
    wave = Wave(quota=9999, speed=18, pace=0, parts=tuple(parts), gentle=True)
    script = Script((wave,), start=(10, middle), upgrades=upgrades)
    marks = {"B": _GARDEN.marks["B"].moved(16, middle + 3)}
    level = Level(marks, box, Edge.DEAD, sections={KEY: script})
    run = rules.run._replace(rare_mutants=0, first_upgrades=())
    rules = replace(rules, spawning=rules.spawning._replace(part_warning=1), run=run)
    raid = Raid.start(RunSettings(rules, RunKind.MISSION, (level,), seed=1))
    raid.progress.phase, raid.lives, raid.events = Phase.FIGHT, 9, ()
    raid.ships[0].energy = raid.ships[0].stats.most_energy
    return raid
