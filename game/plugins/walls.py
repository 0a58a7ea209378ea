"""Squares that never change and never hold a cell."""

from game.engine import Board, Layer, Plane, Plugin


class Walls(Plugin):
    name = "walls"
    about = "A wall counts as a dead neighbour, a rock as a live one."
    layers = (Layer("wall", "#", (98, 110, 142)), Layer("rock", "@", (176, 132, 92)))
    steady = local = True

    def forbid(self, board: Board) -> Plane:
        return board["wall"]

    def crowd(self, board: Board) -> Plane:
        return board["rock"]
