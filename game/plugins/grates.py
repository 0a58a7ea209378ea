"""Squares that are floor to cells, and a wall to ships and bolts."""

from game.engine import Kind, Layer, Plugin


class Grates(Plugin):
    name = "grates"
    about = "Life passes through a grate. Ships and bolts do not."
    layers = (Layer("grate", "H", (150, 164, 140), Kind.FLOOR),)
    optional_brushes = True
    steady = local = True
