"""Icons as polygons on a 24 x 24 square, because the typeface has no symbols."""

from enum import Enum
from functools import lru_cache
from math import cos, radians, sin

import pygame

from game.ui.theme import Colour

Polygon = list[tuple[float, float]]
_OVERSAMPLE = 4


def _bar(x: float, y: float, width: float, height: float) -> Polygon:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def _arc(x: float, y: float, radius: float, start: int, stop: int) -> Polygon:
    angles = [radians(degrees) for degrees in range(start, stop + 1, 10)]
    sides = ((radius + 1.3, angles), (radius - 1.3, angles[::-1]))
    return [(x + r * cos(angle), y + r * sin(angle)) for r, side in sides for angle in side]


def _mirrored(icon: list[Polygon]) -> list[Polygon]:
    return [[(24 - x, y) for x, y in polygon] for polygon in icon]


def _fourfold(icon: list[Polygon]) -> list[Polygon]:
    quarters = [icon]
    for _ in range(3):
        quarters.append([[(24 - y, x) for x, y in polygon] for polygon in quarters[-1]])
    return [polygon for quarter in quarters for polygon in quarter]


def _star() -> Polygon:
    points = ((5 if n % 2 else 12, radians(36 * n)) for n in range(10))
    return [(12 + reach * sin(angle), 13 - reach * cos(angle)) for reach, angle in points]


_STEP: list[Polygon] = [[(4, 4), (16, 12), (4, 20)], _bar(17, 4, 3, 16)]
_SLASH: Polygon = [(3, 6), (6, 3), (21, 18), (18, 21)]
_RIGHT: list[Polygon] = [[(9, 4), (17, 12), (9, 20), (7, 18), (13, 12), (7, 6)]]
_UNDO: list[Polygon] = [
    _arc(14, 14, 6, -90, 90),
    _bar(8, 6.7, 6.2, 2.6),
    _bar(7, 18.7, 7.2, 2.6),
    [(2, 8), (9, 2.5), (9, 13.5)],
]
_LENS: list[Polygon] = [
    _arc(10, 10, 7.5, 0, 360),
    [(16, 14), (23, 21), (21, 23), (14, 16)],
    _bar(6, 9, 8, 2),
]


class Icon(Enum):
    PLAY = ([(6, 3), (21, 12), (6, 21)],)
    PAUSE = (_bar(5, 4, 5, 16), _bar(14, 4, 5, 16))
    STEP = _STEP
    RESET = (_bar(1, 4, 3, 16), [(13, 5), (4, 12), (13, 19)], [(22, 5), (13, 12), (22, 19)])
    RIGHT = _RIGHT
    LEFT = _mirrored(_RIGHT)
    UP = ([(y, 24 - x) for x, y in _RIGHT[0]],)
    DOWN = ([(y, x) for x, y in _RIGHT[0]],)
    CORNER = ([(0, 0), (8, 0), (0, 8)],)
    STEP_BACK = _mirrored(_STEP)
    STAR = (_star(),)
    DOT = (_arc(12, 12, 6, 0, 360),)
    TICK = ([(2, 13), (5, 10), (9.5, 14.5), (19, 4), (22, 7), (9.5, 20.5)],)
    CROSS = (_SLASH, *_mirrored([_SLASH]))
    SELECT = _fourfold([_bar(2, 2, 5, 2), _bar(2, 2, 2, 5), _bar(9.5, 2, 5, 2)])
    LIBRARY = (_bar(2, 5, 4, 16), _bar(8, 2, 4, 19), [(13, 6), (17, 5), (22, 20), (18, 21)])
    FOLDER = ([(2, 4), (9, 4), (12, 7), (22, 7), (22, 20), (2, 20)],)
    FILE = ([(5, 2), (14, 2), (19, 7), (19, 22), (5, 22)],)
    LENS = (_bar(2, 3, 8, 8), _arc(17.5, 7, 4.5, 0, 360), [(12, 12), (18, 22), (6, 22)])
    CENSUS = (_bar(3, 12, 5, 9), _bar(9.5, 3, 5, 18), _bar(16, 8, 5, 13))
    UNDO = _UNDO
    REDO = _mirrored(_UNDO)
    MINUS = (_bar(5, 10.5, 14, 3),)
    PLUS = (_bar(5, 10.5, 14, 3), _bar(10.5, 5, 3, 14))
    ZOOM_OUT = _LENS
    ZOOM_IN = (*_LENS, _bar(9, 6, 2, 8))
    FIT = _fourfold([_bar(3, 3, 7, 2.5), _bar(3, 3, 2.5, 7)])
    MOVE = _fourfold([_bar(11, 5, 2, 7), [(12, 0), (16.5, 6), (7.5, 6)]])
    ERASE = (
        [(14, 3), (22, 11), (15, 18), (7, 10)],
        [(6, 11), (14, 19), (12, 21), (7, 21), (2, 15)],
    )
    MENU = tuple(_bar(3, y, 18, 2.6) for y in (4.7, 10.7, 16.7))
    PANEL = (_bar(2, 4, 20, 2), _bar(2, 18, 20, 2), _bar(2, 4, 2, 16), _bar(14, 4, 8, 16))


@lru_cache(maxsize=256)
def render(icon: Icon, size: int, colour: Colour) -> pygame.Surface:
    side = size * _OVERSAMPLE
    image = pygame.Surface((side, side), pygame.SRCALPHA)
    image.fill((*colour, 0))
    for polygon in icon.value:
        pygame.draw.polygon(image, colour, [(x * side / 24, y * side / 24) for x, y in polygon])
    return pygame.transform.smoothscale(image, (size, size))
