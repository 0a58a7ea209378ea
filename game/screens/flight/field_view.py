"""The field on screen. Dangers are drawn over all but a ship's core, so that nothing hides one."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.engine import Box
from game.engine.keys import Ints
from game.flight.field import BLUE, PLAIN, RED
from game.flight.geometry import SQUARE
from game.flight.geometry import Point as Position
from game.flight.rules import flying
from game.flight.ships import Ship, World
from game.screens.flight import colours, ghost, ships, sprites
from game.screens.flight.banner import BANNER_SECONDS, Banner
from game.screens.flight.colours import Palette
from game.screens.flight.effects import Effects
from game.screens.flight.floor import Floor, Light, Lighting
from game.screens.flight.sheet import Sheet, place_of
from game.screens.flight.ships import Livery, Pose
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Wheel
from game.ui.widget import Widget
from game.view import overlays, painter, tokens
from game.view.camera import Camera
from game.view.look import Look, mix
from game.view.textures import Shades

W = TypeVar("W", bound=World)
_UNDER_A_SHIP = 4
"""The rival's cells within this many squares of a ship are drawn again, over it."""
_WAKE_TICKS = 16
_LONGEST_GLIDE, _GLIDE_HALF_LIFE = 10, 0.06
"""In squares, and in seconds."""
_FADING = 64
"""The generations before a planting's release in which its outline fades."""


class Scenery(Generic[W]):
    """What a game adds to the picture of its world. It gives the first three, and may give more."""

    deadly: tuple[int, ...] = RED, BLUE
    """The teams whose cells are dangers."""

    def palette(self, world: W) -> Palette:
        raise NotImplementedError

    def stage(self, world: W) -> object:
        """When this changes, the field is a new one."""
        raise NotImplementedError

    def livery(self, world: W, ship: Ship, look: Look) -> Livery | None:
        """How a ship looks, or None if it is not shown."""
        raise NotImplementedError

    def react(self, before: W, world: W, effects: Effects) -> None:
        """Start the effects of a tick's events."""

    def banner(self, world: W) -> Banner | None:
        """The one that this tick calls for, if any."""
        return None

    def tint(self, world: W) -> Shades | None:
        """A colour to add to the floor of each square, by index."""
        return None

    def lights(self, world: W) -> Iterable[Light]:
        """Any that the floor has beside those of the cells and the blasts."""
        return ()

    def harmless(self, world: W, cells: Ints) -> NDArray[np.bool_]:
        """Which of those deadly cells are not armed yet."""
        return np.zeros(len(cells), np.bool_)

    def draw_ground(self, sheet: Sheet, world: W) -> None:
        """Under all the cells."""

    def draw_marks(self, sheet: Sheet, world: W, look: Look) -> None:
        """Over the cells that are no danger."""

    def draw_warnings(self, sheet: Sheet, world: W, poses: Sequence[Pose]) -> None:
        """Over the ships."""


class FieldView(Widget, Generic[W]):
    grabs_pointer = False

    def __init__(
        self, world: Callable[[], W], look: Callable[[], Look], scenery: Scenery[W]
    ) -> None:
        super().__init__(Rect(0, 0, 1, 1), "field")
        self._world, self._look, self._scenery = world, look, scenery
        self.ahead: Callable[[], float] = float
        """The share of a tick by which what moves is shown ahead of the rules."""
        self.steered: Callable[[Ship], Ship] = lambda ship: ship
        """Gives a ship the controls as they are now, so that it answers before the next tick."""
        self.aiming: Callable[[], Sequence[Ship]] = tuple
        """The ships whose next planting is shown, each with the controls that would plant it."""
        self.camera = Camera()
        self.annotate: Callable[[Sheet], None] = lambda sheet: None
        """Draws under the ships and the dangers."""
        self.clicked: Callable[[Click], None] = lambda button: None
        self.wheeled: Callable[[int], None] = lambda clicks: None
        self.announces = True
        """Whether it shows banners."""
        self.has_words, self.hidden = True, False
        self.begin()

    def begin(self) -> None:
        """Forget all tracks and effects, and start from the present state."""
        self._floor, self._effects = Floor(), Effects()
        self._wakes: dict[int, deque[complex]] = defaultdict(lambda: deque(maxlen=_WAKE_TICKS))
        self._drifts: dict[int, complex] = {}
        """By seat, how far a ship is still shown from where a correction has put it."""
        self.announce(self._scenery.banner(self._world()))

    def announce(self, banner: Banner | None) -> None:
        self._banner, self._banner_age = banner, 0.0

    def follow(self, before: W, world: W) -> None:
        """A tick has passed."""
        if self._scenery.stage(world) != self._scenery.stage(before):
            self.begin()
        elif world.field.board.generation != before.field.board.generation:
            self._floor.record(before.field)
        for ship in world.ships:
            self._wakes[ship.seat].appendleft(place_of(ship.at) + self._drifts.get(ship.seat, 0))
        self._effects.calm = self._look().calm
        self._scenery.react(before, world, self._effects)
        if banner := self._scenery.banner(world):
            self.announce(banner)

    def correct(self, before: W, world: W) -> None:
        """The same tick has turned out otherwise. The ships glide to their places."""
        for old, new in zip(before.ships, world.ships, strict=True):
            jump = complex(*world.field.terrain.offset(new.at, old.at)) / SQUARE
            drift = self._drifts.get(new.seat, 0) + jump
            self._drifts[new.seat] = drift * (abs(drift) < _LONGEST_GLIDE)

    def age(self, elapsed: float) -> None:
        left = 0.5 ** (elapsed / _GLIDE_HALF_LIFE)
        self._drifts = {seat: drift * left for seat, drift in self._drifts.items()}
        self._effects.age(elapsed)
        self._banner_age += elapsed

    def poses(self) -> list[Pose]:
        world = self._world()
        poses = (Pose.of(world, self.steered(ship), self.ahead()) for ship in flying(world))
        return [Pose(ship, place + self._drifts.get(ship.seat, 0)) for ship, place in poses]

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
        box, camera = self._world().field.terrain.box, self.camera
        camera.viewport = canvas.pixels(self.rect)
        camera.fit(box)
        camera.zoom = max(1, camera.zoom)
        return camera.rect(box).move([round(part * camera.zoom) for part in self._effects.shift])

    def draw_around(self, canvas: Canvas) -> None:
        """Fill the window, except where the field will be. Filling all of it would take a while."""
        whole, field = canvas.surface.get_rect(), self.covered(canvas)
        sides = (
            (0, field.top, field.left, field.height),
            (*field.topright, whole.width, field.height),
        )
        for strip in (*sides, (0, 0, whole.width, field.top), (0, field.bottom, *whole.size)):
            canvas.surface.fill(theme.PAGE, strip)

    def draw(self, canvas: Canvas) -> None:
        if self.hidden:
            return
        world, camera, look = self._world(), self.camera, self._look()
        box, palette = world.field.terrain.box, self._scenery.palette(world)
        rect = self.covered(canvas)
        dx, dy = (a - b for a, b in zip(rect.topleft, camera.rect(box).topleft, strict=True))
        camera.pan(dx, dy)
        sheet = Sheet(canvas.surface, camera, rect, int(camera.zoom), [])
        glows = look.glow and not look.shapes
        lights, tint = partial(self._lights, world), partial(self._scenery.tint, world)
        floor = self._floor.image(Lighting(world.field, palette, sheet.side, glows, lights, tint))
        canvas.surface.blit(floor, sheet.rect)
        edge, line = sheet.rect.inflate(-4, -4), mix(palette.wall, palette.light, 0.25)
        overlays.draw_edge(canvas.surface, edge, world.field.board.edge, line, palette.rock)
        clip = canvas.surface.get_clip()
        canvas.surface.set_clip(sheet.rect.clip(clip))
        look = Look(glow=glows, shapes=look.shapes, calm=look.calm, hull=look.hull)
        self._draw_layers(sheet, world, look, palette.floor)
        canvas.surface.set_clip(clip)
        camera.pan(-dx, -dy)

    def draw_close_up(self, canvas: Canvas, rect: Rect, zoom: float = 0, seat: int = 0) -> None:
        """The field is enlarged to fill the rectangle, and scrolls to keep a ship in view.

        With a `zoom`, the ship stays in the middle instead.
        """
        world = self._world()
        width, height = world.field.board.box.size
        side = (zoom or max(rect.width / width, rect.height / height)) + 1 / canvas.scale
        self.rect = whole = Rect(0, 0, width * side + 1, height * side + 1)
        place = place_of(world.ships[seat].at)
        whole.left = rect.left - round((whole.width - rect.width) * place.real / width)
        whole.top = rect.top - round((whole.height - rect.height) * place.imag / height)
        if zoom:
            whole.topleft = (
                round(rect.centerx - place.real * side),
                round(rect.centery - place.imag * side),
            )
        with canvas.clipped(rect):
            self.draw(canvas)

    def _draw_layers(self, sheet: Sheet, world: W, look: Look, floor: theme.Colour) -> None:
        scenery, ahead = self._scenery, self.ahead()
        liveries = {ship.seat: scenery.livery(world, ship, look) for ship in world.ships}
        poses = [pose for pose in self.poses() if liveries[pose.ship.seat]]
        scenery.draw_ground(sheet, world)
        _draw_housings(sheet, world, floor)
        for kind in (PLAIN, BLUE, RED):
            if kind not in scenery.deadly:
                self._draw_cells(sheet, world, kind, world.field.find(kind), look)
        scenery.draw_marks(sheet, world, look)
        self._effects.draw(sheet, floor)
        for ship in self.aiming():
            ghost.draw(sheet, world, ship)
        banner = self._banner if self.announces and self._banner_age < BANNER_SECONDS else None
        if banner and not banner.on_top:
            banner.draw(sheet, self._banner_age, calm=look.calm)
        self.annotate(sheet)
        if self.has_words and not (banner and banner.on_top):
            self._effects.write(sheet)
        ships.draw_bolts(sheet, world, ahead)
        for kind in scenery.deadly:
            self._draw_cells(sheet, world, kind, world.field.find(kind), look)
        for pose in poses:
            if livery := liveries[pose.ship.seat]:
                ships.draw_ship(sheet, pose, world.tick, look, livery, self._wakes[pose.ship.seat])
        scenery.draw_warnings(sheet, world, poses)
        for ship, _ in poses:
            under = world.field.find(ship.rival, world.field.terrain.disc(*ship.at, _UNDER_A_SHIP))
            self._draw_cells(sheet, world, ship.rival, under, look)
        for pose in poses:
            ships.draw_core(sheet, pose)
        if banner and banner.on_top:
            banner.draw(sheet, self._banner_age, calm=look.calm)

    def _lights(self, world: W) -> list[Light]:
        return [*self._scenery.lights(world), *self._effects.lights]

    def _draw_cells(self, sheet: Sheet, world: W, kind: int, cells: Ints, look: Look) -> None:
        if not len(cells):
            return
        if (
            kind in self._scenery.deadly
            and (harmless := self._scenery.harmless(world, cells)).any()
        ):
            sheet.fill(sprites.unarmed_cell(sheet.side, kind), cells[harmless])
            cells = cells[~harmless]
        charged = world.field.charged[cells]
        sheet.fill(_cell(sheet.side, kind, shapes=look.shapes), cells[~charged])
        if kind != PLAIN:
            sprite = sprites.charged_red_cell if kind == RED else sprites.charged_blue_cell
            sheet.fill(sprite(sheet.side), cells[charged])


def _cell(side: int, kind: int, *, shapes: bool) -> Surface:
    if shapes:
        name = {BLUE: "blue", RED: "red"}.get(kind, tokens.NO_TEAM)
        return painter.token(side, colours.TEAMS.get(kind, theme.TEXT), name)
    return {BLUE: sprites.blue_cell, RED: sprites.red_cell}.get(kind, sprites.plain_cell)(side)


def _draw_housings(sheet: Sheet, world: World, floor: theme.Colour) -> None:
    """Brackets round each planting that is held."""
    terrain, now = world.field.terrain, world.field.board.generation
    for one in world.plantings:
        if one.held_until > now and not one.wall:
            box, _ = one.placed.housing(terrain, now)
            if terrain.wraps:
                box = box._replace(x=box.x % terrain.width, y=box.y % terrain.height)
            pale, left = colours.PALE[world.ships[one.owner].team], (one.held_until - now) / _FADING
            sheet.corners(mix(floor, pale, 0.2 + 0.5 * min(1, left)), box, 0.14)
