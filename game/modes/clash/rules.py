"""The rules of a Clash."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from types import MappingProxyType
from typing import Annotated, ClassVar, NamedTuple

from msgspec import Meta

from game.analysis.endings import digest_of
from game.engine import EMPTY, BadInput, Board, Chance, Layer, Squares
from game.formats.level import Level
from game.plugins.mutants import Mutants
from game.plugins.player import Place, Player
from game.plugins.teams import Teams, team_layers, team_populations
from game.rules.symmetry import fair_symmetry, symmetries

TEAMS, RESERVES, LIMITS = range(2, 5), range(1000), range(1, 100_000)
_DIGEST_BYTES = 16
_PLACE = re.compile(r"[0-9]{1,5},[0-9]{1,5}")


class Ending(Enum):
    LAST_ALIVE = auto()
    SETTLED = auto()
    LIMIT = auto()


@dataclass(frozen=True)
class ClashRules:
    """Replays name their rule set, so a released one never changes."""

    id: int
    density: float
    """The density of the colonies that are sown on a map that has none."""
    storm: int
    """A mirrored board would always end in a tie, so mutants fall for this many generations."""
    storm_rate: float
    refill_every: int
    """The generations in which a team gets one cell back, if the settings allow it."""


RULES = ClashRules(id=1, density=0.35, storm=100, storm_rate=1.0, refill_every=10)
RULE_SETS = (RULES,)


@dataclass(frozen=True, eq=False)
class ClashSettings:
    level: Level
    teams: Annotated[int, Meta(ge=TEAMS[0], le=TEAMS[-1])] = 2
    reserve: Annotated[int, Meta(ge=RESERVES[0], le=RESERVES[-1])] = 40
    limit: Annotated[int, Meta(ge=LIMITS[0], le=LIMITS[-1])] = 1000
    refill: bool = True
    seed: int = 0
    rules: ClashRules = RULES


class Drop(NamedTuple):
    """Fills those of the squares that are free, for one cell of the team's reserve each."""

    team: Layer
    squares: Squares

    def __str__(self) -> str:
        places = zip(*(along.tolist() for along in self.squares.points()), strict=True)
        return " ".join([self.team.name, *(f"{x},{y}" for x, y in places)])

    @staticmethod
    def parse(seat: int, text: str) -> Drop:
        """Read a drop as `str` writes it. The text names the team, so the seat is not needed."""
        name, *places = text.split(" ")
        team = next((team for team in Teams.layers if team.name == name), None)
        if not (team and places and all(map(_PLACE.fullmatch, places))):
            raise BadInput("that is not a Clash move")
        xs, ys = zip(*(map(int, place.split(",")) for place in places), strict=True)
        return Drop(team, Squares.at(xs, ys))


@dataclass(frozen=True, eq=False)
class Clash:
    mode: ClassVar[str] = "clash"

    settings: ClashSettings
    board: Board
    reserves: Mapping[str, int]
    storming: bool
    seen: bytes = b""
    """A digest of each earlier board since the last drop or the end of the storm."""

    @staticmethod
    def start(settings: ClashSettings) -> Clash:
        """A level that has teams on its board starts as drawn; any other gets mirrored soups."""
        board = replace(settings.level.board(), seed=settings.seed)
        if not board.bounded:
            raise BadInput("a Clash needs a bounded board")
        if board.rule.game_error:
            raise BadInput(board.rule.game_error)
        if not drawn_teams(board):
            board = board.using((*board.plugins, Teams(count=settings.teams)))
            board = _seeded(board, settings.rules.density)
        storming = not board.plugin(Mutants.name)
        storm = [Mutants(rate=settings.rules.storm_rate)] if storming else []
        board = board.using((*board.plugins, Player(), *storm))
        reserves = {team.name: settings.reserve for team in team_layers(board)}
        return Clash(settings, board, MappingProxyType(reserves), storming)

    @property
    def tick(self) -> int:
        return self.board.generation

    @property
    def generation(self) -> int:
        return self.board.generation

    @property
    def teams(self) -> tuple[Layer, ...]:
        return team_layers(self.board)

    @property
    def over(self) -> bool:
        return self.ending is not None

    @cached_property
    def populations(self) -> Mapping[str, int]:
        return MappingProxyType(team_populations(self.board))

    @property
    def period(self) -> int:
        """How many generations ago the board was exactly the same, or 0 if it never was."""
        place = self.seen.find(self._digest) if self.seen else -1
        return (len(self.seen) - place) // _DIGEST_BYTES if place >= 0 else 0

    @cached_property
    def ending(self) -> Ending | None:
        if sum(map(bool, self.populations.values())) < 2:
            return Ending.LAST_ALIVE
        if self.period:
            return Ending.SETTLED
        return Ending.LIMIT if self.board.generation >= self.settings.limit else None

    @property
    def leader(self) -> Layer | None:
        """The team with strictly the most cells: the winner, once the match has ended."""
        most = max(self.populations.values())
        best = [team for team in self.teams if self.populations[team.name] == most]
        return best[0] if len(best) == 1 else None

    @property
    def winner(self) -> int | None:
        """The leader's seat."""
        return self.teams.index(self.leader) if self.leader else None

    @property
    def summary(self) -> str:
        """A sentence on how the match ended."""
        if self.ending is Ending.LAST_ALIVE:
            return f"No rival was left at generation {self.tick:,}."
        if self.ending is Ending.SETTLED:
            since = self.tick - self.period
            return f"Settled at generation {since:,}, with period {self.period:,}."
        return f"Time ran out at generation {self.tick:,}."

    def lead(self, team: Layer) -> int:
        """The team's cells, less those of its strongest rival."""
        rivals = (cells for name, cells in self.populations.items() if name != team.name)
        return self.populations[team.name] - max(rivals)

    def step(self) -> Clash:
        if self.ending:
            return self
        board, reserves = self.board.step(), self.reserves
        if self.settings.refill and board.generation % self.settings.rules.refill_every == 0:
            full = self.settings.reserve
            reserves = MappingProxyType({name: min(n + 1, full) for name, n in reserves.items()})
        if self.storming and board.generation >= self.settings.rules.storm:
            calm = board.without(Mutants.name)
            return replace(self, board=calm, reserves=reserves, storming=False)
        steady = all(plugin.steady for plugin in board.plugins)
        seen = self.seen + self._digest if steady else b""
        return replace(self, board=board, reserves=reserves, seen=seen)

    def free(self, squares: Squares) -> Squares:
        """Those of `squares` on which a cell can be dropped."""
        return (self.board.plane(squares) - self.board.cells - self.board.forbidden).squares()

    def move_error(self, move: Drop) -> str:
        """Why a drop may not be made now; empty if it may."""
        team, squares = move
        if team not in self.teams:
            return f"{team.name.title()} is not in this match."
        left, price = self.reserves[team.name], len(self.free(squares))
        if self.ending:
            return "The match is over."
        if not price:
            return "Cells can go only on free squares of the board."
        if price <= left:
            return ""
        few = {0: "no cells", 1: "only 1 cell"}
        return f"{team.name.title()} has {few.get(left, f'only {left} cells')} left to drop."

    def act(self, move: Drop) -> Clash:
        team, squares = move
        if move_error := self.move_error(move):
            raise BadInput(move_error)
        free = self.free(squares)
        board = self.board.act(Place(free, team.glyph))
        reserves = {**self.reserves, team.name: self.reserves[team.name] - len(free)}
        return replace(self, board=board, reserves=MappingProxyType(reserves), seen=b"")

    @cached_property
    def _digest(self) -> bytes:
        return digest_of(self.board).to_bytes(_DIGEST_BYTES)


def level_error(level: Level) -> str:
    try:
        Clash.start(ClashSettings(level, seed=level.seed))
    except BadInput as error:
        return str(error)
    return ""


def drawn_teams(board: Board) -> int:
    """How many teams a board is drawn for; 0 unless at least two have cells on it."""
    populations = team_populations(board).values()
    return len(populations) if sum(map(bool, populations)) > 1 else 0


def fits_teams(level: Level, teams: int) -> bool:
    """Whether a level makes a map for that many teams."""
    board = level.board()
    if not board.bounded or board.rule.game_error:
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
