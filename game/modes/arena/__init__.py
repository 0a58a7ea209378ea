"""Arena: a race for ground in real time, and the arcade run that is made of such matches."""

from dataclasses import dataclass

from game.modes.arena.bots import mind
from game.modes.arena.rules.arena import Arena
from game.modes.description import Mode
from game.storage.settings import Seats


@dataclass
class Options(Seats):
    lesson: bool = True


MODE = Mode("Arena", Arena.fault, options=Options, match=Arena, mind=mind)
