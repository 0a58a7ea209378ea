"""Every version of Dogfight's rules. Replays name them, so a released one never changes."""

from dataclasses import replace

from game.flight.content import seeds, upgrades, zoo
from game.flight.geometry import SECOND, SQUARE
from game.flight.rules import launch
from game.flight.ships import BOLT, ShipType, Stats
from game.modes.dogfight.rules.rule_set import RuleSet

FIGHTER = ShipType(
    "fighter",
    "Fighter",
    "Its bolts turn cells and hit ships.",
    Stats(
        speed=19 * SQUARE // SECOND,
        dash_delay=2 * SECOND,
        magazine=20 * BOLT,
        trickle_limit=2 * BOLT,
        thrifty=1,
        turns_plain=1,
        shot_delay=14,
        bolt_hop=176,
        bolt_ticks=21,
        most_energy=500,
        energy_a_second=28,
        energy_a_cell=3,
        refund_percent=40,
        throw=18,
        shortest_throw=5,
        plant_delay=24,
        hold_percent=25,
        charge_reach=2,
        charge_length=96,
        dash_charge_radius=4,
    ),
    gun=launch,
    seeds=(replace(seeds.TORPEDO, cost=80), seeds.GRENADE, replace(seeds.WARD, cost=320)),
)

_UPGRADES = (
    *(upgrades.FAN, upgrades.PIERCE, upgrades.RICOCHET, upgrades.HEAVY, upgrades.RAPID),
    *(upgrades.RAM, upgrades.BURNER, upgrades.SHOCK, upgrades.SLING, upgrades.SUNLIGHT),
    *(upgrades.COMPOST, upgrades.TWIN, upgrades.VOLLEY, upgrades.ROUNDS, upgrades.WAKE),
    *(upgrades.DYNAMO, upgrades.TRAIL, upgrades.FEEDBACK, upgrades.THUNDER, upgrades.REAPER),
)
_SEEDS = (
    *(seeds.DART, seeds.PLOUGH, seeds.WILDFIRE, seeds.MINE, seeds.LAYER, seeds.SWEEPER),
    *(seeds.FOREST, seeds.GRINDER, seeds.WALL),
    replace(seeds.FENCE, text="A pentadecathlon. It guards a long line across your aim."),
    replace(seeds.TURRET, text="A Gosper gun. It fires charged gliders on the slant."),
)

RULES_1 = RuleSet(
    id=1,
    ship=FIGHTER,
    cards={card.id: card for card in (*_UPGRADES, *map(upgrades.card, _SEEDS))},
    offered=3,
    first_energy=200,
    life_interval=4,
    worths=(1, 1, 2, 2),
    briefing=2 * SECOND,
    round_time=50 * SECOND,
    finale=10 * SECOND,
    overtime=30 * SECOND,
    celebration=3 * SECOND // 2,
    hill_side=15,
    hill_stay=25 * SECOND,
    hill_notice=4 * SECOND,
    placing_tries=16,
    bombs=(zoo.R_PENTOMINO, zoo.PI_HEPTOMINO),
    bomb_interval=4 * SECOND,
    bomb_warning=SECOND,
    down_points=10,
    hull=2,
    hit_reach=3 * SQUARE // 2,
    hit_grace=4,
    mend_time=3 * SECOND,
    fuse=5,
    out_time=4 * SECOND,
    safe_time=3 * SECOND // 2,
    start_clearing=7,
)

RULE_SETS = {rules.id: rules for rules in (RULES_1,)}
CURRENT_RULES = RULE_SETS[max(RULE_SETS)]
