"""What is about to happen: arrivals and their courses, births beside a ship, and the goal."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from game.engine import Box
from game.engine.keys import Ints
from game.flight.field import RED, Field
from game.flight.ships import Ship
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.state import SpawnedEnemy
from game.parts.flight import colours, sprites
from game.parts.flight.sheet import Sheet, place_of
from game.ui import theme
from game.view.look import mix

_FORESIGHT, _NEAR = 3, 5
"""Births are shown this many generations ahead, and this many squares around a ship."""
_COURSE = 26
_DARK_RED = (70, 20, 36)


def draw_arrivals(sheet: Sheet, raid: Raid) -> None:
    for enemy in raid.arrivals:
        nearness = max(0, 1 - (enemy.lands - raid.tick) / raid.rules.spawning.warning)
        colour, middle = (
            mix(_DARK_RED, colours.RED, 0.3 + 0.7 * nearness),
            place_of(enemy.centre(0)),
        )
        sheet.fill(
            sprites.coming_cell(sheet.side, round(nearness, 1)), enemy.cells(raid.field.terrain)
        )
        if way := complex(*enemy.shape.moves):
            _draw_course(sheet, enemy, way / abs(way), colour)
        elif not enemy.boss_part:
            sheet.ring(
                colour, middle, abs(complex(*enemy.shape.size)) / 2 + 3.5 - 3 * nearness, 0.14
            )


def draw_goal(sheet: Sheet, raid: Raid) -> None:
    """The zone to hold, and the parts of a boss."""
    if zone := raid.stage.wave.zone:
        sheet.corners(theme.GOOD, Box(*zone), 0.3)
    for enemy in (*raid.enemies, *raid.arrivals):
        if enemy.boss_part:
            sheet.corners(colours.GOLD, enemy.box.grown(1), 0.2)


def draw_births(sheet: Sheet, field: Field, ship: Ship) -> None:
    """The sooner a red cell will be born, the brighter its outline is."""
    if field.has(RED, field.terrain.disc(*ship.at, _NEAR + _FORESIGHT)):
        near = field.terrain.disc(*ship.at, _NEAR)
        for later, born in reversed([*enumerate(births(field, near))]):
            sheet.fill(sprites.coming_cell(sheet.side, 1 - 0.3 * later), born)


def births(field: Field, near: Ints) -> Iterator[Ints]:
    """For each coming generation, which of those squares will be red that are not red now."""
    for later in _future(field):
        yield np.asarray(near[(later.kinds[near] == RED) & (field.kinds[near] != RED)])


@lru_cache(maxsize=1)
def _future(field: Field) -> list[Field]:
    fields = [field]
    for _ in range(_FORESIGHT):
        fields.append(fields[-1].step())
    return fields[1:]


def _draw_course(sheet: Sheet, enemy: SpawnedEnemy, way: complex, colour: theme.Colour) -> None:
    width, height = enemy.shape.size
    nose = place_of(enemy.centre(0)) + way * (abs(way.real) * width + abs(way.imag) * height) / 2
    for n in (1.5, 2.5):
        sheet.line(
            colour, (nose + way * (n + part) for part in (-0.8 + 0.9j, 0, -0.8 - 0.9j)), 0.25
        )
    for n in range(4, _COURSE, 2):
        sheet.line(
            mix(colour, _DARK_RED, 0.3 + 0.7 * n / _COURSE),
            (nose + way * n, nose + way * (n + 1)),
            0.1,
        )
