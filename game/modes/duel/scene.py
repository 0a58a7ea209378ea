"""A Duel on screen, whoever is playing it: the board, the panels beside it and the music."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from game.engine import CELL, Box, Plane
from game.modes.duel import GAME
from game.modes.duel.draft import Draft
from game.modes.duel.rules import SACRIFICES, Duel, Edit
from game.rules.match import Side
from game.rules.shapes import Square
from game.screens.board_view import BoardView
from game.screens.match.frame import FrameStyle, MatchFrame
from game.screens.match.labels import MatchLabels
from game.screens.readouts import draw_gain
from game.screens.screen import Host, Screen
from game.session.session import Session
from game.session.state import Input
from game.ui import theme
from game.ui.canvas import Canvas, Point, line_height
from game.ui.icons import Icon
from game.ui.intents import Click, Press
from game.ui.layout import cut_top
from game.ui.widget import Drawing, Widget, heading
from game.view import overlays, painter, tokens
from game.view.look import Look, mix
from game.view.music import SILENCE, Music
from game.view.sparks import Sparks

NEWBORN, FADED = 0.38, 0.66
"""A cell to come is drawn that much smaller, and one that will die that much fainter."""
_LEAP = 4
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


class DuelView(BoardView):
    def __init__(self, host: Host, draft: Draft) -> None:
        """The board that it paints has the cells that will live on. It draws the others itself."""
        super().__init__(
            lambda: draft.preview.survivors,
            lambda: replace(host.look.for_teams(), glow=False, grid=True),
        )
        self._draft, self._box = draft, draft.duel.board.box
        self.sparks = Sparks(reach=0.35)
        self._pointer: Point | None = None
        self.cursor: Square = self._box.width // 2, self._box.height // 2
        self.by_keyboard = True

    def hover(self, at: Point) -> None:
        if at != self._pointer:
            self._pointer, self.by_keyboard, self.cursor = at, False, self.square_at(at)

    def press(self, at: Point, button: Click) -> None:
        self.by_keyboard, self.cursor = False, self.square_at(at)
        if button is Click.SECONDARY:
            self._draft.take_back()
        elif button is Click.PRIMARY and self._box.has(self.cursor):
            self._draft.choose(self.cursor)

    def key(self, press: Press) -> bool:
        if not (self._draft.choosing and (press.activates or press.direction)):
            return False
        (x, y), (dx, dy) = self.cursor, press.direction or (0, 0)
        distance = _LEAP if press.ctrl else 1
        self.cursor = self._box.nearest((x + dx * distance, y + dy * distance))
        self.by_keyboard = True
        if press.activates:
            self._draft.choose(self.cursor)
        return True

    def error_anchor(self) -> Rect:
        return self.area_of(Box(*self.cursor, 1, 1)).clamp(self.rect)

    def draw_over(self, canvas: Canvas, look: Look) -> None:
        surface, camera, preview = canvas.surface, self.camera, self._draft.preview
        side = max(1, int(camera.zoom))
        inks = {CELL: (look.cell, look.shape(tokens.NO_TEAM))}
        inks |= {one.team.glyph: (one.team.colour, look.shape(str(one))) for one in Side}
        for glyph, (colour, shape) in inks.items():
            colour = look.visible(colour)
            faint = painter.token(side, mix(colour, look.background, FADED), shape)
            small = painter.token(max(1, round(side * NEWBORN)), colour, shape)
            self._scatter(surface, faint, preview.dying[glyph])
            self._scatter(surface, small, preview.newborn[glyph])

        gold, move = look.visible(theme.FOCUS), self._draft.marked
        for rect in overlays.rects(camera, preview.changed.squares()):
            corner = [
                rect.topleft,
                rect.move(side // 4, 0).topleft,
                rect.move(0, side // 4).topleft,
            ]
            pygame.draw.polygon(surface, gold, corner)
        for square in self._draft.duel.last_move.squares:
            pygame.draw.rect(surface, theme.DIM, camera.rect(Box(*square, 1, 1)), 1)
        for square in move.killed:
            rect = camera.rect(Box(*square, 1, 1))
            overlays.draw_cross(surface, rect.inflate(-side // 3, -side // 3), gold)
        for square in move.squares:
            pygame.draw.rect(surface, gold, camera.rect(Box(*square, 1, 1)), 2, side // 5)
        if self._draft.choosing and (self.by_keyboard or self.hovered):
            ring = camera.rect(Box(*self.cursor, 1, 1)).inflate(4, 4)
            pygame.draw.rect(surface, look.visible(theme.TEXT), ring, 2, side // 5)
            if (worth := self._draft.worth(self.cursor)) is not None:
                draw_gain(canvas, self.error_anchor(), self.area_of(self._box), worth)
        self.sparks.draw(surface, camera)

    def _scatter(self, surface: pygame.Surface, image: pygame.Surface, plane: Plane) -> None:
        places = overlays.rects(self.camera, plane.squares())
        surface.blits([(image, image.get_rect(center=rect.center)) for rect in places])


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
        """`buttons` take from the top of the player's own panel, and `below` from the board."""
        return self.frame.build(area, partial(self._side_panels, buttons), below)

    def _side_panels(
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
        self.frame.effects.placed(self.match.mover, Box(x, y, 1, 1))

    def status(self, side: Side) -> str:
        duel, move = self.match, self.draft.marked
        if duel.over:
            return ""
        if side is not duel.mover:
            shown = duel.generation and not duel.moved
            return f"Last turn: a {_kind(duel.last_move)}." if shown else ""
        if not self.draft.choosing:
            made = self.session.inputs_taken or duel.moved or self.draft.whole
            return f"This turn: a {_kind(move)}." if made else "Thinking…"
        if self.teaching:
            return ""
        if self.draft.move is None:
            return "Choose a cell to kill, or a free square for a birth."
        if self.draft.whole:
            return f"A {_kind(move)}. Confirm it, or try another."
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
        count = self.draft.preview.shares[side]
        change = count - duel.score[side]
        canvas.text("CELLS NEXT", cut_top(room, 16, 0).midleft, 12, theme.DIM, bold=True)
        line = cut_top(room, 40)
        canvas.text(str(count), line.midleft, 34, bold=True)
        canvas.text(f"{change:+}", line.midright, 20, theme.DIM, "midright", bold=True)
        canvas.paragraph(self.status(side), room, 15, theme.TEXT if moving else theme.DIM)

    def _draw_legend(self, canvas: Canvas, rect: Rect) -> None:
        side = Side((self.labels.humans or (Side.BLUE,))[0])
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


def _kind(move: Edit) -> str:
    return "birth" if move.born else "kill" if move.killed else "pass"
