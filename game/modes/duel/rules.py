"""The rules of a Duel. Stored replays depend on them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from game.engine import BadInput, Board, Chance, Plane, Squares
from game.formats.level import Level
from game.formats.replay import CLASSIC
from game.play.match import Match, Pair, Side
from game.play.shapes import Square
from game.play.symmetry import fair_symmetry, symmetries
from game.plugins.player import Place, Remove
from game.plugins.teams import team_populations

ROUNDS = 100
SACRIFICES = 2
_CELLS, _PER_SQUARES = 40, 18 * 16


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
    mode = "duel"
    smallest, largest = (4, 4), (32, 24)

    unmoved: Board | None = None
    """The board before this turn's move, once that is made."""
    move: Edit = PASS
    last_move: Edit = PASS
    """This turn's, and the last turn's until this one's is made."""

    @classmethod
    def start(cls, level: Level, seed: int, scoring: str = CLASSIC) -> Self:
        """A map with both colours on it starts as drawn; any other is sown."""
        level = cls.map_of(level)
        board = replace(level.board(), seed=seed)
        if not all(team_populations(board).values()):
            board = _sown(board.keeping(Plane(board.space)))
        duel = cls(level, seed, board)
        return replace(duel, course=(duel.shares,))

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

    @property
    def over(self) -> bool:
        return not all(self.score) or self.generation >= 2 * ROUNDS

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
        if all(self.score):
            return f"Both colours lasted all {ROUNDS} rounds."
        return f"Decided in round {(self.generation + 1) // 2}."

    def drafted(self, draft: Edit, square: Square) -> Edit:
        """The move in the making, after the player has chosen one more square."""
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
        if flaw := self._flaw(draft):
            raise BadInput(flaw)
        return draft

    def objection(self, move: Edit) -> str:
        if self.moved:
            return "A turn has only one move."
        if not move.whole:
            return "A birth takes two of your own cells, and a kill takes one cell."
        return self._flaw(move)

    def _flaw(self, move: Edit) -> str:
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
        return replace(duel, course=(*self.course, duel.shares))

    def _made(self, move: Edit) -> Self:
        return replace(self, board=self.edited(move), unmoved=self.board, move=move, last_move=PASS)


def _squares(squares: tuple[Square, ...]) -> Squares:
    return Squares.at([x for x, _ in squares], [y for _, y in squares])


def _sown(board: Board) -> Board:
    """Red cells anywhere at random, each with a blue one opposite."""
    symmetry = fair_symmetry(board, 2) or next(symmetries(board, 2))
    taken = board.forbidden.window(board.box)
    free = ~np.logical_or(*symmetry.images(taken))
    places = np.flatnonzero(free[:, : symmetry.home.width])
    chance = Chance(board.seed, "duel")
    count = min(len(places), max(3, board.box.area * _CELLS // _PER_SQUARES))
    ys, xs = np.divmod(places[sorted(chance.sample(len(places), count))], symmetry.home.width)
    stays = chance.numbers(count) % 2 == 0
    near, far = np.zeros_like(free), np.zeros_like(free)
    near[ys, xs], far[ys, xs] = stays, ~stays
    sides = zip(Side, symmetry.images(near | symmetry.images(far)[1]), strict=True)
    return board.painted({side.team.glyph: Squares.of_mask(mask) for side, mask in sides})
