"""Whether a stop on a route is fair, worked out with no help from the code that made it."""

import numpy as np

from game.flight.field import Terrain
from game.flight.geometry import SQUARE, middle
from game.modes.raid import trials
from game.modes.raid.rules import spawning

CLEARANCE = 4
"""The least number of squares between the ship's start and any enemy that stands there."""


def reachable(free, start, wraps):
    """A flood fill, as rows of bits."""
    height, width = free.shape
    rows = [int.from_bytes(row.tobytes(), "little") for row in np.packbits(free, 1, "little")]
    reached = [0] * height
    waiting = [(start[1], 1 << start[0])]
    while waiting:
        y, bits = waiting.pop()
        bits, before = bits & rows[y] & ~reached[y], 0
        while bits != before:
            round_ = (bits >> width - 1 | (bits & 1) << width - 1) * wraps
            before, bits = bits, (bits | bits << 1 | bits >> 1 | round_) & rows[y]
        if bits:
            reached[y] |= bits
            waiting += [(n % height, bits) for n in (y - 1, y + 1) if wraps or 0 <= n < height]
    return reached == rows


def unfairness(stage):
    """Empty if it is fair. A wall level is as its author drew it, and may have closed rooms."""
    terrain = Terrain.of(stage.built_up_to(1))
    x, y = stage.script.start or (terrain.width // 2, terrain.height // 2)
    start = terrain.nearest_room(middle(x), middle(y))
    square = start[0] // SQUARE, start[1] // SQUARE
    if not (stage.detour or reachable(~terrain.solid, square, terrain.wraps)):
        return "some of its floor cannot be reached"
    if trials.out_of_reach(stage, 1):
        return "a nest cannot be reached"
    if stage.board(0)["red"]:
        return "it starts with red"
    for enemy in spawning.fixed_enemies(stage, 1):
        if terrain.squared_distances(start, enemy.cells(terrain)).min() < CLEARANCE**2:
            return "an enemy lands on the start"
    return stage.goal.error(stage)
