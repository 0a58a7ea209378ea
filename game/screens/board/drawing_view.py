"""The board as a widget: it turns the mouse and the cursor keys into strokes on squares."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from pygame import Rect

from game.engine import BadInput, Board, Box, Squares
from game.engine.squares import MAX_COORDINATE, NOWHERE
from game.rules.regions import PasteMode
from game.rules.shapes import Square, line, on_board, wrapped
from game.screens import controls
from game.screens.board.tools import MOVER, Hand
from game.screens.board_view import BoardView, FollowMode
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Press, Wheel
from game.view import overlays
from game.view.look import Look

_LEAP = 8
_MOST_OUTLINES = 1000
_PLANE = Box(0, 0, 0, 0).grown(MAX_COORDINATE // 2)


class Stroke(NamedTuple):
    """One stretch of a stroke; the first has no length."""

    start: Square
    end: Square
    erasing: bool = False
    first: bool = True


class DrawingView(BoardView):
    def __init__(
        self,
        board: Callable[[], Board],
        look: Callable[[], Look],
        hand: Hand,
        stroke: Callable[[Stroke], object] = lambda stroke: None,
    ) -> None:
        super().__init__(board, look)
        self.hand, self.stroke = hand, stroke
        self.tap: Callable[[Square], object] = lambda square: None
        """A stroke has ended on the square where it began."""
        self.lift: Callable[[Square], object] = lambda square: None
        """A stroke that has moved ends on that square."""
        self.ghost: Callable[[Square], tuple[Squares, bool]] = self._ghost
        """Where the hand would draw, and whether it may."""
        self.cursor_box: Callable[[Square], Box] = self._cursor_box
        """What the keyboard's cursor surrounds."""
        self.annotate: Callable[[Canvas, Look], object] = lambda canvas, look: None
        """Draws on the board, under the hand."""
        self.turn: Callable[[int], object] = self._turn
        """Turns the stamp in hand clockwise by that many steps."""
        self.by_keyboard = False
        self.cursor: Square | None = None
        self._pointer: Point = (0, 0)
        self._stroke: Stroke | None = None
        self._panning = False
        self._trailing = False

    @property
    def drawing(self) -> bool:
        return self._stroke is not None

    @property
    def square(self) -> Square:
        """The square under the cursor or the pointer, whichever moved last."""
        pixel = self._pointer if self.hovered else self.camera.viewport.center
        return self.cursor if self.by_keyboard and self.cursor else self.camera.square_at(pixel)

    @property
    def pointing(self) -> bool:
        return self.hovered or (self.by_keyboard and self.focused)

    def adapt(self, scale: float, *, by_keyboard: bool) -> None:
        self.scale = scale
        self.by_keyboard |= by_keyboard

    def footprint(self, stroke: Stroke) -> Squares:
        stamp = self.hand.tool.stamp
        if stamp and not stroke.erasing:
            return wrapped(self.board(), stamp.at(stroke.end)) if stroke.first else NOWHERE
        return line(stroke.start, stroke.end)

    def pan(self, dx: float, dy: float) -> None:
        """Looking elsewhere is the end of following."""
        self.following = FollowMode.NOTHING
        self.camera.pan(dx, dy)
        self._moved()

    def zoom(self, steps: int) -> None:
        camera, box = self.camera, self._reach
        if steps < 0 and max(box.size) * camera.zoom < min(camera.viewport.size) / 4:
            return
        about = self._pointer if self.hovered else camera.viewport.center
        if self.by_keyboard and camera.viewport.colliderect(self._cursor_rect):
            about = self._cursor_rect.center
        camera.zoom_by(steps, about)
        if self.following is FollowMode.ALL:
            self.following = FollowMode.MIDDLE
        self._followed = None
        self._moved()

    def wipe(self) -> None:
        super().wipe()
        self._stroke = None

    def hover(self, at: Point) -> None:
        pointer = round(at[0] * self.scale), round(at[1] * self.scale)
        if pointer != self._pointer:
            self._pointer, self.by_keyboard = pointer, False

    def press(self, at: Point, button: Click) -> None:
        self.by_keyboard = False
        self._panning = button is Click.MIDDLE or self.hand.tool is MOVER
        if not self._panning:
            self._continue(Stroke(self.square, self.square, button is Click.SECONDARY))

    def drag(self, at: Point) -> None:
        x, y = self._pointer
        self.hover(at)
        if self._panning:
            self.pan(self._pointer[0] - x, self._pointer[1] - y)
        elif self._stroke and self._stroke.end != self.square:
            self._continue(Stroke(self._stroke.end, self.square, self._stroke.erasing, False))

    def release(self) -> None:
        stroke, self._stroke, self._panning = self._stroke, None, False
        if stroke and not stroke.first:
            self.lift(stroke.end)
        elif stroke and not stroke.erasing:
            self.tap(stroke.end)

    def wheel(self, at: Point, turn: Wheel) -> bool:
        if turn.slide and not turn.zooms:
            self.pan(*turn.slide)
        elif self.hand.tool.stamp and not turn.zooms:
            self.turn(-turn.clicks)
        else:
            self.zoom(turn.clicks)
        return True

    def key(self, press: Press) -> bool:
        erasing = press.means(controls.DELETE)
        trailing, self._trailing = self._trailing, False
        if not (press.direction or press.activates or erasing):
            return False
        lost = self.by_keyboard and not self.camera.viewport.colliderect(self._cursor_rect)
        here = self._take_cursor()
        if press.direction:
            there = self._move_cursor(here, press.direction, _LEAP if press.ctrl else 1)
            if press.shift and self.hand.tool is not MOVER:
                if not trailing:
                    self.stroke(Stroke(here, here))
                self.stroke(Stroke(here, there, first=False))
                self._trailing = True
        elif self.hand.tool is not MOVER and not lost:
            self.stroke(Stroke(here, here, erasing))
            if not erasing:
                self.tap(here)
        return True

    def error_anchor(self) -> Rect:
        x, y = (value / self.scale for value in self._cursor_rect.center)
        return Rect(x - 20, y - 20, 40, 40).clamp(self.rect)

    def draw_over(self, canvas: Canvas, look: Look) -> None:
        self.annotate(canvas, look)
        surface = canvas.surface
        by_keyboard = self.by_keyboard and self.focused
        if not (by_keyboard or self.hovered) or self._panning:
            return
        tool = self.hand.tool
        if tool.stamp and len(tool.stamp.squares) > _MOST_OUTLINES:
            box, colour = tool.stamp.box_at(self.square), look.visible(theme.FOCUS)
            overlays.draw_sheet(surface, self.camera, tool.stamp.plane, box, colour)
        elif tool is not MOVER:
            with suppress(BadInput):  # Over the end of the plane. A click there says so.
                squares, allowed = self.ghost(self.square)
                colour = look.visible(theme.FOCUS if allowed else theme.BAD)
                overlays.draw_outlines(surface, self.camera, squares, colour)
        if tool.stamp and self.hand.mode is PasteMode.OVERWRITE:
            corners = self.camera.outline(tool.stamp.box_at(self.square))
            overlays.draw_frame(surface, corners, look.visible(theme.FOCUS), 1)
        if by_keyboard:
            overlays.draw_cursor(surface, self.camera, self.cursor_box(self.square), look)

    @property
    def _cursor_rect(self) -> Rect:
        return self.camera.rect(Box(*self.square, 1, 1))

    @property
    def _reach(self) -> Box:
        """Where the view may go. Only a vast pattern takes it beyond what can be drawn on."""
        board = self.board()
        return board.limits or (_PLANE.joined(board.box) if board.vast else _PLANE)

    def _moved(self) -> None:
        self._fitted = None
        self.camera.keep_near(self._reach)

    def _cursor_box(self, square: Square) -> Box:
        stamp = self.hand.tool.stamp
        return stamp.box_at(square) if stamp else Box(*square, 1, 1)

    def _turn(self, steps: int) -> None:
        self.hand.reshape(lambda stamp: stamp.turned(steps))

    def _ghost(self, square: Square) -> tuple[Squares, bool]:
        return self.footprint(Stroke(square, square)), True

    def _continue(self, stroke: Stroke) -> None:
        self._stroke = None  # A refusal ends the stroke, and so does a dialog that it opens.
        self.stroke(stroke)
        self._stroke = stroke if self.hovered else None

    def _take_cursor(self) -> Square:
        """Start from the pointer, or from the middle if that is off the board or out of sight."""
        board, square = self.board(), self.square
        if not (on_board(board, square) and self.camera.viewport.colliderect(self._cursor_rect)):
            square = self.camera.square_at(self.camera.viewport.center)
        self.by_keyboard = True
        return self._move_cursor(square, (0, 0), 0)

    def _move_cursor(self, start: Square, direction: tuple[int, int], distance: int) -> Square:
        distance *= self.camera.shrink
        x, y = start[0] + direction[0] * distance, start[1] + direction[1] * distance
        if box := self.board().limits:
            x, y = box.nearest((x, y))
        self.cursor = x, y
        self.camera.reveal(x, y)
        return self.cursor
