"""The rules of a Duel."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple, Self

import numpy as np

from game.analysis.endings import digest_of
from game.engine import BadInput, Board, Chance, Plane, Squares
from game.formats.level import Level
from game.plugins.player import Place, Remove
from game.plugins.teams import team_populations
from game.rules.match import Maps, Match, Pair, Side
from game.rules.shapes import Square
from game.rules.symmetry import fair_symmetry, symmetries

SACRIFICES = 2
"""The cells that a birth costs. The form of a move depends on it, so it is in no rule set."""


@dataclass(frozen=True)
class DuelRules:
    """Replays name their rule set, so a released one never changes."""

    id: int
    rounds: int
    sown_cells: int
    """How many cells each side gets for every `sown_squares` of a map that has none."""
    sown_squares: int
    fewest_sown: int
    repeats: int = 0
    """If not 0, it is a draw when one position has stood this often, with the same side to move."""


RULES_1 = DuelRules(id=1, rounds=100, sown_cells=40, sown_squares=18 * 16, fewest_sown=3)
RULES = replace(RULES_1, id=2, repeats=3)
RULE_SETS = RULES_1, RULES


class Edit(NamedTuple):
    """Kill one cell, or give birth to one and kill two of your own. To pass is to make no move."""

    killed: tuple[Square, ...] = ()
    born: Square | None = None

    def __str__(self) -> str:
        return " ".join(["birth" if self.born else "kill", *(f"{x},{y}" for x, y in self.squares)])

    @property
    def squares(self) -> tuple[Square, ...]:
        return (self.born, *self.killed) if self.born else self.killed

    @property
    def whole(self) -> bool:
        """Whether it is a move, and not just the beginning of one."""
        return len(set(self.killed)) == len(self.killed) == (SACRIFICES if self.born else 1)


PASS = Edit()


@dataclass(frozen=True, eq=False)
class Duel(Match[Edit]):
    mode, title = "duel", "Duel"
    scorings = MappingProxyType({"classic": RULES})
    maps = Maps(mode, title, (4, 4), (32, 24))

    rules: DuelRules
    unmoved: Board | None = None
    """The board before this turn's move, once that is made."""
    move: Edit = PASS
    last_move: Edit = PASS
    """`move` is this turn's. `last_move` is the last turn's, until this turn's is made."""
    positions: tuple[int, ...] = ()
    """A digest of the board at the start of each turn so far."""

    @classmethod
    def start(cls, level: Level, seed: int, rules: DuelRules = RULES) -> Self:
        """A map with both colours on it starts as drawn; any other is sown."""
        level = cls.maps.map_of(level)
        board = replace(level.board(), seed=seed)
        if not all(team_populations(board).values()):
            board = _with_random_cells(board.keeping(Plane(board.space)), rules)
        duel = cls(level, seed, rules, board)
        return replace(duel, course=(duel.shares,), positions=(digest_of(board),))

    @staticmethod
    def parse(text: str) -> Edit:
        if not re.fullmatch(r"(kill|birth)( [0-9]{1,4},[0-9]{1,4})+", text):
            raise BadInput("that is not a Duel move")
        squares = tuple((int(x), int(y)) for x, y in re.findall(r"(\d+),(\d+)", text))
        return Edit(squares[1:], squares[0]) if text.startswith("birth") else Edit(squares)

    @cached_property
    def shares(self) -> Pair:
        red, blue = team_populations(self.board).values()
        return red, blue

    @property
    def score(self) -> Pair:
        """The cells after the last generation: a move decides nothing until one has followed it."""
        return self.course[-1]

    @cached_property
    def drawn(self) -> bool:
        return 0 < self.rules.repeats <= self.positions[::-2].count(self.positions[-1])

    @property
    def over(self) -> bool:
        return self.drawn or not all(self.score) or self.generation >= 2 * self.rules.rounds

    @property
    def mover(self) -> Side:
        """Red opens on an even seed."""
        return Side((self.seed + self.generation) % 2)

    turn = mover

    def side_of(self, move: Edit) -> Side:
        return self.mover

    @property
    def moved(self) -> bool:
        return self.unmoved is not None

    @property
    def summary(self) -> str:
        if self.drawn:
            return f"The same position came up {self.rules.repeats} times."
        if all(self.score):
            return f"Both colours lasted all {self.rules.rounds} rounds."
        return f"Decided in round {(self.generation + 1) // 2}."

    def drafted(self, draft: Edit, square: Square) -> Edit:
        """The draft of a move, after the player has chosen one more square."""
        if square == draft.born:
            return Edit()
        if square in draft.killed:
            return draft._replace(killed=tuple(one for one in draft.killed if one != square))
        if not self.board.cells.has(square):
            draft = Edit(draft.killed if draft.born else (), square)
        else:
            draft = draft._replace(
                killed=(*draft.killed, square)[-SACRIFICES if draft.born else -1 :]
            )
        if move_error := self._square_error(draft):
            raise BadInput(move_error)
        return draft

    def move_error(self, move: Edit) -> str:
        if self.moved:
            return "A turn has only one move."
        if not move.whole:
            return "A birth takes two of your own cells, and a kill takes one cell."
        return self._square_error(move)

    def _square_error(self, move: Edit) -> str:
        """What is wrong with the squares of a move, whether or not it is whole."""
        board, own = self.board, self.board[self.mover.team.name]
        if not move.born:
            alive = all(map(board.cells.has, move.killed))
            return "" if alive else "Only a live cell can be killed."
        if not (~(board.cells | board.forbidden)).has(move.born):
            return "A cell can be born only on a free square."
        if len(own) < SACRIFICES:
            return "A birth takes two of your own cells, and you have only one."
        if not all(map(own.has, move.killed)):
            return "Only your own cells can be sacrificed."
        return ""

    def edited(self, move: Edit) -> Board:
        """The board with a move, or the beginning of one, made on it."""
        board = self.board.act(Remove(_squares(move.killed)))
        born = _squares((move.born,) if move.born else ())
        return board.act(Place(born, self.mover.team.glyph))

    def step(self) -> Self:
        if self.over:
            return self
        duel = replace(self, board=self.board.step(), unmoved=None, move=PASS, last_move=self.move)
        positions = *self.positions, digest_of(duel.board)
        return replace(duel, course=(*self.course, duel.shares), positions=positions)

    def _after_move(self, move: Edit) -> Self:
        return replace(self, board=self.edited(move), unmoved=self.board, move=move, last_move=PASS)


def _squares(squares: tuple[Square, ...]) -> Squares:
    return Squares.at([x for x, _ in squares], [y for _, y in squares])


def _with_random_cells(board: Board, rules: DuelRules) -> Board:
    """The board with red cells at random places, each with a blue one opposite."""
    symmetry = fair_symmetry(board, 2) or next(symmetries(board, 2))
    taken = board.forbidden.window(board.box)
    free = ~np.logical_or(*symmetry.images(taken))
    places = np.flatnonzero(free[:, : symmetry.home.width])
    chance = Chance(board.seed, "duel")
    wanted = board.box.area * rules.sown_cells // rules.sown_squares
    count = min(len(places), max(rules.fewest_sown, wanted))
    ys, xs = np.divmod(places[sorted(chance.sample(len(places), count))], symmetry.home.width)
    stays = chance.numbers(count) % 2 == 0
    near, far = np.zeros_like(free), np.zeros_like(free)
    near[ys, xs], far[ys, xs] = stays, ~stays
    sides = zip(Side, symmetry.images(near | symmetry.images(far)[1]), strict=True)
    return board.painted({side.team.glyph: Squares.of_mask(mask) for side, mask in sides})
