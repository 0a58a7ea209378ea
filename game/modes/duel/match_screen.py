"""The Duel screen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from pygame import Rect

from game.engine import BadInput, Board, Box
from game.modes.duel.controls import END_TURN, MARK, PASS_TURN, POINT, TAKE_BACK
from game.modes.duel.preview import Preview, preview
from game.modes.duel.rules import ROUNDS, SACRIFICES, Duel, Edit
from game.modes.duel.view import FADED, NEWBORN, DuelView
from game.parts import controls
from game.parts.match.frame import MatchScreen
from game.parts.match.labels import MatchLabels
from game.parts.screen import Host
from game.play.match import Side
from game.play.shapes import Square
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas, leading
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent
from game.ui.layout import cut_top
from game.ui.widget import Drawing, Widget, heading
from game.view import painter
from game.view.look import Look, mix
from game.view.sparks import Sparks
from game.view.synth import Cue

PASS = Edit()
_MOVES = {
    "Kill": "Choose any live cell.",
    "Birth": "Choose a free square, then give up two cells of your own.",
    "Pass": "Change nothing.",
}

_MARKS = (
    "The number at the cursor is what that choice adds to your lead. "
    "Thin frames mark the last move."
)

_preview = lru_cache(maxsize=4)(preview)


class DuelScreen(MatchScreen[Duel]):
    """A computer's turn takes two beats: one shows its move, and the next plays it out."""

    help_page = "Duel"
    beats_a_second = 1.1
    leap = 1
    flank_widths = 176, 176
    view: DuelView

    def __init__(self, host: Host, session: Session[Duel], labels: MatchLabels) -> None:
        super().__init__(host, session, labels, Sparks(reach=0.35))
        self.view = DuelView(self, self.match.board.box)
        self.draft: Edit | None = None
        self._shown_at: int | None = None
        """The generation in which a computer's move is on show."""

    @property
    def choosing(self) -> bool:
        return self.match.mover in self.labels.humans and not self.match.over

    @property
    def waiting(self) -> bool:
        return self.choosing

    @property
    def marked(self) -> Edit:
        duel = self.match
        return duel.moves[-1][1] if duel.moved else self.draft or PASS

    @property
    def last_move(self) -> Edit:
        duel = self.match
        return next((made for at, made in duel.moves[-1:] if at == duel.generation - 1), PASS)

    @property
    def preview(self) -> Preview:
        return _preview(self.match, self.draft or PASS)

    @property
    def board(self) -> Board:
        """The cells that will live on. The view draws the others."""
        return self.preview.survivors

    @property
    def look(self) -> Look:
        return replace(super().look, glow=False, grid=True)

    def beat(self) -> None:
        if self._shown_at == self.match.generation:
            self.form.complaint = None  # Such as that it is not the player's turn.
            self.advance()
        else:
            self._shown_at = self.match.generation
            self.session.let_computers_move()
            self._announce(self.marked)

    def update(self, elapsed: float) -> bool:
        shown_at = self._shown_at
        return super().update(elapsed) or shown_at != self._shown_at

    def seek(self, generation: float) -> None:
        super().seek(generation)
        self._shown_at = None

    def choose(self, square: Square) -> None:
        self._check_turn()
        draft = self.match.drafted(self.draft or PASS, square)
        self.draft = draft if draft.squares else None

    def worth(self, square: Square) -> int | None:
        """What choosing a square would do for the mover's lead in the next generation."""
        duel, draft = self.match, self.draft or PASS
        try:
            other = duel.drafted(draft, square)
        except BadInput:
            return None
        if square in draft.squares:
            return None
        chosen, passed = (_preview(duel, move).shares for move in (other, PASS))
        mine, theirs = duel.mover, duel.mover.rival
        return chosen[mine] - chosen[theirs] - passed[mine] + passed[theirs]

    def take_back(self) -> None:
        self.draft = None

    def bindings(self) -> Bindings:
        bindings = dict(super().bindings())
        if self.labels.humans:
            del bindings[controls.PLAY]
            bindings |= dict.fromkeys((TAKE_BACK, controls.UNDO), self.take_back)
            bindings |= {END_TURN: self._confirm, PASS_TURN: self._pass}
        return bindings

    def playing_keys(self) -> Sequence[Intent]:
        pick = (controls.CURSOR, MARK) if self.view.by_keyboard else (POINT,)
        return *pick, END_TURN, TAKE_BACK, PASS_TURN

    def clock(self, generation: int) -> str:
        return f"Round {min(generation // 2 + 1, ROUNDS)} of {ROUNDS}"

    def goal(self) -> str:
        return "Wipe out the other colour."

    def flanks(self, left: Rect, right: Rect) -> Sequence[Widget]:
        areas = zip(Side, (left, right), strict=True)
        widgets: list[Widget] = [
            Drawing(cut_top(area, 196, 12), partial(self._draw_side, side)) for side, area in areas
        ]
        humans = self.labels.humans
        own, other = (right, left) if humans == (Side.BLUE,) else (left, right)
        if humans:
            widgets += [
                Button(
                    cut_top(own, 44),
                    "confirm",
                    "Confirm",
                    self._confirm,
                    primary=True,
                    enabled=self._whole,
                ),
                Button(
                    cut_top(own, 36),
                    "take back",
                    "Take back",
                    self.take_back,
                    enabled=self._drafting,
                ),
                Button(
                    cut_top(own, 36, 14), "pass", "Pass", self._pass, enabled=lambda: self.choosing
                ),
            ]
        widgets += [
            heading(cut_top(own, 18), "One move a turn"),
            Drawing(own, _draw_moves),
        ]
        return [
            *widgets,
            heading(cut_top(other, 18), "Next generation"),
            Drawing(other, self._draw_legend),
        ]

    def _drafting(self) -> bool:
        return self.draft is not None

    def _whole(self) -> bool:
        return self.draft is not None and (self.draft.whole or self.draft == PASS)

    def _check_turn(self) -> None:
        if not self.choosing:
            raise BadInput("The match is over." if self.match.over else "It is not your turn.")

    def _pass(self) -> None:
        if self.choosing:
            self.draft = PASS

    def _confirm(self) -> None:
        if not self.choosing:
            return
        if self.draft is None or not self._whole():
            self.form.complaint = self.view, self._status(self.match.mover)
            self.effects.cue(Cue.REFUSE)
            return
        move, self.draft = self.draft, None
        if move.whole:
            self.session.act(move)
        self._announce(move)
        self.advance()

    def _announce(self, move: Edit) -> None:
        if move.squares:
            self.effects.placed(self.match.mover, Box(*move.squares[0], 1, 1), self.board)

    def _status(self, side: Side) -> str:
        duel, move = self.match, self.marked
        if duel.over:
            return ""
        if side is not duel.mover:
            return (
                f"Last turn: {_told(self.last_move)}." if duel.generation and not duel.moved else ""
            )
        if not self.choosing:
            shown = self._shown_at == duel.generation
            return f"This turn: {_told(move)}." if shown else "Thinking…"
        if self.draft is None:
            return "Choose a cell to kill, or a free square for a birth."
        if self._whole():
            return f"{_told(move).capitalize()}. Confirm it, or try another."
        more = "two of your own cells" if SACRIFICES - len(move.killed) > 1 else "one more cell"
        return f"Now choose {more} to give up."

    def _draw_side(self, side: Side, canvas: Canvas, rect: Rect) -> None:
        duel, colour = self.match, side.team.colour
        moving = side is duel.mover and not duel.over
        canvas.box(rect, theme.PANEL, colour if moving else theme.LINE, thickness=1 + 2 * moving)
        room = rect.inflate(-24, -20)
        yours = moving and self.labels.humans == (side,)
        title = "Your turn" if yours else str(side).title() + " to move" * moving
        canvas.text(title, cut_top(room, 24).midleft, 20, colour, bold=True)
        count, change = self.preview.shares[side], self.preview.shares[side] - duel.score[side]
        canvas.text("CELLS NEXT", cut_top(room, 16, 0).midleft, 12, theme.DIM, bold=True)
        line = cut_top(room, 40)
        canvas.text(str(count), line.midleft, 34, bold=True)
        canvas.text(f"{change:+}", line.midright, 20, theme.DIM, "midright", bold=True)
        canvas.paragraph(self._status(side), room, 15, theme.TEXT if moving else theme.DIM)

    def _draw_legend(self, canvas: Canvas, rect: Rect) -> None:
        side = (self.labels.humans or (Side.RED,))[0]
        colour, shape, rows = side.team.colour, self.look.shape(str(side)), rect.copy()
        for text, size, ink in (
            ("Lives on", 1, colour),
            ("Will die", 1, mix(colour, theme.WELL, FADED)),
            ("Will be born", NEWBORN, colour),
            ("Changed by the move", 0, colour),
        ):
            row = cut_top(rows, 28, 8)
            well = Rect(row.topleft, (28, 28))
            canvas.box(well, theme.WELL, theme.LINE, radius=3)
            if size:
                canvas.image(painter.token(max(1, canvas.px(28 * size)), ink, shape), well.center)
            else:
                canvas.icon(Icon.CORNER, well.center, theme.FOCUS, 28)
            canvas.text(text, well.move(8, 0).midright, 14, theme.DIM)
        canvas.paragraph(_MARKS, rows, 14)


def _draw_moves(canvas: Canvas, rect: Rect) -> None:
    rows = rect.copy()
    for name, text in _MOVES.items():
        canvas.text(name, cut_top(rows, 18, 0).midleft, bold=True)
        height = len(canvas.wrap(text, rows.width, 14)) * leading(14)
        canvas.paragraph(text, cut_top(rows, height, 8), 14)


def _told(move: Edit) -> str:
    return "a birth" if move.born else "a kill" if move.killed else "a pass"
