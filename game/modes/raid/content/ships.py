"""The ships. Each carries the torpedo, because some things can be reached by nothing else."""

from dataclasses import replace
from functools import partial

from game.flight import planting
from game.flight.content import seeds
from game.flight.content.upgrades import CONDUCTOR, RAM, WAKE, grow
from game.flight.content.zoo import GLIDER
from game.flight.events import Dash, Graze
from game.flight.geometry import FULL_TURN, SQUARE, along
from game.flight.patterns import facing
from game.flight.rules import launch
from game.flight.ships import BOLT, Ship, ShipType, Stats, World
from game.modes.raid.content.upgrades import MUTAGEN, TURNCOAT
from game.modes.raid.rules.events import PickedUp


def _fire_spread(world: World, ship: Ship, turns: tuple[int, ...]) -> None:
    for turn in turns:
        launch(world, ship, turn)


def _wall_behind(world: World, ship: Ship, dash: Dash, rank: int, generations: int) -> None:
    dx, dy = along(ship.dash_heading, -3 * SQUARE)
    posed = facing(seeds.WALL.patterns[0], world.field.board.rule, dx, dy)
    at = world.field.terrain.wrapped(dash.at[0] + dx, dash.at[1] + dy)
    planting.place(world, ship, posed, at, held=generations, wall=True)


def _shed_gliders(world: World, ship: Ship, dash: Dash, rank: int, charge: int) -> None:
    for turn in (3 * FULL_TURN // 8, 5 * FULL_TURN // 8):
        grow(world, ship, GLIDER, dash.at, ship.dash_heading + turn, 5, charge)


def _gain_energy(world: World, ship: Ship, event: Graze | PickedUp, rank: int, energy: int) -> None:
    ship.add_energy(energy)


RAIDER = ShipType(
    "raider", "Raider", "It fires one bolt a shot.", Stats(), gun=launch, seeds=(seeds.COLONY,)
)

_SOWING = Stats(
    most_energy=600,
    energy_a_second=66,
    refund_percent=40,
    energy_a_cell=3,
    throw=18,
    shortest_throw=5,
    plant_delay=18,
    charge_reach=2,
    dash_charge_radius=4,
)

SOWER = ShipType(
    "sower",
    "Sower",
    "An all-rounder, which lives off its harvest.",
    replace(_SOWING, energy_a_cell=6),
    gun=launch,
    seeds=(seeds.TORPEDO, seeds.GRENADE),
    parts=(
        "Its gun fires one bolt a shot.",
        "Its dash charges blue, and drains charged red.",
        "Its harvests give it more energy than other ships get.",
    ),
)
HARPOON = ShipType(
    "harpoon",
    "Harpoon",
    "It fights from far away, and makes enemies change sides.",
    replace(
        _SOWING,
        shot_delay=26,
        shot_cost=3 * BOLT // 2,
        bolt_ticks=40,
        bursts=3,
        dash_ticks=18,
        dash_delay=130,
    ),
    gun=launch,
    seeds=(seeds.TORPEDO, seeds.PLOUGH, seeds.FLARE),
    hooks=TURNCOAT.hooks,
    parts=(
        "Its slow bolt flies far, and bursts three times.",
        "Its dash is nearly twice as long.",
        "An enemy that it turns whole is charged.",
    ),
)
MASON = ShipType(
    "mason",
    "Mason",
    "It lays walls, and fights beside them.",
    replace(_SOWING, bounces=2, bolt_ticks=30, hold_percent=150),
    gun=launch,
    seeds=(seeds.TORPEDO, seeds.GRENADE, seeds.WALL),
    hooks={**CONDUCTOR.hooks, Dash: partial(_wall_behind, generations=100)},
    parts=(
        "Its bolts bounce off walls.",
        "Its dash leaves a wall behind it.",
        "Blue cells beside any wall become charged.",
    ),
)
FORAGER = ShipType(
    "forager",
    "Forager",
    "It lives on mutants, and on what they leave.",
    replace(
        _SOWING,
        energy_a_second=35,
        least_mutants=120,
        pickup_percent=75,
        harvest_radius=3,
        homing=1,
        homing_radius=4,
        homing_turn=5,
        bolt_ticks=18,
        bolt_radius=2,
        shot_cost=2 * BOLT // 3,
        shot_delay=9,
    ),
    gun=launch,
    seeds=(seeds.TORPEDO, seeds.WILDFIRE),
    hooks={
        **MUTAGEN.hooks,
        PickedUp: partial(_gain_energy, energy=150),
        Dash: partial(_shed_gliders, charge=4),
    },
    parts=(
        "Its small bolts bend towards red.",
        "Its dash sheds two charged gliders.",
        "Mutants rain down, and blue ones land in the red. Energy comes mostly from pick-ups.",
    ),
)
SAPPER = ShipType(
    "sapper",
    "Sapper",
    "It is fast, and does its work close up.",
    replace(
        _SOWING,
        speed=_SOWING.speed + 12,
        dash_delay=55,
        bolt_ticks=11,
        bolt_radius=2,
        shot_cost=3 * BOLT // 2,
        energy_a_second=45,
    ),
    gun=partial(_fire_spread, turns=(-12, 0, 12)),
    seeds=(seeds.TORPEDO, seeds.MINE, seeds.COPIER),
    hooks={**WAKE.hooks, Graze: partial(_gain_energy, energy=80)},
    parts=(
        "Its gun throws three short bolts.",
        "Its quick dash leaves a mine.",
        "Every near miss gives it energy.",
    ),
)
HERMIT = ShipType(
    "hermit",
    "Hermit",
    "It fights with Life alone.",
    replace(
        _SOWING,
        magazine=0,
        trickle_limit=0,
        most_energy=900,
        energy_a_second=200,
        plant_delay=12,
        throw=22,
        extra_seed_radius=5,
    ),
    gun=None,
    seeds=(seeds.TORPEDO, seeds.GRENADE, seeds.DART),
    hooks=RAM.hooks,
    parts=(
        "It has no gun, so the button that fires plants too.",
        "Its dash turns all that it passes through.",
        "Its energy comes back three times as fast, and its patterns turn the red where they land.",
    ),
)

SECOND_SET = SOWER, HARPOON, MASON, FORAGER, SAPPER, HERMIT
