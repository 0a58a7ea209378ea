"""The field on screen. Red is drawn over all but a ship's core, so that nothing hides a danger."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.engine import Box
from game.engine.keys import Ints
from game.flight.field import BLUE, PLAIN, RED, Field
from game.flight.geometry import SECOND, SQUARE
from game.flight.geometry import Point as Position
from game.flight.ships import Ship
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.state import Phase, SpawnedEnemy
from game.modes.raid.view import housings, reactions
from game.modes.raid.view.reactions import BANNER_SECONDS, Banner
from game.screens.flight import colours, ships, sprites
from game.screens.flight.effects import Effects
from game.screens.flight.floor import Floor
from game.screens.flight.sheet import Sheet, place_of
from game.screens.flight.ships import Pose
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Wheel
from game.ui.widget import Widget
from game.view import overlays, painter, sparks, tokens
from game.view.camera import Camera
from game.view.look import Look, mix

_EXPIRING = 2 * SECOND
"""A pick-up shrinks in the last ticks of its life."""
_FORESIGHT, _NEAR = 3, 5
"""Births are shown this many generations ahead, and this many squares around a ship."""
_COURSE = 26
_DARK_RED = (70, 20, 36)


class FieldView(Widget):
    grabs_pointer = False

    def __init__(self, raid: Callable[[], Raid], look: Callable[[], Look]) -> None:
        super().__init__(Rect(0, 0, 1, 1), "field")
        self._raid, self._look = raid, look
        self.poses: Callable[[], Sequence[Pose]] = lambda: [
            Pose.of(raid(), s) for s in raid().ships
        ]
        self.camera = Camera()
        self.annotate: Callable[[Sheet], None] = lambda sheet: None
        """Draws under the ships and the dangers."""
        self.clicked: Callable[[Click], None] = lambda button: None
        self.wheeled: Callable[[int], None] = lambda clicks: None
        self.announces = True
        """Whether it shows banners."""
        self.has_words = True
        self.begin()

    def begin(self) -> None:
        """Forget all tracks and effects, and start from the present state."""
        self._floor, self._effects = Floor(), Effects()
        self._banner, self._banner_age = Banner.of(self._raid()), 0.0
        self._announced = 0

    def follow(self, before: Raid, raid: Raid) -> None:
        """A tick has passed."""
        if raid.wave != before.wave:
            self.begin()
        elif raid.board.generation != before.board.generation:
            self._floor.tracks.record(before.board)
        self._effects.calm = self._look().calm
        for event in raid.events:
            reactions.show(raid, event, self._effects)
        # Planting takes a little from the multiplier, so it may pass one step again and again.
        if (multiplier := raid.multiplier) > before.multiplier and multiplier != self._announced:
            self._announced = multiplier
            self._effects.words(place_of(raid.ships[0].at), f"x{multiplier}", colours.GOLD, 2.2)
        if (raid.events or raid.over) and (banner := Banner.of(raid)):
            self._banner, self._banner_age = banner, 0

    def age(self, elapsed: float) -> None:
        self._effects.age(elapsed)
        self._banner_age += elapsed

    def position_at(self, pixel: tuple[int, int]) -> Position:
        """The position under a pixel, in the units of the rules."""
        left, top = self.camera.rect(Box(0, 0, 1, 1)).topleft
        scale = SQUARE / self.camera.zoom
        return round((pixel[0] - left) * scale), round((pixel[1] - top) * scale)

    def press(self, at: Point, button: Click) -> None:
        self.clicked(button)

    def wheel(self, at: Point, turn: Wheel) -> bool:
        if turn.clicks:
            self.wheeled(turn.clicks)
        return True

    def draw_focus(self, canvas: Canvas) -> None:
        """It has the focus all the time."""

    def covered(self, canvas: Canvas) -> Rect:
        """The pixels that the field will cover, shaken as it is."""
        box, camera = self._raid().field.terrain.box, self.camera
        camera.viewport = canvas.pixels(self.rect)
        camera.fit(box)
        camera.zoom = max(1, camera.zoom)
        return camera.rect(box).move([round(part * camera.zoom) for part in self._effects.shift])

    def draw(self, canvas: Canvas) -> None:
        raid, camera, look = self._raid(), self.camera, self._look()
        box, palette = raid.field.terrain.box, colours.PALETTES[raid.stage.script.palette]
        rect = self.covered(canvas)
        dx, dy = (a - b for a, b in zip(rect.topleft, camera.rect(box).topleft, strict=True))
        camera.pan(dx, dy)
        sheet = Sheet(canvas.surface, camera, rect, int(camera.zoom))
        glows = look.glow and not look.shapes
        floor = self._floor.image(raid.field, palette, sheet.side, glows=glows)
        canvas.surface.blit(floor, sheet.rect)
        edge, line = sheet.rect.inflate(-4, -4), mix(palette.wall, palette.light, 0.25)
        overlays.draw_edge(canvas.surface, edge, raid.board.edge, line, palette.rock)
        clip = canvas.surface.get_clip()
        canvas.surface.set_clip(sheet.rect.clip(clip))
        look = Look(glow=glows, shapes=look.shapes, calm=look.calm, hull=look.hull)
        self._draw_layers(sheet, raid, look, palette.floor)
        canvas.surface.set_clip(clip)
        camera.pan(-dx, -dy)

    def draw_close_up(self, canvas: Canvas, rect: Rect, zoom: float = 0) -> None:
        """The field is enlarged to fill the rectangle, and scrolls to keep the ship in view.

        With a `zoom`, the ship stays in the middle instead.
        """
        raid = self._raid()
        width, height = raid.board.box.size
        side = (zoom or max(rect.width / width, rect.height / height)) + 1 / canvas.scale
        self.rect = whole = Rect(0, 0, width * side + 1, height * side + 1)
        place = place_of(raid.ships[0].at)
        whole.left = rect.left - round((whole.width - rect.width) * place.real / width)
        whole.top = rect.top - round((whole.height - rect.height) * place.imag / height)
        if zoom:
            whole.topleft = (
                round(rect.centerx - place.real * side),
                round(rect.centery - place.imag * side),
            )
        with canvas.clipped(rect):
            self.draw(canvas)

    def _draw_layers(self, sheet: Sheet, raid: Raid, look: Look, floor: theme.Colour) -> None:
        field, (plain, blue, red) = raid.field, _cells(sheet.side, shapes=look.shapes)
        blues, reds = field.find(BLUE), field.find(RED)
        housings.draw(sheet, raid, floor)
        poses = self.poses() if raid.lives > 0 else ()
        sheet.fill(plain, field.find(PLAIN))
        sheet.fill(blue, blues[~field.charged[blues]])
        sheet.fill(sprites.charged_blue_cell(sheet.side), blues[field.charged[blues]])
        _draw_goal(sheet, raid)
        _draw_pickups(sheet, raid, look)
        self._effects.draw(sheet, floor, words=self.has_words)
        if self.announces and self._banner and self._banner_age < BANNER_SECONDS:
            self._banner.draw(sheet, self._banner_age, calm=look.calm)
        self.annotate(sheet)
        ships.draw_bolts(sheet, raid)
        fighting, shielded = raid.progress.phase is Phase.FIGHT, raid.spare_hits > 0
        for pose in poses:
            paint = colours.SHIPS[pose.ship.seat] if pose.ship.seat else None
            ships.draw_ship(
                sheet, pose, raid.tick, look, paint, fighting=fighting, shielded=shielded
            )
        _draw_arrivals(sheet, raid)
        for pose in poses:
            _draw_births(sheet, field, pose.ship)
        sheet.fill(red, reds[~field.charged[reds]])
        sheet.fill(sprites.charged_red_cell(sheet.side), reds[field.charged[reds]])
        for pose in poses:
            ships.draw_core(sheet, pose)


def _draw_pickups(sheet: Sheet, raid: Raid, look: Look) -> None:
    for kind, at, ends in raid.pickups:
        if look.glows:
            light = sparks.light(4 * sheet.side, kind.colour, 3)
            sheet.put(light, place_of(at), pygame.BLEND_RGB_ADD)
        side = round(sheet.side * min(1, 0.4 + 0.6 * (ends - raid.tick) / _EXPIRING))
        sheet.put(sprites.pickup(side, kind.icon, kind.colour), place_of(at))


def _cells(side: int, *, shapes: bool) -> tuple[Surface, ...]:
    """The sprites of a plain, a blue and a red cell."""
    if shapes:
        teams = (theme.TEXT, tokens.NO_TEAM), (colours.BLUE, "blue"), (colours.RED, "red")
        return tuple(painter.token(side, *team) for team in teams)
    return sprites.plain_cell(side), sprites.blue_cell(side), sprites.red_cell(side)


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
