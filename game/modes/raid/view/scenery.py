"""What Raid adds to the field: its enemies' warnings, its pick-ups and its goals."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import pygame

from game.engine.keys import Ints
from game.flight.field import RED, Field
from game.flight.geometry import SECOND
from game.flight.ships import Ship
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.state import Phase, SpawnedEnemy
from game.modes.raid.view import housings, reactions
from game.screens.flight import colours, sprites
from game.screens.flight.banner import Banner
from game.screens.flight.colours import Palette
from game.screens.flight.effects import Effects
from game.screens.flight.field_view import Scenery
from game.screens.flight.sheet import Sheet, place_of
from game.screens.flight.ships import Livery, Pose
from game.ui import theme
from game.view import sparks
from game.view.look import Look, mix

_EXPIRING = 2 * SECOND
"""A pick-up shrinks in the last ticks of its life."""
_FORESIGHT, _NEAR = 3, 5
"""Births are shown this many generations ahead, and this many squares around a ship."""
_COURSE = 26
_DARK_RED = (70, 20, 36)


class RaidScenery(Scenery[Raid]):
    deadly = (RED,)

    def __init__(self) -> None:
        self._announced = 0

    def palette(self, raid: Raid) -> Palette:
        return colours.PALETTES[raid.stage.script.palette]

    def stage(self, raid: Raid) -> int:
        return raid.wave

    def livery(self, raid: Raid, ship: Ship, look: Look) -> Livery | None:
        paint, fighting = (
            colours.SHIPS[ship.seat] if ship.seat else None,
            raid.progress.phase is Phase.FIGHT,
        )
        return Livery(look.hull, paint, fighting, raid.spare_hits > 0) if raid.lives > 0 else None

    def react(self, before: Raid, raid: Raid, effects: Effects) -> None:
        for event in raid.events:
            reactions.show(raid, event, effects)
        # Planting takes a little from the multiplier, so it may pass one step again and again.
        if (multiplier := raid.multiplier) > before.multiplier and multiplier != self._announced:
            self._announced = multiplier
            effects.words(place_of(raid.ships[0].at), f"x{multiplier}", colours.GOLD, 2.2)

    def banner(self, raid: Raid) -> Banner | None:
        return reactions.banner(raid) if raid.events or raid.over else None

    def draw_ground(self, sheet: Sheet, raid: Raid) -> None:
        housings.draw(sheet, raid, self.palette(raid).floor)

    def draw_marks(self, sheet: Sheet, raid: Raid, look: Look) -> None:
        _draw_goal(sheet, raid)
        _draw_pickups(sheet, raid, look)

    def draw_warnings(self, sheet: Sheet, raid: Raid, poses: Sequence[Pose]) -> None:
        _draw_arrivals(sheet, raid)
        for pose in poses:
            _draw_births(sheet, raid.field, pose.ship)


def _draw_pickups(sheet: Sheet, raid: Raid, look: Look) -> None:
    for kind, at, ends in raid.pickups:
        if look.glows:
            light = sparks.light(4 * sheet.side, kind.colour, 3)
            sheet.put(light, place_of(at), pygame.BLEND_RGB_ADD)
        side = round(sheet.side * min(1, 0.4 + 0.6 * (ends - raid.tick) / _EXPIRING))
        sheet.put(sprites.pickup(side, kind.icon, kind.colour), place_of(at))


def _draw_arrivals(sheet: Sheet, raid: Raid) -> None:
    for enemy in raid.arrivals:
        nearness = max(0, 1 - (enemy.lands - raid.tick) / raid.rules.spawning.warning)
        colour = mix(_DARK_RED, colours.RED, 0.3 + 0.7 * nearness)
        outline = sprites.coming_cell(sheet.side, round(nearness, 1))
        sheet.fill(outline, enemy.cells(raid.field.terrain))
        if way := complex(*enemy.shape.moves):
            _draw_course(sheet, enemy, way / abs(way), colour)
        elif not (enemy.boss_part or enemy.strength):
            radius = abs(complex(*enemy.shape.size)) / 2 + 3.5 - 3 * nearness
            sheet.ring(colour, place_of(enemy.centre(0)), radius, 0.14)


def _draw_goal(sheet: Sheet, raid: Raid) -> None:
    """The zone to hold, and the parts of a boss that have no housing."""
    if zone := raid.stage.goal.zone(raid):
        sheet.corners(theme.GOOD, zone, 0.3)
    for enemy in (*raid.enemies, *raid.arrivals):
        if enemy.boss_part and not enemy.strength:
            sheet.corners(colours.GOLD, enemy.box.grown(1), 0.2)


def _draw_births(sheet: Sheet, field: Field, ship: Ship) -> None:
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
        arrow = (nose + way * (n + part) for part in (-0.8 + 0.9j, 0, -0.8 - 0.9j))
        sheet.line(colour, arrow, 0.25)
    for n in range(4, _COURSE, 4):
        faded = mix(colour, _DARK_RED, 0.3 + 0.7 * n / _COURSE)
        sheet.line(faded, (nose + way * n, nose + way * (n + 2)), 0.1)
