"""A survey that keeps up with a running board, a slice of work each frame."""

from dataclasses import replace
from itertools import cycle

import numpy as np

from game.analysis.classics import Names
from game.analysis.excerpt import excerpt
from game.analysis.groups import torus_of
from game.analysis.survey import (
    GLANCE,
    QUICK,
    THOROUGH,
    Effort,
    FoundObject,
    ObjectType,
    Survey,
    Surveyor,
)
from game.engine import Board, Box, Plane
from game.rules.shapes import Square
from game.work import Task, Work

_MOST_WORDS, _MOST_CELLS = 24_000, 100_000
_EXCERPT, _MARGIN = 512, 32
"""Of a larger board, only this much around the middle of the view is surveyed."""
_DRIFT = 3
"""How far a spaceship's cells may be from where its speed alone would put them."""


class Lens:
    """The survey is always a little behind. Its objects are carried forward to the board shown."""

    def __init__(self, names: Task[Names]) -> None:
        self._names = names
        self._efforts = cycle((QUICK, GLANCE, GLANCE, GLANCE))
        self._surveyor: Surveyor | None = None
        self.survey: Survey | None = None
        self.window: Box | None = None
        """The part that the survey covers, if it is not the whole board."""
        self._task: Task[Survey] | None = None
        self._request: tuple[Board, Box | None, bool] | None = None
        """Of the latest task: its board, its window, and whether it is thorough."""
        self._cells_by_type: tuple[Board, Survey, dict[ObjectType, Plane]] | None = None

    def work(self, board: Board, view: Box, seconds: float) -> bool:
        """Say whether there is a new survey. A board that stays put gets a more thorough one."""
        if not self._names.run(seconds):
            return False
        window = _window(board, view)
        same = (
            self._request is not None and self._request[0] is board and self._request[1] == window
        )
        was_thorough = bool(self._request and self._request[2])
        if (not self._task and not (same and was_thorough)) or (was_thorough and not same):
            self._request = board, window, same
            self._task = Task(
                self._surveyed(board, window, THOROUGH if same else self._next_effort())
            )
        if not (self._task and self._request and self._task.run(seconds)):
            return False
        task, self._task = self._task, None
        self.survey, self.window = task.result, self._request[1]
        return True

    def cells_by_type(self, board: Board) -> dict[ObjectType, Plane]:
        """The cells of each type of object."""
        if not self.survey:
            return {}
        if not (self._cells_by_type and self._cells_by_type[:2] == (board, self.survey)):
            cells_by_type = _cells_by_type(self.survey, board, large=self.window is not None)
            self._cells_by_type = board, self.survey, cells_by_type
        return self._cells_by_type[2]

    def object_at(self, board: Board, square: Square) -> tuple[FoundObject, Box] | None:
        """The object on or beside that square, and the box around it."""
        if not (self.survey and self.survey.objects):
            return None
        groups = self.survey.at(board.generation)
        xs, ys = groups.places()
        distances = np.hypot(xs - square[0], ys - square[1])
        nearest = int(distances.argmin())
        if distances[nearest] >= 2:
            return None
        number = int(groups.owners[nearest])
        low, high = groups.corners[:, number], groups.far_corners[:, number]
        seam = xs[nearest] - groups.xs[nearest], ys[nearest] - groups.ys[nearest]
        return self.survey.objects[number], Box(*(low + seam).tolist(), *(high - low + 1).tolist())

    def _next_effort(self) -> Effort:
        """A long period that has been found is looked for again."""
        effort = next(self._efforts)
        periods = [found.motion.period for found in self.survey.objects] if self.survey else []
        return effort._replace(max_period=max([effort.max_period, *periods]))

    def _surveyed(self, board: Board, window: Box | None, effort: Effort) -> Work[Survey]:
        self._surveyor = self._surveyor or Surveyor(self._names.result)
        if not window:
            return (yield from self._surveyor.survey(board, effort))
        survey = yield from self._surveyor.survey(excerpt(board, window.grown(_MARGIN)), effort)
        # Near the excerpt's border, objects have lost their neighbours.
        (x, y), (right, bottom) = survey.groups.corners, survey.groups.far_corners
        inside = (right >= window.x) & (x < window.right)
        inside &= (bottom >= window.y) & (y < window.bottom)
        objects = [found for found, kept in zip(survey.objects, inside, strict=True) if kept]
        groups = replace(survey.groups.only(inside), torus=torus_of(board))
        return replace(survey, board=board, objects=objects, groups=groups)


def _cells_by_type(survey: Survey, board: Board, *, large: bool) -> dict[ObjectType, Plane]:
    """Spreading a whole plane is dear on a large board, so there the edges stay rough."""
    stale = board is not survey.board
    ships = survey.at(board.generation)
    ships = ships.where(survey.moving[ships.owners])
    if stale and large:
        dx, dy = np.mgrid[-_DRIFT : _DRIFT + 1, -_DRIFT : _DRIFT + 1].reshape(2, -1, 1)
        ships = replace(ships, xs=ships.xs + dx, ys=ships.ys + dy)
    places = {kind: board.plane(squares) for kind, squares in survey.stationary_squares.items()}
    places[ObjectType.SHIP] = board.plane(ships.squares()).spread(_DRIFT * (stale and not large))
    places[ObjectType.GUN] = places.pop(ObjectType.GUN)  # Last, since its ships start within it.
    cells_by_type, rest = {}, board.cells
    for kind, plane in places.items():
        cells_by_type[kind] = rest & plane
        rest ^= cells_by_type[kind]
    disturbed = rest.spread() if stale and not large else Plane(board.space)
    return {kind: plane - disturbed for kind, plane in cells_by_type.items()}


def _window(board: Board, view: Box) -> Box | None:
    if board.cells.words.size <= _MOST_WORDS and board.population <= _MOST_CELLS:
        return None
    window = view.resized(*(min(side, _EXCERPT) for side in view.size))
    return window.overlap(board.box) if board.bounded else window
