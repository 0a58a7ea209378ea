"""What a pilot believes: the field of a moment ago, seen from where the ship is now."""

import numpy as np

from game.engine import Mask
from game.engine.keys import Ints
from game.modes.raid.rules.field import BLUE, RED
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import Goal
from game.modes.raid.rules.state import Ship
from game.modes.raid.sighting import Offsets, blocked, offsets


class Sight:
    def __init__(self, seen: Raid, now: Raid, ship: Ship) -> None:
        self.ship, self.tick, self._seen = ship, now.tick, seen
        self.terrain = terrain = seen.field.terrain
        self.gathering = seen.stage.wave.goal is Goal.GATHER
        red = seen.field.kinds == RED
        boss = np.zeros((terrain.height, terrain.width), np.bool_)
        for foe in seen.enemies:
            if foe.boss_part:
                x, y, _, _ = box = foe.box.overlap(terrain.box)
                boss[y : box.bottom, x : box.right] = True
        self.red, self.boss = np.flatnonzero(red), np.flatnonzero(red & boss.ravel())
        warned = (foe.cells(terrain) for foe in seen.arrivals)
        self.dangers = offsets(terrain, ship.at, np.concatenate([self.red, *warned]))
        self.pick_ups = np.array([terrain.index(*one.at) for one in seen.pick_ups], np.int64)

    def blocked(self, places: Offsets) -> Mask:
        return blocked(self.terrain, self.ship.at, places)

    def safe_blue(self) -> Ints:
        """Blue with no red close to it."""
        board = self._seen.board
        if len(self.red) and self._seen.field.find(BLUE).size:
            return np.flatnonzero((board["blue"] - board["red"].spread(3)).window(board.box))
        return self._seen.field.find(BLUE)
