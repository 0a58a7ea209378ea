"""A Duel on screen, whoever is playing it: the board, the panels beside it and the music."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.engine import Box
from game.modes.duel import GAME
from game.modes.duel.draft import Draft
from game.modes.duel.rules import SACRIFICES, Duel, Edit
from game.modes.duel.view import FADED, NEWBORN, DuelView
from game.parts.match.frame import FrameStyle, MatchFrame
from game.parts.match.labels import MatchLabels
from game.parts.screen import Screen
from game.play.match import Side
from game.session.session import Session
from game.session.state import Input
from game.ui import theme
from game.ui.canvas import Canvas, line_height
from game.ui.icons import Icon
from game.ui.layout import cut_top
from game.ui.widget import Drawing, Widget, heading
from game.view import painter
from game.view.look import mix
from game.view.music import SILENCE, Music

_MOVES = {
    "Kill": "Choose any live cell.",
    "Birth": "Choose a free square, then give up two cells of your own.",
    "Pass": "Change nothing.",
}

_MARKS = (
    "The number at the cursor is what that choice adds to your lead. "
    "Thin frames mark the last move."
)

_THEME = 1
_HURRY = 10
_FEW = 12
"""With fewer cells than this, a colour is a move or two from its end."""


class _Told(NamedTuple):
    last: str
    now: str
    drafted: str


_BIRTH = _Told("Last turn: a birth.", "This turn: a birth.", "A birth. Confirm it, or try another.")
_KILL = _Told("Last turn: a kill.", "This turn: a kill.", "A kill. Confirm it, or try another.")
_PASS = _Told("Last turn: a pass.", "This turn: a pass.", "A pass. Confirm it, or try another.")


class DuelScene:
    def __init__(self, screen: Screen, session: Session[Duel], labels: MatchLabels) -> None:
        self.session, self.labels = session, labels
        self.draft = Draft(session, tuple(map(Side, labels.humans)))
        screen.view = self.view = DuelView(screen.host, self.draft)
        self.teaching = False
        """Whether a lesson's card says what to do, in place of the panels."""
        clock = partial(_round, self.match.rules.rounds)
        style = FrameStyle("Wipe out the other colour.", clock, "{:,} cells", (176, 176))
        self.frame = MatchFrame(screen, session, self.view, labels, style)
        # A turn is shown in two beats: its move, and then its generation.
        session.shows_moves, session.speed = True, 2 * GAME.tick_rate
        session.on_input.append(self._announce)

    @property
    def match(self) -> Duel:
        return self.session.state

    @property
    def music(self) -> Music:
        """It rises as a colour nears its end, or as the rounds run out."""
        duel = self.match
        fewer, more = sorted(duel.score)
        dangers = (
            1 - fewer / max(1, more),
            1 - fewer / _FEW,
            duel.generation / (2 * duel.rules.rounds),
        )
        return SILENCE if duel.over else Music(_THEME, 0.15 + 0.85 * max(dangers))

    def update(self, elapsed: float) -> bool:
        return self.frame.update(elapsed)

    def build(
        self,
        area: Rect,
        buttons: Callable[[Rect], Sequence[Widget]] = lambda area: (),
        below: Callable[[Rect], Sequence[Widget]] = lambda area: (),
    ) -> list[Widget]:
        """`buttons` take from the top of the player's own flank, and `below` from the board."""
        return self.frame.build(area, partial(self._flanks, buttons), below)

    def _flanks(
        self, buttons: Callable[[Rect], Sequence[Widget]], left: Rect, right: Rect
    ) -> Sequence[Widget]:
        widgets: list[Widget] = [
            Drawing(cut_top(area, 196, 12), partial(self._draw_side, side))
            for side, area in zip(Side, (left, right), strict=True)
        ]
        own, other = (right, left) if self.labels.humans == (Side.BLUE,) else (left, right)
        widgets += buttons(own)
        if not self.teaching:
            widgets += [heading(cut_top(own, 18), "One move a turn"), Drawing(own, _draw_moves)]
        return [
            *widgets,
            heading(cut_top(other, 18), "Next generation"),
            Drawing(other, self._draw_legend),
        ]

    def _announce(self, one: Input) -> None:
        x, y = one.move.squares[0]
        self.frame.effects.placed(self.match.mover, Box(x, y, 1, 1), self.match.board)

    def status(self, side: Side) -> str:
        duel, move = self.match, self.draft.marked
        if duel.over:
            return ""
        if side is not duel.mover:
            return _told(duel.last_move).last if duel.generation and not duel.moved else ""
        if not self.draft.choosing:
            made = self.session.inputs_taken or duel.moved or self.draft.whole
            return _told(move).now if made else "Thinking…"
        if self.teaching:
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
        canvas.paragraph(self.status(side), room, 15, theme.TEXT if moving else theme.DIM)

    def _draw_legend(self, canvas: Canvas, rect: Rect) -> None:
        side = Side((self.labels.humans or (Side.RED,))[0])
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


def _round(rounds: int, tick: int) -> str:
    return f"Round {min(tick // 2 + 1, rounds)} of {rounds}"


def _draw_moves(canvas: Canvas, rect: Rect) -> None:
    rows = rect.copy()
    for name, text in _MOVES.items():
        canvas.text(name, cut_top(rows, 18, 0).midleft, bold=True)
        height = len(canvas.wrap(text, rows.width, 14)) * line_height(14)
        canvas.paragraph(text, cut_top(rows, height, 8), 14)


def _told(move: Edit) -> _Told:
    return _BIRTH if move.born else _KILL if move.killed else _PASS
