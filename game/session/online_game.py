"""What a game adds to its contract in order to be played between machines."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from msgspec import Struct

from game.formats.level import Level
from game.rules.match import Maps
from game.session.game import G, Game, GameSettings


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """A game may extend these with what a room's owner chooses beside a map."""


class Proposal(NamedTuple):
    """What a room's owner chooses."""

    variant: str
    level: Level | None = None
    options: Any = Options()


class Prediction(NamedTuple, Generic[G]):
    """Lets a client run ahead of the server, guessing that nobody else's controls change."""

    is_controls: Callable[[Any], bool]
    """Whether a move is a state of a player's controls, which the rules never refuse."""
    stage: Callable[[G], object]
    """A state in which this has changed is shown only once it is certain."""


@dataclass(frozen=True)
class OnlineGame(Generic[G]):
    game: Game[G]
    variants: Mapping[str, str]
    """Their titles, by id. The first is the usual one."""
    settings: Callable[[Proposal, int], GameSettings]
    """Given a seed. It raises `BadInput` if the proposal makes no game."""
    allows: Callable[[G, int, Any], bool]
    """Whether a move is one that this seat may ever make."""
    turn: Callable[[G], int | None]
    """The seat for whose move time stands still, if any."""
    turn_time: int = 60
    """In seconds."""
    default_move: object | None = None
    """It is made for a player who passes, or whose time runs out."""
    pause_time: int = 0
    """The seconds for which each player may pause the game, all told."""
    maps: Maps | None = None
    options: type[Options] = Options
    stand_in: str = ""
    """The bot that plays a seat which nobody has taken, or whose player has left a partner."""
    prediction: Prediction[G] | None = None

    def sides(self, state: G) -> int:
        """The sides have the seats in turn. Players who share a score are one side."""
        return len(self.game.result(state).scores)


AnyOnlineGame = OnlineGame[Any]
OnlineGames = Mapping[str, AnyOnlineGame]
