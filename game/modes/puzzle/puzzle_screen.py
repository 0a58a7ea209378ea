"""The puzzle screen: place, run, see why, and try again."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.engine import BadInput
from game.formats.level import Level
from game.formats.puzzle import Placement
from game.modes.puzzle import brief, palette
from game.modes.puzzle.controls import (
    COUNTS,
    GO_ON,
    HINT,
    MIRROR,
    NEXT_PIECE,
    RETRY,
    REWIND,
    SKIP_PUZZLE,
    TAKE_BACK,
)
from game.modes.puzzle.needs import Needs
from game.modes.puzzle.puzzle_board import PuzzleBoard
from game.modes.puzzle.rules.attempt import MOST_STARS, Attempt, Trial
from game.modes.puzzle.rules.bests import UNMEASURED, Bests
from game.modes.puzzle.rules.fate import fate
from game.modes.puzzle.rules.pieces import mirrors, turns
from game.modes.puzzle.solved_screen import SolvedScreen, Win
from game.modes.puzzle.stars import draw_stars
from game.parts import controls
from game.parts.board.board_controls import BoardControls
from game.parts.board.drawing_view import DrawingView
from game.parts.board.transport import TOOLBAR_HEIGHT, Transport
from game.parts.dialogs import Choices, pause_menu
from game.parts.readouts import draw_figure, draw_heading
from game.parts.screen import Host, Screen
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

_BRIEF_WIDTH = 252
_SLOW, _BRISK, _MACHINE_SPEED = 2, 20, 60
_THINKING, _RUNNING, _CLIMAX = 0.1, 0.4, 0.8
"""The music's danger."""


@dataclass(frozen=True)
class PuzzleContext:
    """What a puzzle screen is told about the occasion."""

    solved: Callable[[Attempt], str | None]
    """Hears of a win, and may name a greater thing that it completes."""
    exits: Choices
    """Where to go from a solved puzzle. The first is the obvious way."""
    number: str = ""
    stars: int = 0
    pieces: Sequence[Placement] = ()
    bests: Bests = UNMEASURED
    skip: Callable[[], None] | None = None
    theme: int = MENU_MUSIC.theme
    """Of the music."""


class PuzzleScreen(Screen):
    help_page = "puzzles"
    session: Session[Trial]
    view: DrawingView

    def __init__(self, host: Host, level: Level, context: PuzzleContext) -> None:
        super().__init__(host)
        attempt = Attempt.start(level)
        with suppress(BadInput):  # The puzzle may have changed since they were stored.
            attempt = attempt.placed(*context.pieces)
        self.level, self._context, self._needs = level, context, Needs.of(attempt)
        self._stars, self._bests = context.stars, context.bests
        self._win: Win | None = None
        speed = _MACHINE_SPEED if attempt.is_machine else _BRISK
        self.session = Session(Trial(attempt), speed=speed if self._needs.speed else _SLOW)
        self.board = PuzzleBoard(host, self.session, self._needs)
        self.view, self.hand = self.board.view, self.board.placer.hand
        self._controls = BoardControls(self, self.view, self._show_menu)
        self._transport = Transport(self, self.session, self.view)
        self.session.on_step.append(self._stepped)
        self.session.on_result.append(self._congratulate)
        self.hints_shown = 0
        self._offers_retry = False

    @property
    def trial(self) -> Trial:
        return self.session.state

    @property
    def attempt(self) -> Attempt:
        return self.trial.attempt

    @property
    def music(self) -> Music:
        """Quiet while the player thinks, and building as a long run goes on."""
        danger = _THINKING
        if self.session.running and self._needs.speed:
            done = self.trial.generation / self.attempt.puzzle.generations
            danger = _RUNNING + (_CLIMAX - _RUNNING) * done
        return Music(self._context.theme, danger)

    def update(self, elapsed: float) -> bool:
        changed = self._transport.update(elapsed) | self.board.update()
        if self._offers_retry != bool(self.trial.tick):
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
        del on_board[controls.FLIP]  # MIRROR has its key.
        bindings: dict[Intent, Callable[[], object]] = {
            **super().bindings(),
            **on_board,
            **self._transport.bindings(),
            MIRROR: self.hand.mirror,
            controls.STEP_BACK: lambda: go_to(self.trial.generation - 1),
            REWIND: partial(go_to, 0),
            controls.UNDO: partial(self._undo, redo=False),
            controls.REDO: partial(self._undo, redo=True),
            HINT: self._next_hint,
            COUNTS: self.board.toggle_counts,
            SKIP_PUZZLE: self._context.skip or (lambda: None),
        }
        if self.host.devices.by_pad:  # The right trigger alone goes round the few pieces.
            del bindings[controls.PREVIOUS_TOOL]
            bindings[TAKE_BACK] = self.board.take_back
        if self.trial.over:
            won = self.attempt.run.won
            bindings[controls.PLAY] = self._congratulate if won else bindings[REWIND]
        return bindings

    def key_bar(self) -> Sequence[Intent]:
        needs, kind, by_pad = self._needs, self.hand.kind, self.host.devices.by_pad
        own = [controls.STEP_BACK] * needs.steps + [HINT] + [COUNTS] * needs.counts
        if self.trial.over and self.view.focused:
            return GO_ON if self.attempt.run.won else RETRY, *own, controls.HELP, controls.MENU
        pad = [TAKE_BACK] + [NEXT_PIECE] * (len(self.hand.kinds) > 1) if by_pad else []
        keys = self._controls.key_bar(self._transport.keys, *pad, *[controls.STEP] * needs.steps)
        swaps = {
            controls.DRAW.label: [controls.PLACE],
            controls.TURN.label: [controls.TURN] * turns(kind),
            controls.FLIP.label: [MIRROR] * mirrors(kind),
            controls.HELP.label: [*own * self.view.focused, controls.HELP],
        }
        return [shown for key in keys for shown in swaps.get(key.label, [key])]

    def build(self, area: Rect) -> Sequence[Widget]:
        area = Rect(12, 0, area.width - 24, area.height)
        header = cut_top(area, 76, 0)
        menu = self._controls.menu_button(cut_left(header, palette.WIDTH, 14).inflate(0, -38))
        pieces = self._palette(cut_left(area, palette.WIDTH, 12))
        toolbar = self._toolbar(cut_bottom(area, TOOLBAR_HEIGHT, 8))
        side = self._side(cut_right(area, _BRIEF_WIDTH, 10))
        heading = Drawing(header, self._draw_header)
        return [self.view.place(area), *side, *toolbar, menu, *pieces, heading]

    def _palette(self, area: Rect) -> list[Widget]:
        widgets = palette.cards(area, self.hand, lambda: self.attempt, self.view.look, keep=110)
        if self._needs.turning:
            widgets.append(turn := self.button(cut_top(area, 32), controls.TURN))
            turn.enabled = lambda: turns(self.hand.kind)
        if self._needs.mirroring:
            widgets.append(mirror := self.button(cut_top(area, 32), MIRROR))
            mirror.enabled = lambda: mirrors(self.hand.kind)
        par = Drawing(area, lambda canvas, rect: palette.draw_par(canvas, rect, self.attempt))
        return [*widgets, par]

    def _toolbar(self, area: Rect) -> list[Widget]:
        needs, transport = self._needs, self._transport
        widgets: list[Widget] = [transport.play_button(cut_left(area, 92))]
        steps = [(controls.STEP, Icon.STEP), (controls.STEP_BACK, Icon.STEP_BACK)]
        for intent, icon in steps * needs.steps + [(controls.UNDO, Icon.UNDO)] * needs.speed:
            widgets.append(self.button(cut_left(area, area.height), intent, icon))
        view = transport.view_controls(area) if needs.zoom else []
        return [*widgets, *([transport.speed_slider(area)] if needs.speed else []), *view]

    def _side(self, area: Rect) -> list[Widget]:
        intents = [HINT] + [COUNTS] * self._needs.counts + [SKIP_PUZZLE] * bool(self._context.skip)
        buttons = list(map(self.button, columns(cut_bottom(area, 34), len(intents)), intents))
        buttons[0].chosen = lambda: bool(self.hints_shown)
        if self._needs.counts:
            buttons[1].chosen = lambda: self.board.counting
        if self._offers_retry:
            rect, rewind = cut_bottom(area, 38), partial(self.board.go_to, 0)
            buttons.insert(0, Button(rect, "try again", "Try again", rewind, primary=True))
        fates = [Drawing(cut_bottom(area, 70), self._draw_fate)] if self._needs.counts else []
        return [*buttons, *fates, Drawing(area, self._draw_brief)]

    def _stepped(self, before: Trial, after: Trial) -> None:
        attempt = after.attempt
        run = attempt.run
        if not after.over:
            if sum(run.met[after.generation]) > sum(run.met[before.generation]):
                self.host.sound(Cue.PICK_UP)
            return
        self.host.sound(Cue.VICTORY if run.won else Cue.REFUSE)
        if run.won:
            feat = self._context.solved(attempt) or ""
            self._win = Win(attempt, Bests.of(attempt), self._bests, feat)
            self._stars = max(self._stars, attempt.stars)
            self._bests = self._bests.joined(self._win.measures)

    def _congratulate(self) -> None:
        if not (self._win and self.attempt.run.won):
            return
        self.session.result_delay.cancel()
        (way, onward), *others = self._context.exits.items()
        again = "Play with it" if self.attempt.stars == MOST_STARS else "Try for more stars"
        choices: Choices = {way: onward, again: partial(self.board.go_to, 0), **dict(others)}
        self.host.push(SolvedScreen(self.host, self._win, choices, self.view, self._context.theme))

    def _show_menu(self) -> None:
        extras = {"Take all pieces back": self._clear} | dict(
            list(self._context.exits.items())[-1:]
        )
        self.host.push(pause_menu(self.host, "Your pieces stay where they are.", extras))

    def _undo(self, *, redo: bool) -> None:
        self.board.go_to(0)
        self.session.undo(redo=redo)

    def _clear(self) -> None:
        self.board.go_to(0)
        self.session.edit(Trial(self.attempt.without(self.attempt.pieces)))

    def _next_hint(self) -> None:
        self.hints_shown = (self.hints_shown + 1) % (len(brief.hints(self.attempt)) + 1)

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        rect = rect.copy()
        figures = cut_right(rect, _BRIEF_WIDTH, 10)
        limit = self.attempt.puzzle.generations
        draw_figure(canvas, figures, "Generation", f"{self.trial.generation} of {limit}")
        draw_stars(canvas, figures.move(44, 0).midleft, self._stars, 26)
        name = f"{self._context.number}  {self.level.name or 'New level'}".strip()
        draw_heading(canvas, rect, name, self.level.about or "Meet every goal.", theme.TEXT)

    def _draw_brief(self, canvas: Canvas, rect: Rect) -> None:
        brief.draw(
            canvas, rect, self.trial, self._bests, self.hints_shown, counting=self.board.counting
        )

    def _draw_fate(self, canvas: Canvas, rect: Rect) -> None:
        square = self.board.chosen_square
        brief.draw_fate(canvas, rect, fate(self.trial.board, square) if square else None)
