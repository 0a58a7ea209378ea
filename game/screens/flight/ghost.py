"""Shows where a seed would land and what it would do there, before it is planted."""

from functools import lru_cache
from itertools import product

from game.flight import courses, planting
from game.flight.machines import Placed
from game.flight.patterns import POSES, shape
from game.flight.ships import Ship, World
from game.screens.flight import colours, sprites
from game.screens.flight.sheet import Sheet
from game.ui import theme
from game.view.look import mix

_course = lru_cache(maxsize=64)(courses.course)


def draw(sheet: Sheet, world: World, ship: Ship) -> None:
    """It is dim while the ship has too little energy, or no room."""
    field = world.field
    at, posed = planting.aimed(field, ship)
    placed, ready = Placed.around(posed, at), ship.energy >= ship.cost(ship.seed)
    ready = ready and planting.has_room(world, at, posed)
    pale = colours.PALE[ship.team]
    if not ship.seed.wall:
        dot = sprites.dot(sheet.side, mix(pale, theme.PAGE, 0.25 if ready else 0.55))
        sheet.fill(dot, _course(field.terrain, placed))
    outline = sprites.ghost_cell(sheet.side, mix(pale, theme.PAGE, 0.1 if ready else 0.55))
    sheet.fill(outline, placed.cells(field.terrain))


def prepare(world: World) -> None:
    """Run the ships' seeds now, since doing it when one is first aimed would cost a frame."""
    rule = world.field.board.rule
    seeds = {seed.pattern(rule) for ship in world.ships for seed in ship.seeds if not seed.wall}
    for pattern, pose in product(seeds, range(POSES)):
        courses.prepare(posed := shape(pattern, pose, rule))
        posed.body(0)
