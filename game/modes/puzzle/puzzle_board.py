"""A puzzle's board on screen: the piece in hand, placing it, and the forecast of what follows."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, reduce
from operator import or_

import numpy as np

from game.engine import BadInput, Box, Plane, Squares
from game.engine.squares import NOWHERE
from game.formats.puzzle import BUILD, PieceKind, Placement
from game.modes.puzzle import markings
from game.modes.puzzle.controls import VisibleControls
from game.modes.puzzle.rules import forecast, pieces
from game.modes.puzzle.rules.attempt import Attempt, PuzzleState
from game.modes.puzzle.rules.forecast import Forecast
from game.modes.puzzle.rules.pieces import CATCHERS, box_of, squares_of, stamp_of
from game.rules.shapes import Square, Stamp, nearest, on_board
from game.rules.stamps import POSES
from game.screens.board import tools
from game.screens.board.drawing_view import DrawingView, Stroke
from game.screens.screen import Host
from game.session.session import Session
from game.ui import theme
from game.ui.canvas import Canvas
from game.view.look import Look
from game.view.synth import Cue
from game.work import Task

Pieces = frozenset[Placement]


class PieceHand(tools.Hand):
    """A tool for each kind of piece in the budget. A machine starts with its gun."""

    def __init__(self, attempt: Attempt) -> None:
        self.kinds = sorted(attempt.kinds, key=lambda kind: kind is not PieceKind.GUN)
        super().__init__([_tool(attempt, kind) for kind in self.kinds])

    @property
    def kind(self) -> PieceKind:
        return self.kinds[self.index]

    @property
    def pose(self) -> int:
        mask = (self.tool.stamp or stamp_of(self.kind)).mask
        return next(n for n in range(POSES) if np.array_equal(stamp_of(self.kind, n).mask, mask))

    def mirror(self) -> None:
        super().reshape(lambda _: stamp_of(self.kind, pieces.mirrored(self.kind, self.pose)))

    def reshape(self, change: Callable[[Stamp], Stamp]) -> None:
        """A catcher always faces its lane, so turning it only mirrors it."""
        if self.kind in CATCHERS:
            self.mirror()
        else:
            super().reshape(change)


class PiecePlacer:
    """Works out where the piece in hand would land, and keeps its forecast up to date."""

    def __init__(self, start: Attempt) -> None:
        self.hand = PieceHand(start)
        self.forecast: Forecast | None = None
        """The latest finished forecast. It stays while the next is made, so nothing flickers."""
        self._start = start
        # A click finds the forecast that was made while the pointer rested there.
        self._machine = lru_cache(maxsize=16)(self._machine_task)
        self._flight = lru_cache(maxsize=1)(lambda *given: Task(forecast.flight(*given)))
        self._landing = lru_cache(maxsize=1)(self._landing_of)

    def piece(self, attempt: Attempt, square: Square) -> Placement:
        return self._landing(attempt, square, self.hand.kind, self.hand.pose)[0]

    def preview(self, attempt: Attempt, square: Square) -> Attempt | None:
        """The attempt that a click there would make, or None if it would be refused."""
        return self._landing(attempt, square, self.hand.kind, self.hand.pose)[1]

    def clicked(self, attempt: Attempt, square: Square) -> Attempt:
        piece = self.piece(attempt, square)
        if not self.preview(attempt, square) and attempt.allows(piece):
            raise BadInput(f"The {piece.kind} goes on a line of gliders. Point at one.")
        after = attempt.toggled(piece)
        if after.is_machine and not after.left(piece.kind):
            spare = (n for n, kind in enumerate(self.hand.kinds) if after.left(kind))
            self.hand.take(next(spare, self.hand.index))
        return after

    def update(self, attempt: Attempt, square: Square | None, seconds: float) -> bool:
        """Work on the forecast, and say whether there is a new one."""
        before, task = self.forecast, self._wanted(attempt, square)
        if not task:
            self.forecast = None
        elif task.run(seconds):
            self.forecast = task.result
        return self.forecast is not before

    def _wanted(self, attempt: Attempt, square: Square | None) -> Task[Forecast] | None:
        preview = self.preview(attempt, square) if square else None
        if attempt.is_machine:
            # Pointing at a placed piece keeps it in the forecast, though a click would lift it.
            placing = preview and not set(preview.pieces) < set(attempt.pieces)
            return self._machine(frozenset((preview if preview and placing else attempt).pieces))
        if square and preview and self.hand.tool.stamp:
            return self._flight(attempt, self.piece(attempt, square))
        return None

    def _machine_task(self, placed: Pieces) -> Task[Forecast]:
        return Task(forecast.machine(replace(self._start, pieces=tuple(placed))))

    def _landing_of(
        self, attempt: Attempt, square: Square, kind: PieceKind, pose: int
    ) -> tuple[Placement, Attempt | None]:
        piece = Placement(kind, *stamp_of(kind, pose).box_at(square)[:2], pose)
        if kind in CATCHERS:
            lanes = self._machine(frozenset(attempt.without_sole(kind).pieces)).result.lanes
            caught = forecast.snapped(attempt, lanes, kind, square, flipped=pose >= 4)
            if not caught:
                return piece, None
            piece = caught
        return piece, attempt.toggled(piece) if attempt.allows(piece) else None


def _tool(attempt: Attempt, kind: PieceKind) -> tools.Tool:
    marks = attempt.marks(kind)
    glyph = max(marks, key=lambda glyph: len(marks[glyph]))
    brush = next(tool for tool in tools.brushes() if tool.glyph == glyph)
    stamp = stamp_of(kind) if pieces.is_stamp(kind) else None
    return replace(brush, id=kind.value, name=kind.title(), stamp=stamp)


class PuzzleBoard:
    def __init__(self, host: Host, session: Session[PuzzleState], visible: VisibleControls) -> None:
        self._host, self._session, self._visible = host, session, visible
        attempt = self._before_stroke = session.state.attempt
        self.placer = PiecePlacer(attempt)
        self.view = view = DrawingView(
            lambda: session.state.board,
            lambda: host.look.for_teams(),
            self.placer.hand,
            self._stroke,
        )
        view.ghost, view.cursor_box, view.annotate = self._ghost, self._cursor_box, self._annotate
        build = attempt.puzzle.areas[BUILD]
        xs, ys = nearest(build, build.bounds().resized(1, 1)[:2], 1).points()
        view.cursor = int(xs[0]), int(ys[0])
        self.counting = not visible.speed
        self._trail: Plane | None = None
        """Where cells went in the last try."""
        self._dragging = False

    @property
    def chosen_square(self) -> Square | None:
        view = self.view
        pointed = (view.hovered or view.by_keyboard) and on_board(view.board(), view.square)
        return view.square if pointed and not self._session.running else None

    def update(self) -> bool:
        state, seconds = self._session.state, self._host.budget.seconds()
        return not state.tick and self.placer.update(state.attempt, self.chosen_square, seconds)

    def go_to(self, generation: int) -> None:
        """Go back to an earlier generation of the run."""
        state = self._session.state
        attempt = state.attempt
        if state.tick and generation <= 0:
            seen = attempt.run.boards[: state.generation + 1]
            self._trail = reduce(or_, (board.cells for board in seen))
        self._session.stop()
        self._session.show(PuzzleState(attempt, max(0, generation)))
        self.view.wipe()
        if generation > 0 and (tracks := self.view.tracks):
            for board in attempt.run.boards[:generation][-tracks.length :]:
                tracks.record(board)

    def toggle_counts(self) -> None:
        self.counting = not self.counting
        if self.counting and self.view.camera.zoom < markings.COUNTS_ZOOM:
            self._host.say("Zoom in to see each square's count of neighbours.")

    def take_back(self) -> None:
        """Remove the piece at the cursor."""
        self._stroke(Stroke(self.view.square, self.view.square, erasing=True))

    @property
    def _attempt(self) -> Attempt:
        return self._session.state.attempt

    def _stroke(self, stroke: Stroke) -> None:
        """While the board shows a later generation, a click only brings back the start."""
        later = bool(self._session.state.tick)
        if stroke.first:
            self._dragging, self._before_stroke = not later, self._attempt
        if later:
            self.go_to(0)
        if not self._dragging:
            return
        self._session.stop()
        before, after = self._attempt, self._after(stroke)
        if after.pieces != before.pieces:
            self._session.edit(PuzzleState(after), first=before is self._before_stroke)
            added = set(after.pieces) - set(before.pieces)
            self._host.sound(Cue.PLACE if added else Cue.RIVAL_PLACE)

    def _after(self, stroke: Stroke) -> Attempt:
        attempt = self._attempt
        xs, ys = self.view.footprint(stroke._replace(erasing=True)).points()
        squares = list(zip(xs.tolist(), ys.tolist(), strict=True))
        if stroke.erasing:
            return attempt.without(filter(None, map(attempt.piece_at, squares)))
        if stroke.first:
            hand, single = self.placer.hand, not self.placer.hand.tool.stamp
            kind, after = hand.kind, self.placer.clicked(attempt, stroke.end)
            added = len(after.pieces) > len(attempt.pieces)
            self._dragging = single and added and hand.kind is kind
            return after
        for square in squares:
            piece = self.placer.piece(attempt, square)
            attempt = attempt if attempt.placement_error(piece) else attempt.placed(piece)
        return attempt

    def _ghost(self, square: Square) -> tuple[Squares, bool]:
        if self._session.state.tick:
            return NOWHERE, False
        piece = self.placer.piece(self._attempt, square)
        return squares_of(piece), bool(self.placer.preview(self._attempt, square))

    def _cursor_box(self, square: Square) -> Box:
        later = self._session.state.tick
        return Box(*square, 1, 1) if later else box_of(self.placer.piece(self._attempt, square))

    def _annotate(self, canvas: Canvas, look: Look) -> None:
        view, state, square = self.view, self._session.state, self.chosen_square
        attempt = state.attempt
        markings.draw_labelled_areas(canvas, view, attempt.puzzle, state.board)
        if self.counting and not state.over:  # The next generation would not be judged.
            markings.draw_counts(canvas, view, state.board, look)
        if square and (self.counting or not view.hand.tool.stamp):
            markings.draw_neighbourhood(canvas, view, square)
        if state.over and attempt.run.bad_squares:
            markings.draw_bad_squares(canvas, view, attempt.run.bad_squares)
        if state.tick:
            return
        if self._trail and self._visible.speed and not attempt.is_machine:
            markings.draw_path(canvas, view, self._trail - state.board.cells, theme.FAINT)
        if shown := self.placer.forecast:
            colour = theme.FAINT if attempt.is_machine else look.visible(theme.FOCUS)
            markings.draw_path(canvas, view, shown.path - state.board.cells, colour)
            markings.draw_forecast(canvas, view, shown, look)
        if square and self.placer.preview(attempt, square):
            markings.draw_aim(canvas, view, self.placer.piece(attempt, square), look)
        markings.draw_pieces(canvas, view, attempt.pieces)
