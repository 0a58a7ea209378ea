"""While time stands still, shows what the stamp in hand would do where it is."""

from game.analysis.excerpt import excerpt
from game.engine import BadInput, Board
from game.rules import consequences
from game.rules.consequences import HORIZON, Consequences, Outcome
from game.rules.regions import PasteMode
from game.rules.sandbox import Sandbox
from game.rules.shapes import Square, Stamp
from game.screens.board.drawing_view import DrawingView
from game.screens.readouts import draw_tag
from game.screens.screen import Screen
from game.session.session import Session
from game.ui import theme
from game.ui.canvas import Canvas
from game.view import overlays
from game.view.look import Look
from game.work import Task, Work

_MOST_CELLS, _LARGEST_SIDE, _MOST_DOTS = 400, 128, 20_000
_MOST_BYTES = 40_000
"""Of a heavier board, only the part that can reach the stamp in time is run."""
_NEAREST_ZOOM = 3


class Forecast:
    def __init__(self, screen: Screen, session: Session[Sandbox], view: DrawingView) -> None:
        self._budget, self._session, self._view = screen.host.budget, session, view
        self._request: tuple[Board, Stamp, Square] | None = None
        self._task: Task[Consequences | None] | None = None
        self._annotate, view.annotate = view.annotate, self._draw

    def update(self) -> bool:
        """Say whether there is something new to show."""
        if (request := self._wanted()) != self._request:
            self._request, self._task = request, request and Task(_forecast(*request))
        if not self._task or self._task.done:
            return False
        return self._task.run(self._budget.seconds())

    def _wanted(self) -> tuple[Board, Stamp, Square] | None:
        view, stamp = self._view, self._view.hand.tool.stamp
        small = stamp and len(stamp.squares) <= _MOST_CELLS and max(stamp.size) <= _LARGEST_SIDE
        near = view.camera.zoom >= _NEAREST_ZOOM
        simple = view.board().rule.radius == 1 and view.hand.mode is PasteMode.ADD
        if stamp and small and simple and near and view.pointing and not self._session.under_way:
            return view.board(), stamp, view.square
        return None

    def _draw(self, canvas: Canvas, look: Look) -> None:
        self._annotate(canvas, look)
        if not (self._request and self._task and self._task.done and (found := self._task.result)):
            return
        view, seen = self._view, self._view.camera.visible(None)
        for squares, colour in ((found.prevented, theme.BAD), (found.gained, theme.FOCUS)):
            if len(shown := squares.within(seen)) <= _MOST_DOTS:
                overlays.draw_dots(canvas.surface, view.camera, shown, look.visible(colour))
        if found.outcome:
            below = view.area_of(self._request[1].box_at(self._request[2])).move(0, 8).midbottom
            colour = theme.GOOD if found.outcome is Outcome.UNHARMED else theme.DIM
            draw_tag(canvas, found.outcome, below, "midtop", colour)


def _forecast(board: Board, stamp: Stamp, square: Square) -> Work[Consequences | None]:
    stamp = stamp.in_phase_with(board)
    box = stamp.box_at(square)
    try:
        if board.vast or board.cells.nbytes > _MOST_BYTES:
            board = excerpt(board, box.grown(HORIZON))
        marks = {glyph: squares.moved(box.x, box.y) for glyph, squares in stamp.marks.items()}
        return (yield from consequences.of(board, marks))
    except BadInput:  # Placing it will say why not.
        return None
