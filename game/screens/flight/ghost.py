"""Shows where a seed would land and what it would do there, before it is planted."""

from functools import lru_cache

from game.flight import planting
from game.flight.courses import course
from game.flight.machines import Placed
from game.flight.ships import Ship, World
from game.screens.flight import colours, sprites
from game.screens.flight.sheet import Sheet
from game.ui import theme
from game.view.look import mix

_READY, _NOT_READY = mix(colours.ICE, theme.PAGE, 0.15), mix(colours.ICE, theme.PAGE, 0.72)
_course = lru_cache(maxsize=64)(course)


def draw(sheet: Sheet, world: World, ship: Ship) -> None:
    """It is dim while the ship has too little energy, or no room."""
    field = world.field
    at, posed = planting.aimed(field, ship)
    placed, ready = Placed.around(posed, at), ship.energy >= ship.cost(ship.seed)
    ready = ready and planting.has_room(world, at, posed)
    if not ship.seed.wall:
        dot = sprites.dot(sheet.side, mix(colours.ICE, theme.PAGE, 0.4 if ready else 0.75))
        sheet.fill(dot, _course(field.terrain, placed))
    outline = sprites.ghost_cell(sheet.side, _READY if ready else _NOT_READY)
    sheet.fill(outline, placed.cells(field.terrain))
