"""A board on screen, with its camera and its tracks."""

from collections.abc import Callable
from enum import Enum

from pygame import Rect

from game.engine import Board, Box
from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.widget import Widget
from game.view import overlays, painter
from game.view.camera import Camera
from game.view.look import Look
from game.view.sparks import Sparks
from game.view.tracks import Tracks

_FRAME = 3
_CLOSEST, _CLOSEST_ON_THE_PLANE = 64, 12
_ROOM, _SLACK = 4, 4
"""In squares: around a pattern that is kept fitted, and in following one."""


class FollowMode(Enum):
    NOTHING = "The view stays where it is."
    ALL = "The view keeps the whole pattern in sight."
    MIDDLE = "The view follows the middle of the pattern, at your zoom."

    @property
    def next(self) -> "FollowMode":
        members = list(FollowMode)
        return members[(members.index(self) + 1) % len(members)]


class BoardView(Widget):
    def __init__(self, board: Callable[[], Board], look: Callable[[], Look]) -> None:
        super().__init__(Rect(0, 0, 1, 1), "board")
        self.board, self.look = board, look
        self.camera = Camera()
        self.tracks: Tracks | None = None
        self.tint: Callable[[Board], Board] | None = None
        """Recolours the board before it is painted."""
        self.sparks = Sparks()
        self.rings = overlays.Rings()
        self.scale = 1.0
        self._fitted: tuple[Box, int] | None = None
        """What the view was fitted to, until the player moves it."""
        self.following = FollowMode.NOTHING
        self._followed: tuple[Board, FollowMode] | None = None

    def adapt(self, scale: float, *, by_keyboard: bool) -> None:
        """It is shown, or the window has changed."""
        self.scale = scale

    def place(self, rect: Rect) -> Widget:
        self.rect = rect
        inner = rect.inflate(-2 * _FRAME, -2 * _FRAME)
        self.camera.viewport = Rect([max(1, round(value * self.scale)) for value in inner])
        if self._fitted:
            self.fit(*self._fitted)
        return self

    def fit(self, box: Box, closest: int = 0) -> None:
        closest = closest or (_CLOSEST if self.board().bounded else _CLOSEST_ON_THE_PLANE)
        self._fitted = box, closest
        self.camera.hexagonal = self.board().rule.hexagonal
        self.camera.fit(box, round(closest * max(1, self.scale)))

    def fit_board(self) -> None:
        self.fit(self.board().box)

    def follow(self) -> None:
        """It moves only when it must, or a pattern that pulses would shake it."""
        board, camera = self.board(), self.camera
        if self.following is FollowMode.NOTHING or self._followed == (board, self.following):
            return
        self._followed = board, self.following
        box, seen = board.box, camera.visible(None)
        if board.bounded or not box.area:
            return
        if self.following is FollowMode.MIDDLE:
            self._fitted = None
            camera.drag_to(box.x + box.width / 2, box.y + box.height / 2, _SLACK)
        elif not seen.holds(box) or box.grown(2 * max(box.size) + _ROOM).height < seen.height // 2:
            self.fit(box.grown(_ROOM + max(box.size) // 8))

    def square_at(self, at: Point) -> tuple[int, int]:
        return self.camera.square_at((round(at[0] * self.scale), round(at[1] * self.scale)))

    def area_of(self, box: Box) -> Rect:
        """Where squares are, in layout units."""
        return Rect([round(value / self.scale) for value in self.camera.rect(box)])

    def record(self, before: Board, after: Board) -> None:
        if self.tracks:
            self.tracks.record(before)
        self.rings.record(after)

    def wipe(self) -> None:
        """Forget the past, when the board no longer follows from it."""
        self.rings.clear()
        self.wipe_tracks()

    def wipe_tracks(self) -> None:
        if self.tracks:
            self.tracks.clear()

    def draw(self, canvas: Canvas) -> None:
        surface, camera = canvas.surface, self.camera
        board, look = self.board(), self.look()
        if camera.hexagonal != board.rule.hexagonal:
            camera.hexagonal = board.rule.hexagonal
            self.place(self.rect)
        with canvas.clipped(self.rect):
            painter.paint(
                surface, camera, self.tint(board) if self.tint else board, look, self.tracks
            )
            shown = camera.rect(board.box) if board.bounded else camera.viewport
            if board.bounded and camera.hexagonal:
                corners = camera.outline(board.box)
                overlays.draw_leaning_edge(surface, corners, board.edge, theme.FAINT, theme.GOOD)
            elif board.bounded:
                overlays.draw_edge(surface, shown, board.edge, theme.FAINT, theme.GOOD)
            if not (board.bounded and camera.viewport.contains(shown)):
                canvas.box(self.rect, line=theme.LINE, radius=4, thickness=2)
            surface.set_clip(shown.clip(camera.viewport))
            self.rings.draw(surface, camera, look)
            self.draw_over(canvas, look)

    def draw_over(self, canvas: Canvas, look: Look) -> None:
        """Whatever lies on the board."""

    def draw_focus(self, canvas: Canvas) -> None:
        """The cursor shows it."""
