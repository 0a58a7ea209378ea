"""A player's first Duel: three turns on a small board, against a rival whose moves are set."""

from dataclasses import replace
from typing import NamedTuple

from game.engine import Chance
from game.formats.level import Level
from game.formats.picture import from_picture
from game.modes.duel import GAME
from game.modes.duel.rules import PASS, RULES, Duel, Edit
from game.rules.match import MatchSettings, Side
from game.rules.shapes import Square
from game.session.bot import Bot, Thought
from game.session.replay import new_session
from game.session.session import Session

_PICTURE = """
............
..BB....R...
..BB....R...
........R...
............
...B........
..B.B...RR..
...B....RR..
............
"""
_SEED = 1
"""The seed is odd, so that blue opens."""
BOARD = replace(Level.of(from_picture(_PICTURE, edge="dead")), name="First duel", mode=Duel.mode)
SMALL_MAP = replace(BOARD, marks={}, name="Small board")
"""The same board, to be sown for a first real match."""


class Step(NamedTuple):
    title: str
    move: Edit
    task: str
    ready: str
    """The text that is shown once a right move is drafted."""
    explanation: str = ""
    """The text that is shown while the rival answers."""
    answer: Edit = PASS
    guided: bool = True
    """Whether its squares are marked before the player has tried anything."""


STEPS = (
    Step(
        "Kill",
        Edit(((8, 2),)),
        "You are blue, and must wipe out Red. Choose the marked cell to kill it.",
        "The board previews the next generation: faint cells will die, and the small ones that "
        "were to be born are gone. The whole line goes!",
        "One generation follows every move. Now it is Red's turn, and it can kill too.",
        Edit(((3, 7),)),
    ),
    Step(
        "Birth",
        Edit(((3, 5), (3, 6)), born=(7, 6)),
        "A block of four heals after any kill, but a birth beside it breaks it. "
        "Choose the marked free square.",
        "Gold corners show all that your move changes: the block comes apart.",
        "Red strikes at your block. Watch it heal.",
        Edit(((3, 2),)),
    ),
    Step(
        "Win",
        Edit(((8, 5),)),
        "Now finish it. Find a kill that leaves Red no cells: the number at the cursor is what "
        "a square adds to your lead.",
        "Every red cell is faint, and none will be born.",
        guided=False,
    ),
)
_PAYING = (
    "A birth costs two of your own cells. Red broke your ring, and what is left of it is faint: "
    "it would die anyway. Choose both."
)
_ASTRAY = "That is a move too, but not the one that you need. Choose the marked square."
_UNDO = "This turn needs a kill, not a birth. Choose the marked square again to take it back."
_SPARE = "You need that cell. Choose it again to spare it, and give up the two faint ones."
_WON = "The last colour alive wins, and that is you."


class Lesson:
    """Accepts only moves that have the same effect as the step's, so the script always holds."""

    def __init__(self, duel: Duel, draft: Edit | None) -> None:
        self._duel, self._draft = duel, draft
        self.number = min(duel.generation // 2, len(STEPS) - 1)
        self.step = STEPS[self.number]

    @property
    def ready(self) -> bool:
        """Whether the drafted move has the effect that this step asks for."""
        duel, draft = self._duel, self._draft
        if not (draft and draft.whole and self._choosing):
            return False
        tried, meant = (duel.act(move).step() for move in (draft, self.step.move))
        if meant.over:
            return tried.over and tried.leader is Side.BLUE
        return tried.board.picture() == meant.board.picture()

    @property
    def marked(self) -> tuple[Square, ...]:
        """The squares to choose next. Choosing them leads from any draft to a right one."""
        draft, move = self._draft or PASS, self.step.move
        if not self._choosing or self.ready or not (self.step.guided or self._draft):
            return ()
        if move.born and draft.born != move.born:
            return (move.born,)
        if draft.born and not move.born:
            return (draft.born,)
        astray = tuple(square for square in draft.killed if square not in move.killed)
        wanted = tuple(square for square in move.killed if square not in draft.killed)
        return astray if move.born and astray else wanted

    @property
    def text(self) -> str:
        draft, step = self._draft, self.step
        if not self._choosing:
            return _WON if self._duel.over else step.explanation
        if draft is None:
            return step.task
        if self.ready:
            return step.ready
        if step.move.born and draft.born == step.move.born:
            return _PAYING if set(self.marked) <= set(step.move.killed) else _SPARE
        return _UNDO if self.marked == (draft.born,) else _ASTRAY

    @property
    def _choosing(self) -> bool:
        return self._duel.mover is Side.BLUE and not self._duel.over


class _Answers:
    """A `BotStrategy` that plays the steps' answers."""

    reaction = 0

    def wants_to_move(self, match: Duel, side: Side) -> bool:
        return match.mover is side and not match.over

    def think(self, match: Duel, side: Side, chance: Chance) -> Thought[Edit]:
        yield
        return [STEPS[match.generation // 2].answer]


def lesson_match() -> Session[Duel]:
    session = new_session(GAME, MatchSettings(BOARD, _SEED, RULES))
    session.attach({Side.RED: Bot(_Answers(), Side.RED, _SEED)})
    return session
