"""A level as the field of a round: where the ships start, and where the hills stand."""

from dataclasses import replace
from itertools import islice

import numpy as np

from game.engine import Board, Chance, Mask
from game.flight.field import BLUE, RED, Field, Terrain
from game.flight.geometry import SQUARE, Point, middle
from game.modes.dogfight.rules.rule_set import RuleSet
from game.plugins.teams import Teams
from game.rules import hills
from game.rules.match import Maps
from game.rules.symmetry import Symmetry, symmetries

MAPS = Maps("dogfight", "Dogfight", (64, 40), (128, 80))
_LEAST_OPEN = 0.3
"""The share of a map that the ships must be able to reach."""
_WINGMAN = 8
"""The squares between the two ships of one side, at the start."""


def symmetry_of(field: Field) -> Symmetry | None:
    """The turn or the mirror that makes each side's half into the other's, if the map is fair."""
    terrain = field.terrain
    red, blue = ((field.kinds == team).reshape(terrain.walls.shape) for team in (RED, BLUE))
    cells = field.board.cells.window(terrain.box)
    same = terrain.walls, terrain.solid, terrain.rocks, cells
    pairs = [(red, blue), *zip(same, same, strict=True)]
    for symmetry in islice(symmetries(field.board, 2), 2):
        if all(np.array_equal(symmetry.images(one)[1], other) for one, other in pairs):
            return symmetry
    return None


def field_error(field: Field) -> str:
    """Why no round can be fought on it; empty if one can."""
    terrain = field.terrain
    if (~terrain.closed).mean() < _LEAST_OPEN or not terrain.room_for(3, 3).any():
        return f"the ships must be able to reach {_LEAST_OPEN:.0%} of a Dogfight map"
    teams = field.board.plugin(Teams.name)
    return "a Dogfight has only red and blue" if teams and teams.values["count"] != 2 else ""


def with_colours_swapped(board: Board) -> Board:
    swap = {
        "red": "blue",
        "blue": "red",
        "charged red": "charged blue",
        "charged blue": "charged red",
    }
    return replace(board, planes={swap.get(name, name): one for name, one in board.planes.items()})


def starts(field: Field, ships_a_side: int) -> list[Point]:
    """Left and right in turn."""
    terrain, symmetry, places = field.terrain, symmetry_of(field), []
    (width, height), probe = terrain.box.size, np.zeros_like(terrain.walls)
    for wingman in range(ships_a_side):
        y = middle(height // 2 + _WINGMAN * wingman - _WINGMAN * (ships_a_side - 1) // 2)
        left = terrain.nearest_room(middle(width // 12), y)
        right = terrain.nearest_room(middle(width - 1 - width // 12), y)
        if symmetry:
            probe[:] = False
            probe[left[1] // SQUARE, left[0] // SQUARE] = True
            right = terrain.position(int(symmetry.images(probe)[1].argmax()))
        places += [left, right]
    return places


def hills_of(field: Field, rules: RuleSet, chance: Chance) -> tuple[hills.Round, ...]:
    """Those of one round, in the order in which they stand."""
    closed, sizes = _lifeless(field.terrain), (rules.hill_side, rules.placing_tries)
    found: list[hills.Round] = []
    for _ in range(-(-rules.round_time // rules.hill_stay)):
        found.append(hills.placed(field.board, closed, *sizes, chance, found[-1:]))
    return tuple(found)


def _lifeless(terrain: Terrain) -> Mask:
    """The squares that neither side can get cells onto. A grate is no bar to that."""
    return np.asarray(terrain.walls | (terrain.closed & ~terrain.solid))
