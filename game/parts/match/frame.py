"""What stands around a match's board: the score, the caption, the sounds and the sparks."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

from pygame import Rect

from game.parts.board.view import BoardView
from game.parts.match import scoreboard
from game.parts.match.effects import Effects
from game.parts.match.labels import MatchLabels
from game.parts.screen import Screen
from game.play.match import AnyMatch, Side
from game.session.session import Session
from game.ui import theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.icons import Icon
from game.ui.layout import centred, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget

_HEADER, _WIDE = 90, 1000


class FrameStyle(NamedTuple):
    goal: str
    clock: Callable[[int], str]
    """The time, from the tick."""
    share: str
    """A side's share of what is fought over, with a place for the number."""
    flank_widths: tuple[int, int]
    """In a narrow window, and in any other."""
    flanked: Collection[int] = tuple(Side)
    """The board reaches to the window's edge on any other side."""
    draw_middle: Callable[[Canvas, Rect], None] | None = None
    """In place of the clock and the share bar."""


class MatchFrame:
    def __init__(
        self,
        screen: Screen,
        session: Session[Any],
        view: BoardView,
        labels: MatchLabels,
        style: FrameStyle,
        *,
        silent: bool = False,
    ) -> None:
        self._screen, self._session, self._view = screen, session, view
        self._labels, self._style = labels, style
        sound = (lambda cue, across: None) if silent else screen.host.sound
        self.effects = Effects(view.sparks, sound, lambda: view.look().calm, labels.humans)
        self._scores = scoreboard.Scores(labels.names, session.state.score)
        session.on_step.append(self._stepped)
        session.on_set_out.append(view.wipe)
        session.on_result.append(lambda: labels.conclude(session))
        session.running = not (session.state.over or labels.remote)
        view.fit_board()

    def update(self, elapsed: float) -> bool:
        moving = bool(self._view.sparks or self._view.rings)
        self.effects.age(elapsed)
        self._view.rings.age(elapsed)
        moving |= self._session.update(elapsed, self._screen.host.budget)
        return self._scores.follow(self._session.state.score, elapsed) or moving

    def build(
        self,
        area: Rect,
        flanks: Callable[[Rect, Rect], Sequence[Widget]],
        below: Callable[[Rect], Sequence[Widget]] = lambda area: (),
    ) -> list[Widget]:
        """`flanks` stand on red's side and on blue's, and `below` takes from the board's room."""
        area = Rect(14, 0, area.width - 28, area.height)
        flank = self._style.flank_widths[area.width >= _WIDE]
        header = cut_top(area, _HEADER, 0)
        left, right = (
            cut(area, flank, 12) if side in self._style.flanked else Rect(0, 0, 0, 0)
            for side, cut in zip(Side, (cut_left, cut_right), strict=True)
        )
        label, icon = ("Back", Icon.LEFT) if self._labels.replay else ("Menu", Icon.MENU)
        place = cut_left(header, flank, 12).inflate(0, -52)
        widgets = [
            Button(place, "back", label, self._screen.back, icon=icon),
            Drawing(cut_right(header, flank, 12), self._draw_caption),
            Drawing(header, self._draw_header),
            *below(area),
            *flanks(left, right),
            Drawing(area, self._draw_notice),
        ]
        for widget in widgets:  # Each has a key, and the arrows must never leave the board.
            widget.focusable = False
        return [self._view.place(area), *widgets]

    def _stepped(self, before: AnyMatch, after: AnyMatch) -> None:
        self._view.record(before.board, after.board)
        self.effects.stepped(before, after)

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        match, style, labels = self._session.state, self._style, self._labels
        goal = f"{labels.verdict(match.leader)}." if match.over else style.goal
        at = rect.centerx, rect.bottom - 13
        canvas.text(goal, at, 14, theme.DIM, "center", width=rect.width)
        room = Rect(rect.left, rect.top + 8, rect.width, 56)
        self._scores.draw(canvas, room, match, self._view.look())
        if style.draw_middle:
            style.draw_middle(canvas, room)
            return
        clock = style.clock(match.tick)
        canvas.text(clock, cut_top(room, 28).center, 22, anchor="center", bold=True)
        scoreboard.draw_share_bar(canvas, cut_top(room, 18), match, style.share)

    def _draw_notice(self, canvas: Canvas, rect: Rect) -> None:
        if text := self._labels.notice():
            width = min(rect.width, canvas.measure(text, 20, bold=True) + 64)
            canvas.box(plate := centred(rect, width, 72), theme.PAGE, theme.FOCUS, 12, 2)
            canvas.text(text, plate.center, 20, theme.FOCUS, "center", bold=True, width=width - 16)

    def _draw_caption(self, canvas: Canvas, rect: Rect) -> None:
        match, labels = self._session.state, self._labels
        figure = f"{labels.running_score(match):,}" if labels.running_score else ""
        scoreboard.draw_caption(canvas, rect, match.level.name, labels.caption, figure)
