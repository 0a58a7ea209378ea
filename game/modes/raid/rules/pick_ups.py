"""What mutants leave behind."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.flight.geometry import SECOND, middle
from game.modes.raid.rules import flight, turning
from game.modes.raid.rules.state import (
    MOST_AMMUNITION,
    MOST_SEEDS,
    STEP,
    TOP_MULTIPLIER,
    EventType,
    Pickup,
    PickupType,
    Ship,
)

if TYPE_CHECKING:
    from game.modes.raid.rules.raid import Raid

LIFETIME = 9 * SECOND
_AT_MOST_EVERY = 4 * SECOND
_NOVA_RADIUS = 16


def drop(raid: Raid) -> None:
    """Where a mutant has just landed, unless there was one a moment ago."""
    mutants, progress = raid.board["mutant"], raid.progress
    if raid.tick - progress.last_pick_up >= _AT_MOST_EVERY and mutants:
        x, y = (int(values[0]) for values in mutants.squares().points())
        at = raid.field.terrain.nearest_room(middle(x), middle(y))
        gift = list(PickupType)[raid.chance("gift", x, y).numbers(1)[0] % len(PickupType)]
        raid.pick_ups += (Pickup(gift, at, raid.tick + LIFETIME),)
        progress.last_pick_up = raid.tick


def collect(raid: Raid) -> None:
    terrain, reach = raid.field.terrain, flight.harvest_radius(raid) + 1
    left = []
    for one in raid.pick_ups:
        if ship := next((s for s in raid.ships if terrain.within(s.at, one.at, reach)), None):
            _give(raid, ship, one)
        elif raid.tick < one.ends:
            left.append(one)
    raid.pick_ups = tuple(left)


def _give(raid: Raid, ship: Ship, one: Pickup) -> None:
    raid.progress.gathered += 1
    raid.tell(EventType.PICK_UP, one.at, about=one.gift)
    match one.gift:
        case PickupType.BOLTS:
            ship.ammunition = MOST_AMMUNITION
        case PickupType.SEED:
            ship.seeds = min(MOST_SEEDS, ship.seeds + 1)
        case PickupType.MULTIPLIER:
            raid.score.charge = min(raid.score.charge + STEP, TOP_MULTIPLIER * STEP - 1)
        case PickupType.NOVA:
            turning.burst(raid, one.at, _NOVA_RADIUS)
