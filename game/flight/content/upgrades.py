"""Upgrades that need nothing but flight. Their texts are written for a blue ship."""

from functools import partial

import numpy as np

from game.engine.keys import Ints
from game.flight import planting
from game.flight.content import seeds
from game.flight.content.zoo import GLIDER, SPACESHIP, TOAD
from game.flight.events import (
    Burst,
    ChargeTurned,
    Dash,
    Dashing,
    Event,
    Generation,
    Graze,
    Harvest,
    Plant,
    Shot,
)
from game.flight.geometry import FULL_TURN, SQUARE, Point, along
from game.flight.patterns import Pattern, behaves, facing
from game.flight.rules import burst, launch
from game.flight.ships import BOLT, Seed, Ship, Upgrade, World
from game.plugins.charge import LEVELS


def _fire_fan(world: World, ship: Ship, shot: Shot, rank: int, angle: int, radius: int) -> None:
    for n in range(1, rank + 1):
        launch(world, ship, -n * angle, radius)
        launch(world, ship, n * angle, radius)


def _fire_behind(world: World, ship: Ship, shot: Shot, rank: int, radius: int) -> None:
    for n in range(1 - rank, rank):
        launch(world, ship, FULL_TURN // 2 + n * FULL_TURN // 4, radius)


def burst_around(
    world: World,
    ship: Ship,
    event: Event,
    rank: int,
    radius: int,
    per_rank: int,
    quiet: bool = False,
) -> None:
    burst(world, ship, event.at, radius + per_rank * rank, quiet=quiet)


def _overflow(
    world: World, ship: Ship, harvest: Harvest, rank: int, ammunition: int, bolts: int, radius: int
) -> None:
    """Fire a ring of bolts each time that so much spare ammunition has been harvested."""
    if ship.count("overflow", harvest.spare * rank, ammunition):
        for n in range(bolts):
            launch(world, ship, n * FULL_TURN // bolts, radius)


def grow(
    world: World, ship: Ship, pattern: Pattern, at: Point, angle: int, distance: int, charge: int
) -> None:
    """Plant for nothing, that far from a position and facing away, if it works there."""
    terrain, rule = world.field.terrain, world.field.board.rule
    dx, dy = along(angle, distance * SQUARE)
    if behaves(pattern, rule) and not terrain.blocks(at[0] + dx, at[1] + dy):
        posed = facing(pattern, rule, *along(angle, SQUARE))
        planting.place(world, ship, posed, terrain.wrapped(at[0] + dx, at[1] + dy), charge)


def charge_own(world: World, ship: Ship, squares: Ints, levels: int) -> None:
    world.field = world.field.with_charge(world.field.uncharged(ship.team, squares), levels)


def _plant_copy(world: World, ship: Ship, plant: Plant, offset: Point, way: Point) -> None:
    terrain, seed = world.field.terrain, ship.seed
    x, y = plant.at[0] + offset[0], plant.at[1] + offset[1]
    if not terrain.blocks(x, y):
        posed = facing(plant.planting.placed.shape.pattern, world.field.board.rule, *way)
        planting.sow(world, ship, seed, posed, terrain.wrapped(x, y))


def _plant_behind(world: World, ship: Ship, plant: Plant, rank: int) -> None:
    dx, dy = world.field.terrain.offset(plant.at, ship.at)
    _plant_copy(world, ship, plant, (2 * dx, 2 * dy), along(ship.input.aim, -SQUARE))


def _plant_abreast(world: World, ship: Ship, plant: Plant, rank: int, gap: int) -> None:
    posed, way = plant.planting.placed.shape, along(ship.input.aim, SQUARE)
    dx, dy = posed.facing if any(posed.facing) else (abs(way[0]) > abs(way[1]), 0)
    apart = (max(posed.size) + gap) * SQUARE
    across = (-dy * apart, dx * apart) if dx or dy else (apart, 0)
    for side in (-1, 1):
        _plant_copy(world, ship, plant, (side * across[0], side * across[1]), way)


def _charge_burst(world: World, ship: Ship, event: Burst, rank: int) -> None:
    charge_own(world, ship, event.cells, rank)


def _drop_mine(world: World, ship: Ship, dash: Dash, rank: int, distance: int) -> None:
    for n in range(1 - rank, rank):
        angle = ship.dash_heading + FULL_TURN // 2 + n * FULL_TURN // 4
        grow(world, ship, TOAD, dash.at, angle, distance, LEVELS)


def every(world: World, generations: int) -> bool:
    return world.field.board.generation % generations == 0


def _charge_by_walls(world: World, ship: Ship, event: Generation, rank: int, levels: int) -> None:
    if every(world, 16):
        board = world.field.board
        near = np.flatnonzero(board.forbidden.spread(2 * rank).window(board.box))
        charge_own(world, ship, near, levels)


def _charge_around(world: World, ship: Ship, event: Generation, rank: int, radius: int) -> None:
    """It leaves alone what the ship is about to harvest."""
    if every(world, 8):
        disc, inner = (
            partial(world.field.terrain.disc, *ship.at),
            ship.stats.harvest_radius + radius,
        )
        charge_own(world, ship, disc(inner + 3 * rank)[len(disc(inner)) :], 1)


def _leave_blocks(world: World, ship: Ship, event: Generation, rank: int, interval: int) -> None:
    now = world.field.board.generation
    for one in world.plantings:
        posed, age = one.placed.shape, now - one.placed.born
        flying = one.owner == ship.seat and any(posed.moves) and one.wrecked is None
        if flying and age and age % (interval // rank) == 0:
            behind = (max(posed.size) // 2 + 6) * SQUARE
            (x, y), (dx, dy) = one.centre(now), posed.facing
            grow(world, ship, seeds.BLOCK, (x - dx * behind, y - dy * behind), 0, 0, LEVELS)


def _bear_fruit(world: World, ship: Ship, event: Generation, rank: int, most: int) -> None:
    if every(world, 8):
        ship.add_energy(min(most, len(world.field.find(ship.team)) // 5) * rank)


def _feed_back(world: World, ship: Ship, turned: ChargeTurned, rank: int, energy: int) -> None:
    ship.add_energy(energy * rank * len(turned.cells))


def _rearm(world: World, ship: Ship, turned: ChargeTurned, rank: int, ammunition: int) -> None:
    ship.reload(ammunition * rank * len(turned.cells))


def _thunder(world: World, ship: Ship, turned: ChargeTurned, rank: int, cells: int) -> None:
    if ship.count("thunder", rank * len(turned.cells), cells):
        burst(world, ship, turned.at, 10)


def _reap(world: World, ship: Ship, harvest: Harvest, rank: int, cells: int) -> None:
    if ship.count("reaper", rank * len(harvest.cells), cells):
        grow(world, ship, SPACESHIP, ship.at, ship.input.aim, 7, LEVELS)


def scatter(world: World, ship: Ship, event: Event, rank: int, pattern: Pattern) -> None:
    """One in each of its four directions."""
    first = FULL_TURN // 8 * all(pattern.moves)
    for n in range(4):
        grow(world, ship, pattern, ship.at, first + n * FULL_TURN // 4, 7, LEVELS)


def card(seed: Seed) -> Upgrade:
    """The upgrade that adds a seed to those of a ship."""
    return Upgrade(seed.id, seed.name, (seed.text,), icon="", seed=seed, demo=seed.id)


FAN = Upgrade(
    "fan", "Fan", needs_gun=True,
    texts=("Three bolts a shot. A shot costs more.", "Five bolts a shot. It costs more again."),
    icon="B..B..B .B.B.B. ....... ..BBB.. ....... ...o... ..ooo..",
    stats={"shot_cost": 3 * BOLT // 4},
    hooks={Shot: partial(_fire_fan, angle=9, radius=2)},
)  # fmt: skip
PIERCE = Upgrade(
    "pierce", "Lance", needs_gun=True,
    texts=("A bolt bursts, flies on, and bursts again.", "It bursts three times."),
    icon="...B... ..RBR.. ...B... ..RBR.. ...B... ...o... ..ooo..",
    stats={"bursts": 1},
)  # fmt: skip
RICOCHET = Upgrade(
    "ricochet", "Ricochet", needs_gun=True,
    texts=("Bolts fly further, and bounce off walls.", "Further, with four bounces."),
    icon="...B..# ....B.# .....B# ....B.# ...B..# .o....# ooo...#",
    stats={"bounces": 2, "bolt_ticks": 16},
)  # fmt: skip
HEAVY = Upgrade(
    "heavy", "Heavy bolts", needs_gun=True,
    texts=("A wider burst, from a slower gun.", "Wider again, and slower again."),
    icon="..BBB.. .BBBBB. .BBBBB. ..BBB.. ....... ...o... ..ooo..",
    stats={"bolt_radius": 1, "shot_delay": 3},
)  # fmt: skip
SEEKER = Upgrade(
    "seeker", "Seeker", needs_gun=True,
    texts=("Bolts bend towards red.", "They see further, and turn harder."),
    icon=".....RR ..BB.RR .B..... .B..... ....... .o..... ooo....",
    stats={"homing": 1, "homing_radius": 2, "homing_turn": 2},
)  # fmt: skip
RAPID = Upgrade(
    "rapid", "Rapid fire", needs_gun=True,
    texts=("A third more shots, at no more cost.", "Twice the shots, at no more cost."),
    icon="..B.B.. ....... ..B.B.. ....... ..B.B.. ...o... ..ooo..",
    stats={"shot_percent": -25},
)  # fmt: skip
TAIL = Upgrade(
    "tail", "Tail gun", needs_gun=True,
    texts=("Every shot fires backwards too.", "And to both sides."),
    icon="...B... ...B... ....... ...o... ..ooo.. ....... ...B...",
    stats={"shot_cost": BOLT // 4},
    hooks={Shot: partial(_fire_behind, radius=3)},
)  # fmt: skip
RAM = Upgrade(
    "ram", "Ram", demo="dash",
    texts=("Your dash turns all that it passes through.", "In a wider lane."),
    icon="...o... ..ooo.. RR.Y.RR RBBYBBR RBBYBBR RR.Y.RR ...Y...",
    hooks={Dashing: partial(burst_around, radius=1, per_rank=2, quiet=True)},
)  # fmt: skip
BURNER = Upgrade(
    "burner", "Afterburner", demo="dash",
    texts=("Fly faster, and dash more often.", "Faster again, and oftener again."),
    icon="...o... ..ooo.. .oo.oo. ...Y... ..YYY.. ..YYY.. ...Y...",
    stats={"speed": 8, "dash_delay": -28},
)  # fmt: skip
MAGNET = Upgrade(
    "magnet", "Magnet", demo="fly",
    texts=("Harvest blue from twice as far.", "From three times as far."),
    icon="B..B..B .B...B. ...o... B.ooo.B ....... .B...B. B..B..B",
    stats={"harvest_radius": 2},
)  # fmt: skip
OVERFLOW = Upgrade(
    "overflow", "Overflow", needs_gun=True, demo="fly",
    texts=("Harvest with a full magazine to fire a ring of bolts.", "Twice as often."),
    icon="..BBB.. .B...B. B..o..B B.ooo.B B.....B .B...B. ..BBB..",
    hooks={Harvest: partial(_overflow, ammunition=8 * BOLT, bolts=8, radius=3)},
)  # fmt: skip
SHOCK = Upgrade(
    "shock", "Shock", demo="grenade",
    texts=("A pattern turns the red around it as it lands.", "In a wider circle."),
    icon=".BBBBB. B.....B B..G..B B.GGG.B B.GGG.B B.....B .BBBBB.",
    stats={"extra_seed_radius": 4},
)  # fmt: skip
ARC = Upgrade(
    "arc", "Long arc", demo="torpedo",
    texts=("Charge reaches one square further, for red too.", "Two squares further."),
    icon="R.....R .Y...Y. ..YBY.. ..BBB.. ..YBY.. .Y...Y. R.....R",
    stats={"charge_reach": 1},
)  # fmt: skip
CAPACITOR = Upgrade(
    "capacitor", "Capacitor", demo="grenade",
    texts=("Charge lasts half as long again, for red too.", "Charge lasts twice as long."),
    icon="..YYY.. .Y...Y. .YBBBY. .YBBBY. .YBBBY. .YBBBY. .YYYYY.",
    stats={"charge_length": 128},
)  # fmt: skip
CONTAGION = Upgrade(
    "contagion", "Contagion", demo="torpedo",
    texts=(
        "A cell that charge turns gets a short charge itself. Red can do this too.",
        "A cell that charge turns gets a longer charge.",
    ),
    icon="Y...... .YB.... .BYB... ..BYB.. ...BYR. ....RRR .....RR",
    stats={"charge_passed": 1},
)  # fmt: skip
FUSE = Upgrade(
    "fuse", "Short fuse", demo="grenade",
    texts=("Charge reaches two squares further, but lasts only half as long.",),
    icon=".....Y. ....Y.Y ...o... .BBB... BBBBB.. BBBBB.. .BBB...",
    stats={"charge_reach": 2, "charge_length": -128},
)  # fmt: skip
SLING = Upgrade(
    "sling", "Sling", demo="grenade",
    texts=("Throw patterns half as far again, and for a tenth less energy.",),
    icon="....BBB ....B.B ...Y... ..Y.... .Y..... .o..... ooo....",
    stats={"throw": 9, "seed_percent": -10},
)  # fmt: skip
SUNLIGHT = Upgrade(
    "sunlight", "Sunlight", demo="torpedo",
    texts=("Gain 23 more energy a second.", "Gain 46 more energy a second."),
    icon="Y..Y..Y .Y...Y. ..YYY.. Y.YYY.Y ..YYY.. .Y...Y. Y..Y..Y",
    stats={"energy_a_second": 23},
)  # fmt: skip
COMPOST = Upgrade(
    "compost", "Compost", demo="fly",
    texts=("Each cell that you harvest gives 5 more energy.", "Each gives 10 more."),
    icon="B.B.B.B .B.B.B. ....... ..GGG.. .GGGGG. GGGGGGG GGGGGGG",
    stats={"energy_a_cell": 5},
)  # fmt: skip
THUMB = Upgrade(
    "thumb", "Green thumb", needs_gun=True, demo="torpedo",
    texts=("Gain 70 more energy a second, but your gun fires at a third of its rate.",),
    icon="...G... ..GG... ..GG... GGGGGG. GGGGGG. GGGGGG. .GGGG..",
    stats={"energy_a_second": 70, "shot_delay": 24},
)  # fmt: skip
TWIN = Upgrade(
    "twin", "Twin", demo="torpedo",
    texts=("Each pattern is also planted behind you, and costs a quarter more.",),
    icon="..BBB.. ...B... ....... ..ooo.. ....... ...B... ..BBB..",
    stats={"seed_percent": 25},
    hooks={Plant: _plant_behind},
)  # fmt: skip
VOLLEY = Upgrade(
    "volley", "Volley", demo="torpedo",
    texts=("Each pattern is planted three abreast, and costs twice as much.",),
    icon="B..B..B B..B..B B..B..B ....... ....... ...o... ..ooo..",
    stats={"seed_percent": 100},
    hooks={Plant: partial(_plant_abreast, gap=6)},
)  # fmt: skip
ROUNDS = Upgrade(
    "rounds", "Live rounds", needs_gun=True,
    texts=(
        "The cells that your bolts turn get a short charge. A shot costs more.",
        "They get a longer charge, and a shot costs more again.",
    ),
    icon="..YYY.. .YBBBY. ..YYY.. ...B... ....... ...o... ..ooo..",
    stats={"shot_cost": BOLT // 3},
    hooks={Burst: _charge_burst},
)  # fmt: skip
WAKE = Upgrade(
    "wake", "Wake", demo="dash",
    texts=("Your dash leaves a charged mine behind you.", "It leaves three mines."),
    icon="...o... ..ooo.. ...Y... ...Y... ....... ..BBB.. .BBB...",
    hooks={Dash: partial(_drop_mine, distance=5)},
)  # fmt: skip
DYNAMO = Upgrade(
    "dynamo", "Dynamo", demo="dash",
    texts=("Your dash charges blue fully, and from twice as far.",),
    icon="Y..o..Y .YoooY. Y..Y..Y B..Y..B Y..Y..Y .Y.Y.Y. B..Y..B",
    stats={"dash_charge_radius": 4, "dash_charge": 4},
)  # fmt: skip
CONDUCTOR = Upgrade(
    "conductor", "Conductor", demo="fly",
    texts=("Blue cells beside a wall become charged.", "The walls charge from twice as far."),
    icon="##Y.... ##YB... ##YB..R ##Y...R ##YB..R ##YB... ##Y....",
    hooks={Generation: partial(_charge_by_walls, levels=2)},
)  # fmt: skip
HALO = Upgrade(
    "halo", "Halo", demo="fly",
    texts=("Blue cells in a ring around your ship become charged.", "The ring is wider."),
    icon=".YYYYY. Y.....Y Y..o..Y Y.ooo.Y Y.....Y Y.....Y .YYYYY.",
    hooks={Generation: partial(_charge_around, radius=5)},
)  # fmt: skip
TRAIL = Upgrade(
    "trail", "Trail", demo="torpedo",
    texts=("Your spaceships and gliders leave charged blocks behind them.", "Twice as many."),
    icon="....... ....... YY...BB YY..BBB .....BB ....... .......",
    hooks={Generation: partial(_leave_blocks, interval=48)},
)  # fmt: skip
ORCHARD = Upgrade(
    "orchard", "Orchard", demo="fly",
    texts=("The more blue you leave on the field, the faster your energy comes back.",),
    icon=".B...B. BBB.BBB BGB.BGB .B...B. .Y...Y. .Y...Y. YYYYYYY",
    hooks={Generation: partial(_bear_fruit, most=30)},
)  # fmt: skip
FEEDBACK = Upgrade(
    "feedback", "Feedback", demo="grenade",
    texts=("Each cell that your charge turns gives you energy.", "It gives twice as much."),
    icon="..GGG.. .G...G. G.....Y G....YY G.....Y .G..... ..GGG..",
    hooks={ChargeTurned: partial(_feed_back, energy=2)},
)  # fmt: skip
ARSENAL = Upgrade(
    "arsenal", "Arsenal", needs_gun=True, demo="grenade",
    texts=("Each cell that your charge turns reloads your gun a little.", "Twice as much."),
    icon="YYY.... Y.Y.B.B Y.Y.B.B ....B.B ....... ...o... ..ooo..",
    hooks={ChargeTurned: partial(_rearm, ammunition=BOLT // 3)},
)  # fmt: skip
THUNDER = Upgrade(
    "thunder", "Thunder", demo="grenade",
    texts=(
        "For every 50 cells that your charge turns, a blast turns all the red around them.",
        "The blast comes for every 25 cells.",
    ),
    icon="...YY.. ..YY... .YYYY.. ...Y... ..Y.... BBBBBBB .BBBBB.",
    hooks={ChargeTurned: partial(_thunder, cells=50)},
)  # fmt: skip
REAPER = Upgrade(
    "reaper", "Reaper", demo="fly",
    texts=("Every 30 cells that you harvest launch a free torpedo.", "Every 15 cells do."),
    icon="..YYY.. ..Y.Y.. ....... B..o..B .BoooB. B.....B .B...B.",
    hooks={Harvest: partial(_reap, cells=30)},
)  # fmt: skip
STATIC = Upgrade(
    "static", "Static", demo="fly",
    texts=("A near miss sends out four charged gliders.",),
    icon="YY...YY Y.....Y ...o.RR ..oooRR .....RR Y.....Y YY...YY",
    hooks={Graze: partial(scatter, pattern=GLIDER)},
)  # fmt: skip
