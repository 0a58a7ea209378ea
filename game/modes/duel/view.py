"""The Duel's board as a widget: every square shows its next state, and a cursor picks one."""

from dataclasses import replace

import pygame
from pygame import Rect

from game.engine import CELL, Box, Plane
from game.modes.duel.draft import Draft
from game.parts.board.view import BoardView
from game.parts.readouts import draw_gain
from game.parts.screen import Host
from game.play.match import Side
from game.play.shapes import Square
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Press
from game.view import overlays, painter, tokens
from game.view.look import Look, mix
from game.view.sparks import Sparks

NEWBORN, FADED = 0.38, 0.66
"""A cell to come is drawn that much smaller, and one that will die that much fainter."""
_LEAP = 4


class DuelView(BoardView):
    def __init__(self, host: Host, draft: Draft) -> None:
        """The board that it paints has the cells that will live on. It draws the others itself."""
        super().__init__(
            lambda: draft.preview.survivors,
            lambda: replace(host.look.for_teams(), glow=False, grid=True),
        )
        self._draft, self._box = draft, draft.duel.board.box
        self.sparks = Sparks(reach=0.35)
        self._pointer: Point | None = None
        self.cursor: Square = self._box.width // 2, self._box.height // 2
        self.by_keyboard = True

    def hover(self, at: Point) -> None:
        if at != self._pointer:
            self._pointer, self.by_keyboard, self.cursor = at, False, self.square_at(at)

    def press(self, at: Point, button: Click) -> None:
        self.by_keyboard, self.cursor = False, self.square_at(at)
        if button is Click.SECONDARY:
            self._draft.take_back()
        elif button is Click.PRIMARY and self._box.has(self.cursor):
            self._draft.choose(self.cursor)

    def key(self, press: Press) -> bool:
        if not (self._draft.choosing and (press.activates or press.direction)):
            return False
        (x, y), (dx, dy) = self.cursor, press.direction or (0, 0)
        distance = _LEAP if press.ctrl else 1
        self.cursor = self._box.nearest((x + dx * distance, y + dy * distance))
        self.by_keyboard = True
        if press.activates:
            self._draft.choose(self.cursor)
        return True

    def error_anchor(self) -> Rect:
        return self.area_of(Box(*self.cursor, 1, 1)).clamp(self.rect)

    def draw_over(self, canvas: Canvas, look: Look) -> None:
        surface, camera, preview = canvas.surface, self.camera, self._draft.preview
        side = max(1, int(camera.zoom))
        inks = {CELL: (look.cell, look.shape(tokens.NO_TEAM))}
        inks |= {one.team.glyph: (one.team.colour, look.shape(str(one))) for one in Side}
        for glyph, (colour, shape) in inks.items():
            colour = look.visible(colour)
            faint = painter.token(side, mix(colour, look.background, FADED), shape)
            small = painter.token(max(1, round(side * NEWBORN)), colour, shape)
            self._scatter(surface, faint, preview.dying[glyph])
            self._scatter(surface, small, preview.newborn[glyph])

        gold, move = look.visible(theme.FOCUS), self._draft.marked
        for rect in overlays.rects(camera, preview.changed.squares()):
            corner = [
                rect.topleft,
                rect.move(side // 4, 0).topleft,
                rect.move(0, side // 4).topleft,
            ]
            pygame.draw.polygon(surface, gold, corner)
        for square in self._draft.duel.last_move.squares:
            pygame.draw.rect(surface, theme.DIM, camera.rect(Box(*square, 1, 1)), 1)
        for square in move.killed:
            rect = camera.rect(Box(*square, 1, 1))
            overlays.draw_cross(surface, rect.inflate(-side // 3, -side // 3), gold)
        for square in move.squares:
            pygame.draw.rect(surface, gold, camera.rect(Box(*square, 1, 1)), 2, side // 5)
        if self._draft.choosing and (self.by_keyboard or self.hovered):
            ring = camera.rect(Box(*self.cursor, 1, 1)).inflate(4, 4)
            pygame.draw.rect(surface, look.visible(theme.TEXT), ring, 2, side // 5)
            if (worth := self._draft.worth(self.cursor)) is not None:
                draw_gain(canvas, self.error_anchor(), self.area_of(self._box), worth)
        self.sparks.draw(surface, camera)

    def _scatter(self, surface: pygame.Surface, image: pygame.Surface, plane: Plane) -> None:
        places = overlays.rects(self.camera, plane.squares())
        surface.blits([(image, image.get_rect(center=rect.center)) for rect in places])
