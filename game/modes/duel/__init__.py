"""Duel: one move each in turn, and a generation after every move."""

from game.modes.description import Mode
from game.modes.duel.bots import mind
from game.modes.duel.rules import Duel
from game.storage.settings import Seats

MODE = Mode("Duel", Duel.fault, options=Seats, match=Duel, mind=mind)
