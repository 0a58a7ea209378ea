"""What a stroke does to a workbench's board: it paints, stamps or selects."""

from collections.abc import Callable

from game.engine import CELL, EMPTY, Box, Edge, Marks, Squares
from game.engine.squares import NOWHERE
from game.rules import regions
from game.rules.sandbox import Sandbox
from game.rules.shapes import Square, Stamp, glyph_at, on_board, wrapped
from game.screens import controls
from game.screens.board.drawing_view import DrawingView, Stroke
from game.screens.screen import Host
from game.screens.workbench.copy_paste import CopyPaste
from game.screens.workbench.edits import Edits
from game.screens.workbench.selection import Selection
from game.session.session import Session


def painted(state: Sandbox, squares: Squares, glyph: str, erasing: bool) -> Sandbox:
    return (state.erase if erasing or glyph == EMPTY else state.draw)(squares, glyph)


class Painting:
    def __init__(
        self,
        host: Host,
        session: Session[Sandbox],
        view: DrawingView,
        selection: Selection,
        copy_paste: CopyPaste,
        edits: Edits,
    ) -> None:
        self._host, self._session, self._view = host, session, view
        self._selection, self._copy_paste, self._edits = selection, copy_paste, edits
        self.brush: Callable[[Stroke], None] = self._toggling_pencil
        self.painted: Callable[[Sandbox, Squares, str, bool], Sandbox] = painted
        self._tap_erases = False
        view.stroke, view.tap = self._stroke, self._tap

    def pencil(self, stroke: Stroke) -> None:
        marks = {self._view.hand.glyph: self._view.footprint(stroke)}
        self.paint(lambda: marks, stroke)

    def paint(
        self, marks: Callable[[], Marks], stroke: Stroke, then: Callable[[], object] = lambda: None
    ) -> None:
        """All the stretches of a stroke are one step to undo. `marks` may run in a thread."""

        def change(state: Sandbox) -> Sandbox:
            for glyph, squares in marks().items():
                state = self.painted(state, squares, glyph, stroke.erasing)
            return state

        self._edits.apply(change, then, first=stroke.first, stamp=self._view.hand.tool.stamp)

    def _stroke(self, stroke: Stroke) -> None:
        stamp = self._view.hand.tool.stamp
        if self._selection.active:
            self._selection.stroke(stroke)
        elif stroke.erasing or not stamp:
            self.brush(stroke)
        elif stroke.first and not self._copy_paste.offer_infinite_plane(stamp, lambda: None, {}):
            self._put_down(stamp, stroke)

    def _toggling_pencil(self, stroke: Stroke) -> None:
        if stroke.first:
            self._tap_erases = self._holds_brush(stroke.end)
        if stroke.first and self._tap_erases and not stroke.erasing:
            # Only the step to undo begins here: waiting for a vast board would swallow the tap.
            self._session.edit(self._session.state)
        else:
            self.pencil(stroke)

    def _tap(self, square: Square) -> None:
        self._selection.settle()
        if self._tap_erases and self._view.hand.tool.glyph:
            self._stroke(Stroke(square, square, erasing=True, first=False))

    def _holds_brush(self, square: Square) -> bool:
        """Whether a click there would only draw what is there already."""
        board, hand = self._view.board(), self._view.hand
        if hand.tool.stamp or not on_board(board, square):
            return False
        return (
            board.cells.has(square) if hand.glyph == CELL else glyph_at(board, square) == hand.glyph
        )

    def _put_down(self, stamp: Stamp, stroke: Stroke) -> None:
        board, ink = self._view.board(), self._view.hand.glyph
        box, mode = stamp.box_at(stroke.end), self._view.hand.mode

        def marks() -> Marks:
            timed = stamp.in_phase_with(board)
            x, y, *_ = timed.box_at(stroke.end)
            marks = {key: wrapped(board, part.moved(x, y)) for key, part in timed.marks.items()}
            if plain := marks.pop(CELL, None):
                # First, since a cell replaces whatever is on its square.
                marks = {ink: Squares.union([plain, marks.pop(ink, NOWHERE)]), **marks}
            return regions.pasted(board, marks, timed.box_at(stroke.end), mode)

        def report_loss() -> None:
            if board.edge in (Edge.DEAD, Edge.LIVE):
                kept = stamp.squares.within(Box(-box.x, -box.y, *board.box.size))
                if lost := len(stamp.squares) - len(kept):
                    undo = controls.UNDO.cap
                    self._host.say(f"{lost:,} of its cells fell off the board. {undo} undoes it.")

        self.paint(marks, stroke, report_loss)
