"""The score, its multiplier, and the tally that the end of a run shows."""

from dataclasses import dataclass

from game.modes.raid.rules.geometry import SECOND

POINTS_A_CELL = 10
TOP_MULTIPLIER = 9
STEP = 2000
"""The charge between one multiplier and the next."""
_IN_THE_FIGHT = 4 * SECOND


@dataclass
class Score:
    points: int = 0
    charge: int = 0
    last_turn: int = 0
    turned: int = 0
    wholes: int = 0
    harvested: int = 0
    grazes: int = 0
    planted: int = 0
    dashes: int = 0
    lost: int = 0

    @property
    def multiplier(self) -> int:
        return 1 + self.charge // STEP

    def earn(self, points: int) -> int:
        """Returns what that came to."""
        self.points += points * self.multiplier
        return points * self.multiplier

    def feed(self, charge: int, tick: int) -> None:
        """Only soon after turning something, or one could charge up on a harmless block."""
        if tick - self.last_turn < _IN_THE_FIGHT:
            self.charge = min(self.charge + charge, TOP_MULTIPLIER * STEP - 1)

    def drain(self) -> None:
        """The higher it is, the harder it is to keep."""
        self.charge = max(0, self.charge - (self.multiplier**2 + 3) // 4)
