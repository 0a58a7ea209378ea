"""A pattern that plays by itself, over its name and its words."""

from pygame import Rect

from game.engine import Board
from game.formats.level import Level
from game.screens.board_view import BoardView
from game.session.clock import Clock
from game.session.strides import is_slow
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import cut_bottom, cut_top
from game.ui.widget import Drawing, Widget
from game.view.look import Look
from game.view.tracks import Tracks

_LOOK = Look()
_SLOWEST, _FASTEST = 4, 30
"""Generations a second. It gathers speed for as long as the pattern outgrows the view."""
_SECONDS = 20
_HEAVIEST = 100_000
"""A board of more words than this stands still, so that the list beside it stays quick."""
_SMALLEST_VIEW = (28, 20)


def _heavy(board: Board) -> bool:
    return is_slow(board) or board.cells.words.size > _HEAVIEST


class Preview:
    def __init__(self) -> None:
        self.view = BoardView(lambda: self.board, lambda: _LOOK)
        self.view.focusable = self.view.takes_pointer = False
        self._clock = Clock()
        self._caption = Rect(0, 0, 0, 0)
        self.tell("", "")

    def tell(self, title: str, text: str, *, bad: bool = False) -> None:
        """Show words in place of a pattern."""
        self._title, self._text, self._bad = title, text, bad
        self._start: Board | None = None
        self.board = Board.blank(1, 1)

    def show(self, level: Level, board: Board) -> None:
        self.tell(level.credit, "\n".join(filter(None, (level.caution, level.text))))
        self._start = board
        self._restart(board)

    def build(self, area: Rect) -> Widget:
        whole = Drawing(area.copy(), self._draw)
        self._caption = cut_bottom(area, 122, 10)
        self.view.place(area)
        return whole

    def update(self, elapsed: float, seconds: float) -> bool:
        if not self._start or _heavy(self._start):
            return False
        before = self.board
        self._age += elapsed
        if self._age > _SECONDS or _heavy(self.board):
            self._restart(self._start)
        self.view.rings.age(elapsed)
        self._clock.run(elapsed, self._speed, self._step, seconds)
        return self.board is not before

    def _restart(self, board: Board) -> None:
        self.board, self._age = board, 0.0
        self.view.wipe()
        self.view.tracks = Tracks(24)
        self._box = board.box
        if not board.bounded:
            self._box = board.box.grown(3).joined(board.box.resized(*_SMALLEST_VIEW))
        self._speed = min(_FASTEST, max(_SLOWEST, max(board.box.size) // 2))
        self.view.fit(self._box, closest=32)

    def _step(self) -> bool:
        before, self.board = self.board, self.board.step()
        self.view.record(before, self.board)
        if self.board.box.area and not self._box.holds(self.board.box):
            self._box = self._box.joined(self.board.box.grown(2 + max(self._box.size) // 8))
            self.view.fit(self._box, closest=32)
            self._speed = min(_FASTEST, 2 * self._speed)
        return True

    def _draw(self, canvas: Canvas, rect: Rect) -> None:
        colour = theme.BAD if self._bad else theme.TEXT
        if self._start:
            self.view.draw(canvas)
            caption = self._caption.copy()
        else:
            canvas.box(rect, theme.WELL, theme.LINE)
            caption = rect.inflate(-48, -40)
        title = cut_top(caption, 30, 2)
        if self._start:
            facts = f"{self.board.population:,} cells  ·  {self._start.rule}"
            facts += f"  ·  generation {self.board.generation:,}"
            canvas.text(facts, cut_top(caption, 18).midleft, theme.SMALL, theme.DIM)
        canvas.text(self._title, title.midleft, theme.LARGE, colour, bold=True, width=title.width)
        canvas.paragraph(self._text, caption, colour=theme.TEXT if self._start else theme.DIM)
