"""The Arena's board as a widget: hills, build zones, ghosts and forecasts, and the mouse."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import pygame

from game.engine import Colour
from game.modes.arena.hills_view import draw_hills
from game.modes.arena.launcher import Launcher
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.moves import Launch, Site
from game.parts.board.view import BoardView
from game.parts.match.callouts import Callouts
from game.parts.readouts import draw_gain
from game.parts.screen import Host
from game.play.match import Side
from game.session.session import Session
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Wheel
from game.ui.layout import centred
from game.ui.popups import draw_bubble
from game.view import overlays, painter
from game.view.look import Look, mix
from game.view.tracks import Tracks

_TRACK_LENGTH = 16

_site = lru_cache(maxsize=2)(Arena.site)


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
            zone = _site(arena, side).zone if side in launchers else _site(arena, side.rival).barred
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
                    canvas, launcher, _site(arena, launcher.side), look.visible(colour)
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
        """So that two people can tell their stamps apart, whatever state those are in."""
        stamp, side = self.area_of(launcher.move.box), launcher.side
        tag = centred(stamp, 30, 18)
        tag.top = stamp.bottom + 6
        tag.clamp_ip(self.area_of(self.board().box))
        canvas.box(tag, side.team.colour, radius=9)
        canvas.text(f"P{side + 1}", tag.center, theme.SMALL, theme.PAGE, "center", bold=True)

    def _draw_ghost(self, canvas: Canvas, launcher: Launcher, site: Site, colour: Colour) -> None:
        surface, camera, launch = canvas.surface, self.camera, launcher.launch
        if site.objection(launch.box):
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
