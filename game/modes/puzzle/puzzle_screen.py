"""The puzzle screen: place, run, see why, and try again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial, reduce
from operator import or_

import numpy as np
from pygame import Rect

from game.engine import BadInput, Board, Plane, Squares
from game.engine.squares import NOWHERE
from game.formats.level import Level
from game.formats.puzzle import BUILD, PieceKind, Placement
from game.modes.puzzle import brief, markings, notes
from game.modes.puzzle.controls import COUNTS, GO_ON, HINT, RETRY, REWIND, SKIP_PUZZLE
from game.modes.puzzle.rules.attempt import MOST_STARS, Attempt, shape, squares_of
from game.modes.puzzle.rules.fate import fate, flight
from game.modes.puzzle.stars import SolvedScreen, draw_stars
from game.parts import controls
from game.parts.board import tools
from game.parts.board.board_controls import TOOLBAR_HEIGHT, BoardScreen
from game.parts.board.drawing_view import Stroke
from game.parts.dialogs import Choices, pause_menu
from game.parts.readouts import draw_figure, draw_heading
from game.parts.screen import Host
from game.play.placing import on_board
from game.play.shapes import Square, Stamp, nearest
from game.play.stamps import POSES, STAMPS
from game.session.history import History
from game.session.result_delay import ResultDelay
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


class PuzzleScreen(BoardScreen):
    help_page = "Puzzles"

    def __init__(self, host: Host, level: Level, context: PuzzleContext) -> None:
        attempt = Attempt.start(level)
        short = attempt.puzzle.generations <= _SHORT
        kit = [_tool(attempt, item) for item in attempt.items]
        super().__init__(host, tools.Hand(kit), _SLOW if short else _BRISK)
        with suppress(BadInput):  # The puzzle may have changed since they were stored.
            attempt = attempt.placed(*context.pieces)
        self.level, self._context, self._stars = level, context, context.stars
        self.history = History(attempt, lambda _: ())
        self.generation = 0
        self.counting, self.hinting = short, False
        self._begun = False
        self._trail: Plane | None = None
        """Where cells went in the last try."""
        self.result_delay: ResultDelay | None = None
        self._dragging = False
        self._before_stroke = attempt
        build = attempt.puzzle.areas[BUILD]
        xs, ys = nearest(build, build.bounds().resized(1, 1)[:2], 1).points()
        self.view.cursor = int(xs[0]), int(ys[0])
        self.fit()

    @property
    def attempt(self) -> Attempt:
        return self.history.now

    @property
    def board(self) -> Board:
        return self.attempt.run.boards[self.generation] if self.generation else self.attempt.board

    @property
    def over(self) -> bool:
        return self._begun and self.generation == self.attempt.run.end

    @property
    def look(self) -> Look:
        return self.host.look.for_teams()

    def advance(self) -> None:
        if self.over:
            return
        run, self._begun = self.attempt.run, True
        self.generation = min(self.generation + 1, run.end)
        if self.over:
            self.running = False
            self.host.sound(Cue.VICTORY if run.won else Cue.REFUSE)
            if run.won:
                self.result_delay = ResultDelay(self._congratulate)
                self._stars = max(self._stars, self.attempt.stars)
                self._context.solved(self.attempt)

    def update(self, elapsed: float) -> bool:
        if self.result_delay:
            self.result_delay.wait(elapsed)
        return super().update(elapsed)

    def go_to(self, generation: int) -> None:
        """Back to an earlier generation of the run."""
        if self._begun and generation <= 0:
            seen = self.attempt.run.boards[: self.generation + 1]
            self._trail = reduce(or_, (board.cells for board in seen))
        self.running, self.generation, self.result_delay = False, max(0, generation), None
        self._begun = self.generation > 0
        self.view.wipe()
        if self._begun and (tracks := self.view.tracks):
            for board in self.attempt.run.boards[: self.generation][-tracks.length :]:
                tracks.record(board)

    def stroke(self, stroke: Stroke) -> None:
        """While the board shows a later generation, a click only brings back the start."""
        if stroke.first:
            self._dragging, self._before_stroke = not self._begun, self.attempt
        if self._begun:
            self.go_to(0)
        if not self._dragging:
            return
        self.running = False
        attempt = before = self.attempt
        xs, ys = self.footprint(stroke._replace(erasing=True)).points()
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
            self.history.do(attempt, first=before is self._before_stroke)
            self.host.sound(
                Cue.PLACE if set(attempt.pieces) - set(before.pieces) else Cue.RIVAL_PLACE
            )

    def ghost(self, square: Square) -> tuple[Squares, bool]:
        if self._begun:
            return NOWHERE, False
        piece = self._piece(square)
        try:
            self.attempt.toggled(piece)
        except BadInput:
            return squares_of(piece), False
        return squares_of(piece), True

    def annotate(self, canvas: Canvas, look: Look) -> None:
        view, attempt, square = self.view, self.attempt, self._chosen_square
        markings.draw(canvas, view, attempt.puzzle, self.board)
        if self.counting and not self.over:  # The next generation would not be judged.
            notes.draw_counts(canvas, view, self.board, look)
        if square and (self.counting or not self.hand.tool.stamp):
            notes.draw_neighbourhood(canvas, view, square)
        if self.over and attempt.run.blamed:
            notes.draw_blame(canvas, view, attempt.run.blamed)
        if self._begun:
            return
        if self._trail and attempt.puzzle.generations > _SHORT:
            notes.draw_path(canvas, view, self._trail - self.board.cells, theme.FAINT)
        if square and self.hand.tool.stamp and self.ghost(square)[1]:
            course = _flight(attempt.untouched, self._piece(square), attempt.puzzle.generations)
            notes.draw_path(canvas, view, course - self.board.cells, look.visible(theme.FOCUS))
        notes.draw_pieces(canvas, view, attempt.pieces)

    def show_menu(self) -> None:
        extras = {"Take all pieces back": self._clear} | dict(
            list(self._context.exits.items())[-1:]
        )
        self.host.push(pause_menu(self.host, "Your pieces stay where they are.", extras))

    def bindings(self) -> Bindings:
        bindings = dict(super().bindings())
        if self.over:
            del bindings[controls.PLAY]
            bindings[self._way_on] = (
                self._congratulate if self.attempt.run.won else partial(self.go_to, 0)
            )
        return bindings | {
            controls.STEP_BACK: lambda: self.go_to(self.generation - 1),
            REWIND: partial(self.go_to, 0),
            controls.UNDO: partial(self._travel, self.history.undo),
            controls.REDO: partial(self._travel, self.history.redo),
            HINT: self._toggle_hint,
            COUNTS: self._toggle_counts,
            SKIP_PUZZLE: self._context.skip or (lambda: None),
        }

    def board_keys(self) -> Sequence[Intent]:
        return controls.STEP, controls.STEP_BACK, HINT, COUNTS

    def key_bar(self) -> Sequence[Intent]:
        if self.form.focus is not self.view:
            return super().key_bar()
        if self.over:
            return self._way_on, *self.board_keys()[1:], controls.HELP, controls.MENU
        return [controls.PLACE if key is controls.DRAW else key for key in super().key_bar()]

    def build(self, area: Rect) -> Sequence[Widget]:
        area = Rect(12, 0, area.width - 24, area.height)
        header = cut_top(area, 76, 0)
        menu = self.menu_button(cut_left(header, _PALETTE_WIDTH, 14).inflate(0, -38))
        palette = self._palette(cut_left(area, _PALETTE_WIDTH, 12))
        extras = (
            (controls.STEP_BACK, Icon.STEP_BACK),
            (REWIND, Icon.RESET),
            (controls.UNDO, Icon.UNDO),
        )
        toolbar = self.toolbar(cut_bottom(area, TOOLBAR_HEIGHT, 8), extras)
        side = cut_right(area, _BRIEF_WIDTH, 10)
        intents = [
            HINT,
            COUNTS,
            *[SKIP_PUZZLE] * bool(self._context.skip),
        ]
        buttons = list(map(self.button, columns(cut_bottom(side, 34), len(intents)), intents))
        buttons[0].chosen, buttons[1].chosen = lambda: self.hinting, lambda: self.counting
        retry = Button(cut_bottom(side, 38), "try again", "Try again", partial(self.go_to, 0))
        retry.enabled, retry.primary = lambda: self._begun, True
        drawings = (
            Drawing(header, self._draw_header),
            Drawing(cut_bottom(side, 70), self._draw_fate),
            Drawing(side, self._draw_brief),
        )
        return [self.view.place(area), retry, *buttons, *toolbar, menu, *palette, *drawings]

    @property
    def _way_on(self) -> Intent:
        return GO_ON if self.attempt.run.won else RETRY

    @property
    def _chosen_square(self) -> Square | None:
        view = self.view
        pointed = (view.hovered or view.by_keyboard) and on_board(self.board, view.square)
        return view.square if pointed and not self.running else None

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
            widgets.append(self.hand.card(index, rect, lambda: self.look))
            widgets.append(Drawing(rect, partial(self._draw_left, item)))
        if any(tool.stamp for tool in self.hand.tools):
            widgets += self.stamp_buttons(cut_top(area, 32))
        return [*widgets, Drawing(cut_top(area, 44), self._draw_par)]

    def _congratulate(self) -> None:
        self.result_delay = None
        (way, onward), *others = self._context.exits.items()
        again = "Play with it" if self.attempt.stars == MOST_STARS else "Try for more stars"
        choices: Choices = {way: onward, again: partial(self.go_to, 0), **dict(others)}
        self.host.push(SolvedScreen(self.host, self.attempt, choices, self.view))

    def _travel(self, step: Callable[[], None]) -> None:
        self.go_to(0)
        step()

    def _clear(self) -> None:
        self._travel(lambda: self.history.do(self.attempt.without(self.attempt.pieces)))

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
        draw_figure(canvas, figures, "Generation", f"{self.generation} of {limit}")
        draw_stars(canvas, figures.move(44, 0).midleft, self._stars, 26)
        name = f"{self._context.number}  {self.level.name or 'New level'}".strip()
        draw_heading(canvas, rect, name, self.level.about or "Meet every goal.", theme.TEXT)

    def _draw_brief(self, canvas: Canvas, rect: Rect) -> None:
        generation = self.generation if self._begun else None
        brief.draw(
            canvas, rect, self.attempt, generation, hinting=self.hinting, counting=self.counting
        )

    def _draw_fate(self, canvas: Canvas, rect: Rect) -> None:
        square = self._chosen_square
        brief.draw_fate(canvas, rect, fate(self.board, square) if square else None)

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
