"""Plain cells that fall on free squares, whatever the rule says."""

from game.engine import Board, Change, Kind, Layer, Parameter, Plane, Plugin, Proposal

NEAR = 4
"""On the infinite plane, a mutant lands within this many squares of a live cell."""


class Mutants(Plugin):
    name = "mutants"
    about = "Plain cells land on free squares at random."
    layers = (Layer("mutant", "", (232, 110, 255), Kind.FLASH),)
    rate = Parameter(0.1, low=0.0, high=10_000.0, label="Per generation")

    @property
    def steady(self) -> bool:
        return not self.rate

    local = steady

    def propose(self, board: Board) -> Proposal | None:
        chance = board.chance(self)
        count = int(self.rate + chance.fraction())
        if not count:
            return None
        taken = board.occupied | board.forbidden
        free = ~taken if board.bounded else board.cells.spread(NEAR) - taken
        return Proposal(births=free.sample(count, chance))

    def label(self, board: Board, change: Change) -> dict[str, Plane]:
        return {"mutant": change.granted}
