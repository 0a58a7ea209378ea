"""What a planted pattern would do if only walls were there. No rule depends on it."""

from functools import lru_cache
from itertools import islice

import numpy as np

from game.engine import CELL, Board, Box, Squares
from game.engine.keys import Ints
from game.flight.field import Terrain
from game.flight.machines import Placed
from game.flight.patterns import Points, Shape

_LONGEST_COURSE = 64
_BOUNCE, _BLAST = 52, 40
"""The generations for which each is run."""
_FLAT = 5
"""A bounce is shown only off a wall that is flat for this many squares to each side."""


def course(terrain: Terrain, placed: Placed) -> Ints:
    """Some of the squares of its path and bounce, of its stream, or of its blast."""
    posed, (x, y) = placed.shape, placed[1:3]
    if not posed.pattern.period:
        xs, ys = _blast(posed)
        squares = terrain.indices(xs + x, ys + y)
        return np.asarray(squares[~terrain.walls.take(squares)])
    (width, height), (dx, dy) = posed.size, posed.facing
    if not (any(posed.moves) or (dx and dy)):
        return np.arange(0)
    if not any(posed.moves):
        xs, ys = _stream(posed)
        return _until_wall(terrain, terrain.indices(xs + x, ys + y))[::2]
    # It starts just ahead of the pattern's nose.
    x, y = x + (width // 2, width, -1)[dx], y + (height // 2, height, -1)[dy]
    steps = np.arange(_LONGEST_COURSE)
    path = _until_wall(terrain, terrain.indices(x + dx * steps, y + dy * steps))
    x, y = x + dx * len(path), y + dy * len(path)
    if len(path) == len(steps) or (dx and dy) or not _is_flat(terrain, x, y, (dx, dy)):
        return path[1::2]
    xs, ys = _bounce(posed, len(path) % max(map(abs, posed.moves)))
    return np.append(path[1::2], _until_wall(terrain, terrain.indices(xs + x, ys + y))[::2])


def prepare(posed: Shape) -> None:
    """Run it now, so that `course` takes no time later."""
    dx, dy = posed.facing
    if not posed.pattern.period:
        _blast(posed)
    elif not any(posed.moves) and dx and dy:
        _stream(posed)
    for gap in range(0 if dx and dy else max(map(abs, posed.moves))):
        _bounce(posed, gap)


def _until_wall(terrain: Terrain, squares: Ints) -> Ints:
    return np.asarray(squares[~np.logical_or.accumulate(terrain.walls.take(squares))])


def _is_flat(terrain: Terrain, x: int, y: int, way: tuple[int, int]) -> bool:
    """Whether a square is in a flat wall or edge that faces a course, with open floor before it."""
    back, across = np.ogrid[:_FLAT, -_FLAT : _FLAT + 1]
    columns, rows = x - way[0] * back + way[1] * across, y - way[1] * back + way[0] * across
    squares = rows % terrain.height, columns % terrain.width
    beyond = (squares[0] != rows) | (squares[1] != columns)
    walls = np.where(beyond & (not terrain.wraps), True, terrain.walls[squares])
    return bool(walls[0].all() and not (walls[1:].any() or terrain.rocks[squares].any()))


@lru_cache(maxsize=256)
def _bounce(posed: Shape, gap: int) -> Points:
    """From the place where it hits a flat wall, the path of the glider that leaves, if one does."""
    (width, height), (dx, dy), side = posed.size, posed.facing, 2 * _LONGEST_COURSE
    x, y = ((side // 2, side, -1)[way] for way in (dx, dy))
    gap += 2 * max(map(abs, posed.moves))
    left, top = (
        x - dx * gap - (width // 2, width, -1)[dx],
        y - dy * gap - (height // 2, height, -1)[dy],
    )
    cells = Squares.at(*posed.cells).moved(left, top)
    board = Board.blank(side, side, rule=posed.rule).painted({CELL: cells}).after(_BOUNCE)
    first, later = board.cells.bounds(), board.after(4).cells.bounds()
    dx, dy = later.x - first.x, later.y - first.y
    is_glider = board.population == 5 and first.size == later.size == (3, 3) and dx and dy
    steps = np.arange(-4, _LONGEST_COURSE // 2) if is_glider else np.arange(0)
    return first.x + 1 - x + dx * steps, first.y + 1 - y + dy * steps


def _alone(posed: Shape, generations: int) -> list[Board]:
    side = max(posed.size) + 2 * _LONGEST_COURSE
    cells = Squares.at(*posed.cells).moved(_LONGEST_COURSE, _LONGEST_COURSE)
    board = Board.blank(side, side, rule=posed.rule).painted({CELL: cells})
    return [*islice(board.generations(), generations)]


@lru_cache(maxsize=256)
def _blast(posed: Shape) -> Points:
    boards = _alone(posed, _BLAST)
    xs, ys = boards[0].union(board.cells for board in boards).points()
    sparse = (xs + ys) % 2 == 0
    return xs[sparse] - _LONGEST_COURSE, ys[sparse] - _LONGEST_COURSE


@lru_cache(maxsize=64)
def _stream(posed: Shape) -> Points:
    """It follows the gun's first glider."""
    last, (dx, dy) = _alone(posed, 3 * posed.pattern.period)[-1], posed.facing
    own = Box(_LONGEST_COURSE, _LONGEST_COURSE, *posed.size).grown(2)
    xs, ys = (last.cells - last.plane(last.cells.squares().within(own))).points()
    steps = np.arange(-4, _LONGEST_COURSE // 2)
    x, y = (int(along.mean()) - _LONGEST_COURSE for along in (xs, ys))
    return x + dx * steps, y + dy * steps
