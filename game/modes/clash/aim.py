"""Aiming a drop: its forecast, which is worked out between frames, and the gamepad's stick."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine import Plane
from game.modes.clash.rules import Clash, Drop
from game.rules.lookahead import added_cells, cell_gains, max_trials, trial_boards
from game.screens.board.drawing_view import DrawingView
from game.screens.board_view import BoardView
from game.screens.readouts import draw_gain
from game.ui.canvas import Canvas
from game.ui.pads import Pad
from game.ui.steering import GridMover, eased
from game.view import overlays
from game.work import Task, Work

AHEAD = 60
"""How many generations a forecast looks ahead."""
_SQUARES_A_SECOND = 48


class DropForecast(NamedTuple):
    drop: Drop
    grown: Plane
    """Where the team will then have cells because of the drop."""
    gain: int


class DropForecaster:
    """Forecasts the drop in hand. On a running board, one stays until the next is done."""

    def __init__(self, view: BoardView) -> None:
        self._view = view
        self.forecast: DropForecast | None = None
        self._asked: tuple[Clash, Drop] | None = None
        self._task: Task[DropForecast] | None = None

    def update(self, match: Clash, drop: Drop | None, seconds: float) -> bool:
        """Say whether there is something new to show."""
        shown = self.forecast
        if not (drop and max_trials(match.board)):
            self.forecast = self._asked = self._task = None
            return shown is not None
        if not (self._asked and _same(self._asked[1], drop)):
            self.forecast = self._asked = self._task = None
        if not self._task and not (self._asked and self._asked[0] is match):
            self._asked, self._task = (match, drop), Task(_forecast(match, drop))
        if self._task and self._task.run(seconds):
            self.forecast, self._task = self._task.result, None
        return self.forecast is not shown

    def draw(self, canvas: Canvas) -> None:
        if not self.forecast:
            return
        view, (drop, cells, gain) = self._view, self.forecast
        overlays.draw_dots(canvas.surface, view.camera, cells.squares(), view.look().cell)
        beside = view.area_of(drop.squares.bounds().grown(1))
        draw_gain(canvas, beside, view.area_of(view.board().box).clip(view.rect), gain)


def _same(one: Drop, other: Drop) -> bool:
    return one.team == other.team and one.squares.equals(other.squares)


def _forecast(match: Clash, drop: Drop) -> Work[DropForecast]:
    board, team = match.board, drop.team
    copies = trial_boards(board, team, [match.free(drop.squares).points()])
    for _ in range(min(AHEAD, match.settings.limit - match.tick)):
        yield
        copies = copies.step()
    return DropForecast(drop, added_cells(copies, team, board), int(cell_gains(copies, team)[0]))


class StickCursor:
    def __init__(self, view: DrawingView) -> None:
        self._view, self._mover = view, GridMover()

    def update(self, elapsed: float, pads: Sequence[Pad]) -> bool:
        """Say whether the cursor has moved."""
        view, tilt = self._view, sum(eased(pad.left) for pad in pads)
        if not (tilt and view.focused):
            return False
        square = self._mover.moved(view.square, tilt * _SQUARES_A_SECOND * elapsed)
        view.cursor = view.board().box.nearest(square)
        view.by_keyboard = True
        view.camera.reveal(*view.cursor)
        return True
