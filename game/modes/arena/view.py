"""The Arena's board as a widget: the build zones, the ghosts and forecasts, and the mouse."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Protocol

import pygame

from game.engine import Colour
from game.modes.arena.launcher import Pilot
from game.modes.arena.rules import Arena, Site
from game.parts.board.view import BoardView, Subject
from game.parts.readouts import draw_gain
from game.play.match import Side
from game.ui import theme
from game.ui.bubble import draw_bubble
from game.ui.canvas import Canvas, Point
from game.view import overlays
from game.view.look import Look, mix
from game.view.sparks import Sparks
from game.view.tracks import Tracks

_TRACK_LENGTH = 16

_site = lru_cache(maxsize=2)(Arena.site)


class Owner(Subject, Protocol):
    sparks: Sparks
    pilots: Sequence[Pilot]
    """The last of them has the mouse."""

    @property
    def contest(self) -> Arena: ...
    def fire(self, pilot: Pilot) -> None: ...


class Pitch(BoardView):
    def __init__(self, owner: Owner) -> None:
        super().__init__(owner)
        self._owner = owner
        self._pointer: Point | None = None
        self.tracks = Tracks(_TRACK_LENGTH)

    def hover(self, at: Point) -> None:
        """A mouse that only lies over the board must not take the aim from the keys."""
        if self._pointer not in (None, at):
            self._point(at)
        self._pointer = at

    def press(self, at: Point, button: int) -> None:
        for pilot in self._point(at):
            if button == pygame.BUTTON_LEFT:
                self._owner.fire(pilot)
            elif button == pygame.BUTTON_RIGHT:
                pilot.take_next()
            else:
                pilot.flip()

    def wheel(self, at: Point, clicks: int) -> bool:
        for pilot in self._owner.pilots[-1:]:
            pilot.turn(-clicks)
        return True

    def draw_over(self, canvas: Canvas, look: Look) -> None:
        arena = self._owner.contest
        pilots = {pilot.side: pilot for pilot in self._owner.pilots if not arena.over}
        for side in Side:
            zone = _site(arena, side).zone if side in pilots else _site(arena, side.rival).barred
            colour = mix(look.background, side.team.colour, 0.8 if side in pilots else 0.45)
            overlays.draw_border(canvas.surface, self.camera, zone, colour)
        self._owner.sparks.draw(canvas.surface, self.camera)
        for pilot in pilots.values():
            colour = (
                theme.FOCUS if len(pilots) == 1 else mix(pilot.side.team.colour, theme.TEXT, 0.5)
            )
            self._draw_ghost(canvas, pilot, _site(arena, pilot.side), look.visible(colour))

    def draw_refusals(self, canvas: Canvas) -> None:
        for pilot in self._owner.pilots:
            if pilot.refusal:
                draw_bubble(canvas, self.area_of(pilot.launch.box), pilot.refusal, theme.BAD)

    def _point(self, at: Point) -> Sequence[Pilot]:
        self._pointer = at
        for pilot in self._owner.pilots[-1:]:
            pilot.aim(self.square_at(at))
        return self._owner.pilots[-1:]

    def _draw_ghost(self, canvas: Canvas, pilot: Pilot, site: Site, colour: Colour) -> None:
        surface, camera, launch = canvas.surface, self.camera, pilot.launch
        if site.objection(launch.box):
            overlays.draw_outlines(surface, camera, launch.squares, theme.DIM)
            overlays.draw_cross(surface, camera.rect(launch.box), theme.BAD)
            return
        if self._owner.contest.shortage(pilot.side, pilot.piece):
            colour = theme.DIM
        if forecast := pilot.forecast:
            overlays.draw_dots(surface, camera, forecast.path.squares(), colour)
        overlays.draw_outlines(surface, camera, launch.squares, colour)
        if forecast and forecast.whole:
            board = self.area_of(self._owner.board.box)
            draw_gain(canvas, self.area_of(launch.box), board, forecast.gain)
