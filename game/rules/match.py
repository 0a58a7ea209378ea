"""The state of any match between red and blue: a map, a seed, a board and a score."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from game.engine import EMPTY, LIFE, BadInput, Board, Edge, Layer, Plane
from game.formats.level import Level
from game.plugins.ground import Ground
from game.plugins.history import History
from game.plugins.player import Player
from game.plugins.teams import Teams

Move = TypeVar("Move")
Pair = tuple[int, int]
"""A number for red and one for blue; a `Side` indexes it."""


class Side(IntEnum):
    RED = 0
    BLUE = 1

    def __str__(self) -> str:
        return self.team.name

    @property
    def team(self) -> Layer:
        return Teams.layers[self]

    @property
    def rival(self) -> Side:
        return Side(1 - self)


def ahead(pair: Pair) -> Side | None:
    """The side with strictly more."""
    return None if pair[0] == pair[1] else Side(pair[1] > pair[0])


def with_entry(pair: Pair, side: Side, value: int) -> Pair:
    return (pair[0], value) if side is Side.BLUE else (value, pair[1])


class Maps(NamedTuple):
    """Which levels a mode between red and blue is played on."""

    mode: str
    title: str
    smallest: tuple[int, int]
    largest: tuple[int, int]

    def size_error(self, level: Level) -> str:
        """Why a level's size makes it no map for this mode; empty if it is one."""
        sizes = self.smallest, level.box.size, self.largest
        if all(low <= side <= high for low, side, high in zip(*sizes, strict=True)):
            return ""
        least, size, most = (f"{width} x {height}" for width, height in sizes)
        return f"{self.title} maps are from {least} to {most} squares, and this one is {size}"

    def map_of(self, level: Level) -> Level:
        """The level as a map. One that was made for another mode loses its cells and its rule."""
        if size_error := self.size_error(level):
            raise BadInput(size_error)
        level = replace(level, edge=Edge.DEAD) if level.edge is Edge.INFINITE else level
        board = level.board()
        board = board.without(Ground.name, History.name)  # They belong to what was played before.
        board = board.using((*board.plugins, Teams(), Player()))
        if level.mode != self.mode:
            board = board.painted({EMPTY: board.cells.squares()}).under(LIFE)
        if board.rule.game_error:
            raise BadInput(board.rule.game_error)
        return replace(Level.of(board), name=level.name, about=level.about, mode=self.mode)


@dataclass(frozen=True, eq=False)
class MatchSettings:
    level: Level
    seed: int
    rules: Any


@dataclass(frozen=True, eq=False)
class Match(ABC, Generic[Move]):
    """Moves change the board at once; `step` then makes the next generation."""

    mode: ClassVar[str]
    title: ClassVar[str]
    scorings: ClassVar[Mapping[str, Any]]
    """The rule sets under which a new match may be played, by name. The first is the usual one."""
    maps: ClassVar[Maps]

    level: Level
    seed: int
    rules: Any
    board: Board
    course: tuple[Pair, ...] = ()
    """The figures that decide the lead, taken at even intervals for the match's chart."""

    @classmethod
    @abstractmethod
    def start(cls, level: Level, seed: int, rules: Any = ...) -> Self: ...

    @staticmethod
    @abstractmethod
    def parse(text: str) -> Move:
        """Read a move as `str` writes it."""

    @property
    @abstractmethod
    def shares(self) -> Pair:
        """How much each side has of what is fought over."""

    @property
    @abstractmethod
    def score(self) -> Pair: ...

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def summary(self) -> str:
        """A sentence on how the match ended."""

    @abstractmethod
    def move_error(self, move: Move) -> str:
        """Why a move may not be made now; empty if it may."""

    @abstractmethod
    def side_of(self, move: Move) -> Side:
        """Whose move it would be."""

    @abstractmethod
    def step(self) -> Self: ...

    @abstractmethod
    def _after_move(self, move: Move) -> Self: ...

    @property
    def settings(self) -> MatchSettings:
        return MatchSettings(self.level, self.seed, self.rules)

    @property
    def scoring(self) -> str:
        return next(name for name, rules in self.scorings.items() if rules.id == self.rules.id)

    @property
    def turn(self) -> Side | None:
        """The side that the next generation waits for. In real time there is none."""
        return None

    @property
    def generation(self) -> int:
        return self.board.generation

    @property
    def tick(self) -> int:
        return self.board.generation

    @property
    def drawn(self) -> bool:
        """Whether it has ended in a draw, whatever the score is."""
        return False

    @property
    def leader(self) -> Side | None:
        """The winner, once the match is over."""
        return None if self.drawn else ahead(self.score)

    def act(self, move: Move) -> Self:
        if move_error := "The match is over." if self.over else self.move_error(move):
            raise BadInput(move_error)
        return self._after_move(move)

    @classmethod
    def level_error(cls, level: Level) -> str:
        """Why a level cannot be played; empty if it can."""
        try:
            over = cls.start(level, level.seed).over
        except BadInput as error:
            return str(error)
        return "there is no room for the two sides' cells" if over else ""


AnyMatch = Match[Any]


def contested_births(before: Board, after: Board) -> Plane:
    """The cells that were just born to parents of both sides."""
    red, blue = (before[side.team.name].spread() for side in Side)
    return (after.cells - before.cells) & red & blue
