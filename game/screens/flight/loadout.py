"""A ship's seeds in a row, over the energy that pays for them."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.engine import Colour, Rule
from game.flight.patterns import Pattern
from game.flight.ships import Ship
from game.screens.flight import colours
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import columns, cut_bottom
from game.view.look import mix


def draw(canvas: Canvas, rect: Rect, ship: Ship, rule: Rule) -> None:
    """The bar has a mark at the cost of the chosen seed."""
    bar, most = cut_bottom(rect, 6, 3), ship.stats.most_energy
    for seed, slot in zip(ship.seeds, columns(rect, len(ship.seeds), 3), strict=True):
        colour = colours.PALE[ship.team] if ship.energy >= ship.cost(seed) else theme.FAINT
        canvas.box(slot, theme.PANEL, colours.GOLD if seed is ship.seed else theme.LINE, radius=6)
        picture = _picture(seed.pattern(rule), canvas.px(min(slot.size) - 10), colour)
        canvas.image(picture, slot.center)
    canvas.box(bar, mix(theme.PAGE, theme.GOOD, 0.22), radius=bar.height)
    if (width := bar.width * ship.energy // most) > 1:
        canvas.box(Rect(bar.topleft, (width, bar.height)), theme.GOOD, radius=bar.height)
    mark = bar.left + bar.width * ship.cost(ship.seed) // most
    canvas.box(Rect(mark - 1, bar.top - 1, 2, bar.height + 2), colours.WHITE, radius=0)


@lru_cache(maxsize=64)
def _picture(pattern: Pattern, pixels: int, colour: Colour) -> Surface:
    (width, height), side = pattern.size, 8
    image = Surface((width * side, height * side), pygame.SRCALPHA)
    image.fill((*colour, 0))
    for x, y in zip(*(along.tolist() for along in pattern.squares.points()), strict=True):
        image.fill(colour, (x * side, y * side, side - 1, side - 1))
    scale = max(1, pixels) / max(5, width, height)
    return pygame.transform.smoothscale(image, (max(1, width * scale), max(1, height * scale)))
