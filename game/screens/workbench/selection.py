"""The selected rectangle: how strokes make it and move it, and how it looks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pygame

from game.engine import BadInput, Board, Box
from game.rules import regions
from game.rules.regions import Region
from game.rules.sandbox import Sandbox
from game.rules.shapes import Square, Stamp
from game.screens.board.drawing_view import DrawingView, Stroke
from game.screens.board.tools import SELECTOR
from game.screens.workbench.edits import Edits
from game.session.session import Session
from game.ui import theme
from game.ui.canvas import Canvas
from game.view import overlays
from game.view.look import Look

_TINT = 28


class _Floating(NamedTuple):
    """What was lifted. It passes over other cells without harm, until the board changes."""

    stamp: Stamp
    beneath: Sandbox
    shown: Board
    home: Box
    """Where it was lifted or dragged to. It turns about this box's centre, and so never drifts."""


class Selection:
    def __init__(self, session: Session[Sandbox], view: DrawingView, edits: Edits) -> None:
        self._session, self._view, self._edits = session, view, edits
        self._box: Box | None = None
        self._anchor: Square = (0, 0)
        self._corner: Square | None = None
        """Where the rectangle was last drawn to."""
        self._gripped: Box | None = None
        """Where the rectangle was when the stroke that moves it began."""
        self._moved = False
        self.outside = False
        """Whether filling, stepping and clearing work on all but the rectangle."""
        self._floating: _Floating | None = None
        self._boxes: WeakKeyDictionary[Sandbox, Box] = WeakKeyDictionary()
        """Where the rectangle lay before each edit, and after each move or turn."""
        session.on_edit.append(self._note_edit)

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
        extent = partial(regions.extent, self._session.state.board)
        self._edits.compute(extent, partial(setattr, self, "_box"))

    def drop(self) -> None:
        self._box = self._gripped = self._floating = self._corner = None
        self.outside = False

    def _note_edit(self, before: Sandbox) -> None:
        if self._box:
            self._boxes[before] = self._box

    def follow_undo(self) -> None:
        """It stays, so that a fill can be tried again, and goes back with what it has moved."""
        self._gripped = self._floating = self._corner = None
        if self._box:
            self._box = self._boxes.get(self._session.state, self._box)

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
            home = regions.clamped(self._session.state.board, Box(x, y, *self.box.size))
            self._change(lambda floating: floating._replace(home=home), first=not self._moved)
            self._moved = True
        else:
            self._box = regions.spanning(self._anchor, stroke.end, self._session.state.board)
            self._corner = stroke.end

    def switch_side(self) -> None:
        self._check_exists()
        self.outside = not self.outside

    def clear(self) -> None:
        if self.box:
            self._apply(regions.emptied)

    def fill(self, density: float, seed: int) -> None:
        self._apply(partial(regions.filled, density=density, seed=seed))

    def step(self) -> None:
        self._apply(regions.stepped)

    def _apply(self, change: Callable[[Sandbox, Region], Sandbox]) -> None:
        region = Region(self._check_exists(), self.outside)
        self._session.stop()
        self._edits.apply(lambda state: change(state, region))

    def _check_exists(self) -> Box:
        if not self.box:
            raise BadInput("Select a rectangle first.")
        return self.box

    def reshape(self, change: Callable[[Stamp], Stamp]) -> None:
        def reshaped(floating: _Floating) -> _Floating:
            stamp, home = floating.stamp, floating.home
            if floating.shown.rule.hexagonal:
                # A rectangle does not turn into one there, so the selection shrinks to its cells.
                cells = stamp.squares.bounds()
                if cells.area and cells.size != stamp.size:
                    home = cells.moved(home.x, home.y)
            return floating._replace(stamp=change(stamp), home=home)

        self._change(reshaped, first=True)

    def draw(self, canvas: Canvas, look: Look) -> None:
        if not self.box:
            return
        camera, colour = self._view.camera, look.visible(theme.FOCUS)
        corners, (left, top) = camera.outline(self.box), camera.viewport.topleft
        tint = pygame.Surface(camera.viewport.size, pygame.SRCALPHA)
        area = tint.fill((*colour, _TINT)) if self.outside else pygame.Rect(0, 0, 0, 0)
        if corners:
            shape = [(x - left, y - top) for x, y in corners]
            inside = pygame.draw.polygon(tint, (*colour, 0 if self.outside else _TINT), shape)
            area = area or inside
        canvas.surface.blit(tint, area.move(left, top), area)
        overlays.draw_frame(canvas.surface, corners, colour, 2)

    def _change(self, change: Callable[[_Floating], _Floating], *, first: bool) -> None:
        """Lift what is selected, unless it floats already, change it, and lay it down."""
        if not (box := self.box):
            return
        state, last = self._session.state, self._floating

        def laid() -> tuple[_Floating, Sandbox, Box]:
            floating = change(last if last and last.shown is state.board else _lifted(state, box))
            place = floating.home.resized(*floating.stamp.size)
            return floating, *regions.put(floating.beneath, floating.stamp, place)

        def commit(result: tuple[_Floating, Sandbox, Box]) -> None:
            floating, after, self._box = result
            self._floating = floating._replace(shown=after.board)
            self._session.running = False
            # A save may have named the level since the selection was lifted.
            self._session.edit(
                replace(after, level=state.level, own_name=state.own_name), first=first
            )
            self._boxes.update({state: box, self._session.state: self._box})

        self._edits.compute(laid, commit)


def _lifted(state: Sandbox, box: Box) -> _Floating:
    return _Floating(
        regions.contents(state.board, box), regions.emptied(state, Region(box)), state.board, box
    )
