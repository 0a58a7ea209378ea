"""One person's part in an Arena match: the stamp in hand, where it is aimed, and its forecast."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from game.engine import Board, Box
from game.modes.arena.achievements import Rack
from game.modes.arena.controls import PAD_KEYS, KeySet
from game.modes.arena.forecast import Forecast, forecasts
from game.modes.arena.rules.arena import Arena, Launch, Move, Surge
from game.rules import stamps
from game.rules.match import Side
from game.rules.shapes import Square
from game.rules.stamps import StampKind
from game.ui import steering
from game.ui.intents import Bindings, Intent, Press
from game.ui.pads import Pad
from game.work import Task, Work

_GLIDE_AFTER, _GLIDE_SPEED = 0.17, 36
"""A key held for that many seconds moves the stamp that many squares a second."""
_STICK_SPEED = 55
_REFUSAL_SECONDS = 1.6


class Launcher:
    def __init__(self, side: Side, keys: KeySet, rack: Rack, arena: Arena) -> None:
        self.side, self.keys, self.rack = side, keys, rack
        self.stamp = next((stamp for stamp in rack if stamp.starts_in_hand), rack[0])
        self.surging = False
        """Whether the surge is in hand, in place of the stamp."""
        self.poses = {stamp: stamp.facing_rival(side) for stamp in rack}
        home, self._size = arena.home(side), arena.board.box.size
        self.square: Square = home.x + home.width // 2, home.height // 3
        self.by_keyboard = True
        self.refusal = ""
        self.forecast: Forecast | None = None
        self._refused_for = self._held_for = 0.0
        self._mover = steering.GridMover()
        self._forecast_for: tuple[Launch, Board] | None = None
        self._task: Task[None] | None = None

    @property
    def launch(self) -> Launch:
        """The stamp centred on the aimed square, and moved inwards if it would leave the board."""
        pose = self.poses[self.stamp]
        size = stamps.posed(self.stamp, pose).mask.shape[::-1]
        x, y = (
            max(0, min(middle - length // 2, room - length))
            for middle, length, room in zip(self.square, size, self._size, strict=True)
        )
        return Launch(self.side, self.stamp, pose, x, y)

    @property
    def move(self) -> Move:
        return Surge(self.side, *self.square) if self.surging else self.launch

    def bindings(
        self, keys: KeySet, fire: Callable[[], None], surge: Callable[[], None]
    ) -> Bindings:
        return {
            **{
                key: partial(self.take, one)
                for key, one in zip(keys.picks, self.rack, strict=False)
            },
            **{
                key: partial(self.take_next, by)
                for key, by in zip(keys.steps, (-1, 1), strict=False)
            },
            keys.place: fire,
            keys.turn: self.turn,
            keys.flip: self.flip,
            keys.surge: surge,
        }

    def take(self, stamp: StampKind) -> None:
        self.stamp, self.surging = stamp, False

    def take_next(self, steps: int = 1) -> None:
        self.take(self.rack[(self.rack.index(self.stamp) + steps) % len(self.rack)])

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
        keys = PAD_KEYS if press.pad else self.keys
        way = steering.direction(keys.directions, press.means)
        if way and not press.repeat:
            self._shift(way)
        return bool(way)

    def update(self, elapsed: float, held: Callable[[Intent], bool], pads: Sequence[Pad]) -> None:
        self._refused_for += elapsed
        if self._refused_for > _REFUSAL_SECONDS:
            self.refusal = ""
        way = steering.direction(self.keys.directions, held)
        way += sum(steering.direction(PAD_KEYS.directions, pad.holds) for pad in pads)
        self._held_for = self._held_for + elapsed if way else 0
        if tilt := sum(steering.eased(pad.left) for pad in pads):
            self._shift(tilt * _STICK_SPEED * elapsed)
        elif self._held_for > _GLIDE_AFTER:
            self._shift(way * _GLIDE_SPEED * elapsed)

    def update_forecast(self, arena: Arena, seconds: float) -> bool:
        """Work on the forecast, and say whether there was any work to do."""
        launch, board = self.launch, arena.board
        aimed_anew = not self._forecast_for or self._forecast_for[0] != launch
        if aimed_anew or (not self._task and self._forecast_for != (launch, board)):
            self._forecast_for = launch, board
            self._task = Task(self._grow(forecasts(arena, launch), shown=aimed_anew))
        if not self._task:
            return False
        if self._task.run(seconds):
            self._task = None
        return True

    def _grow(self, growing: Iterator[Forecast], *, shown: bool) -> Work[None]:
        """For the same aim, the old forecast stays until this one is done, to avoid flicker."""
        for forecast in growing:
            if shown or forecast.whole:
                self.forecast = forecast
            yield

    def _shift(self, squares: complex) -> None:
        self.aim(self._mover.moved(self.square, squares), by_keyboard=True)
