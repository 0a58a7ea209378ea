"""The puzzle screen: place, run, see why, and try again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.engine import BadInput
from game.formats.level import Level
from game.modes.puzzle import panels
from game.modes.puzzle.controls import (
    CONTINUE,
    COUNTS,
    HINT,
    MIRROR,
    NEXT_PIECE,
    RETRY,
    REWIND,
    SKIP_PUZZLE,
    TAKE_BACK,
    VisibleControls,
)
from game.modes.puzzle.progress import UNSOLVED, Solved
from game.modes.puzzle.puzzle_board import PuzzleBoard
from game.modes.puzzle.rules.attempt import MOST_STARS, Attempt, BestResults, PuzzleState
from game.modes.puzzle.rules.forecast import next_state
from game.modes.puzzle.rules.pieces import can_mirror, can_turn
from game.modes.puzzle.solved_screen import SolvedScreen, Win
from game.screens import controls
from game.screens.board.board_controls import BoardControls
from game.screens.board.drawing_view import DrawingView
from game.screens.board.transport import TOOLBAR_HEIGHT, Transport
from game.screens.dialogs import Choices, pause_menu
from game.screens.readouts import draw_figure, draw_heading
from game.screens.screen import Host, Screen
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent, Press
from game.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget
from game.view.music import MENU_MUSIC, Music
from game.view.synth import Cue

_SLOW, _BRISK, _MACHINE_SPEED = 2, 20, 60
_THINKING, _RUNNING, _CLIMAX = 0.1, 0.4, 0.8
"""How intense the music is."""


@dataclass(frozen=True)
class PuzzleContext:
    """What depends on where the puzzle was opened: the campaign, a file or the editor."""

    on_solved: Callable[[Attempt], str | None]
    """Called on a win. It may return a banner to show, such as "Chapter complete!"."""
    exits: Choices
    """Where to go from a solved puzzle. The first is the default."""
    number: str = ""
    best: Solved = UNSOLVED
    skip: Callable[[], None] | None = None
    music_theme: int = MENU_MUSIC.theme


class PuzzleScreen(Screen):
    help_page = "puzzles"
    session: Session[PuzzleState]
    view: DrawingView

    def __init__(self, host: Host, level: Level, context: PuzzleContext) -> None:
        super().__init__(host)
        attempt = Attempt.start(level)
        with suppress(BadInput):  # The puzzle may have changed since they were stored.
            attempt = attempt.placed(*context.best.solution)
        self.level, self._context, self._visible = level, context, VisibleControls.of(attempt)
        self._stars, self._bests = context.best.stars, context.best.bests
        self._win: Win | None = None
        speed = _MACHINE_SPEED if attempt.is_machine else _BRISK
        self.session = Session(PuzzleState(attempt), speed=speed if self._visible.speed else _SLOW)
        self.board = PuzzleBoard(host, self.session, self._visible)
        self.view, self.hand = self.board.view, self.board.placer.hand
        self._controls = BoardControls(self, self.view, self._show_menu)
        self._transport = Transport(self, self.session, self.view)
        self.session.on_step.append(self._stepped)
        self.session.on_result.append(self._congratulate)
        self.hints_shown = 0
        self._offers_retry = False

    @property
    def state(self) -> PuzzleState:
        return self.session.state

    @property
    def attempt(self) -> Attempt:
        return self.state.attempt

    @property
    def music(self) -> Music:
        """Quiet while the player thinks, and building as a long run goes on."""
        danger = _THINKING
        if self.session.running and self._visible.speed:
            done = self.state.generation / self.attempt.puzzle.generations
            danger = _RUNNING + (_CLIMAX - _RUNNING) * done
        return Music(self._context.music_theme, danger)

    def update(self, elapsed: float) -> bool:
        changed = self._transport.update(elapsed) | self.board.update()
        if self._offers_retry != bool(self.state.tick):
            self._offers_retry = not self._offers_retry
            self.rebuild()
        return changed

    def key(self, press: Press) -> None:
        """On the board, a gamepad's left shoulder mirrors, where elsewhere it moves the focus."""
        if press.pad and press.means(MIRROR) and self.view.focused:
            self.shortcut(press)
        else:
            super().key(press)

    def bindings(self) -> Bindings:
        go_to, on_board = self.board.go_to, dict(self._controls.bindings())
        del on_board[controls.FLIP]  # MIRROR uses the same key.
        bindings: dict[Intent, Callable[[], object]] = {
            **super().bindings(),
            **on_board,
            **self._transport.bindings(),
            MIRROR: self.hand.mirror,
            controls.STEP_BACK: lambda: go_to(self.state.generation - 1),
            REWIND: partial(go_to, 0),
            controls.UNDO: partial(self._undo, redo=False),
            controls.REDO: partial(self._undo, redo=True),
            HINT: self._next_hint,
            COUNTS: self.board.toggle_counts,
            SKIP_PUZZLE: self._context.skip or (lambda: None),
        }
        if self.host.devices.by_pad:  # The right trigger cycles the pieces, so the left is free.
            del bindings[controls.PREVIOUS_TOOL]
            bindings[TAKE_BACK] = self.board.take_back
        if self.state.over:
            won = self.attempt.run.won
            bindings[controls.PLAY] = self._congratulate if won else bindings[REWIND]
        return bindings

    def key_bar(self) -> Sequence[Intent]:
        visible, kind, by_pad = self._visible, self.hand.kind, self.host.devices.by_pad
        own = [controls.STEP_BACK] * visible.steps + [HINT] + [COUNTS] * visible.counts
        if self.state.over and self.view.focused:
            return CONTINUE if self.attempt.run.won else RETRY, *own, controls.HELP, controls.MENU
        pad = [TAKE_BACK] + [NEXT_PIECE] * (len(self.hand.kinds) > 1) if by_pad else []
        keys = self._controls.key_bar(self._transport.keys, *pad, *[controls.STEP] * visible.steps)
        swaps = {
            controls.DRAW.label: [controls.PLACE],
            controls.TURN.label: [controls.TURN] * can_turn(kind),
            controls.FLIP.label: [MIRROR] * can_mirror(kind),
            controls.HELP.label: [*own * self.view.focused, controls.HELP],
        }
        return [shown for key in keys for shown in swaps.get(key.label, [key])]

    def build(self, area: Rect) -> Sequence[Widget]:
        area = Rect(12, 0, area.width - 24, area.height)
        header = cut_top(area, 76, 0)
        menu = self._controls.menu_button(cut_left(header, panels.PIECES_WIDTH, 14).inflate(0, -38))
        pieces = self._palette(cut_left(area, panels.PIECES_WIDTH, 12))
        toolbar = self._toolbar(cut_bottom(area, TOOLBAR_HEIGHT, 8))
        side = self._side(cut_right(area, panels.GOALS_WIDTH, 10))
        heading = Drawing(header, self._draw_header)
        return [self.view.place(area), *side, *toolbar, menu, *pieces, heading]

    def _palette(self, area: Rect) -> list[Widget]:
        widgets = panels.piece_cards(
            area, self.hand, lambda: self.attempt, self.view.look, keep=110
        )
        if self._visible.turning:
            widgets.append(turn := self.button(cut_top(area, 32), controls.TURN))
            turn.enabled = lambda: can_turn(self.hand.kind)
        if self._visible.mirroring:
            widgets.append(mirror := self.button(cut_top(area, 32), MIRROR))
            mirror.enabled = lambda: can_mirror(self.hand.kind)
        par = Drawing(area, lambda canvas, rect: panels.draw_par(canvas, rect, self.attempt))
        return [*widgets, par]

    def _toolbar(self, area: Rect) -> list[Widget]:
        visible, transport = self._visible, self._transport
        widgets: list[Widget] = [transport.play_button(cut_left(area, 92))]
        steps = [(controls.STEP, Icon.STEP), (controls.STEP_BACK, Icon.STEP_BACK)]
        for intent, icon in steps * visible.steps + [(controls.UNDO, Icon.UNDO)] * visible.speed:
            widgets.append(self.button(cut_left(area, area.height), intent, icon))
        view = transport.view_controls(area) if visible.zoom else []
        return [*widgets, *([transport.speed_slider(area)] if visible.speed else []), *view]

    def _side(self, area: Rect) -> list[Widget]:
        intents = (
            [HINT] + [COUNTS] * self._visible.counts + [SKIP_PUZZLE] * bool(self._context.skip)
        )
        buttons = list(map(self.button, columns(cut_bottom(area, 34), len(intents)), intents))
        buttons[0].chosen = lambda: bool(self.hints_shown)
        if self._visible.counts:
            buttons[1].chosen = lambda: self.board.counting
        if self._offers_retry:
            rect, rewind = cut_bottom(area, 38), partial(self.board.go_to, 0)
            buttons.insert(0, Button(rect, "try again", "Try again", rewind, primary=True))
        fates = (
            [Drawing(cut_bottom(area, 70), self._draw_next_state)] if self._visible.counts else []
        )
        return [*buttons, *fates, Drawing(area, self._draw_goal_panel)]

    def _stepped(self, before: PuzzleState, after: PuzzleState) -> None:
        attempt = after.attempt
        run = attempt.run
        if not after.over:
            if sum(run.met[after.generation]) > sum(run.met[before.generation]):
                self.host.sound(Cue.PICK_UP)
            return
        self.host.sound(Cue.VICTORY if run.won else Cue.REFUSE)
        if run.won:
            milestone = self._context.on_solved(attempt) or ""
            self._win = Win(attempt, BestResults.of(attempt), self._bests, milestone)
            self._stars = max(self._stars, attempt.stars)
            self._bests = self._bests.joined(self._win.measures)

    def _congratulate(self) -> None:
        if not (self._win and self.attempt.run.won):
            return
        self.session.result_delay.cancel()
        (way, onward), *others = self._context.exits.items()
        again = "Play with it" if self.attempt.stars == MOST_STARS else "Try for more stars"
        choices: Choices = {way: onward, again: partial(self.board.go_to, 0), **dict(others)}
        self.host.push(
            SolvedScreen(self.host, self._win, choices, self.view, self._context.music_theme)
        )

    def _show_menu(self) -> None:
        last_exit = dict(list(self._context.exits.items())[-1:])
        extras = {"Take all pieces back": self._clear} | last_exit
        self.host.push(pause_menu(self.host, "Your pieces stay where they are.", extras))

    def _undo(self, *, redo: bool) -> None:
        self.board.go_to(0)
        self.session.undo(redo=redo)

    def _clear(self) -> None:
        self.board.go_to(0)
        self.session.edit(PuzzleState(self.attempt.without(self.attempt.pieces)))

    def _next_hint(self) -> None:
        self.hints_shown = (self.hints_shown + 1) % (len(panels.hints(self.attempt)) + 1)

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        rect = rect.copy()
        figures = cut_right(rect, panels.GOALS_WIDTH, 10)
        limit = self.attempt.puzzle.generations
        draw_figure(canvas, figures, "Generation", f"{self.state.generation} of {limit}")
        panels.draw_stars(canvas, figures.move(44, 0).midleft, self._stars, 26)
        name = f"{self._context.number}  {self.level.name or 'New level'}".strip()
        draw_heading(canvas, rect, name, self.level.about or "Meet every goal.", theme.TEXT)

    def _draw_goal_panel(self, canvas: Canvas, rect: Rect) -> None:
        panels.draw_goal_panel(
            canvas, rect, self.state, self._bests, self.hints_shown, counting=self.board.counting
        )

    def _draw_next_state(self, canvas: Canvas, rect: Rect) -> None:
        square = self.board.chosen_square
        panels.draw_next_state(
            canvas, rect, next_state(self.state.board, square) if square else None
        )
