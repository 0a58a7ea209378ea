"""Clash: equal colonies fight it out, and each side may drop in a few cells of its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from game.analysis.endings import EndDetector
from game.engine import EMPTY, BadInput, Board, Chance, Layer, Squares
from game.formats.level import Level
from game.play.symmetry import fair_symmetry, symmetries
from game.plugins.mutants import Mutants
from game.plugins.player import Place, Player
from game.plugins.teams import Teams, team_layers, team_populations

STORM = 100
"""A mirrored board stays mirrored and always ties, so mutants fall for this many generations."""
_STORM_RATE = 1.0


class Ending(Enum):
    LAST_ALIVE = auto()
    SETTLED = auto()
    LIMIT = auto()


@dataclass(frozen=True)
class Terms:
    """What a match is played under. A rematch keeps them."""

    level: Level
    teams: int = 2
    reserve: int = 40
    limit: int = 1000
    density: float = 0.35


@dataclass(frozen=True, eq=False)
class Clash:
    terms: Terms
    board: Board
    reserves: Mapping[str, int]
    storming: bool
    watch: EndDetector
    """Shared by the states since a player, or the end of the storm, last changed their course."""

    @staticmethod
    def start(terms: Terms, seed: int) -> Clash:
        """A level that has teams on its board starts as drawn; any other gets mirrored soups."""
        board = replace(terms.level.board(), seed=seed)
        if not board.bounded:
            raise BadInput("a Clash needs a bounded board")
        if not drawn_teams(board):
            board = _seeded(board.using((*board.plugins, Teams(count=terms.teams))), terms.density)
        storming = not board.plugin(Mutants.name)
        storm = [Mutants(rate=_STORM_RATE)] if storming else []
        board = board.using((*board.plugins, Player(), *storm))
        reserves = {team.name: terms.reserve for team in team_layers(board)}
        return Clash(terms, board, reserves, storming, EndDetector.of(board))

    @cached_property
    def populations(self) -> dict[str, int]:
        return team_populations(self.board)

    @cached_property
    def ending(self) -> Ending | None:
        if sum(map(bool, self.populations.values())) < 2:
            return Ending.LAST_ALIVE
        settled = self.watch.think()
        # A later state may have shown the watch an end that this one has yet to reach.
        if settled and settled.board.generation + settled.period <= self.board.generation:
            return Ending.SETTLED
        return Ending.LIMIT if self.board.generation >= self.terms.limit else None

    @property
    def leader(self) -> Layer | None:
        """The team with strictly the most cells: the winner, once the match has ended."""
        most = max(self.populations.values())
        best = [team for team in team_layers(self.board) if self.populations[team.name] == most]
        return best[0] if len(best) == 1 else None

    def step(self) -> Clash:
        if self.ending:
            return self
        board = self.board.step()
        if self.storming and board.generation >= STORM:
            calm = board.without(Mutants.name)
            return replace(self, board=calm, storming=False, watch=EndDetector.of(calm))
        self.watch.see(board)
        return replace(self, board=board)

    def free(self, squares: Squares) -> Squares:
        """Those of `squares` on which a cell can be dropped."""
        return (self.board.plane(squares) - self.board.cells - self.board.forbidden).squares()

    def objection(self, team: Layer, squares: Squares) -> str:
        """Why a team may not drop cells on these squares; empty if it may."""
        left, price = self.reserves[team.name], len(self.free(squares))
        if self.ending:
            return "The match is over."
        if not price:
            return "Cells can go only on free squares of the board."
        if price > left:
            have = f"only {left}" if left else "no"
            return f"{team.name.title()} has {have} cell{'s' * (left != 1)} left to drop."
        return ""

    def drop(self, team: Layer, squares: Squares) -> Clash:
        """Fill those of `squares` that are free, for one cell of the team's reserve each."""
        if objection := self.objection(team, squares):
            raise BadInput(objection)
        free = self.free(squares)
        board = self.board.act(Place(free, team.glyph))
        reserves = {**self.reserves, team.name: self.reserves[team.name] - len(free)}
        return replace(self, board=board, reserves=reserves, watch=EndDetector.of(board))


def drawn_teams(board: Board) -> int:
    """How many teams a board is drawn for; 0 unless at least two have cells on it."""
    populations = team_populations(board).values()
    return len(populations) if sum(map(bool, populations)) > 1 else 0


def suits(level: Level, teams: int) -> bool:
    """Whether a level makes a map for that many teams."""
    board = level.board()
    if not board.bounded:
        return False
    drawn = drawn_teams(board)
    return drawn == teams if drawn else fair_symmetry(board, teams) is not None


def _seeded(board: Board, density: float) -> Board:
    teams = team_layers(board)
    symmetry = fair_symmetry(board, len(teams)) or next(symmetries(board, len(teams)), None)
    if symmetry is None:
        raise BadInput("three teams need a wrapped edge and a width that divides by three")
    board = board.painted({EMPTY: board.cells.squares()})
    soups = symmetry.soups(board, density, Chance(board.seed, "clash"))
    return board.painted({team.glyph: soup for team, soup in zip(teams, soups, strict=True)})
