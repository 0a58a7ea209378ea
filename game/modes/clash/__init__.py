"""Clash: equal colonies fight it out, and each side drops in cells of its own."""

from dataclasses import dataclass

from game.formats.digest import of_text
from game.modes.clash import bots
from game.modes.clash.rules import (
    LIMITS,
    RESERVES,
    RULE_SETS,
    TEAMS,
    Clash,
    ClashSettings,
    Drop,
    level_error,
)
from game.modes.description import Mode
from game.session.bot import BOTS
from game.session.game import Game, Result
from game.storage.settings import PLAYERS, Seats, among


@dataclass
class Options(Seats):
    green: str = among(BOTS[0], PLAYERS)
    yellow: str = among(BOTS[0], PLAYERS)
    teams: int = among(2, TEAMS)
    reserve: int = among(40, RESERVES)
    limit: int = among(1000, LIMITS)
    refill: bool = True


def _seats(match: Clash) -> int:
    return len(match.teams)


def _result(match: Clash) -> Result:
    return Result(match.tick, (*match.populations.values(),), of_text(match.board.picture()))


GAME = Game(
    Clash.mode,
    "Clash",
    tick_rate=15,
    rule_sets={rules.id: rules for rules in RULE_SETS},
    settings=ClashSettings,
    start=Clash.start,
    seats=_seats,
    result=_result,
    bot=bots.bot,
    parse_move=Drop.parse,
)
MODE = Mode(GAME.title, level_error, options=Options, game=GAME)
