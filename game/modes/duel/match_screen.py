"""The Duel screen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.engine import Box
from game.modes.duel.controls import END_TURN, MARK, PASS_TURN, POINT, SKIP, TAKE_BACK
from game.modes.duel.draft import Draft
from game.modes.duel.lesson_card import LessonCard
from game.modes.duel.rules import ROUNDS, SACRIFICES, Duel, Edit
from game.modes.duel.view import FADED, NEWBORN, DuelView
from game.parts import controls
from game.parts.match.frame import FrameStyle, MatchFrame
from game.parts.match.labels import MatchLabels
from game.parts.match.match_controls import MatchControls
from game.parts.screen import Host, Screen
from game.play.match import Side
from game.session.inputs import Input
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas, leading
from game.ui.icons import Icon
from game.ui.intents import Bindings, Intent, Press
from game.ui.layout import cut_top
from game.ui.widget import Drawing, Widget, heading
from game.view import painter
from game.view.look import mix
from game.view.music import SILENCE, Music
from game.view.synth import Cue

_MOVES = {
    "Kill": "Choose any live cell.",
    "Birth": "Choose a free square, then give up two cells of your own.",
    "Pass": "Change nothing.",
}

_MARKS = (
    "The number at the cursor is what that choice adds to your lead. "
    "Thin frames mark the last move."
)

_BEATS_A_SECOND, _IN_THE_LESSON = 1.1, 0.5
_THEME = 1
_HURRY = 10
_FEW = 12
"""With fewer cells than this, a colour is a move or two from its end."""
_STYLE = FrameStyle(
    "Wipe out the other colour.",
    lambda tick: f"Round {min(tick // 2 + 1, ROUNDS)} of {ROUNDS}",
    "{:,} cells",
    (176, 176),
)


class _Told(NamedTuple):
    last: str
    now: str
    drafted: str


_BIRTH = _Told("Last turn: a birth.", "This turn: a birth.", "A birth. Confirm it, or try another.")
_KILL = _Told("Last turn: a kill.", "This turn: a kill.", "A kill. Confirm it, or try another.")
_PASS = _Told("Last turn: a pass.", "This turn: a pass.", "A pass. Confirm it, or try another.")


class DuelScreen(Screen):
    help_page = "duel"
    session: Session[Duel]
    view: DuelView

    def __init__(
        self,
        host: Host,
        session: Session[Duel],
        labels: MatchLabels,
        skip_lesson: Callable[[], None] | None = None,
    ) -> None:
        """With `skip_lesson`, the session is the lesson's."""
        super().__init__(host)
        self.session, self.labels = session, labels
        self.draft = Draft(session, labels.humans)
        self.view = DuelView(host, self.draft)
        self._frame = MatchFrame(self, session, self.view, labels, _STYLE)
        self.card = LessonCard(host, self.draft, self.view, skip_lesson) if skip_lesson else None
        speed = _IN_THE_LESSON if self.card else _BEATS_A_SECOND
        self._controls = MatchControls(host, session, labels, speed, leap=1)
        session.shows_moves, session.waiting = True, lambda: self.draft.choosing
        session.on_input.append(self._announce)
        # Such as that it is not the player's turn.
        session.on_step.append(lambda *_: setattr(self.form, "complaint", None))
        if remote := labels.remote:
            self.draft.held = lambda: remote.unanswered or remote.held
            session.on_step.append(lambda *_: setattr(self.draft, "move", None))
            remote.on_refusal.append(self._refuse)

    @property
    def match(self) -> Duel:
        return self.session.state

    @property
    def music(self) -> Music:
        """It rises as a colour nears its end, or as the rounds run out."""
        duel = self.match
        fewer, more = sorted(duel.score)
        dangers = 1 - fewer / max(1, more), 1 - fewer / _FEW, duel.generation / (2 * ROUNDS)
        return SILENCE if duel.over else Music(_THEME, 0.15 + 0.85 * max(dangers))

    def update(self, elapsed: float) -> bool:
        return self._frame.update(elapsed) | bool(self.card and self.card.update(elapsed))

    def key(self, press: Press) -> None:
        (super().key if self.labels.humans else self.shortcut)(press)

    def back(self) -> None:
        self._controls.back()

    def bindings(self) -> Bindings:
        bindings = {**super().bindings(), **self._controls.bindings()}
        if self.labels.humans:
            bindings.pop(controls.PLAY, None)
            bindings |= dict.fromkeys((TAKE_BACK, controls.UNDO), self.draft.take_back)
            bindings |= {END_TURN: self._confirm, PASS_TURN: self.draft.choose_to_pass}
        return {**bindings, SKIP: self.card.skip} if self.card else bindings

    def key_bar(self) -> Sequence[Intent]:
        pick = (controls.CURSOR, MARK) if self.view.by_keyboard else (POINT,)
        last = SKIP if self.card else PASS_TURN
        return self._controls.key_bar([*pick, END_TURN, TAKE_BACK, last])

    def build(self, area: Rect) -> Sequence[Widget]:
        return self._frame.build(area, self._flanks, (self.card or self._controls).build)

    def _flanks(self, left: Rect, right: Rect) -> Sequence[Widget]:
        areas, draft = zip(Side, (left, right), strict=True), self.draft
        widgets: list[Widget] = [
            Drawing(cut_top(area, 196, 12), partial(self._draw_side, side)) for side, area in areas
        ]
        own, other = (right, left) if self.labels.humans == (Side.BLUE,) else (left, right)
        if self.labels.humans:
            confirm = Button(cut_top(own, 44), "confirm", "Confirm", self._confirm, primary=True)
            take_back = Button(cut_top(own, 36), "take back", "Take back", draft.take_back)
            passing = Button(cut_top(own, 36, 14), "pass", "Pass", draft.choose_to_pass)
            confirm.enabled, take_back.enabled = lambda: self._ready, lambda: draft.move
            passing.enabled = lambda: draft.choosing
            widgets += [confirm, take_back, passing]
        if not self.card:
            widgets += [heading(cut_top(own, 18), "One move a turn"), Drawing(own, _draw_moves)]
        return [
            *widgets,
            heading(cut_top(other, 18), "Next generation"),
            Drawing(other, self._draw_legend),
        ]

    @property
    def _ready(self) -> bool:
        return self.card.lesson.ready if self.card else self.draft.whole

    def _confirm(self) -> None:
        draft, move = self.draft, self.draft.marked
        if draft.choosing and not self._ready:
            why = "Not yet. See the card above." if self.card else self._status(self.match.mover)
            self._refuse(why)
        elif draft.choosing and self.labels.remote:
            self.labels.remote.play(move if move.whole else None)
        elif draft.choosing:
            draft.take_back()
            if move.whole:
                self.session.act(move, self.match.mover)
            self.session.advance()

    def _refuse(self, why: str) -> None:
        self.form.complaint = self.view, why
        self._frame.effects.cue(Cue.REFUSE)

    def _announce(self, one: Input) -> None:
        x, y = one.move.squares[0]
        self._frame.effects.placed(self.match.mover, Box(x, y, 1, 1), self.match.board)

    def _status(self, side: Side) -> str:
        duel, move = self.match, self.draft.marked
        if duel.over:
            return ""
        if side is not duel.mover:
            return _told(duel.last_move).last if duel.generation and not duel.moved else ""
        if not self.draft.choosing:
            made = self.session.inputs_taken or duel.moved or self.draft.whole
            return _told(move).now if made else "Thinking…"
        if self.card:
            return ""
        if self.draft.move is None:
            return "Choose a cell to kill, or a free square for a birth."
        if self.draft.whole:
            return _told(move).drafted
        if SACRIFICES - len(move.killed) > 1:
            return "Now choose two of your own cells to give up."
        return "Now choose one more cell to give up."

    def _draw_side(self, side: Side, canvas: Canvas, rect: Rect) -> None:
        duel, colour = self.match, side.team.colour
        moving = side is duel.mover and not duel.over
        canvas.box(rect, theme.PANEL, colour if moving else theme.LINE, thickness=1 + 2 * moving)
        room = rect.inflate(-24, -20)
        yours = moving and self.labels.humans == (side,)
        name = str(side).title()
        title = "Your turn" if yours else f"{name} to move" if moving else name
        canvas.text(title, cut_top(room, 24).midleft, 20, colour, bold=True)
        remote = self.labels.remote
        if moving and remote and (seconds := remote.seconds_to_move) is not None:
            ink = theme.BAD if seconds <= _HURRY else theme.DIM
            canvas.text(
                f"{seconds} s", rect.move(-12, -18).bottomright, 20, ink, "midright", bold=True
            )
        count, change = (
            self.draft.preview.shares[side],
            self.draft.preview.shares[side] - duel.score[side],
        )
        canvas.text("CELLS NEXT", cut_top(room, 16, 0).midleft, 12, theme.DIM, bold=True)
        line = cut_top(room, 40)
        canvas.text(str(count), line.midleft, 34, bold=True)
        canvas.text(f"{change:+}", line.midright, 20, theme.DIM, "midright", bold=True)
        canvas.paragraph(self._status(side), room, 15, theme.TEXT if moving else theme.DIM)

    def _draw_legend(self, canvas: Canvas, rect: Rect) -> None:
        side = (self.labels.humans or (Side.RED,))[0]
        colour, shape, rows = side.team.colour, self.view.look().shape(str(side)), rect.copy()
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


def _told(move: Edit) -> _Told:
    return _BIRTH if move.born else _KILL if move.killed else _PASS
