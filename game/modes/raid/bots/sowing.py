"""Which pattern a computer pilot plants, and where."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.engine import Box
from game.engine.keys import Ints
from game.flight.courses import course
from game.flight.field import RED
from game.flight.geometry import SECOND, SQUARE, angle_of
from game.flight.machines import Placed
from game.flight.navigation import Offsets, blocked, offsets
from game.flight.piloting import launches
from game.flight.planting import aimed
from game.modes.raid.bots import lanes
from game.modes.raid.bots.sight import Sight

_LINE_OF_THROW = np.linspace(0.1, 1, 12)
_BLAST = 8
_MOST_SPOTS = 16
_LEAN, _WALL_SHARE = 0.2, 0.1
_MACHINE_CELL, _CHARGED_CELL = 4, 2
"""What such a red cell is worth as a target, if an ordinary one is worth 1."""
_WORTH_WHILE, _WHEN_FULL = 0.9, 0.3
"""The least worth for the square root of its cost at which it plants."""
_SHORT_THROW, _LONG_THROW = 5, 30
_LEAD = 24
"""The generations by which it aims ahead of a boss that sails."""


class Plan(NamedTuple):
    worth: float
    slot: int
    way: complex
    """From the ship to where it aims, in squares."""


def best_plan(sight: Sight) -> Plan | None:
    ship = sight.ship
    affordable = [n for n, seed in enumerate(ship.seeds) if ship.cost(seed) <= ship.energy]
    if sight.tick < ship.plants_at or not affordable:
        return None
    places, worths = _targets(sight)
    plans = [
        Plan(worth / ship.cost(ship.seeds[slot]) ** 0.5, slot, way)
        for slot in affordable
        for worth, way in _options(sight, slot, places, worths)
    ]
    best = max(plans, key=lambda plan: plan.worth, default=None)
    full = 10 * ship.energy >= 7 * ship.stats.most_energy
    if best and best.worth >= (_WHEN_FULL if full else _WORTH_WHILE):
        return best
    return _for_later(sight, affordable) if full or sight.spares_blue else None


def _for_later(sight: Sight, slots: list[int]) -> Plan | None:
    """With nothing to aim at, it plants what lasts or, for a garden, what grows."""
    seeds, rule = sight.ship.seeds, sight.field.board.rule
    staying = [n for n in slots if not (any(seeds[n].pattern(rule).moves) or seeds[n].wall)]
    if useful := [n for n in staying if seeds[n].held or sight.spares_blue]:
        way = complex(*sight.terrain.box.size) / 2 - complex(*sight.ship.at) / SQUARE
        return Plan(
            0, useful[sight.tick // SECOND % len(useful)], way / max(1, abs(way)) * _LONG_THROW
        )
    return None


def lanes_to(sight: Sight) -> Ints:
    """The open squares from which a spaceship would hit a held enemy that stands on a grate."""
    terrain = sight.terrain
    each = (lanes.to(terrain, box) for box in _behind_grates(sight))
    return np.concatenate([np.arange(0), *each])


def _behind_grates(sight: Sight) -> list[Box]:
    terrain = sight.terrain
    return [one.box for one in sight.machines if terrain.solid.flat[terrain.index(*one.centre(0))]]


def _bank_shots(sight: Sight, slot: int) -> Iterator[tuple[float, complex]]:
    """It reads the ghost, as a player would, while it leans its aim to either side."""
    terrain, ship = sight.terrain, sight.ship
    for box in _behind_grates(sight):
        if len(lanes.straight(terrain, box)) or not len(lane := lanes.banked(terrain, box)):
            continue
        # A second torpedo would run into the bounce of the first.
        busy = {(0, -1), (0, 1)} & {*sight.flying}
        if not busy and abs(offsets(terrain, ship.at, lane)).min() < 3:
            side = 1 if box.x * SQUARE > ship.at[0] else -1
            way = complex(side * _LEAN, -1 if 2 * box.y < terrain.height else 1) * _SHORT_THROW
            controls = ship.input._replace(
                aim=angle_of(way.real, way.imag), slot=slot, throw=_SHORT_THROW
            )
            at, posed = aimed(sight.field, replace(ship, input=controls))
            if np.isin(course(terrain, Placed.around(posed, at)), terrain.area(box)).any():
                yield _MACHINE_CELL * box.area / 4, way


def _targets(sight: Sight) -> tuple[Offsets, np.ndarray]:
    """Each red cell, and its worth. Those of a boss that sails are where they will be."""
    field, terrain, at = sight.field, sight.terrain, sight.ship.at
    worths = (field.kinds == RED) * (1 + (_CHARGED_CELL - 1) * field.charged)
    for enemy in (*sight.machines, *sight.invulnerable):
        worths[enemy.placed.housing(terrain, sight.generation)[1]] = 0
    for enemy in sight.machines:
        lead = _LEAD * any(enemy.shape.moves)
        worths[enemy.placed.housing(terrain, sight.generation + lead)[1]] = _MACHINE_CELL
    cells = np.flatnonzero(worths)
    return offsets(terrain, at, cells), worths[cells]


def _options(
    sight: Sight, slot: int, places: Offsets, worths: np.ndarray
) -> Iterator[tuple[float, complex]]:
    seed = sight.ship.seeds[slot]
    pattern = seed.pattern(sight.field.board.rule)
    throw = sight.ship.stats.throw * seed.throw_percent // 100
    if any(pattern.moves) or all(pattern.front):
        for worth, way in launches(sight.terrain, sight.ship, pattern, places, worths):
            yield worth, way * throw
        yield from _bank_shots(sight, slot) if any(pattern.moves) else ()
        return
    spots = places[abs(places) < throw + _BLAST]
    spots = spots[:: 1 + len(spots) // _MOST_SPOTS]
    spots = spots * np.minimum(1, throw / np.maximum(abs(spots), 1))
    spots = spots[~blocked(sight.terrain, sight.ship.at, spots[:, None] * _LINE_OF_THROW).any(1)]
    if len(spots):
        caught = (abs(places - spots[:, None]) < _BLAST) @ worths
        spot = complex(spots[caught.argmax()])
        # What stands still goes between the ship and the red, and catches less of it.
        stands = bool(pattern.period and not seed.radius) or seed.wall
        share = _WALL_SHARE if seed.wall else min(1, max(pattern.size) / 14)
        yield (caught.max() * share, spot * 0.7) if stands else (caught.max(), spot)
