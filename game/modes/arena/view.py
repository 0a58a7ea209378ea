"""The Arena's board as a widget: hills, build zones, ghosts and forecasts, and the mouse."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect

from game.engine import Box, Colour
from game.modes.arena.launcher import Launcher
from game.modes.arena.rules import hills
from game.modes.arena.rules.arena import Arena, BuildArea, Launch
from game.modes.arena.rules.rule_sets import SECOND
from game.plugins.ground import held
from game.rules.match import Side, ahead
from game.screens.board_view import BoardView
from game.screens.match.effects import Callouts
from game.screens.readouts import clock, draw_gain, draw_shares
from game.screens.screen import Host
from game.session.session import Session
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Wheel
from game.ui.layout import centred, columns, cut_top
from game.ui.popups import draw_bubble
from game.view import overlays, painter
from game.view.look import Look, mix
from game.view.tracks import Tracks

_TRACK_LENGTH = 16

_build_area = lru_cache(maxsize=2)(Arena.build_area)
LAST_SECONDS = 10
_LIT, _FREE = 0.34, (22, 22, 26)
"""In a hill, held ground is lit by this share of its colour, and free ground by this grey."""


class ArenaView(BoardView):
    def __init__(
        self,
        host: Host,
        session: Session[Arena],
        launchers: Sequence[Launcher] = (),
        fire: Callable[[Launcher], object] = bool,
    ) -> None:
        """The last of `launchers` has the mouse."""
        super().__init__(lambda: session.state.board, lambda: host.look.for_teams())
        self._session, self._launchers, self._fire = session, launchers, fire
        self._pointer: Point | None = None
        self.tracks = Tracks(_TRACK_LENGTH)
        self.callouts = Callouts(self)
        self.sent: Callable[[], object] = lambda: None
        """A move that is on its way to a server. It shows at once."""

    def hover(self, at: Point) -> None:
        """A mouse that only lies over the board must not take the aim from the keys."""
        if self._pointer not in (None, at):
            self._point(at)
        self._pointer = at

    def press(self, at: Point, button: Click) -> None:
        for launcher in self._point(at):
            if button is Click.PRIMARY:
                self._fire(launcher)
            elif button is Click.SECONDARY:
                launcher.take_next()
            else:
                launcher.flip()

    def wheel(self, at: Point, turn: Wheel) -> bool:
        for launcher in self._launchers[-1:]:
            launcher.turn(-turn.clicks)
        return True

    def draw_over(self, canvas: Canvas, look: Look) -> None:
        arena = self._session.state
        launchers = {launcher.side: launcher for launcher in self._launchers if not arena.over}
        if arena.hills:
            draw_hills(canvas, self, arena, look)
        for side in Side:
            zone = (
                _build_area(arena, side).zone
                if side in launchers
                else _build_area(arena, side.rival).barred
            )
            colour = mix(look.background, side.team.colour, 0.8 if side in launchers else 0.45)
            overlays.draw_border(canvas.surface, self.camera, zone, colour)
        if isinstance(sent := self.sent(), Launch):
            cell = painter.token(
                max(1, int(self.camera.zoom)), sent.side.team.colour, look.shape(str(sent.side))
            )
            canvas.surface.blits([(cell, at) for at in overlays.rects(self.camera, sent.squares)])
        self.sparks.draw(canvas.surface, self.camera)
        self.callouts.draw(canvas)
        for launcher in launchers.values():
            colour = (
                theme.FOCUS
                if len(launchers) == 1
                else mix(launcher.side.team.colour, theme.TEXT, 0.5)
            )
            if launcher.surging:
                self._draw_surge(canvas, launcher, look.visible(colour))
            else:
                self._draw_ghost(
                    canvas, launcher, _build_area(arena, launcher.side), look.visible(colour)
                )
            if len(launchers) > 1:
                self._draw_name(canvas, launcher)

    def draw_refusals(self, canvas: Canvas) -> None:
        for launcher in self._launchers:
            if launcher.refusal:
                draw_bubble(canvas, self.area_of(launcher.move.box), launcher.refusal, theme.BAD)

    def _point(self, at: Point) -> Sequence[Launcher]:
        self._pointer = at
        for launcher in self._launchers[-1:]:
            launcher.aim(self.square_at(at))
        return self._launchers[-1:]

    def _draw_surge(self, canvas: Canvas, launcher: Launcher, colour: Colour) -> None:
        hills = self._session.state.hills
        assert hills
        middle = self.camera.rect(launcher.move.box).center
        for squares, width in ((hills.surge_radius + 0.5, 4), (0.6, 2)):
            pygame.draw.circle(canvas.surface, colour, middle, squares * self.camera.zoom, width)

    def _draw_name(self, canvas: Canvas, launcher: Launcher) -> None:
        """Tag the stamp with its player, so that two people can always tell theirs apart."""
        stamp, side = self.area_of(launcher.move.box), launcher.side
        tag = centred(stamp, 30, 18)
        tag.top = stamp.bottom + 6
        tag.clamp_ip(self.area_of(self.board().box))
        canvas.box(tag, side.team.colour, radius=9)
        canvas.text(f"P{side + 1}", tag.center, theme.SMALL, theme.PAGE, "center", bold=True)

    def _draw_ghost(
        self, canvas: Canvas, launcher: Launcher, site: BuildArea, colour: Colour
    ) -> None:
        surface, camera, launch = canvas.surface, self.camera, launcher.launch
        if site.move_error(launch.box):
            overlays.draw_outlines(surface, camera, launch.squares, theme.DIM)
            cross = launcher.side.team.colour if len(self._launchers) > 1 else theme.BAD
            overlays.draw_cross(surface, camera.rect(launch.box), cross)
            return
        if self._session.state.shortage(launcher.side, launcher.stamp):
            colour = theme.DIM
        if forecast := launcher.forecast:
            overlays.draw_dots(surface, camera, forecast.path.squares(), colour)
        overlays.draw_outlines(surface, camera, launch.squares, colour)
        if forecast and forecast.whole:
            board = self.area_of(self.board().box)
            draw_gain(canvas, self.area_of(launch.box), board, forecast.gain)


def draw_hills(canvas: Canvas, view: BoardView, arena: Arena, look: Look) -> None:
    assert arena.hills
    for box in arena.hills.coming(arena.second):
        region = hills.squares(box)
        mask = arena.board.plane(region).window(arena.board.box)
        overlays.draw_border(canvas.surface, view.camera, mask, theme.FOCUS, closed=True)
        stay = arena.hills.rules.stay
        wait = str(stay - arena.second % stay)
        canvas.text(
            wait, view.area_of(box).move(14, 16).topleft, 22, theme.FOCUS, "center", bold=True
        )
    for box, tally in zip(arena.hills.at(arena.second), arena.tallies, strict=True):
        _light(canvas, view, arena, box, look)
        rect = view.area_of(box).inflate(6, 6)
        canvas.box(rect, line=look.visible(_colour(ahead(tally))), radius=6, thickness=3)
        bar = centred(Rect(rect.midbottom, (0, 0)), rect.width - 30, 8).move(0, -2)
        canvas.box(bar.inflate(6, 4), look.background, radius=6)
        draw_shares(canvas, bar, {side.team: tally[side] for side in Side}, ticks=True)


def draw_clock_and_lamps(canvas: Canvas, room: Rect, arena: Arena, look: Look) -> None:
    assert arena.hills
    worth, stay = arena.hills.worth(arena.second), arena.hills.rules.stay * SECOND
    last = arena.seconds_left <= LAST_SECONDS
    colour = theme.BAD if last else theme.FOCUS if worth > 1 else theme.TEXT
    canvas.text(
        clock(arena.seconds_left), cut_top(room, 28, 4).center, 32, colour, "center", bold=True
    )
    row = centred(room, min(room.width - 20, 240), 20).move(0, -2)
    for rect, tally in zip(columns(row, 3), arena.tallies, strict=True):
        if (holder := ahead(tally)) is None:
            canvas.box(rect, theme.PANEL, theme.FAINT, radius=10)
            continue
        canvas.box(rect, holder.team.colour, radius=10)
        canvas.text(f"+{worth}", rect.move(6, 0).center, 15, theme.PAGE, "center", bold=True)
        token = painter.token(canvas.px(10), theme.PAGE, look.shape(str(holder)))
        canvas.image(token, rect.move(-14, 0).center)
    left = 1 - arena.generation % stay / stay
    canvas.box(centred(row, round(row.width * left), 3).move(0, 15), theme.DIM, radius=0)


def _light(canvas: Canvas, view: BoardView, arena: Arena, box: Box, look: Look) -> None:
    """Ground counts only here, so here it is brightest. On a pale board it is deepest."""
    board = arena.board
    light = np.full((box.height, box.width, 3), _FREE, np.uint8)
    for side, ground in zip(Side, held(board).values(), strict=True):
        colour = np.array(side.team.colour)
        light[ground.window(box)] = _LIT * (colour if look.dark else 255 - colour)
    light[board.cells.window(box)] = 0
    place = view.camera.rect(box)
    image = pygame.transform.scale(pygame.surfarray.make_surface(light.swapaxes(0, 1)), place.size)
    blend = pygame.BLEND_RGB_ADD if look.dark else pygame.BLEND_RGB_SUB
    canvas.surface.blit(image, place, special_flags=blend)


def _colour(holder: Side | None) -> Colour:
    return theme.TEXT if holder is None else mix(holder.team.colour, theme.TEXT, 0.25)
