"""Duel: one move each in turn, and a generation after every move."""

from dataclasses import dataclass

from game.modes.description import Mode
from game.modes.duel.bots import mind
from game.modes.duel.rules import Duel
from game.storage.settings import Seats


@dataclass
class Options(Seats):
    lesson: bool = True


MODE = Mode("Duel", Duel.fault, options=Options, match=Duel, mind=mind)
