"""The lesson in a player's first Arena match: three launches, and time waits for each."""

from typing import NamedTuple

from game.modes.arena.rules.arena import SECOND, TARGET, Arena
from game.play.match import Side
from game.play.stamps import STAMPS, StampKind
from game.session.inputs import Input


class Step(NamedTuple):
    stamp: StampKind
    task: str
    moral: str
    seconds: int
    """How long the match runs, with the moral shown, after the launch."""


STEPS = (
    Step(
        StampKind.GLIDER,
        "Launch a glider from your home: point and click, or use the arrows and Enter. "
        "The dots show where it will fly.",
        "Its track is your ground. You score for every second in which you hold more of it.",
        4,
    ),
    Step(
        StampKind.SPACESHIP,
        "Take the spaceship: press 3 or click its card. Turn it with R or the wheel, "
        "and launch it.",
        "Stamps cost energy, which comes back by itself. Keep spending it.",
        4,
    ),
    Step(
        StampKind.BOMB,
        "Take the bomb with 4. The number above a stamp is what it adds to your lead: "
        "find a big one, and drop it.",
        f"Your cells take any ground that they reach. You may also build near them, out in the "
        f"middle. First to {TARGET} wins!",
        7,
    ),
)


SECONDS = sum(step.seconds for step in STEPS)
"""Of match time, for which the computer holds back."""


class Lesson:
    """It only reads the match, so any launch will do and no step can get stuck."""

    def __init__(self, side: Side) -> None:
        self._side = side
        self.number = 0
        self._launched: int | None = None

    @property
    def finished(self) -> bool:
        return self.number == len(STEPS)

    @property
    def wanted(self) -> StampKind | None:
        """The stamp that the player is being asked to launch."""
        return STEPS[self.number].stamp if self._launched is None else None

    @property
    def text(self) -> str:
        step = STEPS[self.number]
        return step.task if self.wanted else step.moral

    def holds_time(self, arena: Arena) -> bool:
        """Time must run while the player cannot afford every stamp."""
        return bool(self.wanted) and not any(
            arena.shortage(self._side, stamp) for stamp in STAMPS.values()
        )

    def note(self, one: Input) -> None:
        if self._launched is None and one.seat == self._side:
            self._launched = one.tick

    def follow(self, arena: Arena) -> None:
        since = 0 if self._launched is None else arena.tick - self._launched
        if since >= STEPS[self.number].seconds * SECOND:
            self.number, self._launched = self.number + 1, None
