"""Golly's LifeHistory: where cells have been, marks that a person has made, and deadly squares."""

from collections.abc import Callable, Sequence

from game.engine import Board, Change, Kind, Layer, Plane, Plugin, Proposal

BOUNDARY = "▒"
"""Not ASCII, so that no other plugin can have it."""
STATES = {1: ("o",), 2: ("envelope",), 3: ("o", "mark"), 4: ("mark",), 5: ("o", "mark", "start")}
STATES[6] = (BOUNDARY,)
"""What stands on a square in each of Golly's states: a glyph, or the name of a layer."""


class History(Plugin):
    name = "history"
    about = "Squares remember their cells, and boundaries kill, as in LifeHistory."
    layers = (
        Layer("boundary", BOUNDARY, (132, 132, 132)),
        Layer("envelope", "", (44, 64, 190), Kind.GROUND),
        Layer("mark", "", (236, 64, 56), Kind.GROUND),
        Layer("start", "", (255, 240, 96), Kind.TAG),
    )
    optional_brushes = True
    steady = local = hashable = True

    def forbid(self, board: Board) -> Plane:
        return board["boundary"]

    def propose(self, board: Board) -> Proposal:
        return Proposal(deaths=board.cells & board["boundary"].spread())

    def label(self, board: Board, change: Change) -> dict[str, Plane]:
        return {"envelope": (board["envelope"] | board.cells) - (change.cells | board["mark"])}

    def step_bits(
        self, cells: int, ruled: int, layers: Sequence[int], spread: Callable[[int], int]
    ) -> tuple[int, list[int]]:
        boundary, envelope, mark, start = layers
        alive = ruled & ~(boundary | cells & spread(boundary)) if boundary else ruled
        return alive, [boundary, (envelope | cells) & ~(alive | mark), mark, start & alive]
