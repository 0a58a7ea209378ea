"""The puzzle screen: place, run, see why, and try again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial, reduce
from operator import or_

import numpy as np
from pygame import Rect

from game.engine import BadInput, Plane, Squares
from game.engine.squares import NOWHERE
from game.formats.level import Level
from game.formats.puzzle import BUILD, PieceKind, Placement
from game.modes.puzzle import brief, markings, notes
from game.modes.puzzle.controls import COUNTS, GO_ON, HINT, RETRY, REWIND, SKIP_PUZZLE
from game.modes.puzzle.rules.attempt import MOST_STARS, Attempt, Trial, shape, squares_of
from game.modes.puzzle.rules.fate import fate, flight
from game.modes.puzzle.stars import SolvedScreen, draw_stars
from game.parts import controls
from game.parts.board import tools
from game.parts.board.board_controls import BoardControls
from game.parts.board.drawing_view import DrawingView, Stroke
from game.parts.board.transport import TOOLBAR_HEIGHT, Transport
from game.parts.dialogs import Choices, pause_menu
from game.parts.readouts import draw_figure, draw_heading
from game.parts.screen import Host, Screen
from game.play.placing import on_board
from game.play.shapes import Square, Stamp, nearest
from game.play.stamps import POSES, STAMPS
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent
from game.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, heading
from game.view.look import Look
from game.view.synth import Cue

_PALETTE_WIDTH, _BRIEF_WIDTH = 112, 252
_SHORT = 8
"""A puzzle of up to this many generations is worked out cell by cell, and runs slowly."""
_SLOW, _BRISK = 2, 20

_flight = lru_cache(maxsize=1)(flight)


@dataclass(frozen=True)
class PuzzleContext:
    """What a puzzle screen is told about the occasion."""

    solved: Callable[[Attempt], None]
    exits: Choices
    """Where to go from a solved puzzle. The first is the obvious way."""
    number: str = ""
    stars: int = 0
    pieces: Sequence[Placement] = ()
    skip: Callable[[], None] | None = None


class PuzzleScreen(Screen):
    help_page = "puzzles"
    session: Session[Trial]
    view: DrawingView

    def __init__(self, host: Host, level: Level, context: PuzzleContext) -> None:
        super().__init__(host)
        attempt = Attempt.start(level)
        with suppress(BadInput):  # The puzzle may have changed since they were stored.
            attempt = attempt.placed(*context.pieces)
        short = attempt.puzzle.generations <= _SHORT
        self.level, self._context, self._stars = level, context, context.stars
        self.session = Session(Trial(attempt), speed=_SLOW if short else _BRISK)
        self.hand = tools.Hand([_tool(attempt, item) for item in attempt.items])
        self.view = DrawingView(
            lambda: self.trial.board, lambda: host.look.for_teams(), self.hand, self._stroke
        )
        self.view.ghost, self.view.annotate = self._ghost, self._annotate
        self._controls = BoardControls(self, self.view, self._show_menu)
        self._transport = Transport(self, self.session, self.view)
        self.session.on_step.append(self._stepped)
        self.session.on_result.append(self._congratulate)
        self.counting, self.hinting = short, False
        self._trail: Plane | None = None
        """Where cells went in the last try."""
        self._dragging = False
        self._before_stroke = attempt
        build = attempt.puzzle.areas[BUILD]
        xs, ys = nearest(build, build.bounds().resized(1, 1)[:2], 1).points()
        self.view.cursor = int(xs[0]), int(ys[0])

    @property
    def trial(self) -> Trial:
        return self.session.state

    @property
    def attempt(self) -> Attempt:
        return self.trial.attempt

    def update(self, elapsed: float) -> bool:
        return self._transport.update(elapsed)

    def _stepped(self, before: Trial, after: Trial) -> None:
        if after.over:
            won = after.attempt.run.won
            self.host.sound(Cue.VICTORY if won else Cue.REFUSE)
            if won:
                self._stars = max(self._stars, after.attempt.stars)
                self._context.solved(after.attempt)

    def _go_to(self, generation: int) -> None:
        """Back to an earlier generation of the run."""
        attempt = self.attempt
        if self.trial.tick and generation <= 0:
            seen = attempt.run.boards[: self.trial.generation + 1]
            self._trail = reduce(or_, (board.cells for board in seen))
        self.session.stop()
        self.session.show(Trial(attempt, max(0, generation)))
        self.view.wipe()
        if generation > 0 and (tracks := self.view.tracks):
            for board in attempt.run.boards[:generation][-tracks.length :]:
                tracks.record(board)

    def _stroke(self, stroke: Stroke) -> None:
        """While the board shows a later generation, a click only brings back the start."""
        if stroke.first:
            self._dragging, self._before_stroke = not self.trial.tick, self.attempt
        if self.trial.tick:
            self._go_to(0)
        if not self._dragging:
            return
        self.session.stop()
        attempt = before = self.attempt
        xs, ys = self.view.footprint(stroke._replace(erasing=True)).points()
        squares = list(zip(xs.tolist(), ys.tolist(), strict=True))
        if stroke.erasing:
            attempt = attempt.without(filter(None, map(attempt.piece_at, squares)))
        elif stroke.first:
            attempt = attempt.toggled(self._piece(stroke.end))
            self._dragging = not self.hand.tool.stamp and len(attempt.pieces) > len(before.pieces)
        else:
            for piece in map(self._piece, squares):
                attempt = attempt if attempt.objection(piece) else attempt.placed(piece)
        if attempt.pieces != before.pieces:
            self.session.edit(Trial(attempt), first=before is self._before_stroke)
            self.host.sound(
                Cue.PLACE if set(attempt.pieces) - set(before.pieces) else Cue.RIVAL_PLACE
            )

    def _ghost(self, square: Square) -> tuple[Squares, bool]:
        if self.trial.tick:
            return NOWHERE, False
        piece = self._piece(square)
        try:
            self.attempt.toggled(piece)
        except BadInput:
            return squares_of(piece), False
        return squares_of(piece), True

    def _annotate(self, canvas: Canvas, look: Look) -> None:
        view, attempt, square = self.view, self.attempt, self._chosen_square
        markings.draw(canvas, view, attempt.puzzle, self.trial.board)
        if self.counting and not self.trial.over:  # The next generation would not be judged.
            notes.draw_counts(canvas, view, self.trial.board, look)
        if square and (self.counting or not self.hand.tool.stamp):
            notes.draw_neighbourhood(canvas, view, square)
        if self.trial.over and attempt.run.blamed:
            notes.draw_blame(canvas, view, attempt.run.blamed)
        if self.trial.tick:
            return
        if self._trail and attempt.puzzle.generations > _SHORT:
            notes.draw_path(canvas, view, self._trail - self.trial.board.cells, theme.FAINT)
        if square and self.hand.tool.stamp and self._ghost(square)[1]:
            course = _flight(attempt.untouched, self._piece(square), attempt.puzzle.generations)
            notes.draw_path(
                canvas, view, course - self.trial.board.cells, look.visible(theme.FOCUS)
            )
        notes.draw_pieces(canvas, view, attempt.pieces)

    def _show_menu(self) -> None:
        extras = {"Take all pieces back": self._clear} | dict(
            list(self._context.exits.items())[-1:]
        )
        self.host.push(pause_menu(self.host, "Your pieces stay where they are.", extras))

    def bindings(self) -> Bindings:
        bindings: dict[Intent, Callable[[], object]] = {
            **super().bindings(),
            **self._controls.bindings(),
            **self._transport.bindings(),
            controls.STEP_BACK: lambda: self._go_to(self.trial.generation - 1),
            REWIND: partial(self._go_to, 0),
            controls.UNDO: partial(self._undo, redo=False),
            controls.REDO: partial(self._undo, redo=True),
            HINT: self._toggle_hint,
            COUNTS: self._toggle_counts,
            SKIP_PUZZLE: self._context.skip or (lambda: None),
        }
        if self.trial.over:
            bindings[controls.PLAY] = (
                self._congratulate if self.attempt.run.won else bindings[REWIND]
            )
        return bindings

    def key_bar(self) -> Sequence[Intent]:
        own = controls.STEP_BACK, HINT, COUNTS
        if self.trial.over and self.view.focused:
            return GO_ON if self.attempt.run.won else RETRY, *own, controls.HELP, controls.MENU
        keys = self._controls.key_bar(self._transport.keys, controls.STEP, *own)
        return [controls.PLACE if key is controls.DRAW else key for key in keys]

    def build(self, area: Rect) -> Sequence[Widget]:
        area = Rect(12, 0, area.width - 24, area.height)
        header = cut_top(area, 76, 0)
        menu = self._controls.menu_button(cut_left(header, _PALETTE_WIDTH, 14).inflate(0, -38))
        palette = self._palette(cut_left(area, _PALETTE_WIDTH, 12))
        extras = (
            (controls.STEP_BACK, Icon.STEP_BACK),
            (REWIND, Icon.RESET),
            (controls.UNDO, Icon.UNDO),
        )
        toolbar = self._transport.toolbar(cut_bottom(area, TOOLBAR_HEIGHT, 8), *extras)
        side = cut_right(area, _BRIEF_WIDTH, 10)
        intents = [HINT, COUNTS, SKIP_PUZZLE] if self._context.skip else [HINT, COUNTS]
        buttons = list(map(self.button, columns(cut_bottom(side, 34), len(intents)), intents))
        buttons[0].chosen, buttons[1].chosen = lambda: self.hinting, lambda: self.counting
        retry = Button(cut_bottom(side, 38), "try again", "Try again", partial(self._go_to, 0))
        retry.enabled, retry.primary = lambda: self.trial.tick, True
        drawings = (
            Drawing(header, self._draw_header),
            Drawing(cut_bottom(side, 70), self._draw_fate),
            Drawing(side, self._draw_brief),
        )
        return [self.view.place(area), retry, *buttons, *toolbar, menu, *palette, *drawings]

    @property
    def _chosen_square(self) -> Square | None:
        view = self.view
        pointed = (view.hovered or view.by_keyboard) and on_board(self.trial.board, view.square)
        return view.square if pointed and not self.session.running else None

    def _piece(self, square: Square) -> Placement:
        item, stamp = self.attempt.items[self.hand.index], self.hand.tool.stamp
        if not stamp:
            return Placement(item, *square)
        pose = next(n for n in range(POSES) if np.array_equal(shape(item, n), stamp.mask))
        return Placement(item, *stamp.at(square).bounds()[:2], pose)

    def _palette(self, area: Rect) -> list[Widget]:
        widgets: list[Widget] = [heading(cut_top(area, 16), "Pieces")]
        height = min(92, (area.height - 90) // len(self.hand.tools) - 6)
        for index, item in enumerate(self.attempt.items):
            rect = cut_top(area, height)
            widgets.append(self.hand.card(index, rect, self.view.look))
            widgets.append(Drawing(rect, partial(self._draw_left, item)))
        if any(tool.stamp for tool in self.hand.tools):
            widgets += self._controls.stamp_buttons(cut_top(area, 32))
        return [*widgets, Drawing(cut_top(area, 44), self._draw_par)]

    def _congratulate(self) -> None:
        if not self.attempt.run.won:
            return
        self.session.result_delay.cancel()
        (way, onward), *others = self._context.exits.items()
        again = "Play with it" if self.attempt.stars == MOST_STARS else "Try for more stars"
        choices: Choices = {way: onward, again: partial(self._go_to, 0), **dict(others)}
        self.host.push(SolvedScreen(self.host, self.attempt, choices, self.view))

    def _undo(self, *, redo: bool) -> None:
        self._go_to(0)
        self.session.undo(redo=redo)

    def _clear(self) -> None:
        self._go_to(0)
        self.session.edit(Trial(self.attempt.without(self.attempt.pieces)))

    def _toggle_hint(self) -> None:
        self.hinting = not self.hinting

    def _toggle_counts(self) -> None:
        self.counting = not self.counting
        if self.counting and self.view.camera.zoom < notes.LEGIBLE:
            self.host.say("Zoom in to see each square's count of neighbours.")

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        rect = rect.copy()
        figures = cut_right(rect, _BRIEF_WIDTH, 10)
        limit = self.attempt.puzzle.generations
        draw_figure(canvas, figures, "Generation", f"{self.trial.generation} of {limit}")
        draw_stars(canvas, figures.move(44, 0).midleft, self._stars, 26)
        name = f"{self._context.number}  {self.level.name or 'New level'}".strip()
        draw_heading(canvas, rect, name, self.level.about or "Meet every goal.", theme.TEXT)

    def _draw_brief(self, canvas: Canvas, rect: Rect) -> None:
        generation = self.trial.generation if self.trial.tick else None
        brief.draw(
            canvas, rect, self.attempt, generation, hinting=self.hinting, counting=self.counting
        )

    def _draw_fate(self, canvas: Canvas, rect: Rect) -> None:
        square = self._chosen_square
        brief.draw_fate(canvas, rect, fate(self.trial.board, square) if square else None)

    def _draw_left(self, item: PieceKind, canvas: Canvas, rect: Rect) -> None:
        left = self.attempt.left(item)
        colour = theme.FOCUS if left else theme.FAINT
        canvas.text(
            f"{left} left", (rect.right - 8, rect.top + 13), 13, colour, "midright", bold=True
        )

    def _draw_par(self, canvas: Canvas, rect: Rect) -> None:
        canvas.text(f"Par {self.attempt.par}", (rect.left + 2, rect.top + 14), 17, bold=True)
        used = f"{len(self.attempt.pieces)} used"
        canvas.text(used, (rect.right - 2, rect.top + 14), 14, theme.DIM, "midright")


def _tool(attempt: Attempt, item: PieceKind) -> tools.Tool:
    brush = next(tool for tool in tools.brushes() if tool.glyph == attempt.glyph(item))
    return replace(
        brush,
        id=item.value,
        name=item.title(),
        stamp=Stamp.of_mask(shape(item)) if item in STAMPS else None,
    )
