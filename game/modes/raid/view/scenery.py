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
from game.screens.flight.floor import Light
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
_cells_of = lru_cache(maxsize=32)(SpawnedEnemy.cells)


class RaidScenery(Scenery[Raid]):
    deadly = (RED,)

    def __init__(self) -> None:
        self._announced, self._foresight = 0, Foresight()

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

    def lights(self, raid: Raid) -> Iterator[Light]:
        """A boss stands in its own light, and the last ship in a pool of warning."""
        terrain, now, goal = raid.field.terrain, raid.board.generation, raid.stage.goal
        for enemy in raid.machines if goal.boss else ():
            place, size = place_of(terrain.wrapped(*enemy.centre(now))), max(enemy.shape.size)
            yield Light(place, goal.body.colour, 0.55, 12 + size)
        if raid.lives == 1 and raid.progress.phase is Phase.FIGHT:
            middle = complex(*terrain.box.size) / 2
            yield Light(middle, colours.FLAME, 0.3, abs(middle) / 3, abs(middle))

    def draw_ground(self, sheet: Sheet, raid: Raid) -> None:
        housings.draw(sheet, raid, self.palette(raid).floor)

    def draw_marks(self, sheet: Sheet, raid: Raid, look: Look) -> None:
        _draw_goal(sheet, raid)
        _draw_pickups(sheet, raid, look)

    def draw_warnings(self, sheet: Sheet, raid: Raid, poses: Sequence[Pose]) -> None:
        _draw_arrivals(sheet, raid)
        field, disc = raid.field, raid.field.terrain.disc
        near = [
            disc(*ship.at, _NEAR)
            for ship, _ in poses
            if field.has(RED, disc(*ship.at, _NEAR + _FORESIGHT))
        ]
        if not near:
            self._foresight = Foresight()
            return
        self._foresight.update(field)
        # The sooner a red cell will be born, the brighter its outline is.
        for later, born in reversed([*enumerate(self._foresight.births(np.concatenate(near)))]):
            sheet.fill(sprites.coming_cell(sheet.side, 1 - 0.3 * later), born)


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
        sheet.fill(outline, _cells_of(enemy, raid.field.terrain))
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


class Foresight:
    """The coming generations. It works out one in each frame, and has older ones for the rest."""

    def __init__(self) -> None:
        self._fresh: list[Field] = []
        self._by_generation: dict[int, Field] = {}

    def update(self, field: Field) -> None:
        if not self._fresh or self._fresh[0] is not field:
            self._fresh = [field]
        if len(self._fresh) <= _FORESIGHT:
            self._fresh.append(self._fresh[-1].step())
        now = field.board.generation
        known = self._by_generation | {one.board.generation: one for one in self._fresh}
        self._by_generation = {
            n: known[n] for n in range(now + 1, now + _FORESIGHT + 1) if n in known
        }

    def births(self, near: Ints) -> Iterator[Ints]:
        """For each coming generation, which of those squares will be red that are not red now."""
        for later in self._by_generation.values():
            yield np.asarray(near[(later.kinds[near] == RED) & (self._fresh[0].kinds[near] != RED)])


def _draw_course(sheet: Sheet, enemy: SpawnedEnemy, way: complex, colour: theme.Colour) -> None:
    width, height = enemy.shape.size
    nose = place_of(enemy.centre(0)) + way * (abs(way.real) * width + abs(way.imag) * height) / 2
    for n in (1.5, 2.5):
        arrow = (nose + way * (n + part) for part in (-0.8 + 0.9j, 0, -0.8 - 0.9j))
        sheet.line(colour, arrow, 0.25)
    for n in range(4, _COURSE, 4):
        faded = mix(colour, _DARK_RED, 0.3 + 0.7 * n / _COURSE)
        sheet.line(faded, (nose + way * n, nose + way * (n + 2)), 0.1)
