"""The bodies of held enemies."""

import pygame

from game.engine import Colour
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.state import SpawnedEnemy
from game.screens.flight import colours
from game.screens.flight.sheet import Sheet, place_of
from game.ui import theme
from game.view.look import mix


def draw(sheet: Sheet, raid: Raid, floor: Colour) -> None:
    now = raid.board.generation
    if stream := raid.progress.stream:
        lane = pygame.Surface((sheet.side, sheet.side))
        lane.fill(mix(floor, raid.stage.goal.body.colour, 0.1))
        sheet.fill(lane, stream.lane)
    for enemy in raid.arrivals:
        if enemy.strength:
            _draw_body(sheet, raid, enemy, 0, floor, landed=False)
    for enemy in raid.machines:
        _draw_body(sheet, raid, enemy, now, floor, landed=True)


def _draw_body(
    sheet: Sheet, raid: Raid, enemy: SpawnedEnemy, generation: int, floor: Colour, *, landed: bool
) -> None:
    """Blue fills it from the left as it is turned."""
    body, terrain = raid.stage.goal.body, raid.field.terrain
    middle = place_of(terrain.wrapped(*enemy.centre(generation)))
    if body.sails:
        half = [*body.outline, *(corner.conjugate() for corner in reversed(body.outline))]
        way, (width, height) = complex(*enemy.shape.facing) or 1, enemy.shape.size
        corners = [corner * way / abs(way) for corner in half]
    else:
        corners = [*body.outline, *(-corner.conjugate() for corner in reversed(body.outline))]
        x, y, width, height = enemy.box
        middle = complex(x + width / 2, y + height / 2)
    # Ornaments keep their size, however long the housing is.
    extra = complex(max(0, width - height), max(0, height - width)) / 2
    radius = (min(width, height) / 2 + 1) / 0.8
    points = [middle + radius * one + _stretched(one, extra) for one in corners]
    if landed:
        pixels = [*map(sheet.pixel, points)]
        rect = pygame.draw.polygon(sheet.surface, mix(floor, body.colour, 0.17), pixels)
        clip = sheet.surface.get_clip()
        rect.width = rect.width * enemy.damage // enemy.strength
        sheet.surface.set_clip(rect.clip(clip))
        pygame.draw.polygon(sheet.surface, mix(floor, colours.BLUE, 0.45), pixels)
        sheet.surface.set_clip(clip)
    rim = body.colour if landed else mix(floor, body.colour, 0.4)
    sheet.line(rim, [*points, points[0]], 0.28)
    if landed and raid.progress.shielded:
        shield = [middle + (point - middle) * 1.22 for point in points]
        sheet.line(theme.TEXT, [*shield, shield[0]], 0.16)


def _stretched(corner: complex, extra: complex) -> complex:
    x, y = (max(-1, min(1, part / 0.8)) for part in (corner.real, corner.imag))
    return complex(x * extra.real, y * extra.imag)
