"""Arena: a fight for hills in real time, and the arcade run that is made of such matches."""

from dataclasses import dataclass

from game.modes.arena.bots import strategy
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.rule_sets import RULE_SETS, SECOND
from game.modes.description import Mode, Versus
from game.session.match_game import match_game, online_match
from game.storage.settings import Seats, among


@dataclass
class Options(Seats):
    lesson: bool = True
    scoring: str = among("hills", Arena.scorings)
    rack: str = ""
    second_rack: str = ""
    """Stamp ids, with spaces between them. The second rack is blue's when two people play."""


GAME = match_game(Arena, SECOND, RULE_SETS, strategy)
MODE = Mode(
    Arena.title,
    Arena.level_error,
    options=Options,
    game=GAME,
    online=online_match(Arena, GAME),
    versus=Versus(Arena.maps, Arena.scorings),
)
