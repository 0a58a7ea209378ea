"""How a computer works a ship's controls: it turns its aim slowly, and steers clear of danger."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from game.flight.field import Terrain
from game.flight.geometry import FULL_TURN, SECOND, SQUARE, angle_of
from game.flight.navigation import Offsets, blocked
from game.flight.patterns import Pattern
from game.flight.ships import Ship

LAPSE = 36
"""The ticks that a lapse lasts. Every skill's interval divides it."""
_HEADINGS = np.arange(0, FULL_TURN, 16)
_WAYS = np.exp(2j * np.pi * _HEADINGS / FULL_TURN)
_AHEAD = np.array([1.5, 3, 4.5, 6])
_PATHS = _WAYS[:, None] * _AHEAD
_URGENCY = np.array([0.5, 1, 0.7, 0.4])
_CLEARANCE = 4.5
"""The squares that it tries to keep between itself and a danger."""
_STRAIGHT = np.array([1, 1j, -1, -1j])
_SLANTING = _STRAIGHT * (1 + 1j) / abs(1 + 1j)
_COURSE = np.arange(2, 44)


class Skill(NamedTuple):
    delay: int
    """Ticks between an event and seeing it."""
    error: float
    """The standard deviation of its aim, in degrees."""
    swing: int
    """The degrees through which it can turn its aim in a second."""
    interval: int
    """Ticks between one decision and the next."""
    lapses: float
    """The share of the time in which it ignores danger."""
    flair: float
    """How often it remembers its dash and its seeds."""

    def swung(self, aim: int, target: complex, random: Random) -> tuple[int, bool]:
        """An aim after one turn towards a target, and whether that was enough to get there."""
        error, most = random.gauss(0, self.error), self.swing * self.interval / SECOND
        turn = (
            angle_of(target.real, target.imag) - aim + FULL_TURN / 2
        ) % FULL_TURN - FULL_TURN / 2
        degrees = turn * 360 / FULL_TURN
        turn = max(-most, min(degrees, most)) + error
        return round(aim + turn * FULL_TURN / 360) % FULL_TURN, abs(degrees) <= most


def steered(
    terrain: Terrain, ship: Ship, way: complex, dangers: Offsets
) -> tuple[int | None, float]:
    """A safe heading near that way, or None to stay, and the distance of the closest danger."""
    walled = np.logical_or.accumulate(blocked(terrain, ship.at, _PATHS), axis=1)
    costs = 2.0 * walled[:, 0] + 0.15 * walled[:, 1] - (_WAYS * way.conjugate()).real
    costs += 0.1 * (ship.input.heading != _HEADINGS)
    stay, closest = 0.15 * bool(way) - 0.05, _CLEARANCE
    if len(near := dangers[abs(dangers) < _CLEARANCE + _AHEAD[-1]]):
        # A path ends where a wall stops it.
        paths = _WAYS[:, None] * np.maximum.accumulate(_AHEAD * ~walled, axis=1)
        gaps = abs(paths[..., None] - near).min(axis=2)
        costs += (np.maximum(0, _CLEARANCE - gaps) ** 2 @ _URGENCY) / _CLEARANCE
        closest = abs(near).min()
        stay += 3 * max(0, _CLEARANCE + 1 - closest) ** 2 / _CLEARANCE
    best = int(costs.argmin())
    return None if stay < costs[best] else int(_HEADINGS[best]), closest


def launches(
    terrain: Terrain, ship: Ship, pattern: Pattern, places: Offsets, worths: np.ndarray
) -> Iterator[tuple[float, complex]]:
    """The worth of the places in each path that a traveller or a gun can face, and its way."""
    ways = _SLANTING if all(pattern.moves) or all(pattern.front) else _STRAIGHT
    steps = ways[:, None] * _COURSE + complex(*ship.at) / SQUARE
    rows, columns = steps.imag.astype(int) % terrain.height, steps.real.astype(int) % terrain.width
    walled = terrain.walls[rows, columns]
    ends = np.where(walled.any(1), walled.argmax(1), len(_COURSE))
    seen = places / ways[:, None]
    width = 2.5 + min(pattern.size) / 2 * any(pattern.moves)
    hit = (abs(seen.imag) < width) & (seen.real > 6) & (seen.real < ends[:, None])
    return zip((hit @ worths).tolist(), ways.tolist(), strict=True)
