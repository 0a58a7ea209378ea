"""The upgrades that act on Life: on charge, on planting, and on what a turned cell does next."""

from dataclasses import replace
from functools import partial

import numpy as np

from game.engine.keys import Ints
from game.flight import planting
from game.flight.events import (
    Burst,
    ChargeTurned,
    Dash,
    Event,
    Generation,
    Graze,
    Harvest,
    Plant,
)
from game.flight.field import DEAD
from game.flight.geometry import FULL_TURN, SQUARE, Point, along
from game.flight.machines import Planting
from game.flight.patterns import Pattern, behaves, facing
from game.flight.rules import burst
from game.flight.ships import BOLT, Seed, Ship, Upgrade, World
from game.modes.raid.content import seeds, upgrades
from game.modes.raid.content.enemies import GLIDER, HEAVYWEIGHT, R_PENTOMINO, SPACESHIP, TOAD
from game.modes.raid.rules import scoring
from game.modes.raid.rules.events import EnemyTurned, ShipHit, WaveBegun
from game.modes.raid.rules.state import RaidState
from game.plugins.charge import LEVELS


def grow(
    world: World, ship: Ship, pattern: Pattern, at: Point, angle: int, distance: int, charge: int
) -> None:
    """Plant for nothing, that far from a position and facing away, if it works there."""
    terrain, rule = world.field.terrain, world.field.board.rule
    dx, dy = along(angle, distance * SQUARE)
    if behaves(pattern, rule) and not terrain.blocks(at[0] + dx, at[1] + dy):
        posed = facing(pattern, rule, *along(angle, SQUARE))
        planting.place(world, ship, posed, terrain.wrapped(at[0] + dx, at[1] + dy), charge)


def _charge(world: World, ship: Ship, squares: Ints, levels: int) -> None:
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


def _escort(world: World, ship: Ship, plant: Plant, rank: int, plantings: int) -> None:
    if ship.count("escort", rank, plantings):
        for turn in (-FULL_TURN // 4, FULL_TURN // 4):
            grow(world, ship, HEAVYWEIGHT, plant.at, ship.input.aim + turn, 11, LEVELS)


def _charge_turncoat(raid: RaidState, ship: Ship, turned: EnemyTurned, rank: int) -> None:
    body = turned.placed.body(raid.field.terrain, raid.board.generation)
    if body is not None:
        _charge(raid, ship, body, LEVELS)
        planting.follow(raid, Planting(turned.placed, ship.seat, LEVELS, 0))


def _turn_about(raid: RaidState, ship: Ship, turned: EnemyTurned, rank: int, levels: int) -> None:
    posed = turned.placed.shape
    body = turned.placed.body(raid.field.terrain, raid.board.generation)
    if any(posed.moves) and body is not None:
        charged = bool(raid.field.charged[body].any())
        raid.field = raid.field.painted(DEAD, body)
        back = facing(posed.pattern, posed.rule, -posed.moves[0], -posed.moves[1])
        planting.place(raid, ship, back, turned.at, LEVELS if charged else levels)


def _explode(raid: RaidState, ship: Ship, turned: EnemyTurned, rank: int, wholes: int) -> None:
    if ship.count("martyr", rank, wholes):
        grow(raid, ship, seeds.PI, turned.at, ship.input.aim, 0, seeds.GRENADE.charge)


def _charge_burst(world: World, ship: Ship, event: Burst, rank: int) -> None:
    _charge(world, ship, event.cells, rank)


def _drop_mine(world: World, ship: Ship, dash: Dash, rank: int, distance: int) -> None:
    for n in range(1 - rank, rank):
        angle = ship.dash_heading + FULL_TURN // 2 + n * FULL_TURN // 4
        grow(world, ship, TOAD, dash.at, angle, distance, LEVELS)


def _every(world: World, generations: int) -> bool:
    return world.field.board.generation % generations == 0


def _charge_by_walls(world: World, ship: Ship, event: Generation, rank: int, levels: int) -> None:
    if _every(world, 16):
        board = world.field.board
        near = np.flatnonzero(board.forbidden.spread(2 * rank).window(board.box))
        _charge(world, ship, near, levels)


def _charge_around(world: World, ship: Ship, event: Generation, rank: int, radius: int) -> None:
    """It leaves alone what the ship is about to harvest."""
    if _every(world, 8):
        disc, inner = (
            partial(world.field.terrain.disc, *ship.at),
            ship.stats.harvest_radius + radius,
        )
        _charge(world, ship, disc(inner + 3 * rank)[len(disc(inner)) :], 1)


def _mutate(raid: RaidState, ship: Ship, event: Generation, rank: int, interval: int) -> None:
    """A bomb lands on a red cell that chance picks."""
    if _every(raid, interval // rank) and len(red := raid.field.find(ship.rival)):
        draw = int(raid.chance("mutagen", raid.tick, ship.seat).numbers(1)[0])
        at = raid.field.terrain.position(red[draw % len(red)])
        grow(raid, ship, R_PENTOMINO, at, 0, 0, 2)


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
    if _every(world, 8):
        ship.add_energy(min(most, len(world.field.board["blue"]) // 5) * rank)


def _feed_back(world: World, ship: Ship, turned: ChargeTurned, rank: int, energy: int) -> None:
    ship.add_energy(energy * rank * len(turned.cells))


def _rearm(world: World, ship: Ship, turned: ChargeTurned, rank: int, ammunition: int) -> None:
    ship.reload(ammunition * rank * len(turned.cells))


def _thunder(world: World, ship: Ship, turned: ChargeTurned, rank: int, cells: int) -> None:
    if ship.count("thunder", rank * len(turned.cells), cells):
        burst(world, ship, turned.at, 10)


def _applaud(raid: RaidState, ship: Ship, turned: ChargeTurned, rank: int, charge: int) -> None:
    scoring.charge(raid, charge * rank * len(turned.cells))


def _pay_more(raid: RaidState, ship: Ship, turned: ChargeTurned, rank: int) -> None:
    if not raid.stage.goal.paid_cells:
        scoring.earn(raid, raid.rules.scoring.points_a_cell * rank * len(turned.cells))


def _reap(world: World, ship: Ship, harvest: Harvest, rank: int, cells: int) -> None:
    if ship.count("reaper", rank * len(harvest.cells), cells):
        grow(world, ship, SPACESHIP, ship.at, ship.input.aim, 7, LEVELS)


def _scatter(world: World, ship: Ship, event: Event, rank: int, pattern: Pattern) -> None:
    """One in each of its four directions."""
    first = FULL_TURN // 8 * all(pattern.moves)
    for n in range(4):
        grow(world, ship, pattern, ship.at, first + n * FULL_TURN // 4, 7, LEVELS)


def _fill_energy(raid: RaidState, ship: Ship, begun: WaveBegun, rank: int) -> None:
    ship.add_energy(ship.stats.most_energy)


def _wake_garden(world: World, ship: Ship, event: Generation, rank: int) -> None:
    if world.field.board.generation == 1:
        _charge(world, ship, world.field.find(ship.team), LEVELS)


def _card(seed: Seed) -> Upgrade:
    return Upgrade(seed.id, seed.name, (seed.text,), icon="", seed=seed, demo=seed.id)


_OF_THE_GUN = "fan", "pierce", "ricochet", "heavy", "seeker", "rapid", "tail", "skimmer", "overflow"
_FIRST = {one.id: replace(one, needs_gun=one.id in _OF_THE_GUN) for one in upgrades.FIRST_SET}
_FIRST["shield"] = replace(
    _FIRST["shield"],
    texts=("It takes one more hit, and is mended in each new act.", "It takes two."),
)
_FIRST["shock"] = replace(
    _FIRST["shock"],
    name="Shock",
    texts=("A pattern turns the red around it as it lands.", "In a wider circle."),
    stats={"extra_seed_radius": 4},
    when_taken=lambda world: None,
    demo="grenade",
)
_FIRST["escort"] = replace(
    _FIRST["escort"],
    texts=(
        "Every fourth pattern also launches a charged spaceship to each side.",
        "Every second pattern launches them.",
    ),
    hooks={Plant: partial(_escort, plantings=4)},
    when_taken=lambda world: None,
    demo="torpedo",
)

SECOND_SET = (
    *_FIRST.values(),
    *map(_card, seeds.TO_FIND),
    Upgrade(
        "arc", "Long arc", demo="torpedo",
        texts=("Charge reaches one square further, for red too.", "Two squares further."),
        icon="R.....R .Y...Y. ..YBY.. ..BBB.. ..YBY.. .Y...Y. R.....R",
        stats={"charge_reach": 1},
    ),
    Upgrade(
        "capacitor", "Capacitor", demo="grenade",
        texts=("Charge lasts half as long again, for red too.", "Charge lasts twice as long."),
        icon="..YYY.. .Y...Y. .YBBBY. .YBBBY. .YBBBY. .YBBBY. .YYYYY.",
        stats={"charge_length": 128},
    ),
    Upgrade(
        "contagion", "Contagion", demo="torpedo",
        texts=(
            "A cell that charge turns gets a short charge itself. Red can do this too.",
            "A cell that charge turns gets a longer charge.",
        ),
        icon="Y...... .YB.... .BYB... ..BYB.. ...BYR. ....RRR .....RR",
        stats={"charge_passed": 1},
    ),
    Upgrade(
        "fuse", "Short fuse", demo="grenade",
        texts=("Charge reaches two squares further, but lasts only half as long.",),
        icon=".....Y. ....Y.Y ...o... .BBB... BBBBB.. BBBBB.. .BBB...",
        stats={"charge_reach": 2, "charge_length": -128},
    ),
    Upgrade(
        "sling", "Sling", demo="grenade",
        texts=("Throw patterns half as far again, and for a tenth less energy.",),
        icon="....BBB ....B.B ...Y... ..Y.... .Y..... .o..... ooo....",
        stats={"throw": 9, "seed_percent": -10},
    ),
    Upgrade(
        "roots", "Deep roots", demo="grenade",
        texts=("Store 600 more energy, and begin each wave with all of it.",),
        icon="..GGG.. ...G... YYYYYYY ..G.G.. .G.G.G. G..G..G ...G...",
        stats={"most_energy": 600},
        hooks={WaveBegun: _fill_energy},
    ),
    Upgrade(
        "sunlight", "Sunlight", demo="torpedo",
        texts=("Gain 23 more energy a second.", "Gain 46 more energy a second."),
        icon="Y..Y..Y .Y...Y. ..YYY.. Y.YYY.Y ..YYY.. .Y...Y. Y..Y..Y",
        stats={"energy_a_second": 23},
    ),
    Upgrade(
        "compost", "Compost", demo="fly",
        texts=("Each cell that you harvest gives 5 more energy.", "Each gives 10 more."),
        icon="B.B.B.B .B.B.B. ....... ..GGG.. .GGGGG. GGGGGGG GGGGGGG",
        stats={"energy_a_cell": 5},
    ),
    Upgrade(
        "thumb", "Green thumb", needs_gun=True, demo="torpedo",
        texts=("Gain 70 more energy a second, but your gun fires at a third of its rate.",),
        icon="...G... ..GG... ..GG... GGGGGG. GGGGGG. GGGGGG. .GGGG..",
        stats={"energy_a_second": 70, "shot_delay": 24},
    ),
    Upgrade(
        "twin", "Twin", demo="torpedo",
        texts=("Each pattern is also planted behind you, and costs a quarter more.",),
        icon="..BBB.. ...B... ....... ..ooo.. ....... ...B... ..BBB..",
        stats={"seed_percent": 25},
        hooks={Plant: _plant_behind},
    ),
    Upgrade(
        "volley", "Volley", demo="torpedo",
        texts=("Each pattern is planted three abreast, and costs twice as much.",),
        icon="B..B..B B..B..B B..B..B ....... ....... ...o... ..ooo..",
        stats={"seed_percent": 100},
        hooks={Plant: partial(_plant_abreast, gap=6)},
    ),
    Upgrade(
        "turncoat", "Turncoat",
        texts=("An enemy that you turn whole is fully charged, and turns others.",),
        icon="....... .R...Y. ..R...Y RRR.YYY ....... ..BBB.. ....B..",
        hooks={EnemyTurned: _charge_turncoat},
    ),
    Upgrade(
        "about", "About turn",
        texts=("A spaceship that you turn whole flies back the way it came, with a short charge.",),
        icon="..RRR.. .....R. ......B ..B...B .BBBBB. ..B.... .......",
        hooks={EnemyTurned: partial(_turn_about, levels=2)},
    ),
    Upgrade(
        "martyr", "Martyr",
        texts=(
            "Every fourth enemy that you turn whole goes off as a grenade.",
            "Every second one goes off.",
        ),
        icon="Y..Y..Y .Y...Y. ..BBB.. Y.B.B.Y ..B.B.. .Y...Y. Y..Y..Y",
        hooks={EnemyTurned: partial(_explode, wholes=4)},
    ),
    Upgrade(
        "rounds", "Live rounds", needs_gun=True,
        texts=(
            "The cells that your bolts turn get a short charge. A shot costs more.",
            "They get a longer charge, and a shot costs more again.",
        ),
        icon="..YYY.. .YBBBY. ..YYY.. ...B... ....... ...o... ..ooo..",
        stats={"shot_cost": BOLT // 3},
        hooks={Burst: _charge_burst},
    ),
    Upgrade(
        "wake", "Wake", demo="dash",
        texts=("Your dash leaves a charged mine behind you.", "It leaves three mines."),
        icon="...o... ..ooo.. ...Y... ...Y... ....... ..BBB.. .BBB...",
        hooks={Dash: partial(_drop_mine, distance=5)},
    ),
    Upgrade(
        "dynamo", "Dynamo", demo="dash",
        texts=("Your dash charges blue fully, and from twice as far.",),
        icon="Y..o..Y .YoooY. Y..Y..Y B..Y..B Y..Y..Y .Y.Y.Y. B..Y..B",
        stats={"dash_charge_radius": 4, "dash_charge": 4},
    ),
    Upgrade(
        "conductor", "Conductor", demo="fly",
        texts=("Blue cells beside a wall become charged.", "The walls charge from twice as far."),
        icon="##Y.... ##YB... ##YB..R ##Y...R ##YB..R ##YB... ##Y....",
        hooks={Generation: partial(_charge_by_walls, levels=2)},
    ),
    Upgrade(
        "halo", "Halo", demo="fly",
        texts=("Blue cells in a ring around your ship become charged.", "The ring is wider."),
        icon=".YYYYY. Y.....Y Y..o..Y Y.ooo.Y Y.....Y Y.....Y .YYYYY.",
        hooks={Generation: partial(_charge_around, radius=5)},
    ),
    Upgrade(
        "mutagen", "Mutagen", demo="fly",
        texts=("Now and then a charged blue mutant lands in the red.", "It lands twice as often."),
        icon="...G... ....... ...G... ....... RR.BBRR RRBB.RR RR.B.RR",
        hooks={Generation: partial(_mutate, interval=120)},
    ),
    Upgrade(
        "trail", "Trail", demo="torpedo",
        texts=("Your spaceships and gliders leave charged blocks behind them.", "Twice as many."),
        icon="....... ....... YY...BB YY..BBB .....BB ....... .......",
        hooks={Generation: partial(_leave_blocks, interval=48)},
    ),
    Upgrade(
        "orchard", "Orchard", demo="fly",
        texts=("The more blue you leave on the field, the faster your energy comes back.",),
        icon=".B...B. BBB.BBB BGB.BGB .B...B. .Y...Y. .Y...Y. YYYYYYY",
        hooks={Generation: partial(_bear_fruit, most=30)},
    ),
    Upgrade(
        "feedback", "Feedback", demo="grenade",
        texts=("Each cell that your charge turns gives you energy.", "It gives twice as much."),
        icon="..GGG.. .G...G. G.....Y G....YY G.....Y .G..... ..GGG..",
        hooks={ChargeTurned: partial(_feed_back, energy=2)},
    ),
    Upgrade(
        "arsenal", "Arsenal", needs_gun=True, demo="grenade",
        texts=("Each cell that your charge turns reloads your gun a little.", "Twice as much."),
        icon="YYY.... Y.Y.B.B Y.Y.B.B ....B.B ....... ...o... ..ooo..",
        hooks={ChargeTurned: partial(_rearm, ammunition=BOLT // 3)},
    ),
    Upgrade(
        "thunder", "Thunder", demo="grenade",
        texts=(
            "For every 50 cells that your charge turns, a blast turns all the red around them.",
            "The blast comes for every 25 cells.",
        ),
        icon="...YY.. ..YY... .YYYY.. ...Y... ..Y.... BBBBBBB .BBBBB.",
        hooks={ChargeTurned: partial(_thunder, cells=50)},
    ),
    Upgrade(
        "bloom", "Bloom", demo="grenade",
        texts=("Each cell that your charge turns feeds the multiplier.", "Twice as much."),
        icon="..B.B.. .BBYBB. ..B.B.. ...G... .G.G... ..GG... ...G...",
        hooks={ChargeTurned: partial(_applaud, charge=20)},
    ),
    Upgrade(
        "overclock", "Overclock", demo="torpedo",
        texts=("Life runs a fifth faster, and what your charge turns earns double.",),
        icon="..YYY.. .Y.o.Y. Y..o..Y Y..ooRY Y.....Y .Y...Y. ..YYY..",
        stats={"life_percent": 20},
        hooks={ChargeTurned: _pay_more},
    ),
    Upgrade(
        "winter", "Winter", demo="torpedo",
        texts=("All Life runs a tenth slower.", "All Life runs a fifth slower."),
        icon="o..o..o .o.o.o. ..ooo.. ooo.ooo ..ooo.. .o.o.o. o..o..o",
        stats={"life_percent": -10},
    ),
    Upgrade(
        "reaper", "Reaper", demo="fly",
        texts=("Every 30 cells that you harvest launch a free torpedo.", "Every 15 cells do."),
        icon="..YYY.. ..Y.Y.. ....... B..o..B .BoooB. B.....B .B...B.",
        hooks={Harvest: partial(_reap, cells=30)},
    ),
    Upgrade(
        "static", "Static", demo="fly",
        texts=("A near miss sends out four charged gliders.",),
        icon="YY...YY Y.....Y ...o.RR ..oooRR .....RR Y.....Y YY...YY",
        hooks={Graze: partial(_scatter, pattern=GLIDER)},
    ),
    Upgrade(
        "will", "Last will", demo="fly",
        texts=("Take a shield now. Whenever you are hit, four torpedoes fly out.",),
        icon="...Y... ...Y... ..R.R.. YY.o.YY ..R.R.. ...Y... ...Y...",
        hooks={ShipHit: partial(_scatter, pattern=SPACESHIP)},
        when_taken=upgrades.give_shield,
    ),
    Upgrade(
        "dawn", "Dawn", demo="fly",
        texts=("All the blue that you leave is fully charged when the next wave begins.",),
        icon="...Y... .Y...Y. ..YYY.. .YYYYY. BBBBBBB .B.B.B. B.B.B.B",
        hooks={Generation: _wake_garden},
    ),
    Upgrade(
        "drill", "Drill", demo="torpedo",
        texts=(
            "Your patterns hurt nests and bosses half as much again, and are held for longer.",
            "They hurt them twice as much, and are held for twice as long.",
        ),
        icon="....RRR ....RRR BBYYYRR BBYYYYR BBYYYRR ....RRR ....RRR",
        stats={"drill_percent": 50, "hold_percent": 50},
    ),
)  # fmt: skip
