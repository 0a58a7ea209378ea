"""The bodies of held enemies."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.engine import Colour
from game.flight.patterns import Shape
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.rule_set import Body
from game.modes.raid.rules.state import SpawnedEnemy
from game.screens.flight import colours, sprites
from game.screens.flight.sheet import Sheet, place_of
from game.ui import theme
from game.view.look import mix

_ARMOUR, _LAMP_STEP = 2.2, 8
_LIGHT_WAY = (1 - 1j) / abs(1 - 1j)
_STAGES = 16
"""Of being turned, that a body shows."""
_CLEAR = (255, 0, 255)


def draw(sheet: Sheet, raid: Raid, floor: Colour) -> None:
    body, now = raid.stage.goal.body, raid.board.generation
    if stream := raid.progress.stream:
        sheet.fill(sprites.dot(sheet.side, mix(floor, body.colour, 0.4)), stream.lane)
    for enemy in raid.arrivals:
        if enemy.strength:
            points = [_middle(raid, enemy, 0) + one for one in _outline(body, enemy.shape)]
            sheet.line(mix(floor, body.colour, 0.4), [*points, points[0]], 0.24)
    for enemy in raid.machines:
        middle, outline = _middle(raid, enemy, now), _outline(body, enemy.shape)
        stage = _STAGES * enemy.damage // enemy.strength
        sheet.put(_armour(outline, sheet.side, body.colour, floor, stage), middle)
        for point in outline[now // _LAMP_STEP % 3 :: 3]:
            sheet.ring(mix(body.colour, colours.WHITE, 0.6), middle + point, 0.42, 0.42)
        if raid.progress.shielded:
            sheet.line(theme.TEXT, [middle + 1.22 * one for one in (*outline, outline[0])], 0.16)


def _middle(raid: Raid, enemy: SpawnedEnemy, generation: int) -> complex:
    if raid.stage.goal.body.sails:
        return place_of(raid.field.terrain.wrapped(*enemy.centre(generation)))
    x, y, width, height = enemy.box
    return complex(x + width / 2, y + height / 2)


@lru_cache(maxsize=64)
def _outline(body: Body, shape: Shape) -> tuple[complex, ...]:
    """Its corners, from its middle. Ornaments keep their size, however long the housing is."""
    if body.sails:
        half = [*body.outline, *(corner.conjugate() for corner in reversed(body.outline))]
        way, (width, height) = complex(*shape.facing) or 1, shape.size
        corners = [corner * way / abs(way) for corner in half]
    else:
        corners = [*body.outline, *(-corner.conjugate() for corner in reversed(body.outline))]
        width, height = shape.bounds.size
    extra = complex(max(0, width - height), max(0, height - width)) / 2
    radius = (min(width, height) / 2 + 1.6) / 0.8
    return tuple(radius * one + _stretched(one, extra) for one in corners)


@lru_cache(maxsize=32)
def _armour(
    outline: tuple[complex, ...], side: int, colour: Colour, floor: Colour, stage: int
) -> Surface:
    """Plates round a dark hold, lit from the top left. They turn blue one by one as it is hurt."""
    reach = (
        complex(max(abs(one.real) for one in outline), max(abs(one.imag) for one in outline))
        + 1
        + 1j
    )
    image = Surface((2 * reach.real * side, 2 * reach.imag * side), depth=32)
    image.fill(_CLEAR)

    def polygon(ink: Colour, *corners: complex, width: float = 0) -> None:
        pixels = [((one + reach).real * side, (one + reach).imag * side) for one in corners]
        pygame.draw.polygon(image, ink, pixels, max(bool(width), round(width * side)))

    inner = [point - point / abs(point) * _ARMOUR for point in outline]
    polygon(mix(floor, colour, 0.07), *inner)
    for number, far in enumerate(outline):
        near = outline[number - 1]
        light = 0.36 - 0.2 * ((near + far) / (abs(near + far) or 1) * _LIGHT_WAY).real
        paint = mix(colour, colours.BLUE, max(0, min(1, stage / _STAGES * len(outline) - number)))
        plate = near, far, inner[number], inner[number - 1]
        polygon(mix(floor, paint, light + 0.2 * (paint == colours.BLUE)), *plate)
        polygon(floor, *plate, width=0.1)
    polygon(mix(floor, colour, 0.55), *inner, width=0.1)
    polygon(colour, *outline, width=0.24)
    image.set_colorkey(_CLEAR, pygame.RLEACCEL)
    return image


def _stretched(corner: complex, extra: complex) -> complex:
    x, y = (max(-1, min(1, part / 0.8)) for part in (corner.real, corner.imag))
    return complex(x * extra.real, y * extra.imag)
