"""A small picture that moves, for a card."""

from collections.abc import Callable, Iterator
from typing import Protocol

from pygame import Rect

from game.engine import Board
from game.screens.screen import Host
from game.session.clock import Clock
from game.storage import library, paths
from game.ui.canvas import Canvas
from game.view import painter
from game.view.camera import Camera
from game.view.tracks import Tracks


class Picture(Protocol):
    def update(self, elapsed: float) -> bool:
        """Say whether it has changed."""

    def draw(self, canvas: Canvas, rect: Rect) -> None: ...


class AnimatedPicture:
    """Shows boards one after another, and then starts again. It is zoomed to fill its rectangle."""

    def __init__(
        self,
        host: Host,
        boards: Callable[[], Iterator[Board]],
        speed: int = 12,
        marks: painter.Marker | None = None,
        skipped: int = 0,
    ) -> None:
        """It hurries through the first `skipped` boards, as fast as the frames have time for."""
        self._to_skip = skipped
        self._host, self._boards, self._speed, self._marks = host, boards, speed, marks
        self._camera, self._tracks, self._clock = Camera(), Tracks(48), Clock()
        self._coming = boards()
        self._board = next(self._coming)

    def update(self, elapsed: float) -> bool:
        before = self._board
        while self._to_skip and self._host.budget.has_time:
            self._to_skip -= 1
            self._step()
        self._clock.run(elapsed, self._speed, self._step, self._host.budget.seconds())
        return self._board is not before

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        camera, box = self._camera, self._board.box
        camera.viewport = area = canvas.pixels(rect)
        camera.fit(box)
        camera.zoom = max(-(-area.width // box.width), -(-area.height // box.height), 1)
        with canvas.clipped(rect):
            painter.paint(canvas.surface, camera, self._board, self._host.look, self._tracks)
            if self._marks:
                self._marks(canvas.surface, camera, self._board)

    def _step(self) -> bool:
        self._tracks.record(self._board)
        if not (board := next(self._coming, None)):
            self._coming = self._boards()
            self._tracks.clear()
        self._board = board or next(self._coming)
        return True


def left_alone(name: str, start: int, count: int) -> Iterator[Board]:
    """`count` generations of a level in `levels/`, from generation `start` on."""
    level = library.load(paths.shipped("levels") / f"{name}.toml")
    return generations(level.board().after(start), count)


def generations(board: Board, count: int) -> Iterator[Board]:
    for _ in range(count):
        yield board
        board = board.step()
