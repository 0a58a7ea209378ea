"""Shows where a seed would land and what it would do there, before it is planted."""

from functools import lru_cache
from itertools import product

import numpy as np

from game.engine.keys import Ints
from game.flight import courses, planting
from game.flight.field import Terrain
from game.flight.geometry import SQUARE
from game.flight.machines import Placed
from game.flight.patterns import POSES, shape
from game.flight.ships import Ship, World
from game.screens.flight import colours, sprites
from game.screens.flight.sheet import Sheet
from game.ui import theme
from game.view.look import mix

_LINE = np.linspace(0, 1, 32)[:, None]


@lru_cache(maxsize=64)
def dots(terrain: Terrain, placed: Placed) -> Ints:
    """Its course. A blast is shown only where no wall lies between that and its middle."""
    squares = courses.course(terrain, placed)
    if placed.shape.pattern.period:
        return squares
    size = np.array(terrain.box.size)[:, None]
    start = np.array(placed.centre(0))[:, None] // SQUARE
    ways = np.array(np.divmod(squares, terrain.width)[::-1]) - start
    ways = (ways + size // 2) % size - size // 2 if terrain.wraps else ways
    xs, ys = (start + 0.5 + ways * _LINE[..., None]).astype(int).swapaxes(0, 1) % size[..., None]
    return np.asarray(squares[~terrain.walls[ys, xs].any(axis=0)])


def draw(sheet: Sheet, world: World, ship: Ship) -> None:
    """It is dim while the ship has too little energy, or no room."""
    field = world.field
    at, posed = planting.aimed(field, ship)
    placed, ready = Placed.around(posed, at), ship.energy >= ship.cost(ship.seed)
    ready = ready and planting.has_room(world, at, posed)
    pale = colours.PALE[ship.team]
    if not ship.seed.wall:
        dot = sprites.dot(sheet.side, mix(pale, theme.PAGE, 0.25 if ready else 0.55))
        sheet.fill(dot, dots(field.terrain, placed))
    outline = sprites.ghost_cell(sheet.side, mix(pale, theme.PAGE, 0.1 if ready else 0.55))
    sheet.fill(outline, placed.cells(field.terrain))


def prepare(world: World) -> None:
    """Run the ships' seeds now, since doing it when one is first aimed would cost a frame."""
    rule = world.field.board.rule
    seeds = {seed.pattern(rule) for ship in world.ships for seed in ship.seeds if not seed.wall}
    for pattern, pose in product(seeds, range(POSES)):
        courses.prepare(posed := shape(pattern, pose, rule))
        posed.body(0)
