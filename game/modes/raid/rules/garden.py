"""The blue that lasts from one wave to the next, and the machines that go on working in it."""

from game.engine import CELL, Squares
from game.flight import planting
from game.flight.field import BLUE
from game.flight.machines import Placed, Planting
from game.flight.patterns import POSES, behaves, shape
from game.formats import runs
from game.modes.raid.rules.state import Garden, RaidState
from game.plugins.charge import LEVELS


def lasts(one: Planting, generation: int) -> bool:
    """Whether it is a held pattern that stays in one place."""
    return one.held_until > generation and not (one.wall or any(one.placed.shape.moves))


def of(raid: RaidState) -> Garden:
    now = raid.board.generation
    machines = [
        (one.name, posed.pose, x, y, now - born, one.held_until - now, one.owner)
        for one in raid.plantings
        if lasts(one, now)
        for posed, x, y, born in [one.placed]
    ]
    cells = runs.encode({CELL: raid.board["blue"].squares()}, raid.board.box, empty=".")
    return Garden(cells.replace("\n", ""), tuple(machines))


def replant(raid: RaidState) -> None:
    """Put the garden on a new wave's field. Only its machines are still charged."""
    (cells, machines), raid.garden = raid.garden, Garden()
    terrain, rule, rules = raid.field.terrain, raid.board.rule, raid.rules
    squares = Squares.union(runs.decode(cells, {CELL: CELL})[0].values())
    raid.field = raid.field.painted(BLUE, terrain.indices(*squares.points()))
    seeds = (pattern for ship in raid.ships for seed in ship.seeds for pattern in seed.patterns)
    patterns = {one.name: one for one in (*(e.pattern for e in rules.enemies.values()), *seeds)}
    for name, pose, x, y, age, left, owner in machines:
        if name in patterns and patterns[name].period and behaves(patterns[name], rule):
            placed = Placed(shape(patterns[name], pose % POSES, rule), x, y, -max(0, age))
            planting.follow(raid, Planting(placed, owner % len(raid.ships), LEVELS, left))
            raid.field = raid.field.with_charge(placed.housing(terrain, 0)[1], LEVELS)
