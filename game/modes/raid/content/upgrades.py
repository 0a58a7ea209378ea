"""The upgrades that only Raid has, and the sets from which it offers cards."""

from dataclasses import replace
from functools import partial

from game.flight import planting
from game.flight.content import seeds
from game.flight.content import upgrades as common
from game.flight.content.upgrades import burst_around, charge_own, every, grow, scatter
from game.flight.content.zoo import HEAVYWEIGHT, R_PENTOMINO, SPACESHIP
from game.flight.events import (
    ChargeTurned,
    Dash,
    Generation,
    Graze,
    Plant,
)
from game.flight.field import DEAD
from game.flight.geometry import FULL_TURN, SQUARE, along
from game.flight.machines import Planting
from game.flight.patterns import Pattern, facing, shape
from game.flight.planting import place
from game.flight.ships import BOLT, Ship, Upgrade, World
from game.modes.raid.rules import scoring
from game.modes.raid.rules.events import EnemyTurned, ShipHit, WaveBegun
from game.modes.raid.rules.state import RaidState
from game.plugins.charge import LEVELS


def _stop_life(
    raid: RaidState, ship: Ship, dash: Dash, rank: int, ticks: int, per_rank: int
) -> None:
    raid.progress.life_stopped_until = raid.tick + ticks + per_rank * rank


def _skim(
    raid: RaidState, ship: Ship, graze: Graze, rank: int, ammunition: int, charge: int
) -> None:
    ship.reload(ammunition * rank)
    scoring.charge(raid, charge * rank)


def _launch_escort(
    world: World, ship: Ship, plant: Plant, rank: int, pattern: Pattern, distance: int
) -> None:
    """Two spaceships a rank fly outwards, the first to the left of the ship's aim."""
    facing = (ship.input.aim + FULL_TURN // 8) * 4 // FULL_TURN
    for quarter in range(facing - 1, facing + 2 * rank - 1):
        dx, dy = along(quarter * FULL_TURN // 4, distance * SQUARE)
        posed = shape(pattern, quarter % 4, world.field.board.rule)
        place(world, ship, posed, (plant.at[0] + dx, plant.at[1] + dy))


def _mend_shields(raid: RaidState, ship: Ship, begun: WaveBegun, rank: int) -> None:
    if raid.stage.number == 0:
        raid.shields = rank


def _give_seed(world: World) -> None:
    for ship in world.ships:
        ship.add_energy(1)


def _escort(world: World, ship: Ship, plant: Plant, rank: int, plantings: int) -> None:
    if ship.count("escort", rank, plantings):
        for turn in (-FULL_TURN // 4, FULL_TURN // 4):
            grow(world, ship, HEAVYWEIGHT, plant.at, ship.input.aim + turn, 11, LEVELS)


def _charge_turncoat(raid: RaidState, ship: Ship, turned: EnemyTurned, rank: int) -> None:
    body = turned.placed.body(raid.field.terrain, raid.board.generation)
    if body is not None:
        charge_own(raid, ship, body, LEVELS)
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


def _mutate(raid: RaidState, ship: Ship, event: Generation, rank: int, interval: int) -> None:
    """A bomb lands on a red cell that chance picks."""
    if every(raid, interval // rank) and len(red := raid.field.find(ship.rival)):
        draw = int(raid.chance("mutagen", raid.tick, ship.seat).numbers(1)[0])
        at = raid.field.terrain.position(red[draw % len(red)])
        grow(raid, ship, R_PENTOMINO, at, 0, 0, 2)


def _applaud(raid: RaidState, ship: Ship, turned: ChargeTurned, rank: int, charge: int) -> None:
    scoring.charge(raid, charge * rank * len(turned.cells))


def _pay_more(raid: RaidState, ship: Ship, turned: ChargeTurned, rank: int) -> None:
    if not raid.stage.goal.paid_cells:
        scoring.earn(raid, raid.rules.scoring.points_a_cell * rank * len(turned.cells))


def _fill_energy(raid: RaidState, ship: Ship, begun: WaveBegun, rank: int) -> None:
    ship.add_energy(ship.stats.most_energy)


def _wake_garden(world: World, ship: Ship, event: Generation, rank: int) -> None:
    if world.field.board.generation == 1:
        charge_own(world, ship, world.field.find(ship.team), LEVELS)


def _give_shield(raid: RaidState) -> None:
    raid.shields += 1


CHAIN = Upgrade(
    "chain", "Chain",
    texts=("An enemy that you turn whole turns its neighbours.", "From further away."),
    icon="BB...BB BB...BB ..B.B.. ...Y... ..B.B.. BB...RR BB...RR",
    hooks={EnemyTurned: partial(burst_around, radius=4, per_rank=3)},
)  # fmt: skip
STASIS = Upgrade(
    "stasis", "Stasis", demo="dash",
    texts=("A dash stops Life for half a second.", "For nearly a second."),
    icon="YYYYYYY .Y...Y. ..YRY.. ...Y... ..Y.Y.. .YRRRY. YYYYYYY",
    hooks={Dash: partial(_stop_life, ticks=10, per_rank=20)},
)  # fmt: skip
SKIMMER = Upgrade(
    "skimmer", "Skimmer", needs_gun=True, demo="fly",
    texts=("A near miss reloads you, and feeds the multiplier more.", "Twice as much."),
    icon="..o..RR .oooYRR ....YRR ..B.YRR ..B..RR ..B..RR .....RR",
    hooks={Graze: partial(_skim, ammunition=5 * BOLT, charge=700)},
)  # fmt: skip
SHIELD = Upgrade(
    "shield", "Shield", demo="fly",
    texts=("It takes one hit, and is mended in each new sector.", "It takes two."),
    icon=".GGGGG. G.....G G..o..G G.ooo.G .G...G. ..G.G.. ...G...",
    hooks={WaveBegun: _mend_shields},
    when_taken=_give_shield,
)  # fmt: skip
ESCORT = Upgrade(
    "escort", "Escort", demo="colony",
    texts=("A seed also launches two blue spaceships. Take one now.", "Four. Take one now."),
    icon=".B...B. BBB.BBB B.B.B.B ....... ...G... ..GGG.. ..GGG..",
    hooks={Plant: partial(_launch_escort, pattern=HEAVYWEIGHT, distance=11)},
    when_taken=_give_seed,
)  # fmt: skip
ROOTS = Upgrade(
    "roots", "Deep roots", demo="grenade",
    texts=("Store 600 more energy, and begin each wave with all of it.",),
    icon="..GGG.. ...G... YYYYYYY ..G.G.. .G.G.G. G..G..G ...G...",
    stats={"most_energy": 600},
    hooks={WaveBegun: _fill_energy},
)  # fmt: skip
TURNCOAT = Upgrade(
    "turncoat", "Turncoat",
    texts=("An enemy that you turn whole is fully charged, and turns others.",),
    icon="....... .R...Y. ..R...Y RRR.YYY ....... ..BBB.. ....B..",
    hooks={EnemyTurned: _charge_turncoat},
)  # fmt: skip
ABOUT = Upgrade(
    "about", "About turn",
    texts=("A spaceship that you turn whole flies back the way it came, with a short charge.",),
    icon="..RRR.. .....R. ......B ..B...B .BBBBB. ..B.... .......",
    hooks={EnemyTurned: partial(_turn_about, levels=2)},
)  # fmt: skip
MARTYR = Upgrade(
    "martyr", "Martyr",
    texts=(
        "Every fourth enemy that you turn whole goes off as a grenade.",
        "Every second one goes off.",
    ),
    icon="Y..Y..Y .Y...Y. ..BBB.. Y.B.B.Y ..B.B.. .Y...Y. Y..Y..Y",
    hooks={EnemyTurned: partial(_explode, wholes=4)},
)  # fmt: skip
MUTAGEN = Upgrade(
    "mutagen", "Mutagen", demo="fly",
    texts=("Now and then a charged blue mutant lands in the red.", "It lands twice as often."),
    icon="...G... ....... ...G... ....... RR.BBRR RRBB.RR RR.B.RR",
    hooks={Generation: partial(_mutate, interval=120)},
)  # fmt: skip
BLOOM = Upgrade(
    "bloom", "Bloom", demo="grenade",
    texts=("Each cell that your charge turns feeds the multiplier.", "Twice as much."),
    icon="..B.B.. .BBYBB. ..B.B.. ...G... .G.G... ..GG... ...G...",
    hooks={ChargeTurned: partial(_applaud, charge=20)},
)  # fmt: skip
OVERCLOCK = Upgrade(
    "overclock", "Overclock", demo="torpedo",
    texts=("Life runs a fifth faster, and what your charge turns earns double.",),
    icon="..YYY.. .Y.o.Y. Y..o..Y Y..ooRY Y.....Y .Y...Y. ..YYY..",
    stats={"life_percent": 20},
    hooks={ChargeTurned: _pay_more},
)  # fmt: skip
WINTER = Upgrade(
    "winter", "Winter", demo="torpedo",
    texts=("All Life runs a tenth slower.", "All Life runs a fifth slower."),
    icon="o..o..o .o.o.o. ..ooo.. ooo.ooo ..ooo.. .o.o.o. o..o..o",
    stats={"life_percent": -10},
)  # fmt: skip
WILL = Upgrade(
    "will", "Last will", demo="fly",
    texts=("Take a shield now. Whenever you are hit, four torpedoes fly out.",),
    icon="...Y... ...Y... ..R.R.. YY.o.YY ..R.R.. ...Y... ...Y...",
    hooks={ShipHit: partial(scatter, pattern=SPACESHIP)},
    when_taken=_give_shield,
)  # fmt: skip
DAWN = Upgrade(
    "dawn", "Dawn", demo="fly",
    texts=("All the blue that you leave is fully charged when the next wave begins.",),
    icon="...Y... .Y...Y. ..YYY.. .YYYYY. BBBBBBB .B.B.B. B.B.B.B",
    hooks={Generation: _wake_garden},
)  # fmt: skip
DRILL = Upgrade(
    "drill", "Drill", demo="torpedo",
    texts=(
        "Your patterns hurt nests and bosses half as much again, and are held for longer.",
        "They hurt them twice as much, and are held for twice as long.",
    ),
    icon="....RRR ....RRR BBYYYRR BBYYYYR BBYYYRR ....RRR ....RRR",
    stats={"drill_percent": 50, "hold_percent": 50},
)  # fmt: skip
SHOCK_SEEDS = replace(
    common.SHOCK,
    name="Shock seeds",
    texts=("Seeds turn a far wider circle. Take one now.", "Wider again. Take one now."),
    when_taken=_give_seed,
    demo="colony",
)
SECOND_SHIELD = replace(
    SHIELD, texts=("It takes one more hit, and is mended in each new act.", "It takes two.")
)
CHARGED_ESCORT = replace(
    ESCORT,
    texts=(
        "Every fourth pattern also launches a charged spaceship to each side.",
        "Every second pattern launches them.",
    ),
    hooks={Plant: partial(_escort, plantings=4)},
    when_taken=lambda world: None,
    demo="torpedo",
)

# Chance draws from a set by position, so these orders are rules.
_IN_BOTH = (
    *(common.FAN, common.PIERCE, common.RICOCHET, common.HEAVY, common.SEEKER, common.RAPID),
    *(common.TAIL, CHAIN, common.RAM, STASIS, common.BURNER, common.MAGNET, SKIMMER),
    *(common.OVERFLOW,),
)
FIRST_SET = *_IN_BOTH, SHIELD, SHOCK_SEEDS, ESCORT
SECOND_SET = (
    *(*_IN_BOTH, SECOND_SHIELD, common.SHOCK, CHARGED_ESCORT, *map(common.card, seeds.TO_FIND)),
    *(common.ARC, common.CAPACITOR, common.CONTAGION, common.FUSE, common.SLING, ROOTS),
    *(common.SUNLIGHT, common.COMPOST, common.THUMB, common.TWIN, common.VOLLEY, TURNCOAT, ABOUT),
    *(MARTYR, common.ROUNDS, common.WAKE, common.DYNAMO, common.CONDUCTOR, common.HALO, MUTAGEN),
    *(common.TRAIL, common.ORCHARD, common.FEEDBACK, common.ARSENAL, common.THUNDER, BLOOM),
    *(OVERCLOCK, WINTER, common.REAPER, common.STATIC, WILL, DAWN, DRILL),
)
