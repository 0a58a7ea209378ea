"""Life on bit planes: deterministic, NumPy only, and unaware of any particular plugin."""

from game.engine.board import Board, Marks
from game.engine.chance import Chance
from game.engine.errors import BadInput
from game.engine.pictures import CELL, EMPTY
from game.engine.plane import Plane, Tally
from game.engine.plugin import Change, Colour, Kind, Layer, Parameter, Plugin, Proposal
from game.engine.rule import LIFE, Rule
from game.engine.space import Edge
from game.engine.squares import Box, Mask, Squares

__all__ = [
    "CELL",
    "EMPTY",
    "LIFE",
    "BadInput",
    "Board",
    "Box",
    "Chance",
    "Change",
    "Colour",
    "Edge",
    "Kind",
    "Layer",
    "Marks",
    "Mask",
    "Parameter",
    "Plane",
    "Plugin",
    "Proposal",
    "Rule",
    "Squares",
    "Tally",
]
