"""The selected rectangle: how strokes make it and move it, and how it looks."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from game.engine import Board, Box, Squares
from game.parts.board.drawing_view import DrawingView, Stroke
from game.parts.board.tools import SELECTOR
from game.play import regions
from game.play.sandbox import Sandbox
from game.play.shapes import Square, Stamp
from game.session.session import Session
from game.ui import theme
from game.ui.canvas import Canvas
from game.view.look import Look


class _Floating(NamedTuple):
    """What was lifted. It passes over other cells without harm, until the board changes."""

    stamp: Stamp
    beneath: Sandbox
    shown: Board


class Selection:
    def __init__(self, session: Session[Sandbox], view: DrawingView) -> None:
        self._session, self._view = session, view
        self._box: Box | None = None
        self._anchor: Square = (0, 0)
        self._corner: Square | None = None
        """Where the rectangle was last drawn to."""
        self._gripped: Box | None = None
        """Where the rectangle was when the stroke that moves it began."""
        self._moved = False
        self._floating: _Floating | None = None

    @property
    def active(self) -> bool:
        return self._view.hand.tool is SELECTOR

    @property
    def box(self) -> Box | None:
        return self._box if self.active and self._box and self._box.area else None

    @property
    def growing(self) -> bool:
        """Whether the cursor is still on its corner, so that more keys stretch it further."""
        return self._view.by_keyboard and self._view.square == self._corner

    def settle(self) -> None:
        self._corner = None

    def take_tool(self) -> None:
        self._view.hand.take(self._view.hand.tools.index(SELECTOR))

    def everything(self) -> None:
        self.take_tool()
        self.drop()
        self._box = Squares.union(self._session.state.board.marks().values()).bounds()

    def drop(self) -> None:
        self._box = self._gripped = self._floating = self._corner = None

    def stroke(self, stroke: Stroke) -> None:
        """One that starts inside the rectangle moves it, and any other draws a new one."""
        if stroke.erasing:
            (self.clear if self._view.by_keyboard else self.drop)()
        elif stroke.first and self._view.by_keyboard and stroke.start == self._corner:
            pass
        elif stroke.first:
            self._anchor, self._moved = stroke.start, False
            if not (self.box and self.box.has(stroke.start)):
                self.drop()
            self._gripped, self._corner = self.box, None
        elif self._gripped and self.box:
            x, y = (
                at + to - was
                for at, to, was in zip(self._gripped, stroke.end, self._anchor, strict=False)
            )
            self._lay(self._lifted(self.box), Box(x, y, *self.box.size), first=not self._moved)
            self._moved = True
        else:
            self._box = regions.spanning(self._anchor, stroke.end, self._session.state.board)
            self._corner = stroke.end

    def clear(self) -> None:
        if self.box:
            self._session.edit(regions.emptied(self._session.state, self.box))

    def reshape(self, change: Callable[[Stamp], Stamp]) -> None:
        if self.box:
            floating = self._lifted(self.box)
            stamp = change(floating.stamp)
            self._lay(floating._replace(stamp=stamp), self.box.resized(*stamp.size), first=True)

    def draw(self, canvas: Canvas, look: Look) -> None:
        if self.box:
            camera, colour = self._view.camera, look.visible(theme.FOCUS)
            rect = camera.rect(self.box).clip(camera.viewport.inflate(8, 8))
            tint = pygame.Surface(rect.size)
            tint.fill(colour)
            tint.set_alpha(28)
            canvas.surface.blit(tint, rect)
            pygame.draw.rect(canvas.surface, colour, rect, 2)

    def _lifted(self, box: Box) -> _Floating:
        state = self._session.state
        if self._floating and self._floating.shown is state.board:
            return self._floating
        return _Floating(
            regions.contents(state.board, box), regions.emptied(state, box), state.board
        )

    def _lay(self, floating: _Floating, box: Box, *, first: bool) -> None:
        state, self._box = regions.put(floating.beneath, floating.stamp, box)
        self._floating = floating._replace(shown=state.board)
        self._session.running = False
        self._session.edit(state, first=first)
