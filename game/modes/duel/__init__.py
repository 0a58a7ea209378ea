"""Duel: one move each in turn, and a generation after every move."""

from dataclasses import dataclass

from game.modes.description import Mode, Versus
from game.modes.duel.bots import strategy
from game.modes.duel.rules import RULE_SETS, Duel
from game.session.match_game import match_game, online_match
from game.storage.settings import Seats


@dataclass
class Options(Seats):
    lesson: bool = True


_TURNS_A_SECOND = 0.55
GAME = match_game(Duel, _TURNS_A_SECOND, RULE_SETS, strategy)
MODE = Mode(
    Duel.title,
    Duel.level_error,
    options=Options,
    game=GAME,
    online=online_match(Duel, GAME),
    versus=Versus(Duel.maps, Duel.scorings),
)
