"""The patterns that a ship can plant. A cost is in energy, and a charge in levels."""

from dataclasses import replace
from functools import partial

from game.flight import planting
from game.flight.content import zoo
from game.flight.content.zoo import PI_HEPTOMINO, R_PENTOMINO, REPLICATOR
from game.flight.events import Absorbed, Generation
from game.flight.geometry import SQUARE
from game.flight.machines import Planting
from game.flight.patterns import Pattern, facing
from game.flight.ships import Seed, Ship, World

COLONY = Seed(
    "colony",
    "Colony",
    "It turns all that is around it, and grows into a blue colony.",
    patterns=(PI_HEPTOMINO, REPLICATOR, R_PENTOMINO),
    radius=6,
)

PI = replace(PI_HEPTOMINO, front=(0, -1))
BOMBS = PI, REPLICATOR, R_PENTOMINO
"""Under a rule in which a seed's own pattern does not work, it grows into one of these."""
_LAUNCH = 40
"""A traveller starts near the ship, at this share of a full throw."""
BLOCK = Pattern("Block", "2o$2o!", 1)


def _digest(world: World, ship: Ship, absorbed: Absorbed, rank: int) -> None:
    if absorbed.planting.name == EATER.patterns[0].name:
        ship.add_energy(8 * absorbed.cells)


def _standing(world: World, ship: Ship, seed: Seed) -> list[Planting]:
    """The ship's plantings of that seed that are still held."""
    now, name = world.field.board.generation, seed.patterns[0].name
    held = (one for one in world.plantings if one.held_until > now and one.owner == ship.seat)
    return [one for one in held if one.name == name]


def _well_up(world: World, ship: Ship, event: Generation, rank: int, most: int) -> None:
    ship.add_energy(min(most, len(_standing(world, ship, WELL))))


def _swarm(world: World, ship: Ship, event: Generation, rank: int, interval: int) -> None:
    terrain, now = world.field.terrain, world.field.board.generation
    for hive in _standing(world, ship, HIVE):
        (x, y), (dx, dy) = hive.centre(now), hive.placed.shape.facing
        at = x + dx * 11 * SQUARE, y + dy * 11 * SQUARE
        if (now - hive.placed.born) % interval == interval // 4 and not terrain.blocks(*at):
            posed = facing(zoo.SPACESHIP, world.field.board.rule, dx, dy)
            planting.place(world, ship, posed, terrain.wrapped(*at), hive.charge)


TORPEDO = Seed(
    "torpedo", "Torpedo", cost=100, charge=8, throw_percent=_LAUNCH,
    text="A spaceship. It flies straight, crosses grates, and bounces off a wall as a glider.",
    patterns=(zoo.SPACESHIP, *BOMBS),
)  # fmt: skip
GRENADE = Seed(
    "grenade", "Grenade", cost=150, charge=3,
    text="A pi-heptomino. It bursts forwards, and its fire turns a crowd.",
    patterns=BOMBS,
)  # fmt: skip
DART = Seed(
    "dart", "Dart", cost=40, charge=8, throw_percent=_LAUNCH,
    text="A glider. It is slow and cheap, and flies on the slant.",
    patterns=(zoo.GLIDER, *BOMBS),
)  # fmt: skip
PLOUGH = Seed(
    "plough", "Plough", cost=180, charge=8, held=96, throw_percent=_LAUNCH,
    text="A heavyweight spaceship. Nothing can break it at first, so it ploughs through a crowd.",
    patterns=(zoo.HEAVYWEIGHT, *BOMBS),
)  # fmt: skip
WILDFIRE = Seed(
    "wildfire", "Wildfire", cost=260, charge=8,
    text="An R-pentomino. It burns for a long time, and throws gliders in all directions.",
    patterns=(R_PENTOMINO, *BOMBS),
)  # fmt: skip
FLARE = Seed(
    "flare", "Flare", cost=90, charge=6,
    text="A diehard. It burns in one small place, and leaves nothing for red to take.",
    patterns=(Pattern("Diehard", "6bo$2o$bo3b3o!"), *BOMBS),
)  # fmt: skip
MINE = Seed(
    "mine", "Mine", cost=45, charge=8,
    text="A toad. It waits, turns whatever comes near, and goes off when that hits it.",
    patterns=(zoo.TOAD, *BOMBS),
)  # fmt: skip
WARD = Seed(
    "ward", "Ward", cost=220, charge=8, held=300,
    text="A pulsar. For a while nothing can break it, and nothing gets past it.",
    patterns=(zoo.PULSAR, *BOMBS),
)  # fmt: skip
FENCE = Seed(
    "fence", "Fence", cost=150, charge=8, held=900,
    text="A pentadecathlon. It guards a long line across your aim, and lasts into the next wave.",
    patterns=(replace(zoo.PENTADECATHLON, front=(0, 1)), *BOMBS),
)  # fmt: skip
EATER = Seed(
    "eater", "Eater", cost=90, charge=8, held=1200,
    text="A small still life. It swallows the red that runs into it, and gives you energy.",
    patterns=(Pattern("Eater", "2o$obo$2bo$2b2o!", 1), *BOMBS),
    hooks={Absorbed: _digest},
)  # fmt: skip
LAYER = Seed(
    "puffer", "Puffer", cost=240, charge=8, held=120, throw_percent=75,
    text="A blinker puffer. It flies straight, and lays a row of charged mines behind it.",
    patterns=(zoo.BLINKER_PUFFER, *BOMBS),
)  # fmt: skip
RAKE = Seed(
    "rake", "Rake", cost=380, charge=8, held=160,
    text="A space rake. It sweeps a wide lane, and sends charged gliders out to the side.",
    patterns=(zoo.SPACE_RAKE, *BOMBS),
)  # fmt: skip
TURRET = Seed(
    "turret", "Turret", cost=450, charge=8, held=900,
    text="A Gosper gun. It fires charged gliders on the slant, and lasts into the next wave.",
    patterns=(replace(zoo.GOSPER_GUN, front=(1, 1)), *BOMBS),
)  # fmt: skip
WALL = Seed(
    "wall", "Wall", cost=60, held=300, wall=True,
    text="A piece of wall. It stops all Life for a while, and your torpedoes bounce off it.",
    patterns=(Pattern("Wall", "11o!", front=(0, 1)),),
)  # fmt: skip
SWEEPER = Seed(
    "sweeper", "Sweeper", cost=230, charge=8, held=110, throw_percent=80,
    text="A Schick engine. It flies straight, and clears a lane twice as wide as a plough's.",
    patterns=(zoo.SCHICK_ENGINE, *BOMBS),
)  # fmt: skip
BULWARK = Seed(
    "bulwark", "Bulwark", cost=220, charge=8, held=260, throw_percent=60,
    text="A weekender. It is wide, slow and hard to break, so you can advance behind it.",
    patterns=(zoo.WEEKENDER, *BOMBS),
)  # fmt: skip
FOREST = Seed(
    "forest", "Forest", cost=280, charge=8, throw_percent=160,
    text="An acorn. You can throw it far. It starts slowly, and leaves a great deal to harvest.",
    patterns=(zoo.ACORN, *BOMBS),
)  # fmt: skip
COPIER = Seed(
    "copier", "Copier", cost=130, charge=5,
    text="A replicator. In Life it is a small bomb. In HighLife it copies itself along a line.",
    patterns=(REPLICATOR, *BOMBS),
)  # fmt: skip
GRINDER = Seed(
    "grinder", "Grinder", cost=190, charge=8, held=200, radius=7, throw_percent=130,
    text="Kok's galaxy. Throw it into thick red: it turns all around it, and then holds the place.",
    patterns=(zoo.GALAXY, *BOMBS),
)  # fmt: skip
PATROL = Seed(
    "patrol", "Patrol", cost=210, charge=8, held=1500,
    text="A queen bee. She guards a very long line across your aim, for several waves.",
    patterns=(replace(zoo.QUEEN_BEE, front=(0, 1)), *BOMBS),
)  # fmt: skip
SMOKER = Seed(
    "smoker", "Smoker", cost=360, charge=8, held=100, throw_percent=75,
    text="A puffer train. It flies straight, and fills the sky behind it with charged smoke.",
    patterns=(zoo.PUFFER_TRAIN, *BOMBS),
)  # fmt: skip
SENTRY = Seed(
    "sentry", "Sentry", cost=260, charge=8, held=2400, throw_percent=120,
    text="A Simkin gun. It fires slowly, but it covers a large place for most of an act.",
    patterns=(replace(zoo.SIMKIN_GUN, front=(-1, -1)), *BOMBS),
)  # fmt: skip
WELL = Seed(
    "well", "Well", cost=250, charge=8, held=700,
    text="An octagon. While it stands it gives you energy. Two wells give twice as much.",
    patterns=(zoo.OCTAGON, *BOMBS),
    hooks={Generation: partial(_well_up, most=2)},
)  # fmt: skip
HIVE = Seed(
    "hive", "Hive", cost=320, charge=8, held=480, throw_percent=60,
    text="A figure eight. While it stands it launches one torpedo after another along your aim.",
    patterns=(replace(zoo.FIGURE_EIGHT, front=(1, 0)), *BOMBS),
    hooks={Generation: partial(_swarm, interval=80)},
)  # fmt: skip

TO_FIND = (
    *(GRENADE, DART, PLOUGH, WILDFIRE, FLARE, MINE, WARD, FENCE, EATER, LAYER, RAKE, TURRET, WALL),
    *(SWEEPER, BULWARK, FOREST, COPIER, GRINDER, PATROL, SMOKER, SENTRY, WELL, HIVE),
)
