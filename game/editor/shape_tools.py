"""The editor's way of painting: in shapes, and through a mirror."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from pygame import Rect

from game.editor import shapes
from game.editor.shapes import Mirror, Shape
from game.engine import EMPTY, Squares
from game.rules import regions
from game.rules.sandbox import Sandbox
from game.rules.shapes import Square
from game.screens import controls
from game.screens.board.drawing_view import DrawingView, Stroke
from game.screens.controls import letter
from game.screens.workbench.painting import Painting, painted
from game.session.session import Session
from game.ui.choosers import Carousel, Segments
from game.ui.intents import Bindings
from game.ui.layout import cut_left
from game.ui.widget import Widget

_LARGEST_GHOST = 3000
_NAMES: dict[Shape | Mirror, str] = {
    Shape.PENCIL: "Pencil",
    Shape.LINE: "Line",
    Shape.OUTLINE: "Outline",
    Shape.SOLID: "Solid",
    Shape.FILL: "Fill",
    Mirror.OFF: "No mirror",
    Mirror.ACROSS: "Left and right",
    Mirror.DOWN: "Top and bottom",
    Mirror.TURN: "Half turn",
    Mirror.BOTH: "Four ways",
}

Choice = TypeVar("Choice", Shape, Mirror)


NEXT_SHAPE = letter("next shape", "L", "Shape", "Pencil, line, rectangle, solid rectangle or fill")
MIRROR = letter("next mirror", "M", "Mirror", "Change the mirror")


class ShapeTools:
    def __init__(self, session: Session[Sandbox], view: DrawingView, painting: Painting) -> None:
        self._session, self._view, self._brushwork = session, view, painting
        self.shape, self.mirror = Shape.PENCIL, Mirror.OFF
        self.corner: Stroke | None = None
        """The first corner of a figure that is not finished."""
        painting.brush, painting.painted = self._brush, self._mirrored
        view.lift, view.ghost = self._finish, self._ghost
        session.on_edit.append(self._forget_corner)
        session.on_undo.append(self._forget_corner)

    def bindings(self) -> Bindings:
        return {
            **({controls.CANCEL: self._forget_corner} if self.corner else {}),
            NEXT_SHAPE: lambda: self._choose(_after(self.shape)),
            MIRROR: lambda: setattr(self, "mirror", _after(self.mirror)),
        }

    def build(self, row: Rect) -> list[Widget]:
        """Taken off the left of `row`."""
        name, reflect = _NAMES.__getitem__, partial(setattr, self, "mirror")
        shapes, mirrors = cut_left(row, 360), cut_left(row, 170)
        return [
            Segments(shapes, "shape", list(Shape), lambda: self.shape, self._choose, name),
            Carousel(mirrors, "mirror", list(Mirror), lambda: self.mirror, reflect, name),
        ]

    def _choose(self, shape: Shape) -> None:
        self.shape, self.corner = shape, None

    def _forget_corner(self, *_: object) -> None:
        self.corner = None

    def _brush(self, stroke: Stroke) -> None:
        """A click that does not move leaves a figure's first corner waiting for its second."""
        if self._view.hand.tool.stamp or self.shape is Shape.PENCIL:
            self._brushwork.pencil(stroke)
        elif stroke.first and self.shape is Shape.FILL:
            self._fill_from(stroke)
        elif stroke.first and self.corner:
            self._finish(stroke.end)
        elif stroke.first:
            self.corner = stroke

    def _finish(self, square: Square) -> None:
        corner, self.corner = self.corner, None
        if corner:
            self._paint(corner, partial(self._between, self.shape, corner.start, square))

    def _paint(self, stroke: Stroke, squares: Callable[[], Squares]) -> None:
        glyph = self._view.hand.glyph
        self._brushwork.paint(lambda: {glyph: squares()}, stroke)

    def _fill_from(self, stroke: Stroke) -> None:
        state, marking = self._session.state, bool(self._view.hand.tool.area)
        if state.frame.has(stroke.end):
            flood = partial(
                shapes.flooded, state.board, state.frame, stroke.end, through_cells=marking
            )
            self._paint(stroke, flood)

    def _mirrored(self, state: Sandbox, squares: Squares, glyph: str, erasing: bool) -> Sandbox:
        mark = self._view.hand.tool.mark
        for image, ink in self.mirror.images(squares, glyph, state.frame):
            state = mark(state, image, erasing) if mark else painted(state, image, ink, erasing)
        return state

    def _between(self, shape: Shape, start: Square, end: Square) -> Squares:
        return shape.between(*map(self._session.state.frame.nearest, (start, end)))

    def _ghost(self, square: Square) -> tuple[Squares, bool]:
        state, squares = self._session.state, self._view.footprint(Stroke(square, square))
        if self.corner:
            # A mirror may make four of it.
            large = (
                4 * regions.spanning(self.corner.start, square, state.board).area > _LARGEST_GHOST
            )
            shape = Shape.OUTLINE if large and self.shape is Shape.SOLID else self.shape
            squares = self._between(shape, self.corner.start, square)
        ghost = Squares.union(image for image, _ in self.mirror.images(squares, EMPTY, state.frame))
        return (ghost if len(ghost) <= _LARGEST_GHOST else Squares.at(*square)), True


def _after(choice: Choice) -> Choice:
    choices = list(type(choice))
    return choices[(choices.index(choice) + 1) % len(choices)]
