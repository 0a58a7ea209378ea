"""The contract that every game keeps.

Replays, saved games, `cellfront check`, tournaments and the shared screens know a game only
through its `Game` record.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from msgspec import Struct

from game.engine import Board
from game.formats.tables import Count, Newer
from game.session.state import Controller, State


class RuleSet(Protocol):
    """A frozen record of all the numbers and pools that a game's rules use.

    A replay names its rule set, so a released one never changes. A change is a new record.
    """

    @property
    def id(self) -> int: ...


class GameSettings(Protocol):
    """All that is settled before a game starts, as a frozen dataclass.

    Its other fields are levels or plain values, and a replay stores each under its name.
    """

    @property
    def rules(self) -> RuleSet: ...
    @property
    def seed(self) -> int: ...


class GameState(State, Protocol):
    @property
    def settings(self) -> GameSettings: ...
    def act(self, move: Any) -> Self:
        """The state after a move. It raises `BadInput` if the rules refuse the move."""


G = TypeVar("G", bound=GameState)
Table = dict[str, Any]


class Result(Struct, frozen=True, omit_defaults=True):
    """How a game stands at one tick. Replays store it, so what it means must never change."""

    tick: Count
    scores: tuple[Count, ...]
    """One for each side, or a single one that the players share."""
    digest: str = ""
    """A digest of the board's picture. It is empty where the board no longer matters."""
    stage: Count = 0
    """The wave or round that was reached, in a game that has them. The first is 1."""
    won: bool = False
    """Whether the players beat the game, if they play against it and not each other."""
    drawn: bool = False
    """Whether the rules have called it a draw, whatever the scores are."""
    forfeit: Count | None = None
    """The side whose leaving ended a game that its rules had not ended."""

    @property
    def leader(self) -> int | None:
        """The side with strictly the highest score, or the rival of one that has forfeited."""
        if self.forfeit is not None:
            return (self.forfeit + 1) % len(self.scores)
        best = max(self.scores)
        return self.scores.index(best) if self.scores.count(best) == 1 and not self.drawn else None


class CheckpointFormat(NamedTuple, Generic[G]):
    """Lets a long game go on from the middle, at moments when a few numbers describe all of it."""

    save: Callable[[G], Table | None]
    """Gives those numbers, with the `tick` among them, or None at any other moment."""
    load: Callable[[Any, Table], G]
    """The state that the settings and those numbers describe."""


class Summary(NamedTuple):
    """What a replay's card shows."""

    title: str
    about: str
    board: Board


@dataclass(frozen=True)
class Game(Generic[G]):
    id: str
    title: str
    tick_rate: float
    """Ticks a second, at the usual speed."""
    rule_sets: Mapping[int, RuleSet]
    settings: type[Any]
    start: Callable[[Any], G]
    """The first state for those settings. It raises `BadInput` if they make no game."""
    seats: Callable[[G], int]
    result: Callable[[G], Result]
    bot: Callable[[str, G, int], Controller]
    """The computer player of that name, for a seat in a game that starts with that state."""
    parse_move: Callable[[int, str], object]
    """Reads a move, given its seat and the text that `format_move` wrote."""
    format_move: Callable[[Any], str] = str
    checkpoints: CheckpointFormat[G] | None = None
    summary: Callable[[Any, Result], Summary] | None = None
    """Describes a replay from its settings and result, if names and scores are not enough."""

    def rule_set(self, number: int) -> RuleSet:
        if number not in self.rule_sets:
            raise Newer(f"this was played under rules {number}, from a newer Cellfront")
        return self.rule_sets[number]

    def bots(self, players: Sequence[str | None], state: G) -> dict[int, Controller]:
        """A controller for each seat that names a bot, in the order in which they move."""
        # Whoever moves first can take a square from the others, so the seed decides who does.
        seats = sorted(range(len(players)), reverse=bool(state.settings.seed % 2))
        names = ((seat, players[seat]) for seat in seats)
        return {seat: self.bot(name, state, seat) for seat, name in names if name is not None}


AnyGame = Game[Any]
Games = Mapping[str, AnyGame]
"""The games, by their ids."""
