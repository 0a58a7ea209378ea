"""The living picture on a card: the real rules, in a small yard, with what the card gives."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pygame import Rect

from game.engine import Box, Edge
from game.flight.geometry import FULL_TURN, SECOND
from game.flight.ships import FULL_THROTTLE, ShipInput
from game.formats import picture
from game.formats.level import Level
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.rule_set import RuleSet
from game.modes.raid.rules.script import KEY, Part, Script, Wave
from game.modes.raid.rules.settings import RunKind, RunSettings
from game.modes.raid.rules.state import Phase
from game.modes.raid.view.field_view import FieldView
from game.ui.canvas import Canvas
from game.view.look import Look

_YARD, _LARGE_YARD = Box(0, 0, 44, 28), Box(0, 0, 78, 50)
_LARGE_PATTERN, _DEAR = 12, 240
_LOOP = 5 * SECOND
_MOST_TICKS = 4
"""In one frame, so that a slow machine does not fall ever further behind."""
_GARDEN = picture.read("BB...B..\nBB..B.B.\n.....B..\n........\n.BB.....\nB..B..BB\n.BB...BB")
_TARGETS = (
    Part("spaceship", (-7, -2), pose=4),
    Part("glider", (-9, -12), pose=1),
    Part("bomb", (-11, 6)),
)
"""From the middle of the yard's right edge."""


class CardDemo:
    def __init__(
        self,
        rules: RuleSet,
        demo: str,
        look: Callable[[], Look],
        ranks: Sequence[str] = (),
        *,
        large: bool = False,
    ) -> None:
        """`demo` is "all", or as in an `Upgrade`. `ranks` has an upgrade's id for each rank."""
        self._first = self._raid = _yard(rules, demo, tuple(ranks), large=large)
        ship = self._raid.ships[0]
        self._demo = ship.seeds[0].id if demo == "fire" and not ship.type.gun else demo
        self._view = FieldView(lambda: self._raid, look)
        self._view.announces = self._view.has_words = False
        self._owed = 0.0

    def update(self, elapsed: float) -> None:
        self._view.age(elapsed)
        self._owed = min(_MOST_TICKS, self._owed + elapsed * SECOND)
        while self._owed >= 1:
            self._owed -= 1
            before = self._raid
            if before.tick >= _LOOP * before.board.box.width // _YARD.width:
                self._raid = self._first
                self._view.begin()
            else:
                self._raid = before.act(_controls(before, self._demo)).step()
                self._view.follow(before, self._raid)

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        self._view.rect = rect
        with canvas.clipped(rect):
            self._view.draw(canvas)


def _yard(rules: RuleSet, demo: str, upgrades: tuple[str, ...], *, large: bool) -> Raid:
    cards = (rules.upgrades[name].seed for name in upgrades)
    seeds = (seed for seed in (*rules.ship.seeds, *cards) if seed and seed.id == demo)
    large |= any(max(seed.patterns[0].size) > _LARGE_PATTERN or seed.cost > _DEAR for seed in seeds)
    box = _LARGE_YARD if large else _YARD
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


def _controls(raid: Raid, demo: str) -> ShipInput:
    tick, ship = raid.tick, raid.ships[0]
    if demo == "all":
        slot, turn = tick // 80 % len(ship.seeds), tick // SECOND
        controls = _controls(raid, "fire")._replace(plant=tick % 80 == 10, slot=slot)
        return controls._replace(dash=turn == 4, throttle=FULL_THROTTLE * (turn == 4))
    if demo in ("fly", "dash"):  # In a loop through the garden.
        heading, dash = FULL_TURN // 8 - max(0, tick - 40) * 2, demo == "dash" and tick % 120 == 12
        heading %= FULL_TURN
        return ShipInput(0, heading, FULL_THROTTLE * 3 // 4, heading, dash=dash)
    if demo != "fire":  # A ship that lacks the seed shows its own last one.
        slots = [seed.id for seed in ship.seeds]
        slot = slots.index(demo) if demo in slots else len(slots) - 1
        return ShipInput(0, aim=0, plant=tick % 150 == 20, slot=slot)
    sweep = abs(tick // 2 % 64 - 32) - 16
    return ShipInput(0, aim=sweep % FULL_TURN, fire=tick > SECOND // 2)
