"""Looking ahead, for people and computer players alike. Nobody sees what chance will do."""

from dataclasses import replace

from game.engine import Board
from game.plugins.mutants import Mutants


def without_chance(board: Board) -> Board:
    """`board` without mutants, and without the seed that other plugins' chances follow from."""
    return replace(board, seed=-1).without(Mutants.name)
