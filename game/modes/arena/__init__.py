"""Arena: a fight for hills in real time, and the arcade run that is made of such matches."""

from dataclasses import dataclass

from game.modes.arena.bots import mind
from game.modes.arena.rules.arena import HILLS, Arena
from game.modes.description import Mode
from game.storage.settings import Seats, among


@dataclass
class Options(Seats):
    lesson: bool = True
    scoring: str = among(HILLS, Arena.scorings)
    rack: str = ""
    second_rack: str = ""
    """The names of stamps, with spaces between. The second is blue's, when two people play."""


MODE = Mode("Arena", Arena.fault, options=Options, match=Arena, mind=mind)
