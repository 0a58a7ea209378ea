"""Dogfight: a red ship against a blue one, for hills that score."""

from dataclasses import dataclass

from game.modes.description import Mode, Versus
from game.modes.dogfight.content import CURRENT_RULES
from game.modes.dogfight.contract import GAME, level_error
from game.modes.dogfight.online import ONLINE
from game.modes.dogfight.rules.maps import MAPS
from game.modes.dogfight.rules.state import MOST_SHIPS_A_SIDE
from game.session.bot import BOTS
from game.storage.settings import PLAYERS, Seats, among


@dataclass
class Options(Seats):
    second_red: str = among(BOTS[0], PLAYERS)
    second_blue: str = among(BOTS[0], PLAYERS)
    ships_a_side: int = among(1, range(1, MOST_SHIPS_A_SIDE + 1))
    devices: str = ""
    """The id of the device that was chosen for each seat, with spaces between them."""
    mouse_alone: bool = False
    lesson: bool = True


MODE = Mode(
    GAME.title,
    level_error,
    options=Options,
    game=GAME,
    online=ONLINE,
    versus=Versus(MAPS, {"hills": CURRENT_RULES}),
)
