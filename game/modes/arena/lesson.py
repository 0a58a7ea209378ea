"""The lesson in a player's first Arena match: three launches, and time waits for each."""

from typing import NamedTuple

from game.modes.arena.controls import SOLO_KEYS
from game.modes.arena.rules.arena import Arena, Launch, Surge
from game.modes.arena.rules.rule_sets import HILL_RULES, SECOND
from game.rules.match import Side
from game.rules.stamps import BOMB, GLIDER, SPACESHIP, STAMPS, StampKind
from game.session.state import Input
from game.storage.settings import HUMAN, Settings


class Step(NamedTuple):
    stamp: StampKind
    task: str
    explanation: str
    seconds: int
    """How long the match runs, with the explanation shown, after the launch."""


STEPS = (
    Step(
        GLIDER,
        "The three frames are hills. Aim a glider so that its dots cross one, and launch it: "
        "point and click, or use {keys.move.cap} and {keys.place.cap}.",
        "Its track is your ground. A hill in which you have more ground scores every second.",
        4,
    ),
    Step(
        SPACESHIP,
        "Take the spaceship: press 3 or click its card. Send it through the middle hill. "
        "{keys.turn.cap} or the wheel turns it.",
        "Stamps cost energy, which comes back by itself. Keep spending it.",
        4,
    ),
    Step(
        BOMB,
        "Take the bomb with 4. The number above a stamp is the ground that it wins in the hills: "
        "find a big one, and drop it.",
        "You may also build near your cells, out in the middle. Soon the hills will move.",
        7,
    ),
)
FINAL_TIP = (
    "When the surge lights up, take it with 5 and drop it anywhere: all in its circle is yours. "
    f"The last {HILL_RULES.final_phase} seconds count double."
)
SECONDS = sum(step.seconds for step in STEPS)
"""How long the computer waits before its first move, in match time."""


def delayed_for_lesson(settings: Settings, players: tuple[str, str]) -> tuple[str, str]:
    """The players, with the bot told to wait for the lesson if there will be one."""
    if not (settings.modes[Arena.mode].lesson and HUMAN in players):
        return players
    red, blue = (name if name == HUMAN or ":" in name else f"{name}:{SECONDS}s" for name in players)
    return red, blue


class Lesson:
    """Asks for one stamp at a time, and accepts it wherever it is launched."""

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
        return step.task.format(keys=SOLO_KEYS) if self.wanted else step.explanation

    def move_error(self, move: Launch | Surge) -> str:
        """Another stamp is refused before it costs any energy, so no step can get stuck."""
        if not self.wanted or (isinstance(move, Launch) and move.stamp == self.wanted):
            return ""
        return f"This step needs the {self.wanted}. Choose it, and try again."

    def pauses_match(self, arena: Arena) -> bool:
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
