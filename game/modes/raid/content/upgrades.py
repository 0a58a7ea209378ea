"""What a player may choose between waves. A hook's numbers are given where it is used."""

from functools import partial

from game.flight.events import Dash, Dashing, Event, Graze, Harvest, Plant, Shot
from game.flight.geometry import FULL_TURN, SQUARE, along
from game.flight.patterns import Pattern, shape
from game.flight.planting import place
from game.flight.rules import burst, launch
from game.flight.ships import BOLT, Ship, Upgrade, World
from game.modes.raid.content.enemies import HEAVYWEIGHT
from game.modes.raid.rules import scoring
from game.modes.raid.rules.events import EnemyTurned, WaveBegun
from game.modes.raid.rules.state import RaidState


def _fire_fan(world: World, ship: Ship, shot: Shot, rank: int, angle: int, radius: int) -> None:
    for n in range(1, rank + 1):
        launch(world, ship, -n * angle, radius)
        launch(world, ship, n * angle, radius)


def _fire_behind(world: World, ship: Ship, shot: Shot, rank: int, radius: int) -> None:
    for n in range(1 - rank, rank):
        launch(world, ship, FULL_TURN // 2 + n * FULL_TURN // 4, radius)


def _burst(
    world: World,
    ship: Ship,
    event: Event,
    rank: int,
    radius: int,
    per_rank: int,
    quiet: bool = False,
) -> None:
    burst(world, ship, event.at, radius + per_rank * rank, quiet=quiet)


def _stop_life(
    raid: RaidState, ship: Ship, dash: Dash, rank: int, ticks: int, per_rank: int
) -> None:
    raid.progress.life_stopped_until = raid.tick + ticks + per_rank * rank


def _skim(
    raid: RaidState, ship: Ship, graze: Graze, rank: int, ammunition: int, charge: int
) -> None:
    ship.reload(ammunition * rank)
    scoring.charge(raid, charge * rank)


def _overflow(
    world: World, ship: Ship, harvest: Harvest, rank: int, ammunition: int, bolts: int, radius: int
) -> None:
    """Fire a ring of bolts each time that so much spare ammunition has been harvested."""
    if ship.count("overflow", harvest.spare * rank, ammunition):
        for n in range(bolts):
            launch(world, ship, n * FULL_TURN // bolts, radius)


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


def give_shield(raid: RaidState) -> None:
    raid.shields += 1


def _give_seed(world: World) -> None:
    for ship in world.ships:
        ship.add_energy(1)


FIRST_SET = (
    Upgrade(
        "fan",
        "Fan",
        ("Three bolts a shot. A shot costs more.", "Five bolts a shot. It costs more again."),
        icon="B..B..B .B.B.B. ....... ..BBB.. ....... ...o... ..ooo..",
        stats={"shot_cost": 3 * BOLT // 4},
        hooks={Shot: partial(_fire_fan, angle=9, radius=2)},
    ),
    Upgrade(
        "pierce",
        "Lance",
        ("A bolt bursts, flies on, and bursts again.", "It bursts three times."),
        icon="...B... ..RBR.. ...B... ..RBR.. ...B... ...o... ..ooo..",
        stats={"bursts": 1},
    ),
    Upgrade(
        "ricochet",
        "Ricochet",
        ("Bolts fly further, and bounce off walls.", "Further, with four bounces."),
        icon="...B..# ....B.# .....B# ....B.# ...B..# .o....# ooo...#",
        stats={"bounces": 2, "bolt_ticks": 16},
    ),
    Upgrade(
        "heavy",
        "Heavy bolts",
        ("A wider burst, from a slower gun.", "Wider again, and slower again."),
        icon="..BBB.. .BBBBB. .BBBBB. ..BBB.. ....... ...o... ..ooo..",
        stats={"bolt_radius": 1, "shot_delay": 3},
    ),
    Upgrade(
        "seeker",
        "Seeker",
        ("Bolts bend towards red.", "They see further, and turn harder."),
        icon=".....RR ..BB.RR .B..... .B..... ....... .o..... ooo....",
        stats={"homing": 1, "homing_radius": 2, "homing_turn": 2},
    ),
    Upgrade(
        "rapid",
        "Rapid fire",
        ("A third more shots, at no more cost.", "Twice the shots, at no more cost."),
        icon="..B.B.. ....... ..B.B.. ....... ..B.B.. ...o... ..ooo..",
        stats={"shot_percent": -25},
    ),
    Upgrade(
        "tail",
        "Tail gun",
        ("Every shot fires backwards too.", "And to both sides."),
        icon="...B... ...B... ....... ...o... ..ooo.. ....... ...B...",
        stats={"shot_cost": BOLT // 4},
        hooks={Shot: partial(_fire_behind, radius=3)},
    ),
    Upgrade(
        "chain",
        "Chain",
        ("An enemy that you turn whole turns its neighbours.", "From further away."),
        icon="BB...BB BB...BB ..B.B.. ...Y... ..B.B.. BB...RR BB...RR",
        hooks={EnemyTurned: partial(_burst, radius=4, per_rank=3)},
    ),
    Upgrade(
        "ram",
        "Ram",
        ("Your dash turns all that it passes through.", "In a wider lane."),
        icon="...o... ..ooo.. RR.Y.RR RBBYBBR RBBYBBR RR.Y.RR ...Y...",
        hooks={Dashing: partial(_burst, radius=1, per_rank=2, quiet=True)},
        demo="dash",
    ),
    Upgrade(
        "stasis",
        "Stasis",
        ("A dash stops Life for half a second.", "For nearly a second."),
        icon="YYYYYYY .Y...Y. ..YRY.. ...Y... ..Y.Y.. .YRRRY. YYYYYYY",
        hooks={Dash: partial(_stop_life, ticks=10, per_rank=20)},
        demo="dash",
    ),
    Upgrade(
        "burner",
        "Afterburner",
        ("Fly faster, and dash more often.", "Faster again, and oftener again."),
        icon="...o... ..ooo.. .oo.oo. ...Y... ..YYY.. ..YYY.. ...Y...",
        stats={"speed": 8, "dash_delay": -28},
        demo="dash",
    ),
    Upgrade(
        "magnet",
        "Magnet",
        ("Harvest blue from twice as far.", "From three times as far."),
        icon="B..B..B .B...B. ...o... B.ooo.B ....... .B...B. B..B..B",
        stats={"harvest_radius": 2},
        demo="fly",
    ),
    Upgrade(
        "skimmer",
        "Skimmer",
        ("A near miss reloads you, and feeds the multiplier more.", "Twice as much."),
        icon="..o..RR .oooYRR ....YRR ..B.YRR ..B..RR ..B..RR .....RR",
        hooks={Graze: partial(_skim, ammunition=5 * BOLT, charge=700)},
        demo="fly",
    ),
    Upgrade(
        "overflow",
        "Overflow",
        ("Harvest with a full magazine to fire a ring of bolts.", "Twice as often."),
        icon="..BBB.. .B...B. B..o..B B.ooo.B B.....B .B...B. ..BBB..",
        hooks={Harvest: partial(_overflow, ammunition=8 * BOLT, bolts=8, radius=3)},
        demo="fly",
    ),
    Upgrade(
        "shield",
        "Shield",
        ("It takes one hit, and is mended in each new sector.", "It takes two."),
        icon=".GGGGG. G.....G G..o..G G.ooo.G .G...G. ..G.G.. ...G...",
        hooks={WaveBegun: _mend_shields},
        when_taken=give_shield,
        demo="fly",
    ),
    Upgrade(
        "shock",
        "Shock seeds",
        ("Seeds turn a far wider circle. Take one now.", "Wider again. Take one now."),
        icon=".BBBBB. B.....B B..G..B B.GGG.B B.GGG.B B.....B .BBBBB.",
        stats={"extra_seed_radius": 4},
        when_taken=_give_seed,
        demo="colony",
    ),
    Upgrade(
        "escort",
        "Escort",
        ("A seed also launches two blue spaceships. Take one now.", "Four. Take one now."),
        icon=".B...B. BBB.BBB B.B.B.B ....... ...G... ..GGG.. ..GGG..",
        hooks={Plant: partial(_launch_escort, pattern=HEAVYWEIGHT, distance=11)},
        when_taken=_give_seed,
        demo="colony",
    ),
)
