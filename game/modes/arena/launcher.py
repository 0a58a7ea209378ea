"""One person's part in an Arena match: the stamp in hand, where it is aimed, and its forecast."""

from collections.abc import Callable, Iterator

from game.engine import Board, Box
from game.modes.arena.controls import KeySet
from game.modes.arena.forecast import Forecast, forecasts
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.moves import Launch
from game.play import stamps
from game.play.match import Side
from game.play.shapes import Square
from game.play.stamps import StampKind
from game.ui.intents import Intent, Press
from game.work import Task, Work

_GLIDE_AFTER, _GLIDE_SPEED = 0.17, 36
"""A key held for that many seconds moves the stamp that many squares a second."""
_REFUSAL_SECONDS = 1.6


class Launcher:
    def __init__(self, side: Side, keys: KeySet, arena: Arena) -> None:
        self.side, self.keys = side, keys
        self.stamp = StampKind.GLIDER
        self.poses = {kind: stamps.facing_rival(kind, side) for kind in StampKind}
        home, self._size = arena.home(side), arena.board.box.size
        self.square: Square = home.x + home.width // 2, home.height // 3
        self.by_keyboard = True
        self.refusal = ""
        self.forecast: Forecast | None = None
        self._refused_for = self._held_for = self._glide = 0.0
        self._foreseen: tuple[Launch, Board] | None = None
        self._task: Task[None] | None = None

    @property
    def launch(self) -> Launch:
        """The stamp around the square, slid onto the board."""
        pose = self.poses[self.stamp]
        size = stamps.posed(self.stamp, pose).mask.shape[::-1]
        x, y = (
            max(0, min(middle - length // 2, room - length))
            for middle, length, room in zip(self.square, size, self._size, strict=True)
        )
        return Launch(self.side, self.stamp, pose, x, y)

    def take(self, stamp: StampKind) -> None:
        self.stamp = stamp

    def take_next(self, steps: int = 1) -> None:
        kit = list(stamps.STAMPS.values())
        self.take(kit[(kit.index(self.stamp) + steps) % len(kit)])

    def turn(self, quarters: int = 1) -> None:
        self.poses[self.stamp] = stamps.turned(self.poses[self.stamp], quarters)

    def flip(self) -> None:
        self.poses[self.stamp] = stamps.flipped(self.poses[self.stamp])

    def aim(self, square: Square, *, by_keyboard: bool = False) -> None:
        self.square, self.by_keyboard = Box(0, 0, *self._size).nearest(square), by_keyboard

    def refuse(self, reason: str) -> None:
        self.refusal, self._refused_for = reason, 0

    def steer(self, press: Press) -> bool:
        """A tap moves one square. Says whether the key was one of this launcher's."""
        ways = [way for intent, way in self.keys.directions.items() if press.means(intent)]
        if ways and not press.repeat:
            self._shift(ways[0], 1)
        return bool(ways)

    def update(self, elapsed: float, held: Callable[[Intent], bool]) -> None:
        self._refused_for += elapsed
        if self._refused_for > _REFUSAL_SECONDS:
            self.refusal = ""
        directions = {way for intent, way in self.keys.directions.items() if held(intent)}
        self._held_for = self._held_for + elapsed if directions else 0
        if self._held_for > _GLIDE_AFTER:
            squares, self._glide = divmod(self._glide + elapsed * _GLIDE_SPEED, 1)
            for direction in directions:
                self._shift(direction, int(squares))

    def foresee(self, arena: Arena, seconds: float) -> bool:
        """Work on the forecast, and say whether there was any work to do."""
        launch, board = self.launch, arena.board
        aimed_anew = not self._foreseen or self._foreseen[0] != launch
        if aimed_anew or (not self._task and self._foreseen != (launch, board)):
            self._foreseen = launch, board
            self._task = Task(self._grow(forecasts(arena, launch), shown=aimed_anew))
        if not self._task:
            return False
        if self._task.run(seconds):
            self._task = None
        return True

    def _grow(self, growing: Iterator[Forecast], *, shown: bool) -> Work[None]:
        """For the same aim the last forecast stays until this is whole, or it would flicker."""
        for forecast in growing:
            if shown or forecast.whole:
                self.forecast = forecast
            yield

    def _shift(self, direction: tuple[int, int], squares: int) -> None:
        x, y = self.square
        self.aim((x + direction[0] * squares, y + direction[1] * squares), by_keyboard=True)
