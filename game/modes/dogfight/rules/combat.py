"""How a ship is downed, by bolts or by cells, and how it comes back."""

from game.flight.field import DEAD
from game.flight.rules import flying
from game.flight.ships import Bolt, Ship
from game.modes.dogfight.rules.state import (
    Damage,
    DogfightState,
    Downed,
    Hit,
    Phase,
    Returned,
    side_of,
)
from game.rules.match import Pair, Side, with_entry


def resolve(fight: DogfightState) -> None:
    """Bolts that are in the air still hit, so two ships can down each other."""
    for ship in fight.ships:
        if fight.tick == ship.out_until:
            _bring_back(fight, ship)
    for ship in flying(fight):
        if fight.tick < ship.safe_until:
            continue
        square, rival = fight.field.terrain.index(*ship.at), side_of(ship.seat).rival
        if fight.dangers.downs(fight.field, rival, square, fight.rules.fuse):
            _down(fight, ship, by_cells=True)
        elif bolt := next((bolt for bolt in fight.bolts if _hits(fight, bolt, ship)), None):
            fight.bolts = tuple(other for other in fight.bolts if other is not bolt)
            _hit(fight, ship)


def earn(fight: DogfightState, side: Side, points: int) -> int:
    """Add points at their present worth, and return how many that made."""
    earned = points * fight.worth * (fight.phase is Phase.FIGHT)
    fight.points = *fight.points[:-1], _plus(fight.points[-1], side, earned)
    return earned


def _hits(fight: DogfightState, bolt: Bolt, ship: Ship) -> bool:
    if fight.ships[bolt.owner].team == ship.team:
        return False
    dx, dy = fight.field.terrain.offset(bolt.at, ship.at)
    recovering = fight.tick - fight.damage[ship.seat].last_hit < fight.rules.hit_grace
    return dx * dx + dy * dy <= fight.rules.hit_reach**2 and not recovering


def _hit(fight: DogfightState, ship: Ship) -> None:
    hits = fight.hits_on(ship.seat) + 1
    if hits < fight.rules.hull:
        _set_damage(fight, ship, Damage(hits, fight.tick))
        fight.emit(Hit(ship.at, seat=ship.seat))
    else:
        _down(fight, ship, by_cells=False)


def _down(fight: DogfightState, ship: Ship, *, by_cells: bool) -> None:
    rival = side_of(ship.seat).rival
    ship.out_until, ship.dash_ends = fight.tick + fight.rules.out_time, 0
    _set_damage(fight, ship, Damage())
    if fight.phase is Phase.FIGHT:
        fight.downs = _plus(fight.downs, rival, 1)
        fight.downs_by_cells = _plus(fight.downs_by_cells, rival, by_cells)
    points = earn(fight, rival, fight.rules.down_points)
    fight.emit(Downed(ship.at, by_cells, points, seat=ship.seat))


def _bring_back(fight: DogfightState, ship: Ship) -> None:
    ship.at, ship.ammunition = fight.starts[ship.seat], ship.stats.magazine
    ship.safe_until = fight.tick + fight.rules.safe_time
    near = fight.field.terrain.disc(*ship.at, fight.rules.start_clearing)
    fight.field = fight.field.painted(DEAD, fight.field.find(ship.rival, near))
    fight.emit(Returned(ship.at, seat=ship.seat))


def _set_damage(fight: DogfightState, ship: Ship, damage: Damage) -> None:
    fight.damage = *fight.damage[: ship.seat], damage, *fight.damage[ship.seat + 1 :]


def _plus(pair: Pair, side: Side, amount: int) -> Pair:
    return with_entry(pair, side, pair[side] + amount)
